package check

import "github.com/yaki/yaki/solver"

// mostTried is how many of a position's moves are made and taken back.
const mostTried = 12

// PlayOut plays a random game to its end, or for so many moves, and takes it all back. It returns the number of moves that it has verified.
func (g *GameWrapper[M]) PlayOut(features *Features, r *solver.Rand, longest int) (verified int64) {
	var line []M
	var seen [][]int32
	for g.run.Err() == nil && len(line) < longest && !g.isOver() {
		if featured, ok := g.inner.(featuredGame); ok {
			seen = append(seen, featured.Features(nil))
			problem := features.examine(g.inner)
			if problem != "" {
				g.fail(problem, "")
			}
		}
		moves := g.state.Moves(nil)
		if len(moves) == 0 {
			g.fail("the position has no moves, yet Outcome says that the game goes on; list a pass as a move", "")
			break
		}
		solver.Shuffle(r, moves)
		move := g.tryMoves(moves[:min(len(moves), mostTried)])
		g.Play(move)
		line = append(line, move)
	}
	for i := len(line) - 1; i >= 0 && g.run.Err() == nil; i-- {
		g.Undo(line[i])
	}
	if mirrored, ok := g.inner.(mirroredGame); ok && g.run.Err() == nil && len(seen) > 0 {
		couldBegin := g.followMirror(mirrored, r.Intn(mirrored.Symmetries()), seen)
		if !couldBegin && features.AreFromStart {
			g.doubt("Mirror is verified only in part, as it turns the first position into another; if that position is symmetric, Mirror is wrong")
		}
	}
	return g.number
}

func (g *GameWrapper[M]) isOver() bool {
	_, over := g.state.Outcome()
	return over
}

// tryMoves makes each move and takes it back. It returns one after which the game goes on, if there is one, as random games are too short for the rules of endgames.
func (g *GameWrapper[M]) tryMoves(moves []M) (chosen M) {
	chosen = moves[0]
	for _, move := range moves {
		if g.run.Err() != nil {
			break
		}
		g.Play(move)
		if !g.isOver() {
			chosen = move
		}
		g.Undo(move)
	}
	return chosen
}
