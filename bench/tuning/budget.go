package tuning

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/solver/trace"
)

// Good values depend on the budget, once that differs by this factor.
const budgetMatters = 3

// atFullBudget returns settings with the solver's own budget.
func (t *Tuner) atFullBudget(settings runner.Settings) runner.Settings {
	settings.Budget = trace.Budget{Time: t.Facts.Budget}
	return settings
}

// compareBudgets finds how many times more work the solver's own budget allows than the tuning's. For a budget in
// iterations only a run of each can tell.
func (t *Tuner) compareBudgets(ctx context.Context, input runner.Input) error {
	t.fullerBy = 1
	own, asked := t.Facts.Budget, fmt.Sprint(t.base.Time)
	switch {
	case own == 0:
	case t.base.Iters > 0:
		cases, err := t.answer(ctx, []subject.Attempt{
			{Settings: t.base, Input: input, Random: new(uint64(0))},
			{Settings: t.atFullBudget(t.base), Input: input, Random: new(uint64(0))},
		}, "measuring")
		if err != nil {
			return err
		}
		t.fullerBy, asked = ratioOfWork(cases[0], cases[1]), fmt.Sprint(t.base.Iters, " iterations")
	case t.base.Time > 0:
		t.fullerBy = float64(own) / float64(t.base.Time)
	}
	warning := fmt.Sprintf("warning: tuning at %s a run, where the contest gives %v; the best values may differ there", asked, own)
	if t.confirmsInFull() {
		t.Notice("%s, so the winner is confirmed at %v", warning, own)
	} else if t.budgetDiffers() {
		t.Notice("%s", warning)
	}
	return nil
}

func ratioOfWork(tuned, full history.Case) float64 {
	switch {
	case tuned.Iters == 0:
		return 1 // it runs no search that counts
	case full.Iters == 0:
		return budgetMatters // it did not end, so nothing shows that the two are alike
	}
	return float64(full.Iters) / float64(tuned.Iters)
}

func (t *Tuner) budgetDiffers() bool {
	return t.fullerBy >= budgetMatters || t.fullerBy <= 1.0/budgetMatters
}

// confirmsInFull does not hold for a built-in problem under iterations: nothing is stored for it, and its tuning repeats exactly.
func (t *Tuner) confirmsInFull() bool {
	return t.budgetDiffers() && (t.Problem == "" || t.base.Iters == 0)
}

// confirmingCost is how many of the search's runs one of the confirmation takes.
func (t *Tuner) confirmingCost() int {
	if !t.confirmsInFull() {
		return 1
	}
	if t.base.Iters > 0 && t.made > 0 { // a run of few iterations is mostly its start
		return max(1, int(t.Facts.Budget*time.Duration(t.made)/max(1, t.Elapsed()*time.Duration(t.Jobs))))
	}
	return max(1, int(t.fullerBy))
}

// Elapsed is the time since the tuning began.
func (t *Tuner) Elapsed() time.Duration { return t.now().Sub(t.started) }

// affordable estimates how many more runs the time limit allows.
func (t *Tuner) affordable() int {
	if t.Limit <= 0 || t.made == 0 {
		return math.MaxInt32
	}
	return int(float64(t.made) * float64(t.Limit-t.Elapsed()) / float64(t.Elapsed()))
}

// mustConfirm reports whether further runs of the search would take the confirmation's time. Its least
// number of pairs has a claim from half of the limit on, and a pair for each unseen input only near the end.
func (t *Tuner) mustConfirm(further, unseen int) bool {
	leastRuns, wantedRuns := t.confirmedSettings()*leastConfirmed*t.confirmingCost(), t.confirmedSettings()*unseen
	return t.mustMoveOn(leastSearchShare, further+leastRuns) || t.mustMoveOn(searchShare, further+wantedRuns)
}

// mustMoveOn reports whether a share of the limit has passed, and some runs would not fit in the rest.
func (t *Tuner) mustMoveOn(share float64, runsToCome int) bool {
	return t.affordable() < runsToCome && float64(t.Elapsed()) > share*float64(t.Limit)
}
