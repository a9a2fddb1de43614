package verify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/yaki/yaki/bench/runner"
)

// scoreOutput has the folder's tools judge the last output. A checked run is too short to wander far,
// so unless the user has fixed the iterations, a run with the solver's own budget decides.
func (c *checker) scoreOutput(ctx context.Context) error {
	config := c.folder.Config
	if len(config.Scorer)+len(config.Tester) == 0 {
		return nil
	}
	if missing := c.folder.FindTools(ctx); missing != nil {
		c.warn("the output was not scored: %v", missing)
		return nil
	}
	judged, err := c.judge(ctx, c.last)
	if err != nil {
		return err
	}
	short := objectionTo(judged)
	if c.Iters == 0 {
		const patience = 4 // the toolbox's checks are still built in
		single, err := c.single(ctx, c.Set)
		if err != nil {
			return err
		}
		single.Limit = patience * config.TimeLimit.Duration
		if judged, err = c.folder.SolveOnce(ctx, single); err != nil {
			return err
		}
	}
	if objection := objectionTo(judged); objection != "" {
		c.report.Fault = "check failed on the output: " + objection
		c.report.OnTheClock = c.Iters == 0
		return nil
	}
	if short != "" && !c.report.Unsolved {
		c.warn("with the whole budget the output is right, but after %d iterations %s", c.report.Iters, short)
	}
	c.report.Scored = "the output is valid, and scores " + plain(*judged.Score)
	if end, _ := judged.Log.End(); end.Score != nil {
		c.report.Scored += ", as the solver says"
	}
	return nil
}

// judge adds the scorer's verdict to a run that was made without it.
func (c *checker) judge(ctx context.Context, solved runner.Judged) (runner.Judged, error) {
	if len(c.folder.Config.Scorer) == 0 || solved.Failed() {
		return solved, nil
	}
	stage, err := c.folder.AtHome()
	if err != nil {
		return solved, err
	}
	defer stage.Close()
	drawing, err := stage.Draw(ctx, c.input, solved.Output)
	if drawing.Score != nil || drawing.Complaint != "" || len(c.folder.Config.Tester) == 0 {
		solved.Score, solved.Message = drawing.Score, cmp.Or(drawing.Complaint, "the scorer printed no score")
	}
	return solved, err
}

func objectionTo(solved runner.Judged) string {
	if solved.Score == nil {
		return "it is rejected: " + solved.Message
	}
	if end, _ := solved.Log.End(); end.Score != nil && !agree(*end.Score, *solved.Score) {
		return fmt.Sprintf("the solver says that it scores %s, but the contest's tool gives %s; solve must return the judge's score, or solver.NoScore",
			plain(*end.Score), plain(*solved.Score))
	}
	return ""
}

// agree allows for a judge that rounds.
func agree(own, judged float64) bool {
	const precision = 1e-6
	if judged == math.Trunc(judged) && own == math.Trunc(own) {
		return own == judged
	}
	return math.Abs(own-judged) <= precision*math.Abs(judged) || judged == math.Trunc(judged) && math.Abs(own-judged) < 1
}

func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
