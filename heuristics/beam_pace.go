package heuristics

import "sort"

// The model of cost: from a depth on, a pass of width w costs
//
//	w × slowdown × what one state cost from that depth on in the pass before.
//
// The slowdown is measured as the pass goes, and takes in what a narrower one could not show, such as
// cache misses. The width at each depth is the one that makes the pass end at paceTarget.
// Costs are shares of the budget, so the same sums serve a budget in time and one in iterations.
const (
	// A paced pass aims to end at the target, and any pass narrows to width 1 so as to end by the deadline.
	paceTarget, paceDeadline = 0.985, 0.995
	maxAutoWidth             = 1 << 20
	// Each pilot is this much wider than the last.
	pilotGrowth = 4
	// The slowdown starts at a guess that weighs as much as priorWeight of the budget.
	priorSlowdown, priorWeight = 1.2, 1e-3
	// Old measurements fade by slowdownMemory parts in the number of depths, but at most by fastestFading at each.
	slowdownMemory, fastestFading = 20, 0.5
	// Past the depths that the pilot reached, this share of its cost is expected again.
	overrunShare = 0.1
	// Nothing follows the last depth and any excess is trimmed there, so it may be this much too wide.
	lastDepthExcess = 2
	// The width falls by at most this factor at a depth, so that a hiccup does not empty the beam.
	fastestNarrowing = 4
	// A pass that meets the deadline after this share of its depths has not fallen short.
	nearlyThrough = 0.9
	// At most this share is kept for a finish at width 1.
	longestFinish = 0.1
	// The states after a depth's first are taken to cause at least this share of its cost.
	leastMarginalShare = 0.25
	// tinyCost stands in for a cost that is too small to measure.
	tinyCost = 1e-18
)

// costCurve holds what each depth of a pass has cost. With long steps, a cost is spread over the depths that were passed over.
type costCurve struct {
	depths []int
	// upTo is the cost up to and including each of those depths.
	upTo []float64
}

func (c *costCurve) add(depth int, cost float64) {
	c.upTo = append(c.upTo, c.total()+cost)
	c.depths = append(c.depths, depth)
}

// evenCosts spreads a cost over all depths up to one.
func evenCosts(deepest int, cost float64) (curve costCurve) {
	curve.add(0, 0)
	curve.add(deepest, cost)
	return curve
}

func (c *costCurve) isEmpty() bool { return len(c.depths) == 0 }

func (c *costCurve) total() float64 {
	if len(c.upTo) == 0 {
		return 0
	}
	return c.upTo[len(c.upTo)-1]
}

// last returns the greatest depth, or -1.
func (c *costCurve) last() int {
	if len(c.depths) == 0 {
		return -1
	}
	return c.depths[len(c.depths)-1]
}

// after returns the cost of all greater depths. The depth must not be negative.
func (c *costCurve) after(depth int) float64 {
	if depth >= c.last() {
		return 0
	}
	i := depth
	if i >= len(c.depths) || c.depths[i] != depth {
		i = sort.SearchInts(c.depths, depth+1) - 1
	}
	passed := float64(depth-c.depths[i]) / float64(c.depths[i+1]-c.depths[i])
	return c.total() - Linear(c.upTo[i], c.upTo[i+1], passed)
}

// weighted returns the curve up to a depth, with each cost times its depth's weight.
func (c *costCurve) weighted(deepest int, weight func(depth int) float64) (curve costCurve) {
	before := 0.0
	for i, depth := range c.depths {
		if depth < deepest {
			curve.add(depth, (c.upTo[i]-before)*weight(depth))
		}
		before = c.upTo[i]
	}
	return curve
}

// widthPlan is what the passes of an automatic width have in common.
type widthPlan struct {
	least, most int
	weights     DepthWeights
}

func (p *widthPlan) weight(depth int) float64 {
	if p.weights == nil {
		return 1
	}
	return p.weights.at(depth)
}

// pace sets a beam's width at each depth of one pass.
type pace struct {
	// width is fixed, or zero when the pass is to fill the budget.
	width int
	// plan is nil under a Width of the user's.
	plan *widthPlan
	// costs is what one state has cost in this pass, and expected what one cost in the pass before.
	// weighted is expected under the depths' weights, and greedy the cost of a whole pass at width 1.
	costs, expected, weighted, greedy costCurve
	// target is the progress at which a pass with no fixed width should end.
	target float64
	// The slowdown is spent over foreseen, which are recent true and expected costs.
	spent, foreseen float64
	// widest is the most states that a depth has had.
	widest int
	// lastStateCost is what each state of the latest depth has cost.
	lastStateCost float64
	// forced says that the deadline has made the width 1.
	forced bool
}

func (p *pace) isPilot() bool { return p.plan != nil && p.width > 0 }

// repeat returns the pace for the same pass again.
func (p *pace) repeat() pace { return pace{width: p.width, plan: p.plan, greedy: p.greedy} }

// widen returns the pace of the next pilot.
func (p *pace) widen() pace {
	return pace{width: min(pilotGrowth*max(p.width, p.widest), p.plan.most), plan: p.plan, greedy: p.greedy}
}

// stretch returns a pace that ends at a target, going by this pass's costs above a depth.
func (p *pace) stretch(deepest int, target float64) pace {
	evenly := func(int) float64 { return 1 }
	return pace{
		plan:     p.plan,
		target:   target,
		expected: p.costs.weighted(deepest, evenly),
		weighted: p.costs.weighted(deepest, p.plan.weight),
		greedy:   p.greedy,
		spent:    priorSlowdown * priorWeight,
		foreseen: priorWeight,
	}
}

// widthAt returns how many steps to keep of those that a number of states are about to list at a depth.
func (p *pace) widthAt(depth, states int, progress float64) int {
	if progress >= p.deadline(depth) {
		p.meetDeadline(depth)
		return 1
	}
	if p.width > 0 {
		return p.width
	}
	least := p.plan.least
	if p.plan.weights == nil {
		least = max(least, states/fastestNarrowing+1)
	}
	return int(min(max(float64(least), p.affordable(depth, states, progress)), float64(p.plan.most)))
}

// meetDeadline notes that a depth takes all the time that is left for more than one state.
func (p *pace) meetDeadline(depth int) {
	isPaced := p.width == 0
	if p.width > 1 || isPaced && float64(depth) < nearlyThrough*float64(p.expected.last()) {
		p.forced = true
	}
}

// affordable solves the model for the width.
func (p *pace) affordable(depth, states int, progress float64) float64 {
	left := (p.target - progress) * p.foreseen / p.spent
	perState := overrunShare * p.weighted.total()
	if depth < p.expected.last() {
		perState = p.weighted.after(depth)
		left -= float64(states) * p.expectedAt(depth)
	}
	if depth+1 == p.expected.last() {
		left *= lastDepthExcess
	}
	return left * p.plan.weight(depth+1) / (perState + tinyCost)
}

// expectedAt returns what one state should cost at the depth that this pass has come to.
func (p *pace) expectedAt(depth int) float64 {
	return p.expected.after(max(p.costs.last(), 0)) - p.expected.after(depth)
}

// deadline is the progress at which only a finish at width 1 is still affordable.
func (p *pace) deadline(depth int) float64 {
	return paceDeadline - min(p.greedy.after(depth), longestFinish)
}

// observe hears what a depth with a number of states has cost.
func (p *pace) observe(depth, states int, cost float64) {
	p.widest, p.lastStateCost = max(p.widest, states), cost/float64(max(states, 1))
	if depth > 0 && depth <= p.expected.last() {
		keep := 1 - min(fastestFading, slowdownMemory/float64(len(p.expected.depths)+slowdownMemory))
		p.spent = keep*p.spent + cost + tinyCost
		p.foreseen = keep*p.foreseen + p.expectedAt(depth)*float64(states) + tinyCost
	}
	count := float64(max(1, states, p.width))
	each := cost / count
	if count > 1 && depth > 0 && depth <= p.greedy.last() {
		// The first state costs the most, as there is no floor yet.
		first := p.greedy.after(p.costs.last()) - p.greedy.after(depth)
		each = max(cost-first, leastMarginalShare*cost) / (count - 1)
	}
	p.costs.add(depth, each)
}
