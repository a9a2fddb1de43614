package heuristics

import "github.com/yaki/yaki/solver"

// defaultMaxDepth ends a construction that would go round in circles.
const defaultMaxDepth = 1 << 20

// Path is the result of a search over a solver.Builder. The search has applied
// Moves to the state, in order, so a state need not record its own history.
type Path[M any] struct {
	Result
	Moves []M
}

// deliver applies the best moves found, if any, to the caller's state.
func deliver[M any, S solver.Builder[M, S]](run *solver.Run, state S, path Path[M]) (Path[M], error) {
	if err := run.Err(); err != nil {
		return path, err
	}
	if path.Moves == nil {
		return path, ErrNoSolution
	}
	for _, move := range path.Moves {
		state.Apply(move)
	}
	return path, nil
}

func orDefault(value, fallback int) int {
	if value <= 0 {
		return fallback
	}
	return value
}
