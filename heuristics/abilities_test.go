package heuristics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// sack is a knapsack whose overweight costs a penalty. Its score has a scale and an offset, and its
// gains are exact whatever they are.
type sack struct {
	in            [sackItems]bool
	value, weight int
	last          int
	penalty       float64
	scale, offset float64
}

const sackItems, sackCapacity = 24, 400

func sackItem(i int) (value, weight int) {
	return 1 + int(solver.Scramble(uint64(i))%100), 1 + int(solver.Scramble(uint64(100+i))%100)
}

func sackOptimum() float64 {
	var best [sackCapacity + 1]int
	for i := range sackItems {
		value, weight := sackItem(i)
		for room := sackCapacity; room >= weight; room-- {
			best[room] = max(best[room], best[room-weight]+value)
		}
	}
	return float64(best[sackCapacity])
}

func (s *sack) worth() float64 {
	return float64(s.value) - s.penalty*float64(max(0, s.weight-sackCapacity))
}
func (s *sack) Score() float64                     { return s.offset + s.scale*s.worth() }
func (s *sack) Propose(r *solver.Rand) (int, bool) { return r.Intn(sackItems), true }
func (s *sack) Undo()                              { s.Apply(s.last) }

func (s *sack) Delta(i int, _ float64) float64 {
	next := *s
	next.Apply(i)
	return s.scale * (next.worth() - s.worth())
}

func (s *sack) Apply(i int) {
	value, weight := sackItem(i)
	if s.in[i] {
		value, weight = -value, -weight
	}
	s.in[i], s.value, s.weight = !s.in[i], s.value+value, s.weight+weight
}

func (s *sack) Try(r *solver.Rand, floor float64) (float64, bool) {
	s.last, _ = s.Propose(r)
	gain := s.Delta(s.last, floor)
	s.Apply(s.last)
	return gain, true
}

func (s *sack) Randomize(r *solver.Rand) {
	for i := range s.in {
		if r.Bool() {
			s.Apply(i)
		}
	}
}

func (s *sack) contents() *sack { return s }

func (s *sack) cross(a, b *sack, r *solver.Rand) {
	*s = *a
	for i := range s.in {
		if r.Bool() && s.in[i] != b.in[i] {
			s.Apply(i)
		}
	}
}

func (s *sack) judge() (float64, bool) {
	return s.offset + s.scale*float64(s.value), s.weight <= sackCapacity
}

func (s *sack) adapt(progress float64) { s.penalty = 0.25 + math.Round(40*progress)/4 }

func (s *sack) hash() (hash uint64) {
	for _, in := range s.in {
		hash *= 2
		if in {
			hash++
		}
	}
	return hash
}

type (
	plainSack    struct{ sack }
	judgedSack   struct{ sack }
	adaptiveSack struct{ sack }
	hashedSack   struct{ sack }
	ableSack     struct{ sack }
)

func (s *plainSack) CopyFrom(src *plainSack)               { *s = *src }
func (s *plainSack) Cross(a, b *plainSack, r *solver.Rand) { s.cross(&a.sack, &b.sack, r) }

func (s *judgedSack) CopyFrom(src *judgedSack)               { *s = *src }
func (s *judgedSack) Cross(a, b *judgedSack, r *solver.Rand) { s.cross(&a.sack, &b.sack, r) }
func (s *judgedSack) Judge() (float64, bool)                 { return s.judge() }

func (s *adaptiveSack) CopyFrom(src *adaptiveSack)               { *s = *src }
func (s *adaptiveSack) Cross(a, b *adaptiveSack, r *solver.Rand) { s.cross(&a.sack, &b.sack, r) }
func (s *adaptiveSack) Adapt(progress float64)                   { s.adapt(progress) }

func (s *hashedSack) CopyFrom(src *hashedSack)               { *s = *src }
func (s *hashedSack) Cross(a, b *hashedSack, r *solver.Rand) { s.cross(&a.sack, &b.sack, r) }
func (s *hashedSack) Hash() uint64                           { return s.hash() }

func (s *ableSack) CopyFrom(src *ableSack)               { *s = *src }
func (s *ableSack) Cross(a, b *ableSack, r *solver.Rand) { s.cross(&a.sack, &b.sack, r) }
func (s *ableSack) Judge() (float64, bool)               { return s.judge() }
func (s *ableSack) Adapt(progress float64)               { s.adapt(progress) }
func (s *ableSack) Hash() uint64                         { return s.hash() }

type anySack[S any] interface {
	solver.Local[int, S]
	solver.Trial[S]
	solver.Genome[S]
	contents() *sack
}

func everySearch[S anySack[S]](scale float64) map[string]func(*solver.Run, S) (heuristics.Result, error) {
	type search = func(*solver.Run, S) (heuristics.Result, error)
	anneal := func(options heuristics.AnnealOptions) search {
		return func(run *solver.Run, s S) (heuristics.Result, error) { return heuristics.Anneal(run, s, options) }
	}
	climb := func(options heuristics.ClimbOptions) search {
		return func(run *solver.Run, s S) (heuristics.Result, error) { return heuristics.ClimbTrial(run, s, options) }
	}
	genetic := func(options heuristics.GeneticOptions) search {
		return func(run *solver.Run, s S) (heuristics.Result, error) { return heuristics.Genetic(run, s, options) }
	}
	hot, cold := 60*scale, 5*scale
	return map[string]search{
		"anneal":        anneal(heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold}),
		"automatic":     anneal(heuristics.AnnealOptions{}),
		"stall":         anneal(heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold, Stall: heuristics.ReturnToBest(500)}),
		"pool":          anneal(heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold, Stall: heuristics.RotatePool(500, 3)}),
		"restarts":      climb(heuristics.ClimbOptions{Stall: 50}),
		"kicks":         climb(heuristics.ClimbOptions{Stall: 50, Kick: 3, Strict: true}),
		"genetic":       genetic(heuristics.GeneticOptions{StartTemp: hot, EndTemp: cold}),
		"parents too":   genetic(heuristics.GeneticOptions{ParentAnneal: 0.5}),
		"genetic alone": genetic(heuristics.GeneticOptions{NoAnneal: true}),
		"tried": func(run *solver.Run, s S) (heuristics.Result, error) {
			return heuristics.AnnealTrial(run, s, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
		},
		"race": func(run *solver.Run, s S) (heuristics.Result, error) {
			return heuristics.Race(run, s, heuristics.RaceOptions{Starts: 5, StartTemp: hot, EndTemp: cold})
		},
		"multistart": func(run *solver.Run, s S) (heuristics.Result, error) {
			return heuristics.MultiStart(run, s, 3, anneal(heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold}))
		},
	}
}

func testEverySearch[S anySack[S]](t *testing.T, model S) {
	t.Parallel()
	for _, size := range []struct{ scale, offset float64 }{{1, 0}, {1, 1e18}, {1, -1e15}, {0x1p-900, 0}, {0x1p900, 0}} {
		for name, search := range everySearch[S](size.scale) {
			what := fmt.Sprint(name, size)
			state := solver.Clone(model)
			s := state.contents()
			s.penalty, s.scale, s.offset = 10, size.scale, size.offset
			result, err := search(iters(1, 60_000), state)
			if err != nil && size.offset == 1e18 {
				require.ErrorContains(t, err, "take the constant part out of Score", what)
				continue
			}
			require.NoError(t, err, what)
			if judge, ok := any(state).(solver.Judged); ok {
				score, feasible := judge.Judge()
				require.True(t, feasible, what)
				require.Equal(t, score, result.Score, what)
			} else {
				require.Equal(t, s.Score(), result.Score, what)
			}
			s.penalty = 10
			require.GreaterOrEqual(t, s.worth(), 0.93*sackOptimum(), what)
		}
	}
}

func TestEverySearchWithEveryAbilityAtAnyScale(t *testing.T) {
	t.Run("plain", func(t *testing.T) { testEverySearch(t, &plainSack{}) })
	t.Run("Judge", func(t *testing.T) { testEverySearch(t, &judgedSack{}) })
	t.Run("Adapt", func(t *testing.T) { testEverySearch(t, &adaptiveSack{}) })
	t.Run("Hash", func(t *testing.T) { testEverySearch(t, &hashedSack{}) })
	t.Run("all", func(t *testing.T) { testEverySearch(t, &ableSack{}) })
}

// summit is at its optimum, where a move either loses much or changes the score by a rounding error.
type summit struct{ height float64 }

func (s *summit) CopyFrom(src *summit) { *s = *src }
func (s *summit) Score() float64       { return s.height }
func (*summit) Propose(r *solver.Rand) (float64, bool) {
	return []float64{4e-15, -4e-15, -5}[r.Intn(3)], true
}
func (*summit) Delta(gain, _ float64) float64 { return gain }
func (*summit) Apply(float64)                 {}
func (*summit) Randomize(*solver.Rand)        {}

func TestRoundingErrorsAtAnOptimumAreNoLossOfPrecision(t *testing.T) {
	_, err := heuristics.Race(iters(1, 1000), &summit{19.3}, heuristics.RaceOptions{StartTemp: 0.01, EndTemp: 0.01})
	require.NoError(t, err)
}

func TestAnOffsetDoesNotChangeAnAnneal(t *testing.T) {
	for _, name := range []string{"anneal", "tried", "kicks", "stall"} {
		plain, raised := &plainSack{sack{penalty: 10, scale: 1}}, &plainSack{sack{penalty: 10, scale: 1, offset: 1e18}}
		for _, s := range []*plainSack{plain, raised} {
			_, err := everySearch[*plainSack](1)[name](iters(1, 5000), s)
			require.NoError(t, err, name)
		}
		require.Equal(t, plain.in, raised.in, name)
	}
}

func TestCombineTakesOnlyFeasibleParts(t *testing.T) {
	parts := []*ableSack{{sack{scale: 1}}, {sack{scale: 1}}}
	result, err := heuristics.Combine(iters(1, 30_000), parts, heuristics.CombineOptions{Target: 5000, Population: 50})
	require.NoError(t, err)
	require.Equal(t, parts[0].Score()+parts[1].Score()-5000, result.Score)
	require.LessOrEqual(t, max(parts[0].weight, parts[1].weight), sackCapacity)
}
