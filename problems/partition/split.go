package partition

import (
	"math"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// split gives each number a sign, 1 or -1. As a whole solution it scores minus
// the size of the signed sum; as one part of a solution, the signed sum itself.
type split struct {
	numbers []int
	isPart  bool
	signs   []int8
	sum     int
}

// flip changes the signs of two numbers, or of one if both are the same.
type flip struct{ a, b int }

// newSplit puts each number on the side that is lighter so far.
func newSplit(numbers []int, isPart bool) *split {
	s := &split{numbers: numbers, isPart: isPart, signs: make([]int8, len(numbers))}
	for i, number := range numbers {
		s.signs[i] = 1
		if s.sum > 0 {
			s.signs[i] = -1
		}
		s.sum += int(s.signs[i]) * number
	}
	return s
}

func (s *split) signedSum() (sum int) {
	for i, number := range s.numbers {
		sum += int(s.signs[i]) * number
	}
	return sum
}

func (s *split) rate(sum int) float64 {
	if s.isPart {
		return float64(sum)
	}
	return -math.Abs(float64(sum))
}

func (s *split) Score() float64 { return s.rate(s.signedSum()) }

func (s *split) CopyFrom(src *split) {
	s.numbers, s.isPart, s.sum = src.numbers, src.isPart, src.sum
	s.signs = append(s.signs[:0], src.signs...)
}

func (s *split) Propose(r *solver.Rand) (flip, bool) {
	a, b := r.Two(len(s.signs), len(s.signs))
	return flip{a, b}, true
}

func (s *split) sumAfter(f flip) int {
	sum := s.sum - 2*int(s.signs[f.a])*s.numbers[f.a]
	if f.a != f.b {
		sum -= 2 * int(s.signs[f.b]) * s.numbers[f.b]
	}
	return sum
}

func (s *split) Delta(f flip, _ float64) float64 { return s.rate(s.sumAfter(f)) - s.rate(s.sum) }

func (s *split) Apply(f flip) {
	s.sum = s.sumAfter(f)
	s.signs[f.a], s.signs[f.b] = -s.signs[f.a], -s.signs[f.b]
}

func (s *split) Randomize(r *solver.Rand) {
	for i := range s.signs {
		s.signs[i] = int8(2*r.Intn(2) - 1)
	}
	s.sum = s.signedSum()
}

func (s *split) Cross(a, b *split, r *solver.Rand) {
	heuristics.TwoPointCrossover(s.signs, a.signs, b.signs, r)
	s.sum = s.signedSum()
}
