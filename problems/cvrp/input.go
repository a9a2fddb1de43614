package cvrp

import (
	"math"

	"github.com/yaki/yaki/solver/route"
)

// Input is an instance. Node 0 is the depot.
type Input struct {
	points   []route.Point
	demands  []int
	capacity int
	rounded  bool
	// trucks is the most routes that a plan may have. Zero means any number.
	trucks int
	// A route's length, with the service time of each customer, is at most longest, which may be infinite.
	longest, service float64
}

func (p *Input) distance(from, to int) float64 {
	length := math.Hypot(p.points[from].X-p.points[to].X, p.points[from].Y-p.points[to].Y)
	if p.rounded {
		return math.Round(length)
	}
	return length
}

func (p *Input) length(customers []int) (length float64) {
	eachLeg(customers, func(from, to int) { length += p.distance(from, to) })
	return length
}

func (p *Input) load(customers []int) (load int) {
	for _, customer := range customers {
		load += p.demands[customer]
	}
	return load
}

// cost has two decimals, as CVRPLIB's do.
func (p *Input) cost(routes [][]int) float64 {
	const hundredths = 100
	cost := 0.0
	for _, customers := range routes {
		cost += p.length(customers)
	}
	return math.Round(hundredths*cost) / hundredths
}

// bounds returns the corner and the side of a square that holds all nodes.
func (p *Input) bounds() (low route.Point, side float64) {
	low, side = p.points[0], math.SmallestNonzeroFloat32
	for _, point := range p.points {
		low = route.Point{X: min(low.X, point.X), Y: min(low.Y, point.Y)}
	}
	for _, point := range p.points {
		side = max(side, point.X-low.X, point.Y-low.Y)
	}
	return low, side
}

func eachLeg(customers []int, visit func(from, to int)) {
	last := route.Depot
	for _, customer := range customers {
		visit(last, customer)
		last = customer
	}
	visit(last, route.Depot)
}
