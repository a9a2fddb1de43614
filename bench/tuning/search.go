package tuning

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
)

const (
	// With a limit on the time, the last race starts and the search ends by these
	// shares of it, or later if what remains needs less.
	finalShare, searchShare = 0.65, 0.85
	// The confirmation has at least leastConfirmed pairs of runs, for which the search may end as early as leastSearchShare.
	leastConfirmed, leastSearchShare = 8, 0.5
	// The solver's seeds from here on are used only to confirm.
	confirmingSeeds = 1 << 31
)

// Tuner is a tuning at work.
type Tuner struct {
	Options
	base    runner.Settings
	subject subject.Subject
	subject.Facts
	// named has the instances, unless the inputs go by seed.
	named []runner.Input
	// class names the class of input that is being tuned, if any.
	class   string
	params  []tuner.Param
	started time.Time
	now     func() time.Time
	// fullerBy is how many times more work the solver's own budget allows than the tuning's.
	fullerBy float64
	// askedFor says which temperatures the options ask for.
	askedFor wanted
	// anneals names those whose temperatures are searched under their names, and measured holds the settings that go with these.
	anneals, measured []string
	// temperaturesOf has, for each search, the parameters that can take the place of its pilots.
	temperaturesOf map[string][]string
	record         *record
	// warned has the cases in which the solver gave a warning, for all classes.
	warned *[]history.Case
	// runs counts the attempts answered, and made those that had to be run.
	runs, made, failed, tried int
	lastFailure               string
}

func (t *Tuner) run(ctx context.Context, seen, unseen []runner.Input) (outcome tuner.Outcome, err error) {
	if err := t.dropUnread(ctx, seen); err != nil {
		return outcome, err
	}
	if err := t.centreAutomatic(ctx, seen[0]); err != nil {
		return outcome, err
	}
	if err := t.addTemperatures(ctx, seen); err != nil {
		return outcome, err
	}
	if err := t.compareBudgets(ctx, seen[0]); err != nil {
		return outcome, err
	}
	t.runs, t.failed = 0, 0 // which count the search's own
	searching, stop := ctx, context.CancelFunc(func() {})
	if t.Limit > 0 {
		searching, stop = context.WithTimeout(ctx, t.Limit-t.Elapsed())
	}
	defer stop()
	found, err := tuner.Search(tuner.Config{
		Params: t.params, Minimize: t.Minimize, Cases: len(seen), Trials: t.Trials, Round: t.Round,
		Final: func(tried int) bool {
			t.tried = tried
			return t.mustMoveOn(finalShare, 7*max(len(seen), leastConfirmed))
		},
		Halfway: func() bool { return t.Limit > 0 && float64(t.Elapsed()) > finalShare/2*float64(t.Limit) },
		Run: func(requests []tuner.Request) (scores []*float64, err error) {
			if t.mustConfirm(len(requests), len(unseen)) {
				return nil, tuner.ErrOutOfTime
			}
			var attempts []subject.Attempt
			for _, r := range requests {
				attempts = append(attempts, subject.Attempt{Settings: t.trying(t.base, r.Setting), Input: seen[r.Case], Random: &r.Random})
			}
			cases, err := t.answer(searching, attempts, "searching")
			if err != nil && searching.Err() != nil && ctx.Err() == nil {
				err = tuner.ErrOutOfTime
			}
			for _, c := range cases {
				scores = append(scores, t.beyondOffset(c.Score))
			}
			return scores, err
		},
	})
	if err != nil {
		return outcome, err
	} else if t.runs == 0 {
		return outcome, fmt.Errorf("%v was too short to race any settings; the same command goes on from here", t.Limit)
	} else if t.failed == t.runs {
		return outcome, fmt.Errorf("every run failed, the last with %s", t.lastFailure)
	} else if 2*t.failed > t.runs {
		return outcome, fmt.Errorf("%d of %d runs failed, the last with %s; mend the solver, or narrow the ranges", t.failed, t.runs, t.lastFailure)
	}
	found.Best = t.capEnds(found.Best)
	t.tried = len(found.Trials)
	outcome = tuner.Outcome{Format: tuner.Format, Minimize: t.Minimize, Winner: tuner.Named(t.params, found.Best), Params: found.Params, Relative: found.Relative}
	for _, trial := range found.Trials {
		values := tuner.Named(t.params, t.capEnds(trial.Setting))
		outcome.Trials = append(outcome.Trials, tuner.Point{Values: values, Gain: trial.Gain, Runs: trial.Runs, Failed: trial.Failed})
	}
	best, err := t.confirm(ctx, found.Best, seen, unseen, &outcome)
	outcome.Best, outcome.Runs = tuner.Named(t.params, best), t.runs
	assignments := tuner.Assignments(t.params, best)
	fixed := contest.Without(t.Set, assignments)
	if outcome.ReplacesPilots {
		_, present := t.present()
		unchanged := tuner.Assignments(t.params, present)
		assignments = slices.DeleteFunc(assignments, func(assignment string) bool { return slices.Contains(unchanged, assignment) })
	}
	outcome.Set = append(fixed, assignments...)
	return outcome, err
}

func (t *Tuner) scale() stats.Scale {
	if t.Folder == nil {
		return stats.ScaleOf(nil)
	}
	return stats.ScaleOf(t.Folder.Config)
}

// beyondOffset returns the part of a score whose ratios mean something.
func (t *Tuner) beyondOffset(score *float64) *float64 {
	if score == nil {
		return nil
	}
	return new(*score - t.scale().Offset)
}

// trying returns settings with the searched parameters at some values.
func (t *Tuner) trying(base runner.Settings, setting tuner.Setting) runner.Settings {
	return base.With(slices.Concat(t.measured, tuner.Assignments(t.params, setting))...)
}

// splitInputs returns the inputs to tune on, and others to confirm on. There may be
// no others.
func (t *Tuner) splitInputs(ctx context.Context) (seen, unseen []runner.Input, err error) {
	if len(t.named) > 0 {
		seen, unseen = t.splitInstances()
		return seen, unseen, nil
	}
	seeds := t.seeds(tuningSeedCount)
	wanted := max(len(seeds), tuningSeedCount)
	var spare contest.Seeds
	if folder := t.Folder; folder == nil || len(folder.Config.Generator) > 0 {
		for seed := seeds[len(seeds)-1] + 1; len(spare) < wanted; seed++ {
			spare = append(spare, seed)
		}
	} else {
		for seed := uint64(0); seed < contest.MaxSeeds && len(spare) < wanted && seed <= seeds[len(seeds)-1]+uint64(wanted); seed++ {
			if _, err := os.Stat(folder.Config.Input(seed)); err == nil && !slices.Contains(seeds, seed) {
				spare = append(spare, seed)
			}
		}
		if cut := len(seeds) - len(seeds)/3; len(spare) == 0 && len(t.Seeds) == 0 {
			seeds, spare = seeds[:cut], seeds[cut:]
		}
	}
	seen, err = t.subject.Inputs(ctx, seeds)
	if err == nil && len(spare) > 0 {
		unseen, err = t.subject.Inputs(ctx, spare)
	}
	return seen, slices.DeleteFunc(unseen, func(input runner.Input) bool {
		return slices.ContainsFunc(seen, func(other runner.Input) bool { return other.Hash == input.Hash })
	}), err
}

// splitInstances holds every third back, since names often go by size. Of a folder's large set it takes an even sample.
func (t *Tuner) splitInstances() (seen, unseen []runner.Input) {
	const heldBackEvery = 3
	count := len(t.named)
	if len(t.Files) == 0 {
		count = min(count, tuningSeedCount*heldBackEvery/(heldBackEvery-1))
	}
	for i := range count {
		input := t.named[i*len(t.named)/count]
		if i%heldBackEvery == 1 && count >= heldBackEvery {
			unseen = append(unseen, input)
		} else {
			seen = append(seen, input)
		}
	}
	return seen, unseen
}

// answer runs the attempts that are not on record.
func (t *Tuner) answer(ctx context.Context, attempts []subject.Attempt, stage string) ([]history.Case, error) {
	missing := slices.DeleteFunc(slices.Clone(attempts), func(a subject.Attempt) bool {
		_, known := t.record.cases[t.keyOf(a)]
		return known
	})
	err := t.subject.Try(ctx, missing, func(i int, c history.Case) error {
		c.Curve = nil
		if t.By == "" {
			c.Features = nil
		}
		t.made++
		done, total := t.tried, t.Trials+1 // the last step is the confirmation
		if t.Limit > 0 && t.Trials == maxTrials {
			total = int(t.Limit.Seconds()) + 1
			done = min(int(t.Elapsed().Seconds()), total-1)
		}
		t.Advance(done, total, "%s: %d trials, %d runs", stage, t.tried, len(t.record.cases)+1)
		return t.record.add(line{Attempt: new(t.keyOf(missing[i])), Case: &c})
	})
	if err != nil {
		return nil, err
	}
	cases := make([]history.Case, len(attempts))
	for i, a := range attempts {
		cases[i] = t.record.cases[t.keyOf(a)]
		if len(cases[i].Warnings) > 0 {
			*t.warned = append(*t.warned, cases[i])
		}
		t.runs++
		if cases[i].Score == nil {
			t.lastFailure = cases[i].Verdict + ": " + cases[i].Message
			t.failed++
			if t.failed <= 3 {
				t.Notice("a bad trial, %s: %s", strings.Join(a.Set, " "), t.lastFailure)
			}
		}
	}
	return cases, nil
}
