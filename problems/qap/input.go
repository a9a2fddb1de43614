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
	maxCost  = 1 << 52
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

// Read reads a QAPLIB .dat file: n, the flows and the distances. Some files have the optimum
// after n, as the only other number on its line.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{n: in.IntIn("the size", 1, maxSize)}
	entries, err := readEntries(in, 2*p.n*p.n)
	if err != nil {
		return p, err
	}
	flows, farthest := 0.0, 0.0
	p.flow = newMatrix(p.n, func(i, j int) int {
		flows += math.Abs(float64(entries[i*p.n+j]))
		return entries[i*p.n+j]
	})
	entries = entries[p.n*p.n:]
	p.distance = newMatrix(p.n, func(i, j int) int {
		farthest = max(farthest, math.Abs(float64(entries[i*p.n+j])))
		return entries[i*p.n+j]
	})
	if flows*farthest >= maxCost {
		return p, in.Failf("costs could reach %.3g; the limit is 2^52", flows*farthest)
	}
	return p, in.End()
}

func readEntries(in *solver.Reader, count int) (entries []int, err error) {
	sizeLine, onSizeLine := in.LineNumber(), 0
	for len(entries) < count && in.Err() == nil {
		switch {
		case len(entries) == 0:
			entries = append(entries, readFirst(in, sizeLine))
		case len(entries) < count/2:
			entries = append(entries, in.IntIn("an entry of the first matrix", -maxEntry, maxEntry))
		default:
			entries = append(entries, in.IntIn("an entry of the second matrix", -maxEntry, maxEntry))
		}
		if in.LineNumber() == sizeLine {
			onSizeLine++
		}
	}
	if onSizeLine == 1 && in.Err() == nil && in.More() {
		entries = append(entries[1:], in.IntIn("an entry of the second matrix", -maxEntry, maxEntry))
	}
	return entries, in.Err()
}

// readFirst allows for an optimum, which may be larger than any entry.
func readFirst(in *solver.Reader, sizeLine int) int {
	first := in.IntIn("an entry of the first matrix", -maxCost, maxCost)
	if in.LineNumber() > sizeLine && (first > maxEntry || first < -maxEntry) {
		_ = in.Failf("an entry of the first matrix is %d; it must be from %d to %d", first, -maxEntry, maxEntry)
	}
	return first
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
