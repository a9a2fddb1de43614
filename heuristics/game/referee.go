package game

import (
	"fmt"
	"hash/fnv"

	"github.com/yaki/yaki/solver"
)

// A game that the library plays by itself is a draw after so many moves.
const longestGame = 1000

// referee plays a real game forward, and knows when it has ended. A bundle has none of it.
type referee[M comparable] struct {
	state Game[M]
	// rule is nil unless repetition draws.
	rule   *repetition
	played []M
	// isRepeated says that the present position has stood often enough for a draw.
	isRepeated bool
}

func newReferee[M comparable](state Game[M]) (r *referee[M], err error) {
	r = &referee[M]{state: state}
	r.rule, err = repetitionOf(positionOf(state), nil)
	if r.rule != nil {
		r.rule.history.count(r.key())
	}
	return r, err
}

func (r *referee[M]) key() uint64 { return positionKey(r.rule.hasher, r.state.Turn()) }

// history is nil unless repetition draws.
func (r *referee[M]) history() *History {
	if r.rule == nil {
		return nil
	}
	return r.rule.history
}

func (r *referee[M]) play(move M) {
	r.state.Play(move)
	r.played = append(r.played, move)
	if r.rule != nil {
		times := r.rule.history.count(r.key())
		r.isRepeated = times >= r.rule.limit
	}
}

func (r *referee[M]) playRandom(rand *solver.Rand) {
	moves := r.state.Moves(nil)
	r.play(moves[rand.Intn(len(moves))])
}

func (r *referee[M]) undo() {
	if r.rule != nil {
		r.rule.history.counts[r.key()]--
	}
	last := len(r.played) - 1
	r.state.Undo(r.played[last])
	r.played, r.isRepeated = r.played[:last], false
}

// outcome is the game's own, or else a draw by repetition.
func (r *referee[M]) outcome() (value int, over bool) {
	if value, over = r.state.Outcome(); over {
		return value, true
	}
	return 0, r.isRepeated
}

// goesOn ends a game that is too long, too.
func (r *referee[M]) goesOn() bool {
	_, over := r.outcome()
	return !over && len(r.played) < longestGame
}

func (r *referee[M]) result() float64 {
	value, _ := r.outcome()
	return resultOf(r.state.Turn(), value)
}

// resultOf is 1 if a seat's final value means that the first seat has won, -1 if that has lost, and else 0.
func resultOf(seat, value int) float64 { return viewOf(seat) * sign(value) }

func (r *referee[M]) hashOfLine() uint64 {
	line := fnv.New64a()
	fmt.Fprint(line, r.played)
	return line.Sum64()
}

// viewOf turns a value for the first seat into one for a seat, and back.
func viewOf(seat int) float64 { return float64(1 - 2*seat) }
