package heuristics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// rucksack takes items that are worth 10 to 40 each, and pays a fine for each one beyond ten.
type rucksack struct {
	taken        [31]bool
	count, worth int
	fine         float64
	// lastFine is the fine under which any copy has last priced a move.
	lastFine *float64
}

const rucksackRoom, rucksackOptimum = 10, 355

func newRucksack(fine float64) *rucksack { return &rucksack{fine: fine, lastFine: new(0.0)} }

func (s *rucksack) CopyFrom(src *rucksack)               { *s = *src }
func (s *rucksack) SteeredWeight() *float64              { return &s.fine }
func (s *rucksack) Judge() (float64, bool)               { return float64(s.worth), s.count <= rucksackRoom }
func (s *rucksack) Propose(r *solver.Rand) (int, bool)   { return r.Intn(len(s.taken)), true }
func (s *rucksack) Randomize(r *solver.Rand)             { s.Apply(r.Intn(len(s.taken))) }
func (s *rucksack) Cross(a, _ *rucksack, _ *solver.Rand) { *s = *a }

func (s *rucksack) Score() float64 {
	return float64(s.worth) - s.fine*float64(max(0, s.count-rucksackRoom))
}

func (s *rucksack) Delta(item int, _ float64) float64 {
	*s.lastFine = s.fine
	after := *s
	after.Apply(item)
	return after.Score() - s.Score()
}

func (s *rucksack) Apply(item int) {
	change := 1
	if s.taken[item] {
		change = -1
	}
	s.taken[item], s.count, s.worth = !s.taken[item], s.count+change, s.worth+change*(10+item)
}

func TestASteeredWeightFindsTheEdgeFromAnyStart(t *testing.T) {
	type search = func(*solver.Run, *rucksack) (heuristics.Result, error)
	for name, search := range map[string]search{
		"automatic": func(run *solver.Run, s *rucksack) (heuristics.Result, error) {
			return heuristics.Anneal(run, s, heuristics.AnnealOptions{})
		},
		"by hand": func(run *solver.Run, s *rucksack) (heuristics.Result, error) {
			return heuristics.Anneal(run, s, heuristics.AnnealOptions{StartTemp: 5, EndTemp: 0.5})
		},
		"race": func(run *solver.Run, s *rucksack) (heuristics.Result, error) {
			return heuristics.Race(run, s, heuristics.RaceOptions{Starts: 4, StartTemp: 5, EndTemp: 0.5})
		},
		"genetic": func(run *solver.Run, s *rucksack) (heuristics.Result, error) {
			return heuristics.Genetic(run, s, heuristics.GeneticOptions{Population: 3, Children: 8, StartTemp: 5, EndTemp: 0.5})
		},
	} {
		for _, first := range []float64{0.01, 30, 1e5} {
			s := newRucksack(first)
			result, err := search(solver.NewRun(solver.Config{Iters: 60_000, Check: first == 30}), s)
			require.NoError(t, err, name)
			assert.Equal(t, []any{float64(rucksackOptimum), rucksackOptimum, ""}, []any{result.Score, s.worth, result.Warning}, "%s from %v", name, first)
			assert.Equal(t, first, s.fine, "the next search starts from the same weight")
			assert.InDelta(t, 31, *s.lastFine, 9, "%s from %v: the eleventh item is worth 30", name, first)
		}
	}
}

func TestPilotsDoNotMeasureAPenaltyThatIsFarOff(t *testing.T) {
	for _, first := range []float64{0.01, 1e5} {
		result, err := heuristics.Anneal(iters(1, 60_000), newRucksack(first), heuristics.AnnealOptions{})
		require.NoError(t, err)
		assert.InDelta(t, math.Log(8), math.Log(result.StartTemp), 1.5, first)
	}
}

func TestAWalkersScoreFollowsItsWeight(t *testing.T) {
	w := heuristics.NewWalker(iters(1, 10_000), newRucksack(1))
	for w.Walk(70, 5) {
		require.InDelta(t, w.State().Score(), w.Score(), 1e-6)
	}
	_, err := heuristics.Climb(iters(1, 10), newRucksack(0), heuristics.ClimbOptions{})
	assert.ErrorContains(t, err, "a positive weight to start from")
}

// panel is feasible only while all its switches are off, which a walk seldom meets.
type panel struct{ on, switches int }

func (p *panel) CopyFrom(src *panel)                { *p = *src }
func (*panel) Score() float64                       { return 0 }
func (p *panel) Judge() (float64, bool)             { return 0, p.on == 0 }
func (p *panel) Propose(r *solver.Rand) (int, bool) { return r.Intn(p.switches), true }
func (*panel) Delta(int, float64) float64           { return 0 }
func (p *panel) Apply(i int)                        { p.on ^= 1 << i }

func TestOnlyAnAnnealThatNeverCameBackSaysSo(t *testing.T) {
	for switches, want := range map[int]bool{11: false, 50: true} {
		result, err := heuristics.Anneal(iters(1, 60_000), &panel{switches: switches}, heuristics.AnnealOptions{StartTemp: 1, EndTemp: 1})
		require.NoError(t, err)
		assert.Equal(t, want, strings.Contains(result.Warning, "never came back"))
	}
}
