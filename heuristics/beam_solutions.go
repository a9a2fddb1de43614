package heuristics

import (
	"math"
	"reflect"

	"github.com/yaki/yaki/solver"
)

// solution is a path with the depth that it reaches.
type solution[M any] struct {
	Path[M]
	depth int
}

// solutions keeps the best few different paths, the best first.
type solutions[M any] struct {
	found []solution[M]
	most  int
	// shallowFirst ranks by depth, and only then by score.
	shallowFirst bool
	// tiesWin lets a solution take the place of its equal.
	tiesWin bool
}

// record returns the score that a solution of at least a depth must exceed to be kept.
func (s *solutions[M]) record(depth int) float64 {
	if len(s.found) < s.most || s.shallowFirst && depth < s.found[s.most-1].depth {
		return solver.Rejected
	}
	record := s.found[s.most-1].Score
	if s.tiesWin {
		return math.Nextafter(record, solver.Rejected)
	}
	return record
}

func (s *solutions[M]) beats(score float64, depth int, other *solution[M]) bool {
	if s.shallowFirst && depth != other.depth {
		return depth < other.depth
	}
	return score > other.Score || s.tiesWin && score == other.Score
}

func (s *solutions[M]) wants(score float64, depth int) bool {
	return len(s.found) < s.most || s.beats(score, depth, &s.found[s.most-1])
}

// add takes a solution that is wanted, unless an earlier pass has found the same.
func (s *solutions[M]) add(score float64, depth int, moves []M) {
	place := 0
	for ; place < len(s.found) && !s.beats(score, depth, &s.found[place]); place++ {
		if s.found[place].Score == score && reflect.DeepEqual(s.found[place].Moves, moves) {
			return
		}
	}
	if len(s.found) < s.most {
		s.found = append(s.found, solution[M]{})
	}
	copy(s.found[place+1:], s.found[place:])
	s.found[place] = solution[M]{Path[M]{Result: Result{Score: score}, Moves: moves}, depth}
}

func (s *solutions[M]) solved() bool { return len(s.found) > 0 }

// bestMerit is what the best solution is ranked by first: minus its depth, or its score.
func (s *solutions[M]) bestMerit() float64 {
	if s.shallowFirst {
		return -float64(s.found[0].depth)
	}
	return s.found[0].Score
}

// deepestUseful returns the depth beyond which no solution would be kept.
func (s *solutions[M]) deepestUseful(limit int) int {
	if s.shallowFirst && len(s.found) == s.most {
		return min(limit, s.found[s.most-1].depth)
	}
	return limit
}
