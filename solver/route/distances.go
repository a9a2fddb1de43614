package route

import (
	"math"

	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Distances is a table of the distances between stops. It does not change, so copies of a
// state and threads can share it. It prices a route as a round trip; for a path with free ends,
// add a stop at distance 0 from all. Each price is the length that a move would add, in O(1).
type Distances[W container.Number] struct {
	stops int
	table []W
}

// NewDistances tabulates a function, in O(stops²). A stop is at distance 0 from itself.
func NewDistances[W container.Number](stops int, distance func(from, to int) W) *Distances[W] {
	d := &Distances[W]{stops, make([]W, stops*stops)}
	for i := range d.table {
		if from, to := i/stops, i%stops; from != to {
			d.table[i] = distance(from, to)
			if misuse.Checked {
				const longestSum = 4
				sum := longestSum * d.table[i]
				misuse.Require(sum/longestSum == d.table[i] && !math.IsInf(float64(sum), 0), "route.NewDistances: stops %d and %d are so far apart that sums would overflow", from, to)
			}
		}
	}
	return d
}

// Between returns the distance from one stop to another.
func (d *Distances[W]) Between(from, to int) W {
	if misuse.Checked {
		misuse.Index("route.Distances, a stop", from, d.stops)
		misuse.Index("route.Distances, a stop", to, d.stops)
	}
	return d.table[from*d.stops+to]
}

// Length returns the length of a round trip, in O(its stops).
func (d *Distances[W]) Length(r *Route) (length W) {
	for i := 0; i < r.length; i++ {
		length += d.Between(r.Before(i), r.At(i))
	}
	return length
}

func (d *Distances[W]) detour(from, via, to int) W {
	return d.Between(from, via) + d.Between(via, to) - d.Between(from, to)
}

// Insert prices Route.Insert.
func (d *Distances[W]) Insert(r *Route, i, stop int) W {
	if r.length == 0 {
		return 0
	}
	return d.detour(r.Before(i), stop, r.After(i-1))
}

// Remove prices Route.Remove.
func (d *Distances[W]) Remove(r *Route, i int) W { return -d.detour(r.Before(i), r.At(i), r.After(i)) }

// Relocate prices Route.Relocate.
func (d *Distances[W]) Relocate(r *Route, from, to int) W {
	switch {
	case from == to || from-to == r.length-1 || to-from == r.length-1:
		return 0 // the same round trip
	case from < to:
		return d.Remove(r, from) + d.detour(r.At(to), r.At(from), r.After(to))
	default:
		return d.Remove(r, from) + d.detour(r.Before(to), r.At(from), r.At(to))
	}
}

// Reverse prices Route.Reverse, which is the 2-opt move. The distances must be the same both ways.
func (d *Distances[W]) Reverse(r *Route, first, last int) W {
	if misuse.Checked {
		head, tail := r.At(first), r.At(last)
		misuse.Require(d.Between(head, tail) == d.Between(tail, head), "route.Distances.Reverse: stops %d and %d are not as far apart both ways", head, tail)
	}
	stops, table, before, after := r.stops[:r.length], d.table, first-1, last+1
	if uint(before) >= uint(len(stops)) || uint(after) >= uint(len(stops)) {
		if last-first == len(stops)-1 {
			return 0
		}
		before, after = (before+len(stops))%len(stops), after%len(stops)
	}
	fromBefore, fromAfter, head, tail := int(stops[before])*d.stops, int(stops[after])*d.stops, int(stops[first]), int(stops[last])
	return table[fromBefore+tail] + table[fromAfter+head] - table[fromBefore+head] - table[fromAfter+tail]
}

// Nearest returns for each stop up to count others, the nearest first. It takes O(stops² log stops).
func (d *Distances[W]) Nearest(count int) [][]int32 {
	lists := make([][]int32, d.stops)
	for from := range lists {
		var others container.Heap[W, int32]
		for to := 0; to < d.stops; to++ {
			if to != from {
				others.Push(d.Between(from, to), int32(to))
			}
		}
		for len(lists[from]) < count && others.Len() > 0 {
			_, to := others.Pop()
			lists[from] = append(lists[from], to)
		}
	}
	return lists
}
