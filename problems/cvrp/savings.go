package cvrp

import (
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/route"
)

const (
	// A round of savings looks at about joinsSought joins, and at from fewestNear to mostNear for each customer.
	joinsSought, fewestNear, mostNear = 400_000, 6, 100
	// After this share of the time, a round seeks no more neighbours.
	seekingShare = 0.5
)

// join puts two customers next to each other.
type join struct {
	saved float64
	a, b  int32
}

// chains are routes as they grow. A chain's totals are kept at its representative.
type chains struct {
	*Input
	distances *route.Map
	sets      graph.UnionFind
	loads     []int
	durations []float64
	// links is the XOR of a customer's two neighbours, of which the depot is 0.
	degrees, links []int
}

// savings is Clarke and Wright's greedy method. From a route for each customer, it joins the two ends that save most while
// the limits allow. Each round tries only near ends, so rounds go on among those that are left, however far apart they are.
func savings(run *solver.Run, input *Input, distances *route.Map) [][]int {
	c := newChains(input, distances)
	ends := input.customersAlongCurve()
	for {
		joined := c.joinAll(c.joinsAmong(run, ends))
		ends = c.openEnds(ends)
		if !joined || run.Timed() && run.Done() {
			return c.routes()
		}
	}
}

func newChains(input *Input, distances *route.Map) *chains {
	nodes := len(input.points)
	c := &chains{Input: input, distances: distances, loads: append([]int{}, input.demands...)}
	c.sets.Reset(nodes)
	c.durations, c.degrees, c.links = make([]float64, nodes), make([]int, nodes), make([]int, nodes)
	for customer := range c.durations {
		c.durations[customer] = 2*distances.Between(customer, route.Depot) + input.service
	}
	return c
}

// joinsAmong pairs each end with its nearest ones, or once the time is short with the one before it.
func (c *chains) joinsAmong(run *solver.Run, ends []int) []join {
	points := []route.Point{c.points[route.Depot]}
	for _, end := range ends {
		points = append(points, c.points[end])
	}
	// Distances with fractions are not tabulated, which this map has no need of.
	among := route.NewPlane(points, false)
	count := min(max(joinsSought/len(points), fewestNear), mostNear)
	joins := make([]join, 0, len(ends)*min(count, len(ends)))
	var near []int32
	for i, end := range ends {
		if run.Timed() && run.Progress() > seekingShare {
			joins = c.appendJoin(joins, end, ends[max(i-1, 0)])
			continue
		}
		near = among.AppendNearest(near[:0], i+1, count)
		for _, other := range near {
			joins = c.appendJoin(joins, end, ends[other-1])
		}
	}
	return joins
}

func (c *chains) appendJoin(joins []join, a, b int) []join {
	d := c.distances
	j := join{d.Between(a, route.Depot) + d.Between(b, route.Depot) - d.Between(a, b), int32(a), int32(b)}
	if j.saved > 0 && c.allows(j) {
		return append(joins, j)
	}
	return joins
}

func (c *chains) allows(j join) bool {
	if c.degrees[j.a] == 2 || c.degrees[j.b] == 2 {
		return false
	}
	a, b := c.sets.Find(int(j.a)), c.sets.Find(int(j.b))
	return a != b && c.loads[a]+c.loads[b] <= c.capacity && c.durations[a]+c.durations[b]-j.saved <= c.longest
}

// joinAll makes the joins that are allowed, the best first, and reports whether there were any.
func (c *chains) joinAll(joins []join) bool {
	// Ties are broken, as versions of Go would order them differently.
	sort.Slice(joins, func(i, j int) bool {
		x, y := &joins[i], &joins[j]
		if x.saved != y.saved {
			return x.saved > y.saved
		}
		return x.a < y.a || x.a == y.a && x.b < y.b
	})
	for _, j := range joins {
		if c.allows(j) {
			c.link(int(j.a), int(j.b), j.saved)
		}
	}
	return len(joins) > 0
}

func (c *chains) link(a, b int, saved float64) {
	first, second := c.sets.Find(a), c.sets.Find(b)
	c.sets.Union(a, b)
	both := c.sets.Find(a)
	c.loads[both] = c.loads[first] + c.loads[second]
	c.durations[both] = c.durations[first] + c.durations[second] - saved
	c.degrees[a]++
	c.degrees[b]++
	c.links[a] ^= b
	c.links[b] ^= a
}

// openEnds keeps the ends of the chains that have room for the lightest one.
func (c *chains) openEnds(ends []int) (open []int) {
	lightest := c.capacity
	for _, end := range ends {
		lightest = min(lightest, c.loads[c.sets.Find(end)])
	}
	for _, end := range ends {
		if c.degrees[end] < 2 && c.loads[c.sets.Find(end)]+lightest <= c.capacity {
			open = append(open, end)
		}
	}
	return open
}

func (c *chains) routes() (routes [][]int) {
	listed := make([]bool, len(c.points))
	for end := 1; end < len(c.points); end++ {
		if c.degrees[end] == 2 || listed[end] {
			continue
		}
		var customers []int
		for before, at := route.Depot, end; at != route.Depot; before, at = at, c.links[at]^before {
			customers, listed[at] = append(customers, at), true
		}
		routes = append(routes, customers)
	}
	return routes
}

// customersAlongCurve orders the customers by Morton's curve, on which most neighbours are near each other.
func (p *Input) customersAlongCurve() []int {
	const cellBits, customerBits = 16, 20
	low, span := p.bounds()
	keys := make([]int, len(p.points)-1)
	for i := range keys {
		point, cell := p.points[i+1], 0
		x, y := int((point.X-low.X)/span*(1<<cellBits-1)), int((point.Y-low.Y)/span*(1<<cellBits-1))
		for bit := range cellBits {
			cell |= (x>>bit&1 | y>>bit&1<<1) << (2 * bit)
		}
		keys[i] = cell<<customerBits | (i + 1)
	}
	sort.Ints(keys)
	for i := range keys {
		keys[i] &= 1<<customerBits - 1
	}
	return keys
}
