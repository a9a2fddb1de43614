package game

import (
	"sync"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// opening holds the random moves that a match still asks of this bot. It is how games vary for bots that are told only the last move.
var opening struct {
	sync.Mutex
	rand *solver.Rand
	left int
}

// openingMove returns such a move, if one is owed.
func openingMove[M comparable](legal []M) (result Result[M], owed bool) {
	opening.Lock()
	defer opening.Unlock()
	if opening.rand == nil {
		request, _ := trace.ReadRequest() // solver.Main reports what is wrong with it
		opening.rand, opening.left = solver.NewRand(request.OpeningSeed), request.OpeningMoves
	}
	if opening.left == 0 {
		return result, false
	}
	opening.left--
	move := legal[opening.rand.Intn(len(legal))]
	return Result[M]{Move: move, Line: []M{move}, RootMoves: []RootMove[M]{{Move: move, Visits: 1}}}, true
}
