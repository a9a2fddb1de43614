package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// Single is one run of a program outside the history.
type Single struct {
	// Stage is where it runs. Nil means the folder itself.
	Stage *Stage
	// Program, if not nil, takes the place of the solver.
	Program contest.Command
	Input   Input
	// The Mode of the order is recorded.
	Order
	// Limit replaces the time limit, if it is positive.
	Limit time.Duration
	// Unscored leaves the scorer out.
	Unscored bool
}

// SolveOnce runs a program as the folder's solver. One that refuses its input or settings is an error.
func (f *Folder) SolveOnce(ctx context.Context, single Single) (judged Judged, err error) {
	if single.Stage == nil {
		if single.Stage, err = f.AtHome(); err != nil {
			return judged, err
		}
		defer single.Stage.Close()
	}
	job := Job{
		Stage: single.Stage, Solver: single.Program, Env: single.Environ(), Input: single.Input, Mode: single.Mode, captures: true,
		TimeLimit: cmp.Or(single.Limit, max(f.Config.TimeLimit.Duration, single.Time)),
	}
	if single.Unscored {
		job.Judging = WithoutScorer
	}
	if judged, err = job.Judge(ctx); ctx.Err() != nil {
		return judged, errors.New("interrupted")
	} else if err != nil || judged.Dismissed {
		return judged, err
	}
	switch end, _ := judged.Log.End(); end.Failure {
	case trace.BadRequest:
		return judged, usage.Mistake(errors.New(end.Message))
	case trace.BadInput:
		return judged, usage.Mistake(fmt.Errorf("%s:%d: %s", cmp.Or(end.File, usage.ShortPath(single.Input.Path)), end.Line, end.Message))
	}
	return judged, nil
}
