package watch

import (
	"slices"

	"github.com/yaki/yaki/solver/trace"
)

// isByTurn reports whether a solver answers in turns, and does not just write one solution at its end.
func isByTurn(frames []trace.Frame) bool {
	answers := 0
	var searches, searchesLater bool
	for _, frame := range frames {
		switch frame.Cause {
		case trace.Answered:
			answers++
		case trace.Searching, trace.Added:
			searches, searchesLater = true, searchesLater || answers > 0
		case trace.Ended:
		}
	}
	return answers > 1 && (searchesLater || !searches)
}

// withoutIdleAnswers drops the frames of answers that add nothing: all of them unless the film is by turn, and
// those that follow a search which shows only the output so far. That frame gets the answer.
func withoutIdleAnswers(frames []trace.Frame, byTurn bool) (kept []trace.Frame) {
	if !byTurn {
		return slices.DeleteFunc(frames, func(frame trace.Frame) bool { return frame.Cause == trace.Answered })
	}
	for _, frame := range frames {
		last := len(kept) - 1
		if frame.Cause == trace.Answered && last >= 0 && kept[last].Partial && kept[last].Turn == frame.Turn {
			kept[last].Output = frame.Output
		} else {
			kept = append(kept, frame)
		}
	}
	return kept
}
