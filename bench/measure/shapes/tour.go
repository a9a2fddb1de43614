package main

import (
	"math"
	"slices"

	"github.com/yaki/yaki/solver"
)

type point struct{ x, y float64 }

func distance(a, b point) float64 { return math.Sqrt((a.x-b.x)*(a.x-b.x) + (a.y-b.y)*(a.y-b.y)) }

// tour is a round trip whose first point is repeated at the end. Its moves are blind, so
// few of them are of any use once it is good.
type tour struct{ stops []point }

type twoOpt struct{ i, j int }

func newTour(r *solver.Rand, points int) *tour {
	t := &tour{}
	for range points {
		t.stops = append(t.stops, point{1000 * r.Float64(), 1000 * r.Float64()})
	}
	t.stops = append(t.stops, t.stops[0])
	return t
}

// nearestFirst always goes on to the nearest point that is left.
func (t *tour) nearestFirst() *tour {
	stops := t.stops[:len(t.stops)-1]
	for i := 1; i < len(stops); i++ {
		for j := i + 1; j < len(stops); j++ {
			if distance(stops[i-1], stops[j]) < distance(stops[i-1], stops[i]) {
				stops[i], stops[j] = stops[j], stops[i]
			}
		}
	}
	return t
}

func (t *tour) CopyFrom(src *tour) { t.stops = append(t.stops[:0], src.stops...) }

func (t *tour) Score() (score float64) {
	for i := 1; i < len(t.stops); i++ {
		score -= distance(t.stops[i-1], t.stops[i])
	}
	return score
}

func (t *tour) Propose(r *solver.Rand) (twoOpt, bool) {
	i, j := r.Two(len(t.stops)-1, len(t.stops)-1)
	return twoOpt{i, j}, i != j
}

func (t *tour) Delta(m twoOpt, _ float64) float64 {
	a, b, c, d := t.stops[m.i], t.stops[m.i+1], t.stops[m.j], t.stops[m.j+1]
	return distance(a, b) + distance(c, d) - distance(a, c) - distance(b, d)
}

func (t *tour) Apply(m twoOpt) { slices.Reverse(t.stops[min(m.i, m.j)+1 : max(m.i, m.j)+1]) }
