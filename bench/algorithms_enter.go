package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/usage"
)

// This file makes a benchmark's runs, and grows those that it has.

const benchSeedCount = 10

// recall finds the stored runs, and takes from them what the options leave out.
func (b *benchmark) recall() error {
	needsStored := b.Resume || len(b.Drop) > 0
	if b.Name == "" && needsStored {
		return usage.Mistake(errors.New("--resume and --drop need the --name of a benchmark"))
	} else if b.Name == "" {
		return nil
	}
	store := history.In(b.Dir)
	if err := history.CheckName(b.Name); err != nil {
		return err
	} else if store.Has(b.Name) {
		return usage.Mistake(fmt.Errorf("%q is the name of a run; choose another", b.Name))
	}
	b.stored = slices.DeleteFunc(store.Headers(), func(run history.Header) bool { return !run.IsOf(b.Name) })
	if len(b.stored) == 0 && needsStored {
		return usage.Mistake(fmt.Errorf("there is no benchmark named %q", b.Name))
	} else if len(b.stored) == 0 {
		return nil
	}
	first := b.stored[0]
	if flag := conflictOf(b.Conditions, first.Entrant.Shared); flag != "" {
		return b.refusal("was made with another " + flag)
	} else if b.Problem != "" && b.Problem != first.Problem {
		return b.refusal("is not of " + b.Problem)
	}
	b.Problem, b.Conditions = first.Problem, first.Entrant.Shared
	b.Repeats = cmp.Or(b.Repeats, first.Repeats)
	return nil
}

// conflictOf names a flag that is given, and is not as it was.
func conflictOf(given, stored history.Conditions) string {
	if stored.Iters == 0 {
		stored.Time = cmp.Or(stored.Time, subject.ShortTime)
	}
	sorted := func(set []string) []string { return slices.Sorted(slices.Values(set)) }
	switch {
	case len(given.Set) > 0 && !slices.Equal(sorted(given.Set), sorted(stored.Set)):
		return "--set"
	case given.Time > 0 && given.Time != stored.Time, given.Iters > 0 && given.Iters != stored.Iters:
		return "budget"
	case given.Clock != "" && given.CountsProcessor() != stored.CountsProcessor():
		return "--clock"
	case given.AimsAtBest && !stored.AimsAtBest, given.Target != nil && !reflect.DeepEqual(given.Target, stored.Target):
		return "--target"
	}
	return ""
}

func (b *benchmark) refusal(why string) error {
	return usage.Mistake(fmt.Errorf("the benchmark %q %s; choose a new name, or remove it with `yaki runs rm`", b.Name, why))
}

// enter opens a run for each algorithm, old or new, with a plan that has all the inputs and repeats.
func (b *benchmark) enter(ctx context.Context) error {
	newcomers, err := b.newcomers()
	if err != nil {
		return err
	}
	if err := b.findInputs(ctx); err != nil {
		return err
	}
	return b.folder.Exclusively(ctx, func() error {
		plans, err := b.reopen(ctx)
		if err != nil {
			return err
		}
		for _, v := range newcomers {
			if err := b.admit(ctx, v); err != nil {
				return err
			}
		}
		// The stored plans change last, so a command that is refused leaves them as they were.
		if err := b.checkPrograms(ctx, len(newcomers) > 0 || b.addsWork(plans)); err != nil {
			return err
		}
		for i, plan := range plans {
			if err := b.runs[i].replan(plan); err != nil {
				return err
			}
		}
		return cmp.Or(checkPlan(b.runs[0].Header, b.inputs, b.Observer), b.pin(b.inputs))
	})
}

func (b *benchmark) planning() planning {
	return planning{folder: b.folder, inputs: b.inputs, repeats: b.Repeats, resumes: b.Resume}
}

// reopen opens the stored runs, and returns the headers that they are to have.
func (b *benchmark) reopen(ctx context.Context) (plans []history.Header, err error) {
	for _, stored := range b.stored {
		run, err := b.open(ctx, stored.Name)
		if err != nil {
			return nil, err
		}
		plan, err := b.planning().of(ctx, run.Header)
		if err != nil {
			return nil, explained(err, b.Name)
		}
		plan.Listed = slices.DeleteFunc(plan.Listed, func(listing history.Listing) bool { return listing.File != "" && slices.Contains(b.Drop, listing.Name) })
		plans = append(plans, plan)
	}
	return plans, nil
}

// addsWork reports whether the command changes the stored runs' plans, or finishes them.
func (b *benchmark) addsWork(plans []history.Header) bool {
	for i, plan := range plans {
		isUnfinished := func(input runner.Input) bool { return len(b.runs[i].tries[input.Case().Name()]) < plan.TriesEach() }
		if !hasSamePlan(plan, b.runs[i].Header) || slices.ContainsFunc(b.inputs, isUnfinished) {
			return true
		}
	}
	return false
}

// takesAllAlgorithms and takesFoldersInputs say whether the command that began the benchmark left those to the folder.
func (b *benchmark) takesAllAlgorithms() bool {
	return len(b.Algos)+len(b.Vary) == 0 && (len(b.stored) == 0 || b.stored[0].Entrant.TakesAllAlgorithms)
}

func (b *benchmark) takesFoldersInputs() bool {
	return b.IsEmpty() && (len(b.stored) == 0 || b.stored[0].Entrant.TakesFoldersInputs)
}

// newcomers returns the variants that are asked for, and have no run yet.
func (b *benchmark) newcomers() (variants []variant, err error) {
	if facts := b.subject.Facts(); len(b.Algos)+len(b.Vary) > 0 || b.takesAllAlgorithms() && !b.Resume {
		if variants, err = variantsOf(b.AlgorithmOptions, facts.Params, facts.Algorithms()); err != nil {
			return nil, usage.Mistake(err)
		}
	}
	if len(b.Rivals) > 0 && b.Problem != "" {
		return nil, usage.Mistake(fmt.Errorf("--solver needs a contest folder; `yaki new DIR --from %s` makes one", b.Problem))
	}
	if variants, err = withRivals(variants, b.Rivals); err != nil {
		return nil, usage.Mistake(err)
	}
	for _, run := range b.stored {
		at := slices.IndexFunc(variants, func(v variant) bool { return v.name == run.Title() })
		if at < 0 {
			continue
		} else if variants[at].rival != run.Entrant.Rival {
			return nil, b.refusal("has another " + run.Title())
		}
		variants = slices.Delete(variants, at, at+1)
	}
	return variants, nil
}

// findInputs takes those that are asked for, and all that the stored runs have.
func (b *benchmark) findInputs(ctx context.Context) (err error) {
	seeds := b.Seeds
	if len(b.Files) > 0 || b.takesFoldersInputs() || len(seeds) > 0 {
		if b.inputs, err = b.subject.Instances(); err != nil {
			return err
		}
	}
	if len(b.inputs) == 0 && b.takesFoldersInputs() {
		seeds = b.subject.Seeds(benchSeedCount)
	}
	for _, run := range b.stored {
		seeds = slices.Concat(seeds, run.PlannedSeeds())
	}
	seeded, err := b.subject.Inputs(ctx, contest.SetOf(seeds))
	if err != nil {
		return err
	}
	if b.inputs, err = withListed(append(seeded, b.inputs...), b.Resume, b.folder, b.store, b.stored...); err != nil {
		return err
	}
	for _, name := range b.Drop {
		at := slices.IndexFunc(b.inputs, func(input runner.Input) bool { return input.Instance == name && name != "" })
		if at < 0 || len(b.inputs) == 1 {
			return usage.Mistake(fmt.Errorf("--drop: %q is not an instance of the benchmark, or is its last", name))
		}
		b.inputs = slices.Delete(b.inputs, at, at+1)
	}
	return nil
}

// admit makes a variant's run, and opens it.
func (b *benchmark) admit(ctx context.Context, v variant) (err error) {
	folder, asked := b.folder, b.Conditions
	asked.Set = slices.Concat(b.Set, v.set)
	if v.rival != "" {
		if folder, err = b.folderOfRival(ctx, v.rival); err != nil {
			return err
		}
		asked.Set = nil
	}
	settings := runner.Under(asked)
	if settings.Iters == 0 {
		settings.Time = cmp.Or(settings.Time, subject.ShortTime)
	}
	version, err := folder.Current(ctx, settings, b.inputs[0])
	if err != nil {
		return err
	}
	version.Name, version.Asked, version.Problem = runNameOf(b.Name, v.name), asked, b.Problem
	version.Entrant = &history.Entrant{
		Benchmark: b.Name, Algorithm: v.name, Shared: b.Conditions, Rival: v.rival,
		TakesAllAlgorithms: b.takesAllAlgorithms(), TakesFoldersInputs: b.takesFoldersInputs(),
	}
	for _, param := range folder.Params(ctx) {
		version.Entrant.Params = append(version.Entrant.Params, param.Name)
	}
	if err := b.matchOthers(ctx, folder, &version); err != nil {
		return err
	}
	if version.Header, err = b.planning().of(ctx, version.Header); err != nil {
		return err
	}
	if len(b.stored) > 0 {
		takeListings(version.Header, b.stored[0].Listings())
	}
	if err := version.Save(b.store); err != nil {
		return err
	}
	_, err = b.open(ctx, version.Name)
	return err
}

// takeListings gives a newcomer the budgets, targets and settings that the benchmark's inputs were begun with. A setting that only it knows stays.
func takeListings(newcomer history.Header, stored map[string]history.Listing) {
	for i, listing := range newcomer.Listed {
		earlier, isListed := stored[listing.Name]
		if !isListed {
			continue
		}
		known := slices.DeleteFunc(contest.Without(earlier.Terms.Set, newcomer.Asked.Set), func(assignment string) bool {
			return !slices.Contains(newcomer.Entrant.Params, contest.NameOf(assignment))
		})
		terms := earlier.Terms
		terms.Set = slices.Sorted(slices.Values(slices.Concat(known, contest.Without(listing.Terms.Set, known))))
		newcomer.Listed[i].Terms, newcomer.Listed[i].Best = terms, cmp.Or(listing.Best, earlier.Best)
	}
}

func (b *benchmark) folderOfRival(ctx context.Context, written string) (*runner.Folder, error) {
	command, err := outsideSolver(written)
	if err != nil {
		return nil, err
	}
	folder, err := runner.Open(b.Dir)
	if err != nil {
		return nil, err
	}
	folder.Observer, folder.Config.GivenInputs = b.Observer, b.folder.Config.GivenInputs
	folder.UseOutsideSolver(command)
	return folder, folder.Build(ctx)
}

// matchOthers gives a version the name that the history has for its scorer, and refuses one that would not compare with the other runs.
func (b *benchmark) matchOthers(ctx context.Context, folder *runner.Folder, version *runner.Version) error {
	sibling := slices.IndexFunc(b.runs[len(b.stored):], func(run *openRun) bool { return run.Tools == version.Tools })
	switch {
	case b.Problem != "":
		version.Parts = map[string]string{history.ScorerPart: b.Problem}
		version.Commit, version.Dirty = "", false
	case sibling >= 0:
		version.Parts = b.runs[len(b.stored)+sibling].Parts
	case b.Name != "":
		past := slices.DeleteFunc(b.store.Headers(), func(run history.Header) bool { return run.Problem != "" })
		if err := folder.Recognise(ctx, version, past, b.inputs[0], b.Jobs); err != nil {
			return err
		}
	}
	if len(b.stored) == 0 {
		return nil
	}
	first, now, then := b.stored[0], version.Request(), b.stored[0].Request()
	if tools := first.OtherTools(version.Header); tools != "" {
		return b.refusal("was scored before " + tools + " changed")
	} else if now.Budget != then.Budget || now.Clock != then.Clock || now.Threads != then.Threads || !reflect.DeepEqual(now.Target, then.Target) {
		return b.refusal("was made with other YAKI_ variables")
	}
	return nil
}

// runNameOf returns the name of an algorithm's run, which must fit a folder's.
func runNameOf(benchmark, algorithm string) string {
	const kept, hashed = 50, 8
	name := strings.TrimPrefix(benchmark+"."+algorithm, ".")
	if history.CheckName(name) != nil {
		name = strings.ToValidUTF8(name[:min(len(name), kept)], "") + "-" + history.Hash([]byte(name))[:hashed]
	}
	return name
}
