package assign_test

import (
	"bufio"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/assign"
	"github.com/yaki/yaki/solver/check"
)

// twin is a problem twice over: as declared costs, and as a closure for each term.
type twin struct {
	*assign.Costs
	variables, values int
	hasLoads          bool
	terms             []func(values []int) float64
}

func when(holds bool, cost float64) float64 {
	if holds {
		return cost
	}
	return 0
}

func (p *twin) score(values []int) (score float64) {
	for _, term := range p.terms {
		score -= term(values)
	}
	return score
}

func randomTwin(r *solver.Rand, variables, values int) *twin {
	p, unit := &twin{Costs: assign.NewCosts(variables, values), variables: variables, values: values, hasLoads: r.Bool()}, []float64{1, 0.1}[r.Intn(2)]
	for range r.Intn(4 * variables) {
		a, b, value, cost := r.Intn(variables), r.Intn(variables), r.Intn(values), unit*float64(r.Range(-3, 9))
		switch r.Intn(4) {
		case 0:
			p.Value(a, value, cost)
			p.terms = append(p.terms, func(v []int) float64 { return when(v[a] == value, cost) })
		case 1:
			p.Differ(a, b, cost)
			p.terms = append(p.terms, func(v []int) float64 { return when(v[a] != v[b], cost) })
		default:
			p.Equal(a, b, cost)
			p.terms = append(p.terms, func(v []int) float64 { return when(v[a] == v[b], cost) })
		}
	}
	if p.hasLoads {
		p.addLoads(r)
	}
	return p
}

func (p *twin) addLoads(r *solver.Rand) {
	sizes := make([][]int, p.variables)
	for variable := range sizes {
		sizes[variable] = slices.Repeat([]int{1}, p.values)
		if size, value := r.Intn(5), r.Intn(p.values); r.Bool() {
			p.Size(variable, size)
			sizes[variable] = slices.Repeat([]int{size}, p.values)
		} else if r.Bool() {
			p.SizeAt(variable, value, size)
			sizes[variable][value] = size
		}
	}
	for value := range p.values {
		l := assign.Load{Least: r.Intn(4), Most: r.Intn(7), Under: float64(r.Intn(3)), Over: float64(r.Intn(3)), Square: float64(r.Intn(2)), Used: float64(r.Intn(5))}
		p.Load(value, l)
		p.terms = append(p.terms, func(v []int) float64 {
			load := 0
			for variable := range v {
				load += int(when(v[variable] == value, float64(sizes[variable][value])))
			}
			return l.Under*float64(max(0, l.Least-load)) + l.Over*float64(max(0, load-l.Most)) + l.Square*float64(load*load) + when(load > 0, l.Used)
		})
	}
}

func withTwins(t *testing.T, mostVariables int, test func(t *rapid.T, p *twin, s *assign.State, r *solver.Rand)) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		p := randomTwin(r, r.Range(1, mostVariables), r.Range(1, 4))
		s := p.State(make([]int, p.variables))
		s.Randomize(r)
		test(t, p, s, r)
	})
}

func listed(s *assign.State, r *solver.Rand, floor float64) map[assign.Move]float64 {
	gains := map[assign.Move]float64{}
	s.List(r, &solver.Moves[assign.Move]{Floor: floor, Take: func(m assign.Move, gain float64) { gains[m] = gain }})
	return gains
}

func after(s *assign.State, m assign.Move) []int {
	moved := solver.Clone(s)
	moved.Apply(m)
	return moved.Values()
}

func TestScoresAndDeltasMatchTheTerms(t *testing.T) {
	withTwins(t, 12, func(t *rapid.T, p *twin, s *assign.State, r *solver.Rand) {
		for range 60 {
			before := p.score(s.Values())
			require.InDelta(t, before, s.Score(), 1e-9)
			if m, ok := s.Propose(r); ok {
				gain, values := s.Delta(m, math.Inf(-1)), s.Values()
				s.Apply(m)
				require.InDelta(t, p.score(s.Values())-before, gain, 1e-9)
				require.Equal(t, map[string]float64{"change": 1, "swap": 2}[s.Kind(m)], heuristics.Differences(values, s.Values()))
				require.True(t, p.hasLoads || s.Kind(m) == "change")
			}
		}
	})
}

func TestListHasEveryChangeAndSwapThatGains(t *testing.T) {
	withTwins(t, 9, func(t *rapid.T, p *twin, s *assign.State, r *solver.Rand) {
		for range 15 {
			values, reached := s.Values(), map[string]bool{}
			for m, gain := range listed(s, r, 0) { // the floor makes it use what it remembers of the last list
				require.InDelta(t, p.score(after(s, m))-p.score(values), gain, 1e-9)
				reached[fmt.Sprint(after(s, m))] = true
			}
			mustReach := func(other []int) {
				require.True(t, p.score(other) < p.score(values)+1e-9 || reached[fmt.Sprint(other)], "%v from %v", other, values)
			}
			for a := range values {
				for value := range p.values {
					mustReach(slices.Replace(slices.Clone(values), a, a+1, value))
				}
				for b := 0; b < a && p.hasLoads; b++ {
					swapped := slices.Clone(values)
					swapped[a], swapped[b] = values[b], values[a]
					mustReach(swapped)
				}
			}
			disturb(s, r)
		}
	})
}

func disturb(s *assign.State, r *solver.Rand) {
	switch r.Intn(10) {
	case 0:
		s.Randomize(r)
	case 1:
		other := solver.Clone(s)
		other.Randomize(r)
		s.CopyFrom(other)
	}
	for range 1 + r.Intn(5)/4 {
		if m, ok := s.Propose(r); ok {
			s.Apply(m)
		}
	}
}

func TestOnlyVariablesThatCostTooMuchAreListedAndTheyAreDrawnMoreOften(t *testing.T) {
	costs, r := assign.NewCosts(10, 3), solver.NewRand(1)
	costs.Equal(3, 4, 1)
	s := costs.State(make([]int, 10))
	assert.Len(t, listed(s, r, -10), 4)
	gaining := 0
	for range 3000 {
		m, _ := s.Propose(r)
		gaining += int(s.Delta(m, -10))
	}
	assert.InDelta(t, 3000*4/12, gaining, 100)
}

func TestALargeStateListsOtherSwapsEachTime(t *testing.T) {
	costs, values, r := assign.NewCosts(200, 200), solver.NewRand(1).Perm(200), solver.NewRand(2)
	costs.Load(0, assign.Load{Square: 1})
	s, swaps := costs.State(values), map[assign.Move]bool{}
	for range 3 {
		gains := listed(s, r, -10)
		assert.Len(t, gains, 200*(199+32))
		for m := range gains {
			swaps[m] = true
		}
	}
	assert.Greater(t, len(swaps), 200*(199+32))
}

func TestAMoveAndItsReverseReplaceEachOthersAttributes(t *testing.T) {
	withTwins(t, 6, func(t *rapid.T, p *twin, s *assign.State, r *solver.Rand) {
		for m := range listed(s, r, -1e9) {
			var got, want solver.Attributes
			s.Attributes(m, &got)
			for variable, value := range after(s, m) {
				if old := s.Values()[variable]; old != value {
					want.Replace(variable*p.values+old, variable*p.values+value)
				}
			}
			require.ElementsMatch(t, want, got)
		}
	})
}

func TestEverySearchFindsTheOptimumUnderTheChecker(t *testing.T) {
	for seed := range uint64(12) {
		p := randomTwin(solver.NewRand(seed), 6, 3)
		best, values := math.Inf(-1), make([]int, 6)
		for code := range 729 {
			for i, rest := 0, code; i < len(values); i, rest = i+1, rest/3 {
				values[i] = rest % 3
			}
			best = max(best, p.score(values))
		}
		for name, search := range map[string]func(*solver.Run, *assign.State) (heuristics.Result, error){
			"tabu": func(run *solver.Run, s *assign.State) (heuristics.Result, error) {
				return heuristics.Tabu(run, s, heuristics.TabuOptions{})
			},
			"genetic": func(run *solver.Run, s *assign.State) (heuristics.Result, error) {
				return heuristics.Genetic(run, s, heuristics.GeneticOptions{Population: 6})
			},
		} {
			result, err := search(solver.NewRun(solver.Config{Seed: seed, Iters: 3000, Check: true}), p.State(values))
			require.NoError(t, err)
			assert.InDelta(t, best, result.Score, 1e-9, "%s, seed %d", name, seed)
		}
		require.NoError(t, check.Genome(p.State(values), check.Options{}))
	}
}

func cross(costs *assign.Costs, a, b []int, seed uint64) []int {
	child := costs.State(a)
	child.Cross(costs.State(a), costs.State(b), solver.NewRand(seed))
	return child.Values()
}

func TestNamesOfValuesCountOnlyWhereTheyCost(t *testing.T) {
	a, renamed, moved := []int{0, 0, 0, 1, 1, 2}, []int{2, 2, 2, 0, 0, 1}, []int{2, 2, 0, 0, 0, 1}
	for name, declare := range map[string]func(*assign.Costs){
		"":      func(c *assign.Costs) { c.Size(0, 5) },
		"value": func(c *assign.Costs) { c.Value(5, 1, 1) },
		"load":  func(c *assign.Costs) { c.Load(1, assign.Load{Used: 1}) },
		"size":  func(c *assign.Costs) { c.SizeAt(2, 1, 3) },
	} {
		costs := assign.NewCosts(6, 3)
		for value := range 3 {
			if name != "load" {
				costs.Load(value, assign.Load{Square: 1})
			}
		}
		declare(costs)
		distances := []float64{costs.State(a).Distance(costs.State(renamed)), costs.State(a).Distance(costs.State(moved))}
		child := costs.State(cross(costs, a, renamed, 1))
		if name == "" {
			assert.Equal(t, []float64{0, 1}, distances)
			assert.Zero(t, child.Distance(costs.State(a)))
		} else {
			assert.Equal(t, []float64{6, 5}, distances, name)
			assert.Equal(t, 6.0, child.Distance(costs.State(a))+child.Distance(costs.State(renamed)), name)
			assert.NotContains(t, []float64{0, 6}, child.Distance(costs.State(a)), name)
		}
	}
}

func TestAChildTakesTheLargestClassOfEachParentInTurn(t *testing.T) {
	a, b := []int{1, 1, 1, 1, 0, 0, 2, 2, 2}, []int{0, 0, 1, 1, 2, 2, 2, 0, 1}
	assert.Equal(t, []int{0, 0, 0, 0, 1, 1, 1, 2, 2}, cross(assign.NewCosts(9, 3), a, b, 1))
}

func TestTwoSidesAreMatchedBeforeTheyAreMixed(t *testing.T) {
	a, children := []int{0, 0, 0, 0, 1, 1, 1, 1}, map[string]bool{}
	for seed := range uint64(20) {
		children[fmt.Sprint(cross(assign.NewCosts(8, 2), a, []int{0, 1, 1, 1, 0, 0, 0, 0}, seed))] = true
		children[fmt.Sprint(cross(assign.NewCosts(8, 2), a, []int{1, 0, 0, 0, 1, 1, 1, 1}, seed))] = true
	}
	assert.Equal(t, map[string]bool{"[0 0 0 0 1 1 1 1]": true, "[1 0 0 0 1 1 1 1]": true}, children)
}

func TestADeclaredColouringTakesTheStepsOfOneByHand(t *testing.T) {
	declared, hand := colourings(60, 4, 0.2)
	options := heuristics.AnnealOptions{StartTemp: 0.5, EndTemp: 0.1}
	got, err := heuristics.Anneal(solver.NewRun(solver.Config{Iters: 5000}), declared, options)
	require.NoError(t, err)
	want, err := heuristics.Anneal(solver.NewRun(solver.Config{Iters: 5000}), hand, options)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestMovesAllocateNothing(t *testing.T) {
	s, _ := colourings(60, 4, 0.2)
	r, out := solver.NewRand(1), &solver.Moves[assign.Move]{Take: func(assign.Move, float64) {}}
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		s.List(r, out)
		m, _ := s.Propose(r)
		s.Apply(m)
	}))
}

func TestAStatePrintsItsValuesOrWhatItsPrinterSays(t *testing.T) {
	var text strings.Builder
	out, s := bufio.NewWriter(&text), assign.NewCosts(2, 3).State([]int{2, 0})
	s.Print(out)
	s.Printer = func(out *bufio.Writer, values []int) { fmt.Fprint(out, values) }
	solver.Clone(s).Print(out)
	require.NoError(t, out.Flush())
	assert.Equal(t, "2\n0\n[2 0]", text.String())
}

func TestWrongCallsAreNamed(t *testing.T) {
	costs := assign.NewCosts(2, 3)
	assert.PanicsWithValue(t, "assign: there is no variable 2; they go from 0 to 1", func() { costs.Equal(0, 2, 1) })
	assert.PanicsWithValue(t, "assign: there is no value 3; they go from 0 to 2", func() { costs.Value(0, 3, 1) })
	assert.PanicsWithValue(t, "assign: there is no value -1; they go from 0 to 2", func() { costs.State([]int{0, -1}) })
	assert.PanicsWithValue(t, "assign.Costs.State: 1 values are given for 2 variables", func() { costs.State([]int{0}) })
	assert.Panics(t, func() { assign.NewCosts(1<<20, 1<<20) })
}

func TestWhatAListRemembersHoldsForManyValues(t *testing.T) {
	for _, values := range []int{3, 64, 65, 140} {
		r, costs := solver.NewRand(uint64(values)), assign.NewCosts(8, values)
		for variable := range 8 {
			for value := range values {
				costs.Value(variable, value, float64(r.Intn(4)))
			}
			for other := range variable {
				costs.Equal(variable, other, float64(r.Range(-3, 3)))
			}
		}
		s := costs.State(make([]int, 8))
		for range 200 {
			all := listed(s, r, math.Inf(-1))
			require.Equal(t, listed(costs.State(s.Values()), r, math.Inf(-1)), all)
			require.Zero(t, len(all)%(values-1))
			for m, gain := range all {
				require.Equal(t, s.Delta(m, math.Inf(-1)), gain)
			}
			disturb(s, r)
		}
	}
}
