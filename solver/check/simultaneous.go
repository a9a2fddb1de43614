package check

import (
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

type simultaneous[M comparable, S any] interface {
	solver.Copier[S]
	Players() int
	Moves(player int, list []M) []M
	Play(moves []M, r *solver.Rand)
	Outcome(results []float64) (over bool)
}

type squads[M comparable, S any] interface {
	solver.Copier[S]
	Units() int
	Moves(unit int, list []M) []M
	Play(moves []M, r *solver.Rand) (over bool)
	Rate(values []float64)
}

// jointGame is either kind of game in which several move at once.
type jointGame[M comparable, S solver.Copier[S]] struct {
	// The game is played for longest turns at most.
	movers, longest int
	moves           func(state S, mover int, list []M) []M
	play            func(state S, moves []M, r *solver.Rand) (over bool)
	// values sets what the position is worth to each mover, as far as the game says.
	values func(state S, values []float64)
}

// Simultaneous plays one random game twice: on one copy throughout, and on a fresh copy for each turn.
func Simultaneous[M comparable, S simultaneous[M, S]](run *solver.Run, search recorder.Search, state S, number int64) {
	const longest = 50
	jointGame[M, S]{
		movers: state.Players(), longest: longest, moves: S.Moves,
		play: func(s S, moves []M, r *solver.Rand) bool {
			s.Play(moves, r)
			return s.Outcome(make([]float64, s.Players()))
		},
		values: func(s S, values []float64) {
			if results := make([]float64, len(values)); s.Outcome(results) {
				copy(values, results)
			}
		},
	}.verify(run, search, state, number)
}

// Squads is Simultaneous for a game whose sides have several units. It plays only the turns that the search looks ahead.
func Squads[M comparable, S squads[M, S]](run *solver.Run, search recorder.Search, state S, turns int, number int64) {
	jointGame[M, S]{movers: state.Units(), longest: turns, moves: S.Moves, play: S.Play, values: S.Rate}.verify(run, search, state, number)
}

// look returns all that a search can see.
func (g jointGame[M, S]) look(state S, over bool) string {
	values := make([]float64, g.movers)
	g.values(state, values)
	text := fmt.Sprint(values, hashOf(state), over)
	for mover := 0; mover < g.movers && !over; mover++ {
		text += fmt.Sprint(g.moves(state, mover, nil))
	}
	return text
}

func (g jointGame[M, S]) verify(run *solver.Run, search recorder.Search, state S, number int64) {
	if run.Err() != nil {
		return
	}
	recorder.Verifying(number)
	r, one, other := solver.NewRand(uint64(number)), solver.Clone(state), solver.Clone(state)
	for turn, over := 0, false; turn < g.longest && !over; turn++ {
		recorder.Beat()
		joint := make([]M, g.movers)
		for mover := range joint {
			if moves := g.moves(one, mover, nil); len(moves) > 0 {
				joint[mover] = moves[r.Intn(len(moves))]
			}
		}
		earlier, same := other, *r
		before := g.look(earlier, false)
		other = solver.Clone(earlier)
		over = g.play(one, joint, r)
		otherIsOver := g.play(other, joint, &same)
		fault := &Fault{Number: number, Move: describe(joint)}
		if g.look(earlier, false) != before {
			fault.Problem, fault.details = "CopyFrom is a shallow copy: a turn changed an earlier copy too", []detail{sharingFigure(state)}
		} else if g.look(other, otherIsOver) != g.look(one, over) {
			fault.Problem = "the same moves and chance gave another position, so CopyFrom forgets a field, or Play draws from another generator"
			fault.details = []detail{uncopiedFigure(one)}
		} else if rule := brokenRule(one); rule != "" {
			fault.Problem, fault.details = "the turn breaks a rule", []detail{{"rule", rule}}
		}
		if fault.Problem != "" {
			report(run, search, fault)
			return
		}
		search.Passed()
	}
}
