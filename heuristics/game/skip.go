package game

import "fmt"

// withoutSkipped drops from a list of first moves those at the places of Options.Skip.
func withoutSkipped[M comparable](moves []M, skip []int) []M {
	kept := moves[:0]
	for place, move := range moves {
		isSkipped := false
		for _, skipped := range skip {
			isSkipped = isSkipped || skipped == place
		}
		if !isSkipped {
			kept = append(kept, move)
		}
	}
	return kept
}

func allSkipped(skip []int) error {
	return fmt.Errorf("the search must keep a move, but Skip is %v", skip)
}
