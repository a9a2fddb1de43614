package heuristics

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

// spot has a place on a line, and any score.
type spot struct{ place, score float64 }

func (s *spot) CopyFrom(src *spot)               { *s = *src }
func (s *spot) Score() float64                   { return s.score }
func (s *spot) Randomize(*solver.Rand)           {}
func (s *spot) Cross(a, _ *spot, _ *solver.Rand) { *s = *a }
func (s *spot) Distance(other *spot) float64     { return math.Abs(s.place - other.place) }

func rated(s spot) *individual[*spot] {
	return &individual[*spot]{state: &s, standing: member(s.score).standing}
}

// spreadOut keeps its members 10 apart. The first two are the parents of each child.
func spreadOut(spots ...spot) *population[*spot] {
	p := newPopulation(&spot{})
	p.leastDistance = 10
	for _, s := range spots {
		p.add(*rated(s))
	}
	return p
}

func admitted(p *population[*spot], children ...spot) (spots []spot) {
	for _, child := range children {
		p.admit(rated(child), &p.members[0], &p.members[1])
	}
	for _, m := range p.members {
		spots = append(spots, *m.state)
	}
	return spots
}

func TestAChildCompetesWithTheMembersNearIt(t *testing.T) {
	a, b, c := spot{0, 5}, spot{50, 2}, spot{65, 7}
	for why, test := range map[string]struct{ children, want []spot }{
		"far and fit":             {[]spot{{30, 2}}, []spot{a, {30, 2}, c}},
		"far and weak":            {[]spot{{30, 1}}, []spot{a, b, c}},
		"near a fitter one":       {[]spot{{70, 6}}, []spot{a, b, c}},
		"near one that is as fit": {[]spot{{70, 7}}, []spot{a, b, {70, 7}}},
		"a clone":                 {[]spot{{65, 8}}, []spot{a, b, c}},
		"no fitter than two":      {[]spot{{58, 7}}, []spot{a, b, c}},
		"fitter than two":         {[]spot{{58, 8}}, []spot{a, {58, 8}, c}},
		"the other then goes":     {[]spot{{58, 8}, {90, 1}, {120, 0}}, []spot{a, {58, 8}, {90, 1}}},
	} {
		assert.Equal(t, test.want, admitted(spreadOut(a, b, c), test.children...), why)
	}
}

func TestLikenessGoesByTheDistanceToTheNearerParent(t *testing.T) {
	p := spreadOut(spot{0, 5}, spot{50, 2})
	parents := couple[*spot]{&p.members[0], &p.members[1], p.spread()}
	for child, want := range map[spot]likeness{
		{4, 3}: clone, {47, 3}: clone, {20, 3}: relative, {-40, 3}: relative, {110, 3}: stranger, {110, 6}: relative, {1, 6}: relative,
	} {
		assert.Equal(t, want, p.likenessOf(rated(child), parents), "%v", child)
	}
	p.hasDistance, parents.apart = false, 0
	for child, want := range map[spot]likeness{{20, 5}: clone, {20, 2}: clone, {1, 3}: relative, {110, 0}: relative} {
		assert.Equal(t, want, p.likenessOf(rated(child), parents), "%v", child)
	}
}

// scattered is a spot that is drawn anywhere, and that no move improves.
type scattered struct{ spot }

func (s *scattered) CopyFrom(src *scattered)               { *s = *src }
func (s *scattered) Randomize(r *solver.Rand)              { s.place = 100 * r.Float64() }
func (s *scattered) Cross(a, _ *scattered, _ *solver.Rand) { *s = *a }
func (s *scattered) Distance(other *scattered) float64     { return s.spot.Distance(&other.spot) }
func (s *scattered) Propose(*solver.Rand) (int, bool)      { return 0, true }
func (s *scattered) Delta(int, float64) float64            { return 0 }
func (s *scattered) Apply(int)                             {}

func foundedOn(state *scattered, budget int64) *evolution[*scattered] {
	e := newEvolution(NewWalker(budgetOf(budget), state), nil, GeneticOptions{StartTemp: 2, EndTemp: 1})
	e.plan = planOfSize(4, 100)
	e.found()
	return e
}

func TestTheLeastDistanceShrinksFromAShareOfTheFoundersToNothing(t *testing.T) {
	e := foundedOn(&scattered{}, 10_000)
	spread, shares := e.population.spread(), []float64{}
	e.walker.observe = func(*Walker[*scattered], float64, bool) { shares = append(shares, e.population.leastDistance/spread) }
	e.breed()
	assert.InDeltaSlice(t, []float64{0.4, 0.2, 0}, []float64{shares[0], shares[len(shares)/2], shares[len(shares)-1]}, 0.03)
}

func TestABackcrossedChildIsACloneOnlyIfItsAnnealChangedNothing(t *testing.T) {
	e := foundedOn(&scattered{}, 10_000)
	e.plan.backcrosses, e.beforeAnneal.state, e.backcrossed.state = true, &scattered{}, &scattered{}
	parents := couple[*scattered]{mother: &e.population.members[0], father: &e.population.members[1]}
	assert.Equal(t, clone, e.annealChild(cooler, parents))
	e.population.offspring[cooler].state.score = -1
	assert.Equal(t, relative, e.annealChild(cooler, parents))
}
