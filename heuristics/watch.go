package heuristics

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// depict fills a frame with what a state can show of itself. It works on a copy, so that the search goes on as it would have.
func depict[S solver.Copier[S]](frame *trace.Frame, state S) {
	if printer, ok := any(solver.Clone(state)).(solver.Printer); ok {
		frame.Output = recorder.Printed(printer.Print)
	}
	if drawer, ok := any(solver.Clone(state)).(solver.Drawer); ok {
		frame.Picture = recorder.Printed(drawer.Draw)
	}
}

func filmWalker[S solver.State[S]](w *Walker[S], temp float64) {
	w.search.TakeFrame(func(frame *trace.Frame) {
		frame.Score, frame.Infeasible = w.level.value(), !w.feasible
		if temp > frozen {
			frame.Temp = temp
		}
		depict(frame, w.state)
	})
}

// filmPart shows how near its share the members of a part are, on average. A part alone cannot be printed.
func filmPart[S breedable[S]](search recorder.Search, members []individual[S]) {
	search.TakeFrame(func(frame *trace.Frame) {
		for i := range members {
			frame.Score += members[i].level.value() / float64(len(members))
		}
	})
}

// filmBuilder makes an expander take frames. place returns the path to the state being expanded, and a beam's width.
func filmBuilder[M any, S solver.Builder[M, S]](e *expander[M, S], place func() (path []M, width int)) {
	const lookEvery = 8
	if !recorder.Filming() {
		return
	}
	expansions := 0
	e.verify = func(state S, _ *solver.Candidates[M]) {
		expansions++
		if expansions%lookEvery != 1 || !recorder.FrameDue() {
			return
		}
		e.search.TakeFrame(func(frame *trace.Frame) {
			path, width := place()
			frame.Depth, frame.Width = len(path), width
			completed := solver.Clone(state)
			rest, score := completeGreedily(completed)
			frame.Score = score
			depict(frame, completed)
			if printer, ok := any(solver.Clone(e.root)).(solver.PathPrinter[M]); ok {
				frame.Output = recorder.Printed(func(out *bufio.Writer) { printer.PrintPath(out, append(append([]M{}, path...), rest...)) })
			}
		})
	}
}

// completeGreedily finishes a partial solution if that is quick, since a contest's tools take only whole ones.
func completeGreedily[M any, S solver.Builder[M, S]](state S) (moves []M, score float64) {
	const patience = 15 * time.Millisecond
	var out solver.Candidates[M]
	for began := time.Now(); time.Since(began) < patience; {
		out.Reset(solver.Rejected, solver.Rejected)
		state.Expand(&out)
		steps, finishes := out.Open, len(out.Finished) > 0
		if finishes {
			steps = out.Finished
		}
		if len(steps) == 0 {
			break
		}
		best := steps[0]
		for _, step := range steps {
			if step.Eval > best.Eval {
				best = step
			}
		}
		state.Apply(best.Move)
		moves, score = append(moves, best.Move), best.Eval
		if finishes {
			break
		}
	}
	return moves, score
}
