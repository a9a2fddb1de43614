// Package qap solves quadratic assignment problems from QAPLIB: give n facilities
// a site each, so that the sum of flow times distance is least.
package qap

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	maxSize  = 500
	maxEntry = 1_000_000_000
)

type matrix [][]int

func newMatrix(n int, entry func(i, j int) int) matrix {
	cells, m := make([]int, n*n), make(matrix, n)
	for i := range m {
		m[i] = cells[i*n : (i+1)*n]
		for j := range m[i] {
			m[i][j] = entry(i, j)
		}
	}
	return m
}

// Input is one instance. Neither matrix need be symmetric.
type Input struct {
	n              int
	flow, distance matrix
}

// Read reads a QAPLIB .dat file: n, the flows and the distances.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{n: in.IntIn("the size", 1, maxSize)}
	flows, farthest := 0.0, 0.0
	p.flow = newMatrix(p.n, func(_, _ int) int {
		flow := in.IntIn("an entry of the first matrix", -maxEntry, maxEntry)
		flows += math.Abs(float64(flow))
		return flow
	})
	p.distance = newMatrix(p.n, func(_, _ int) int {
		distance := in.IntIn("an entry of the second matrix", -maxEntry, maxEntry)
		farthest = math.Max(farthest, math.Abs(float64(distance)))
		return distance
	})
	if flows*farthest >= 1<<52 {
		return p, in.Failf("costs could reach %.3g; the limit is 2^52", flows*farthest)
	}
	return p, in.End()
}

// cost is that of giving facility i the site sites[i].
func (p *Input) cost(sites []int) int {
	sum := 0
	for i, flows := range p.flow {
		distances := p.distance[sites[i]]
		for j, flow := range flows {
			sum += flow * distances[sites[j]]
		}
	}
	return sum
}
