package heuristics_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// mixedSpins prices the flips of even spins, and tries those of odd ones.
type mixedSpins struct {
	spins
	last int
	// applied and tried count the calls of all copies.
	applied, tried *int
}

func newMixedSpins(s *spins) *mixedSpins {
	return &mixedSpins{spins: *s, applied: new(0), tried: new(0)}
}

func (s *mixedSpins) CopyFrom(src *mixedSpins) {
	s.spins.CopyFrom(&src.spins)
	s.applied, s.tried = src.applied, src.tried
}

func (*mixedSpins) Tried(i int) bool { return i%2 == 1 }

func (s *mixedSpins) Apply(i int) {
	if s.Tried(i) {
		panic("a tried move was applied")
	}
	*s.applied++
	s.spins.Apply(i)
}

func (s *mixedSpins) Try(i int, _ *solver.Rand, floor float64) (float64, bool) {
	*s.tried++
	gain := s.Delta(i, floor)
	s.last = i
	s.signs[i] *= -1
	return gain, true
}

func (s *mixedSpins) Undo() { s.signs[s.last] *= -1 }

func (s *mixedSpins) Cross(a, b *mixedSpins, r *solver.Rand) { s.spins.Cross(&a.spins, &b.spins, r) }

// The three fixtures make the same moves, so each form of a search must take the same course.
func TestEveryFormOfASearchTakesTheSameCourse(t *testing.T) {
	type outcome = func(run *solver.Run) (heuristics.Result, error)
	race := heuristics.RaceOptions{Starts: 4, StartTemp: 200, EndTemp: 5}
	breed := heuristics.GeneticOptions{Population: 4, Children: 12, StartTemp: 100, EndTemp: 5}
	for seed := range uint64(5) {
		var priced *spins
		var tried *triedSpins
		var mixed *mixedSpins
		for name, forms := range map[string][3]outcome{
			"climb": {
				func(r *solver.Run) (heuristics.Result, error) {
					return heuristics.Climb(r, priced, heuristics.ClimbOptions{Stall: 200})
				},
				func(r *solver.Run) (heuristics.Result, error) {
					return heuristics.ClimbTrial(r, tried, heuristics.ClimbOptions{Stall: 200})
				},
				func(r *solver.Run) (heuristics.Result, error) {
					return heuristics.ClimbMixed(r, mixed, heuristics.ClimbOptions{Stall: 200})
				},
			},
			"race": {
				func(r *solver.Run) (heuristics.Result, error) { return heuristics.Race(r, priced, race) },
				func(r *solver.Run) (heuristics.Result, error) { return heuristics.RaceTrial(r, tried, race) },
				func(r *solver.Run) (heuristics.Result, error) { return heuristics.RaceMixed(r, mixed, race) },
			},
			"genetic": {
				func(r *solver.Run) (heuristics.Result, error) { return heuristics.Genetic(r, priced, breed) },
				func(r *solver.Run) (heuristics.Result, error) { return heuristics.GeneticTrial(r, tried, breed) },
				func(r *solver.Run) (heuristics.Result, error) { return heuristics.GeneticMixed(r, mixed, breed) },
			},
		} {
			priced, tried, mixed = newSpins(seed, 12), &triedSpins{spins: *newSpins(seed, 12)}, newMixedSpins(newSpins(seed, 12))
			var runs [3]*solver.Run
			for i, search := range forms {
				runs[i] = iters(seed, 30_000)
				result, err := search(runs[i])
				require.NoError(t, err, name)
				require.Equal(t, priced.optimum(), result.Score, name)
			}
			require.Equal(t, []float64{priced.Score(), priced.Score()}, []float64{tried.Score(), mixed.Score()}, name)
			next := runs[0].Rand.Uint64()
			require.Equal(t, []uint64{next, next}, []uint64{runs[1].Rand.Uint64(), runs[2].Rand.Uint64()}, name)
			require.Positive(t, *mixed.applied, name)
			require.Positive(t, *mixed.tried, name)
		}
	}
}
