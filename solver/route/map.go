package route

import (
	"math"
	"sort"

	"github.com/yaki/yaki/solver/container"
)

const (
	// Up to this many stops, whole distances are kept in a table.
	mostTabulated = 1500
	// Each stop knows this many of its nearest, or fewNear on a larger map.
	manyNear, fewNear = 100, 40
)

// Point is a place in the plane.
type Point struct{ X, Y float64 }

// Map has the distances between stops, which are the same both ways, and each stop's nearest. Stop 0 is the depot.
// It does not change, so copies of a state and threads can share it. Its memory grows in proportion to the stops.
type Map struct {
	stops int
	// The distances come from the table if there is one, else from the function if there is one, else from the points.
	table    []uint16
	distance func(a, b int) float64
	points   []Point
	rounded  bool
	near     [][]int32
}

// NewPlane returns the straight distances between points, each rounded to a whole number if asked. It takes about O(stops^1.5).
func NewPlane(points []Point, rounded bool) *Map {
	m := &Map{stops: len(points), points: points, rounded: rounded}
	// A slanting axis, since points often lie on lines that are level or upright.
	const cos, sin = 0.8, 0.6
	m.prepare(func(stop int) float64 { return cos*points[stop].X + sin*points[stop].Y })
	return m
}

// NewMap returns the distances that a function gives. It takes O(stops²).
func NewMap(stops int, distance func(a, b int) float64) *Map {
	m := &Map{stops: stops, distance: distance}
	m.prepare(func(int) float64 { return 0 })
	return m
}

// Between returns the distance between two stops, in O(1).
func (m *Map) Between(a, b int) float64 {
	if m.table != nil {
		return float64(m.table[a*m.stops+b])
	}
	return m.measure(a, b)
}

func (m *Map) measure(a, b int) float64 {
	if m.distance != nil {
		return m.distance(a, b)
	}
	dx, dy := m.points[a].X-m.points[b].X, m.points[a].Y-m.points[b].Y
	length := math.Sqrt(dx*dx + dy*dy)
	if m.rounded {
		return float64(int64(length + 0.5))
	}
	return length
}

// Near returns some dozens of other stops, the nearest first and never the depot. The slice is the map's own.
func (m *Map) Near(stop int) []int32 { return m.near[stop] }

// prepare takes each stop's position along an axis, on which no two are further apart than their distance.
func (m *Map) prepare(position func(stop int) float64) {
	count := fewNear
	if m.stops <= mostTabulated {
		count = manyNear
		m.tabulate()
	}
	var order []int
	for stop := 1; stop < m.stops; stop++ {
		order = append(order, stop)
	}
	sort.SliceStable(order, func(i, j int) bool { return position(order[i]) < position(order[j]) })
	m.near = make([][]int32, m.stops)
	var furthestFirst container.Heap[float64, int32]
	for at, stop := range order {
		// consider reports whether stops beyond this one could still be among the nearest.
		consider := func(other int) bool {
			reach := math.Inf(1)
			if furthestFirst.Len() == count {
				key, _ := furthestFirst.Top()
				reach = -key
			}
			if distance := m.Between(stop, other); distance < reach {
				furthestFirst.Push(-distance, int32(other))
			}
			if furthestFirst.Len() > count {
				furthestFirst.Pop()
			}
			return math.Abs(position(other)-position(stop)) < reach
		}
		for gap, up, down := 1, true, true; up || down; gap++ {
			up = up && at+gap < len(order) && consider(order[at+gap])
			down = down && at-gap >= 0 && consider(order[at-gap])
		}
		m.near[stop] = make([]int32, furthestFirst.Len())
		for i := furthestFirst.Len() - 1; i >= 0; i-- {
			_, m.near[stop][i] = furthestFirst.Pop()
		}
	}
}

// tabulate makes the table, unless it could not hold a distance exactly.
func (m *Map) tabulate() {
	table := make([]uint16, m.stops*m.stops)
	for a := 0; a < m.stops; a++ {
		for b := 0; b < m.stops; b++ {
			distance := m.measure(a, b)
			if float64(uint16(distance)) != distance {
				return
			}
			table[a*m.stops+b] = uint16(distance)
		}
	}
	m.table = table
}
