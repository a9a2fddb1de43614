package heuristics

const (
	// A pilot pass that took this share of the budget has measured enough.
	pilotShare = 0.003
	// A paced pass aims to end at the target, and any pass narrows to width 1 so
	// as to end by the deadline.
	paceTarget, paceDeadline = 0.985, 0.995
	maxAutoWidth             = 1 << 20
	// Until it is measured, a wide pass is taken to cost this much more for each state than
	// its pilot did. The guess weighs as much as priorWeight of the budget.
	priorSlowdown, priorWeight = 1.2, 1e-3
)

// pace sets a beam's width at each depth of one pass. Costs are shares of the
// budget, so the same sums serve a budget in time and one in iterations.
type pace struct {
	// width is fixed, or zero when the pass is to fill the budget.
	width int
	// limits bound a width that is not fixed, and weigh it by depth.
	limits *widthLimits
	// weighted is like expected, with each depth's cost times its weight.
	weighted []float64
	// expected and greedy are the costs from each depth to the end: of one state
	// in the pass before, and of the whole pass at width 1.
	expected, greedy []float64
	// spent and foreseen are recent true and expected costs. Their ratio takes in
	// what a narrower pass could not show, such as cache misses.
	spent, foreseen float64

	// costs is what one state has cost in this pass, at each depth so far.
	costs  []float64
	widest int
	// forced says that the deadline has made the width 1.
	forced bool
	// cutOff says that the pass was ended for wandering. spentSoFar is its cost, and landmark
	// a hash that it has met at the depth landmarkAt.
	cutOff, circled bool
	spentSoFar      float64
	landmark        uint64
	landmarkAt      int
}

type widthLimits struct {
	least, most int
	weights     DepthWeights
}

func (l *widthLimits) weight(depth int) float64 {
	if l.weights == nil {
		return 1
	}
	return l.weights.at(depth)
}

func (p *pace) tails(limits *widthLimits) []float64 {
	tails := make([]float64, len(p.costs)+1)
	for depth := len(p.costs) - 1; depth >= 0; depth-- {
		tails[depth] = tails[depth+1] + p.costs[depth]*limits.weight(depth)
	}
	return tails
}

// widen returns the pace of the next pilot.
func (p *pace) widen() *pace {
	if p.greedy == nil {
		p.greedy = p.tails(&widthLimits{})
	}
	return &pace{width: min(4*p.widest, p.limits.most), limits: p.limits, greedy: p.greedy}
}

// stretch returns a pace that fills the budget, going by this pass's costs.
func (p *pace) stretch() *pace {
	return &pace{
		limits: p.limits, expected: p.tails(&widthLimits{}), weighted: p.tails(p.limits), greedy: p.widen().greedy,
		spent: priorSlowdown * priorWeight, foreseen: priorWeight,
	}
}

// widthAt returns how many steps to keep of those that the given number of
// states are about to list at a depth.
func (p *pace) widthAt(depth, states int, progress float64) int {
	width := p.width
	if progress >= p.deadline(depth) {
		// A paced pass may well meet the deadline in its last tenth.
		p.forced = p.forced || width > 1 || width == 0 && depth < len(p.expected)*9/10
		width = 1
	} else if width == 0 {
		left := (paceTarget - progress) * p.foreseen / p.spent
		tail := p.weighted[0] / 10 // past the known depths, expect a tenth as many again
		if depth+2 < len(p.expected) {
			tail = p.weighted[depth+1]
			left -= float64(states) * (p.expected[depth] - p.expected[depth+1])
		}
		if depth+3 == len(p.expected) {
			left *= 2 // nothing follows the last depth, and any excess is trimmed there
		}
		least := p.limits.least
		if p.limits.weights == nil {
			least = max(least, states/4+1) // a hiccup must not empty the beam
		}
		affordable := left * p.limits.weight(depth+1) / (tail + 1e-18)
		width = int(min(max(float64(least), affordable), float64(p.limits.most)))
	}
	p.widest = max(p.widest, width)
	return width
}

// deadline is the progress at which only a greedy finish is still affordable.
func (p *pace) deadline(depth int) float64 {
	if depth+1 >= len(p.greedy) {
		return paceDeadline
	}
	// A greedy pass that went round in circles says nothing.
	return paceDeadline - min(p.greedy[depth+1], 0.1)
}

func (p *pace) observe(depth, states int, cost float64) {
	count, each := float64(max(1, max(states, p.width))), cost
	if count > 1 && depth+1 < len(p.greedy) {
		// The first state costs the most, as there is no floor yet.
		each = max(cost-(p.greedy[depth]-p.greedy[depth+1]), cost/4) * count / (count - 1)
	}
	p.costs = append(p.costs, each/count)
	p.spentSoFar += cost
	if depth > 0 && depth+1 < len(p.expected) {
		keep := max(0.5, 1-20/float64(len(p.expected)+20))
		p.spent = p.spent*keep + cost + 1e-18
		p.foreseen = p.foreseen*keep + (p.expected[depth]-p.expected[depth+1])*float64(states) + 1e-18
	}
}

// wanders reports whether a pilot has gone on so far beyond its solution, and at such cost, that
// it would never end. One that meets a hash again is given less time to prove otherwise.
func (p *pace) wanders(depth int, hash uint64, solvedAt int) bool {
	const farBeyond, inCircles, otherwise = 8, 0.02, 0.25
	if p.limits == nil || p.width == 0 {
		return false
	}
	p.circled = p.circled || hash != 0 && hash == p.landmark
	if depth > 2*p.landmarkAt {
		p.landmark, p.landmarkAt = hash, depth
	}
	return depth > farBeyond*(solvedAt+1) && (p.spentSoFar > otherwise || p.circled && p.spentSoFar > inCircles)
}
