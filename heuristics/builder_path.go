package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// defaultMaxDepth ends a construction that would go round in circles.
const defaultMaxDepth = 1 << 20

// Path is the result of a search over a solver.Builder. The search has applied
// Moves to the state, in order, so a state need not record its own history.
type Path[M any] struct {
	Result
	Moves []M
	// Unfinished says that Moves is no solution, but only the furthest that the search came. It has not been applied.
	Unfinished bool
}

func unfinished[M any](result Result, moves []M) Path[M] {
	result.Score = solver.Rejected
	return Path[M]{Result: result, Moves: moves, Unfinished: true}
}

// deliver applies the best moves found, if any, to the caller's state.
func deliver[M any, S solver.Builder[M, S]](run *solver.Run, state S, path Path[M]) (Path[M], error) {
	if err := run.Err(); err != nil {
		return path, err
	}
	if path.Unfinished {
		return path, ErrNoSolution
	}
	for _, move := range path.Moves {
		state.Apply(move)
	}
	if !solver.Submission {
		recorder.Begin(run.Name(), state).Reached(path.Score)
	}
	return path, nil
}

func orDefault(value, fallback int) int {
	if value <= 0 {
		return fallback
	}
	return value
}
