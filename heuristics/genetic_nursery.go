package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// This file decides how a child is improved: by which search, and how hot.

const (
	// One child of a pair starts this factor above the children's temperature, and the other as far below.
	tempStep = 1.12
	// A child cools by this factor at most, and is then quenched.
	childCooling = 5
	// Children start this far along the founders' cooling, until they are steered.
	firstChildTemp = 0.3
)

// method is the search that improves individuals.
type method int

const (
	unimproved method = iota
	byAnnealing
	byTabu
)

// role decides how hot an individual is annealed. The first two are the children of a pair.
type role int

const (
	cooler role = iota
	hotter
	founder
)

// likeness says whether a child resembles its parents. Its value is the direction in which the temperature should go.
type likeness int

const (
	stranger likeness = iota - 1
	relative
	clone
)

// nursery improves founders and children.
type nursery struct {
	method method
	// tabu is nil if the state or the options rule tabu search out.
	tabu func(phase *solver.Run)
	// cooling is that of the founders.
	cooling *cooling
	// temp is where a child's anneal starts, or zero if children are annealed like founders.
	temp float64
	// endTemp is where it ends, if the options say so.
	endTemp float64
	temps   [64]float64
}

func (n *nursery) annealWithin(c *cooling, options GeneticOptions) {
	n.method, n.cooling, n.endTemp = byAnnealing, c, options.EndTemp
	if options.StartTemp == 0 {
		n.temp = Geometric(c.start, c.end, firstChildTemp)
	}
}

func (n *nursery) startOf(child role) float64 {
	switch {
	case n.temp == 0:
		return n.cooling.start
	case child == hotter:
		return n.temp * tempStep
	default:
		return n.temp / tempStep
	}
}

// tempsOf returns a table that is valid until the next call.
func (n *nursery) tempsOf(one role) []float64 {
	const quenching = 8
	if one == founder || n.temp == 0 {
		return n.cooling.temps
	}
	start := n.startOf(one)
	if n.endTemp > 0 {
		tabulate(n.temps[:], Geometric, max(start, n.endTemp), n.endTemp)
		return n.temps[:]
	}
	end := min(start/tempStep, max(n.cooling.end, start/childCooling))
	tabulate(n.temps[:len(n.temps)-quenching], Geometric, start, end)
	quench(n.temps[len(n.temps)-quenching:], end)
	return n.temps[:]
}

// steerTemp heats after a clone and cools after a stranger. Otherwise it follows the fitter child.
func (n *nursery) steerTemp(likenesses [2]likeness, ofCooler, ofHotter standing) {
	direction := float64(likenesses[cooler] + likenesses[hotter])
	if direction == 0 && ofHotter.beats(ofCooler) {
		direction = 1
	} else if direction == 0 && ofCooler.beats(ofHotter) {
		direction = -1
	}
	if n.temp > 0 {
		n.temp = min(max(n.temp*math.Pow(tempStep, direction/2), n.cooling.end/2), n.cooling.start)
	}
}
