package bench

import (
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/observe"
)

// noteOtherScorers says why earlier scores are set aside.
func noteOtherScorers(past []history.SkimmedRun, current history.Header, observer observe.Observer) {
	if len(past) == 0 {
		return
	}
	last := past[len(past)-1]
	if tools := last.OtherTools(current); tools != "" && last.Started.Before(current.Started) {
		observer.Notice("%s changed since the run %q, so its scores no longer count among the best", tools, last.Name)
	}
}

// noteRemarks shows what a tool said of some accepted cases but not of others, which may be a complaint that its score does not show.
func noteRemarks(run history.Run, verdicts contest.Verdicts, observer observe.Observer) {
	accepted := slices.DeleteFunc(slices.Clone(run.Cases), func(c history.Case) bool { return c.Score == nil })
	remarked := slices.DeleteFunc(slices.Clone(accepted), func(c history.Case) bool { return c.Remark == "" })
	if len(remarked) > 0 && len(remarked) < len(accepted) && verdicts.ComplaintPattern == nil {
		observer.Notice("warning: on %d cases that are AC, the tools say more than the score, as on seed %d: %q; if that rules an answer out, set complaint_pattern",
			len(remarked), remarked[0].Seed, remarked[0].Remark)
	}
}

func noteNearLimit(run history.Run, observer observe.Observer) {
	// A yaki solver's own reserve keeps it just below this.
	const share, margin = 0.99, 0.005
	near := 0
	for _, c := range run.Cases {
		if c.Score != nil && c.Seconds >= share*run.TimeLimit-margin {
			near++
		}
	}
	if near > 0 && !run.CountsIterations() {
		observer.Notice("warning: %d cases came near the time limit of %g s; a judge may be a few percent slower", near, run.TimeLimit)
	}
}
