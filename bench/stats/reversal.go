package stats

import (
	"cmp"
	"fmt"

	"github.com/yaki/yaki/bench/history"
)

// Reversal says in a sentence how two runs' scores go against the solver's own account of the same answers, or is empty.
func Reversal(pairs []Pair, minimize bool) string {
	if against, of := disagreements(pairs, func(c history.Case) *float64 { return c.OwnScore }); mostly(against, of) {
		return fmt.Sprintf("on %d of %d inputs, the scorer's score falls as the solver's own rises", against, of)
	}
	against, of := disagreements(pairs, func(c history.Case) *float64 { return c.SearchScore })
	if minimize {
		against = of - against
	}
	if mostly(against, of) {
		return fmt.Sprintf("on %d of %d inputs, the score gets worse as the search's own gets better", against, of)
	}
	return ""
}

// disagreements counts the pairs in which the score and the solver's own figure both differ, and those in which they differ in opposite ways.
func disagreements(pairs []Pair, own func(history.Case) *float64) (against, of int) {
	for _, p := range pairs {
		if p.A.Score == nil || p.B.Score == nil || own(p.A) == nil || own(p.B) == nil {
			continue
		}
		switch cmp.Compare(*p.A.Score, *p.B.Score) * cmp.Compare(*own(p.A), *own(p.B)) {
		case -1:
			against++
			of++
		case 1:
			of++
		}
	}
	return against, of
}

func mostly(some, all int) bool {
	const share = 0.9
	return all >= minDecided && float64(some) >= share*float64(all)
}
