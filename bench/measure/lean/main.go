// Lean is the cheapest annealing move there is: 2-opt on 200 random cities, in fixed arrays.
// The file ../lean.cpp.txt is the same search in C++.
package main

import (
	"bufio"
	"math"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

const size, room = 200, 256

var roads [room][room]int32

// tour ends on its first city again.
type tour [room]uint8

type reversal struct{ after, upTo uint8 }

func (t *tour) road(from, to uint8) int32 { return roads[t[from]][t[to]] }

func (t *tour) CopyFrom(src *tour) { *t = *src }

func (t *tour) Score() float64 {
	var length int32
	for i := range uint8(size) {
		length += t.road(i, i+1)
	}
	return -float64(length)
}

func (*tour) Propose(r *solver.Rand) (reversal, bool) {
	a, b := r.Two(size, size)
	return reversal{uint8(a), uint8(b)}, a != b
}

func (t *tour) Delta(m reversal, _ float64) float64 {
	a, b, c, d := t[m.after], t[m.after+1], t[m.upTo], t[m.upTo+1]
	return float64(roads[a][b] + roads[c][d] - roads[a][c] - roads[b][d])
}

func (t *tour) Apply(m reversal) {
	if m.after > m.upTo {
		m.after, m.upTo = m.upTo, m.after
	}
	for i, j := m.after+1, m.upTo; i < j; i, j = i+1, j-1 {
		t[i], t[j] = t[j], t[i]
	}
}

func solve(run *solver.Run, in *solver.Reader, _ *bufio.Writer) (float64, error) {
	var x, y [size]float64
	start := &tour{}
	for city := range x {
		x[city], y[city] = in.Float(), in.Float()
		start[city] = uint8(city)
	}
	for a := range x {
		for b := range x {
			roads[a][b] = int32(math.Round(math.Hypot(x[a]-x[b], y[a]-y[b])))
		}
	}
	result, err := heuristics.Anneal(run, start, heuristics.AnnealOptions{StartTemp: 30, EndTemp: 1})
	return -result.Score, err
}

func main() { solver.Main(2*time.Second, solve) }
