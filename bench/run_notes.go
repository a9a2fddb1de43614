package bench

import (
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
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
		observer.Notice("warning: on %d cases that are AC, the tools say more than the score, as on %s: %q; if that rules an answer out, set complaint_pattern",
			len(remarked), remarked[0].Title(), remarked[0].Remark)
	}
}

func noteNearLimit(run history.Run, observer observe.Observer) {
	// A yaki solver's own reserve keeps it just below this.
	const share, margin = 0.99, 0.005
	near := 0
	for _, c := range run.Cases {
		if c.Score != nil && c.Seconds >= share*max(run.TimeLimit, c.Terms.Seconds)-margin {
			near++
		}
	}
	if near > 0 && !run.CountsIterations() {
		observer.Notice("warning: %d cases came near the time limit of %g s; a judge may be a few percent slower", near, run.TimeLimit)
	}
}

const conversionAdvice = "run.ConvertScores says how the one becomes the other"

// noteUntargeted says where a target could not end the searches.
func noteUntargeted(runs []history.Run, observer observe.Observer) {
	var titles []string
	for _, run := range runs {
		if hasTry(run, func(try history.Case) bool { return try.Untargeted }) {
			titles = append(titles, run.Title())
		}
	}
	if len(titles) > 0 {
		observer.Notice("warning: a search of %s reached the target in its own score, but not in the judge's, so those cases were run again to their end; %s",
			program.List(titles), conversionAdvice)
	}
}

// noteMissingCurves says why a solver that searches has only its final scores on a page.
func noteMissingCurves(runs []history.Run, observer observe.Observer) {
	var titles []string
	for _, run := range runs {
		hasSearched := hasTry(run, func(try history.Case) bool { return try.Score != nil && try.SearchScore != nil })
		if hasSearched && !hasTry(run, func(try history.Case) bool { return len(try.Curve) > 0 }) {
			titles = append(titles, run.Title())
		}
	}
	if len(titles) > 0 {
		observer.Notice("there is no curve for %s, as no search told of the score that the judge gave; %s, and an older folder needs `yaki refresh`",
			program.List(titles), conversionAdvice)
	}
}

func hasTry(run history.Run, wanted func(try history.Case) bool) bool {
	return slices.ContainsFunc(run.Cases, func(c history.Case) bool { return slices.ContainsFunc(c.Tries(), wanted) })
}
