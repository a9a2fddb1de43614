package game

import "errors"

// Places names moves by where they stand in the list of Moves, from 0.
type Places []int

var errAllSkipped = errors.New("a search must keep a move, but Skip has them all")

// withoutSkipped drops some moves from a list, in place.
func withoutSkipped[M comparable](moves []M, skip Places) []M {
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
