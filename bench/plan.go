package bench

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
)

// A run's plan is the part of its header that says what it has to do: its seeds, its listings and its repeats. It only grows.

func seedsOf(header history.Header) (seeds contest.Seeds) {
	_ = seeds.UnmarshalText([]byte(header.Seeds)) // if damaged, no seeds are owed
	return seeds
}

func instancesOf(header history.Header) []history.Listing {
	return slices.DeleteFunc(slices.Clone(header.Listed), func(listing history.Listing) bool { return listing.File == "" })
}

// plannedCases counts a run's inputs.
func plannedCases(header history.Header) int { return len(seedsOf(header)) + len(instancesOf(header)) }

// hasSamePlan does not look at what is known of the inputs.
func hasSamePlan(a, b history.Header) bool {
	sameName := func(a, b history.Listing) bool { return a.Name == b.Name }
	return a.Seeds == b.Seeds && a.Repeats == b.Repeats && slices.EqualFunc(instancesOf(a), instancesOf(b), sameName)
}

// grown returns a header whose plan has some inputs too, as their tables describe them now, and at least so many repeats.
func grown(ctx context.Context, folder *runner.Folder, header history.Header, inputs []runner.Input, repeats int) (history.Header, error) {
	if repeats > max(header.Repeats, 1) {
		header.Repeats = repeats
	}
	seeds, listings := seedsOf(header), header.Listings()
	for _, input := range inputs {
		listing, err := listingOf(ctx, folder, header, input)
		if err != nil {
			return header, err
		}
		if input.Instance == "" {
			seeds = append(seeds, input.Seed)
		}
		if input.Instance != "" || listing.Best != nil || !listing.Terms.IsZero() {
			listings[listing.Name] = listing
		}
	}
	header.Seeds = contest.SetOf(seeds).String()
	header.Listed = slices.SortedFunc(maps.Values(listings), func(a, b history.Listing) int { return instances.CompareNames(a.Name, b.Name) })
	header.Table = cmp.Or(folder.Table(), header.Table)
	return header, nil
}

func listingOf(ctx context.Context, folder *runner.Folder, header history.Header, input runner.Input) (listing history.Listing, err error) {
	listing = history.Listing{Name: input.Case().Name(), File: input.File, Input: input.Hash}
	if input.Facts.HasBest {
		listing.Best = &input.Facts.Best
	}
	listing.Terms, err = folder.TermsOf(ctx, runner.Under(header.Asked), input)
	if entrant := header.Entrant; entrant != nil { // whose program may be older than the table's settings
		isUnknown := func(assignment string) bool { return !slices.Contains(entrant.Params, contest.NameOf(assignment)) }
		listing.Terms.Set = slices.DeleteFunc(listing.Terms.Set, isUnknown)
	}
	return listing, err
}

// grow stores the run's plan as grown makes it.
func (r *openRun) grow(ctx context.Context, folder *runner.Folder, inputs []runner.Input, repeats int) error {
	header, err := grown(ctx, folder, r.Header, inputs, repeats)
	if err != nil || reflect.DeepEqual(header, r.Header) {
		return err
	}
	return r.Amend(header)
}

// unplanned returns the instances that a run's plan lacks.
func (r *openRun) unplanned(inputs []runner.Input) []runner.Input {
	listings := r.Listings()
	return slices.DeleteFunc(slices.Clone(inputs), func(input runner.Input) bool {
		_, isListed := listings[input.Instance]
		return isListed || input.Instance == ""
	})
}

// withListed adds the instances of some runs to inputs, as far as those lack them.
func withListed(inputs []runner.Input, folder *runner.Folder, store history.Store, runs ...history.Header) ([]runner.Input, error) {
	has := map[string]bool{}
	for _, input := range inputs {
		has[input.Instance] = true
	}
	for _, run := range runs {
		for _, listing := range instancesOf(run) {
			if has[listing.Name] {
				continue
			}
			input, err := folder.ListedInput(store.Folder(run.Name), listing)
			if err != nil {
				return nil, err
			}
			inputs, has[listing.Name] = append(inputs, input), true
		}
	}
	slices.SortStableFunc(inputs, func(a, b runner.Input) int { return history.Order(a.Case(), b.Case()) })
	return inputs, nil
}

// expectStored returns a selection that knows what some runs have taken for inputs, and has their table unless it has its own.
func expectStored(selection runner.Selection, dir string, runs ...history.Header) runner.Selection {
	for _, run := range runs {
		selection.Best = cmp.Or(selection.Best, resolved(dir, run.Table))
		for _, listing := range instancesOf(run) {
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

// checkFacts says what the inputs' tables leave out, and what the conditions take the place of.
func checkFacts(inputs []runner.Input, conditions history.Conditions, hasTable bool, observer observe.Observer) error {
	unknown := slices.DeleteFunc(slices.Clone(inputs), func(input runner.Input) bool { return input.Facts.HasBest })
	switch isAnyKnown := len(unknown) < len(inputs); {
	case !isAnyKnown && conditions.AimsAtBest:
		return usage.Mistake(errors.New("--target best needs best known scores; put a best.txt among the inputs, or give --best"))
	case len(unknown) > 0 && (isAnyKnown || hasTable):
		observer.Notice("warning: the gap leaves out %d of %d cases, such as %s, whose best score is not known", len(unknown), len(inputs), unknown[0].Case().Name())
	}
	hasLimit := func(input runner.Input) bool { return input.Facts.TimeLimit > 0 }
	if (conditions.Time > 0 || conditions.Iters > 0) && slices.ContainsFunc(inputs, hasLimit) {
		observer.Notice("the budget that is given takes the place of the table's %s", instances.TimeLimitName)
	}
	return nil
}
