package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
)

// A run's plan is the part of its header that says what it has to do: its seeds, its listings and its repeats.
// Once an instance is listed, its content and its terms stay as they are, so no result is ever replaced or mixed with unlike ones.

// hasSamePlan does not look at what is known of the inputs.
func hasSamePlan(a, b history.Header) bool {
	sameName := func(a, b history.Listing) bool { return a.Name == b.Name }
	return a.Seeds == b.Seeds && a.TriesEach() == b.TriesEach() && slices.EqualFunc(a.Instances(), b.Instances(), sameName)
}

// planning is what a command wants of a plan.
type planning struct {
	folder *runner.Folder
	inputs []runner.Input
	// repeats is zero to leave them as they are.
	repeats int
	// resumes passes over what has changed since an input was listed.
	resumes bool
}

// of returns a header with the new plan. Its error may be a changedInput.
func (p planning) of(ctx context.Context, header history.Header) (history.Header, error) {
	if p.repeats > 0 && p.repeats != header.TriesEach() {
		header.Repeats = p.repeats
	}
	seeds, listings := header.PlannedSeeds(), header.Listings()
	wasPlanned := map[string]bool{}
	for _, seed := range seeds {
		wasPlanned[history.Case{Seed: seed}.Name()] = true
	}
	for _, input := range p.inputs {
		name := input.Case().Name()
		earlier, isListed := listings[name]
		listing, err := p.listingOf(ctx, header, input, earlier, isListed || wasPlanned[name])
		if err != nil {
			return header, err
		}
		if input.Instance == "" {
			seeds = append(seeds, input.Seed)
		}
		if input.Instance != "" || listing.Best != nil || !listing.Terms.IsZero() {
			listings[name] = listing
		}
	}
	header.Seeds = contest.SetOf(seeds).String()
	header.Listed = slices.SortedFunc(maps.Values(listings), func(a, b history.Listing) int { return instances.CompareNames(a.Name, b.Name) })
	header.Table = cmp.Or(p.folder.Table(), header.Table)
	return header, nil
}

// listingOf takes only the best known score and the file's place anew, for an input that was planned before.
func (p planning) listingOf(ctx context.Context, header history.Header, input runner.Input, earlier history.Listing, isPlanned bool) (history.Listing, error) {
	listing := history.Listing{Name: input.Case().Name(), File: input.File, Best: earlier.Best}
	if input.Instance != "" {
		listing.Input = input.Hash
	}
	if input.Facts.HasBest {
		listing.Best = &input.Facts.Best
	}
	if isPlanned && listing.Input != earlier.Input {
		return listing, changedInput(listing.Name + " has changed")
	} else if isPlanned && p.resumes {
		listing.Terms = earlier.Terms
		return listing, nil
	}
	terms, err := p.folder.TermsOf(ctx, runner.Under(header.Asked), input)
	if err != nil {
		return listing, err
	}
	if entrant := header.Entrant; entrant != nil { // whose program may be older than the table's settings
		isUnknown := func(assignment string) bool { return !slices.Contains(entrant.Params, contest.NameOf(assignment)) }
		terms.Set = slices.DeleteFunc(terms.Set, isUnknown)
	}
	if now, then := terms.Assignments(), earlier.Terms.Assignments(); isPlanned && !slices.Equal(now, then) {
		written := func(set []string) string { return cmp.Or(strings.Join(set, " "), "no settings") }
		return listing, changedInput(fmt.Sprintf("the table gives %s %s, where it gave %s", listing.Name, written(now), written(then)))
	}
	listing.Terms = terms
	if isPlanned {
		listing.Terms = earlier.Terms
	}
	return listing, nil
}

// changedInput says how an input is no longer as a plan has it.
type changedInput string

func (c changedInput) Error() string { return string(c) }

// explained adds the ways out to a changedInput.
func explained(err error, name string) error {
	if _, isChange := errors.AsType[changedInput](err); isChange {
		return usage.Mistake(fmt.Errorf("since %q was begun, %w; choose a new name, or go on with what it has stored by --resume", name, err))
	}
	return err
}

// replan stores a header that planning has made.
func (r *openRun) replan(header history.Header) error {
	if header.Repeats > 1 {
		header.Format = history.Format // as each of them now gets a line
	}
	if reflect.DeepEqual(header, r.Header) {
		return nil
	}
	return r.Amend(header)
}

// grow gives the run a new plan.
func (r *openRun) grow(ctx context.Context, p planning) error {
	header, err := p.of(ctx, r.Header)
	if err != nil {
		return explained(err, r.Name)
	}
	return r.replan(header)
}

// withListed adds the instances of some runs to inputs. One that is among the inputs already stays as it is now, unless they resume.
func withListed(inputs []runner.Input, resumes bool, folder *runner.Folder, store history.Store, runs ...history.Header) ([]runner.Input, error) {
	places := map[string]int{}
	for i, input := range inputs {
		places[input.Instance] = i
	}
	for _, run := range runs {
		for _, listing := range run.Instances() {
			at, isThere := places[listing.Name]
			if isThere && (!resumes || inputs[at].Hash == listing.Input) {
				continue
			}
			input, err := folder.ListedInput(store.Folder(run.Name), listing, resumes)
			if err != nil {
				return nil, err
			}
			if isThere {
				inputs[at] = input
			} else {
				inputs, places[listing.Name] = append(inputs, input), len(inputs)
			}
		}
	}
	slices.SortStableFunc(inputs, func(a, b runner.Input) int { return history.Order(a.Case(), b.Case()) })
	return inputs, nil
}

// expectStored returns a selection that knows what some runs have taken for inputs, and has their table unless it has its own.
func expectStored(selection runner.Selection, dir string, runs ...history.Header) runner.Selection {
	for _, run := range runs {
		selection.Best = cmp.Or(selection.Best, resolved(dir, run.Table))
		for _, listing := range run.Instances() {
			selection.Earlier = append(selection.Earlier, resolved(dir, listing.File))
		}
	}
	selection.Earlier = slices.Compact(slices.Sorted(slices.Values(selection.Earlier)))
	return selection
}

// resolved returns the path of a file that a record names, or "" for none.
func resolved(dir, file string) string {
	if file = filepath.FromSlash(file); file == "" || filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(dir, file)
}

// checkPlan says what the best known scores of a plan leave out, and what its budget takes the place of.
func checkPlan(header history.Header, inputs []runner.Input, observer observe.Observer) error {
	listings := header.Listings()
	unknown := slices.DeleteFunc(slices.Clone(inputs), func(input runner.Input) bool { return listings[input.Case().Name()].Best != nil })
	switch isAnyKnown := len(unknown) < len(inputs); {
	case !isAnyKnown && header.Asked.AimsAtBest:
		return usage.Mistake(errors.New("--target best needs best known scores; put a best.txt among the inputs, or give --best"))
	case len(unknown) > 0 && (isAnyKnown || header.Table != ""):
		observer.Notice("warning: the gap leaves out %d of %d cases, such as %s, whose best score is not known", len(unknown), len(inputs), unknown[0].Case().Name())
	}
	hasLimit := func(input runner.Input) bool { return input.Facts.TimeLimit > 0 }
	if asked := header.Asked; (asked.Time > 0 || asked.Iters > 0) && slices.ContainsFunc(inputs, hasLimit) {
		observer.Notice("the budget that is given takes the place of the table's %s", instances.TimeLimitName)
	}
	return nil
}
