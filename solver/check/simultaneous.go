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

// Simultaneous plays one random game twice: on one copy throughout, and on a fresh copy for each turn.
func Simultaneous[M comparable, S simultaneous[M, S]](run *solver.Run, search recorder.Search, state S, number int64) {
	const longest = 50
	if run.Err() != nil {
		return
	}
	recorder.Verifying(number)
	look := func(s S) (string, bool) {
		results := make([]float64, s.Players())
		if s.Outcome(results) {
			return fmt.Sprint(results, hashOf(s)), true
		}
		text := fmt.Sprint(hashOf(s))
		for player := range results {
			text += fmt.Sprint(s.Moves(player, nil))
		}
		return text, false
	}
	r, one, other := solver.NewRand(uint64(number)), solver.Clone(state), solver.Clone(state)
	for turn, over := 0, false; turn < longest && !over; turn++ {
		recorder.Beat()
		joint := make([]M, state.Players())
		for player := range joint {
			if moves := one.Moves(player, nil); len(moves) > 0 {
				joint[player] = moves[r.Intn(len(moves))]
			}
		}
		earlier, same := other, *r
		before, _ := look(earlier)
		other = solver.Clone(earlier)
		one.Play(joint, r)
		other.Play(joint, &same)
		var want string
		want, over = look(one)
		fault := &Fault{Number: number, Move: describe(joint)}
		if after, _ := look(earlier); after != before {
			fault.Problem, fault.details = "CopyFrom is a shallow copy: a turn changed an earlier copy too", []detail{sharingFigure(state)}
		} else if got, _ := look(other); got != want {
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
