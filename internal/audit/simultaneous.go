package audit

import (
	"fmt"

	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
)

type simultaneous[M comparable, S any] interface {
	solver.Copier[S]
	Players() int
	Moves(player int, list []M) []M
	Play(moves []M, r *solver.Rand)
	Outcome(results []float64) (over bool)
}

// Simultaneous plays one random game twice: on one copy throughout, and on a fresh copy for each turn.
func Simultaneous[M comparable, S simultaneous[M, S]](run *solver.Run, state S, number int64) {
	const longest, everyNth = 50, 16
	if number%everyNth != 1 || run.Err() != nil {
		return
	}
	probe.Verifying(number)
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
		probe.Beat()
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
			fault.Problem, fault.Figures = "CopyFrom is a shallow copy: a turn changed an earlier copy too", []Figure{sharingFigure(state)}
		} else if got, _ := look(other); got != want {
			fault.Problem = "the same moves and chance gave another position, so CopyFrom forgets a field, or Play draws from another generator"
			fault.Figures = []Figure{uncopiedFigure(one)}
		} else if rule := brokenRule(one); rule != "" {
			fault.Problem, fault.Figures = "the turn breaks a rule", []Figure{{"rule", rule}}
		}
		if fault.Problem != "" {
			report(run, fault)
			return
		}
		probe.Verified()
	}
}
