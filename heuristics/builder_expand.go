package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

// expander lists the next steps of states, counting each listing as one
// iteration of the run.
type expander[M any, S solver.Builder[M, S]] struct {
	run *solver.Run
	// root is the caller's state. Searches work on copies of it.
	root       S
	search     recorder.Search
	out        solver.Candidates[M]
	expansions int64
	clock      stepClock
	// replay is nil unless time must be kept for applying the answer.
	replay *replayCost[M]
	verify func(state S, out *solver.Candidates[M])
}

func newExpander[M any, S solver.Builder[M, S]](run *solver.Run, root S) expander[M, S] {
	e := expander[M, S]{run: run, root: root, clock: stepClock{lastRead: run.Progress()}}
	if !solver.Submission {
		e.search = recorder.Begin(run.Name(), root)
	}
	if !solver.Submission && run.Checking() {
		e.verify = check.WrapBuilder[M, S](run).Verify
	} else if !solver.Submission && recorder.Counting() {
		e.verify = countExpansions[M, S](e.search)
	}
	return e
}

// expand fills out, and returns the best finishing step if one beats record.
func (e *expander[M, S]) expand(state S, floor, record float64) (finish *solver.Candidate[M]) {
	e.out.Reset(floor, record)
	state.Expand(&e.out)
	if !solver.Submission && e.verify != nil {
		e.verify(state, &e.out)
	}
	return e.account()
}

func (e *expander[M, S]) account() (finish *solver.Candidate[M]) {
	e.run.Spend(1)
	e.expansions++
	for i := range e.out.Open {
		if eval := e.out.Open[i].Eval; !finite(eval) {
			e.run.Fail(notFinite("a step's evaluation", eval))
			e.out.Open = e.out.Open[:0]
			break
		}
	}
	for i := range e.out.Finished {
		if c := &e.out.Finished[i]; !finite(c.Eval) {
			e.run.Fail(notFinite("a finished solution's score", c.Eval))
		} else if finish == nil || c.Eval > finish.Eval {
			finish = c
		}
	}
	return finish
}
