package heuristics

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func nurseryFor(options GeneticOptions) *nursery {
	c := &cooling{calibration: calibration{start: 100, end: 1}, schedule: Geometric, temps: make([]float64, tableSize)}
	c.fill()
	n := &nursery{}
	n.annealWithin(c, options)
	return n
}

func TestChildrenStartCoolerThanFoundersUnlessTheOptionsSayWhere(t *testing.T) {
	n := nurseryFor(GeneticOptions{})
	ofCooler := n.tempsOf(cooler)[0]
	ofHotter := n.tempsOf(hotter)[0]
	assert.Less(t, ofCooler, ofHotter)
	assert.InDelta(t, 25, ofHotter, 15)
	assert.IsNonIncreasing(t, n.tempsOf(cooler))
	assert.Zero(t, n.temps[len(n.temps)-1])

	n = nurseryFor(GeneticOptions{StartTemp: 100})
	n.steerTemp([2]likeness{stranger, stranger}, standing{}, standing{})
	assert.Equal(t, n.cooling.temps, n.tempsOf(hotter))

	temps := nurseryFor(GeneticOptions{EndTemp: 1}).tempsOf(hotter)
	assert.InDelta(t, 1, temps[len(temps)-1], 1e-9)
}

func TestTheChildrensTemperatureFollowsLikenessAndThenFitness(t *testing.T) {
	weak, fit := member(1).standing, member(2).standing
	for _, c := range []struct {
		likenesses         [2]likeness
		ofCooler, ofHotter standing
		direction          int
	}{
		{[2]likeness{clone, relative}, fit, weak, 1},
		{[2]likeness{relative, stranger}, weak, fit, -1},
		{[2]likeness{relative, relative}, weak, fit, 1},
		{[2]likeness{clone, stranger}, fit, weak, -1},
		{[2]likeness{relative, relative}, fit, fit, 0},
	} {
		n := nurseryFor(GeneticOptions{})
		before := n.temp
		n.steerTemp(c.likenesses, c.ofCooler, c.ofHotter)
		assert.Equal(t, c.direction, cmp.Compare(n.temp, before), "%+v", c)
	}
}

func TestTheChildrensTemperatureStaysNearTheFoundersRange(t *testing.T) {
	for kind, limit := range map[likeness]float64{clone: 100, stranger: 0.5} {
		n := nurseryFor(GeneticOptions{})
		for range 100 {
			n.steerTemp([2]likeness{kind, kind}, standing{}, standing{})
		}
		assert.Equal(t, limit, n.temp)
	}
}
