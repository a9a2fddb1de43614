package othello

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// Line returns the play that a search's result expects. An exact one runs to the end of the game, and any other to its depth.
func (e *Engine) Line(b Board, result Result) []int {
	line, value := []int{result.Move}, -result.Value
	run := solver.NewRun(solver.Config{Iters: math.MaxInt64}) // the search's own budget may be spent
	left := result.Depth
	if result.Move != Pass {
		left--
	}
	for b = b.Play(result.Move); !b.Over() && (left > 0 || result.Exact); value = -value {
		move := Pass
		if b.Moves() != 0 {
			if result.Exact {
				move = e.attainingMove(run, b, value)
			} else {
				move = e.expectedMove(run, b, left)
			}
			left--
		}
		line, b = append(line, move), b.Play(move)
	}
	return line
}

// attainingMove proves a move that reaches a board's exact value. The table's own may be from a selective search, or gone.
func (e *Engine) attainingMove(run *solver.Run, b Board, value int) int {
	s := e.prepared(0, run, nil)
	s.setRoot(b, 0)
	s.confidence = certain
	s.search(s.root, s.root.empties, value-1, value)
	return s.rootMove
}

// expectedMove is the table's, or else that of a short search.
func (e *Engine) expectedMove(run *solver.Run, b Board, depth int) int {
	const shortDepth = 6
	k, _ := e.table.find(b.hash())
	if b.Moves()>>k.move&1 != 0 {
		return int(k.move)
	}
	return e.prepared(0, run, nil).deepen(b, Query{Depth: min(depth, shortDepth)}).Move
}
