package route

import (
	"math"
	"sync"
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
// Copies of a state and threads can share it. Its memory grows in proportion to the stops.
type Map struct {
	stops int
	// The distances come from the table if there is one, else from the function if there is one, else from the points.
	table    []uint16
	distance func(a, b int) float64
	points   []Point
	rounded  bool
	// line has the points in their order along an axis, and rank each stop's index in it.
	line []spot
	rank []int32
	// near holds nearCount stops for each stop. A list is found on first use, and begins with the depot until then.
	near      []int32
	nearCount int
	finding   sync.Mutex
}

// NewPlane returns the straight distances between points, each rounded to a whole number if asked. It takes O(stops log stops).
func NewPlane(points []Point, rounded bool) *Map {
	m := &Map{stops: len(points), points: points, rounded: rounded}
	m.prepare()
	m.lineUp()
	return m
}

// NewMap returns the distances that a function gives. It takes O(stops²) for a small map, which it tabulates.
func NewMap(stops int, distance func(a, b int) float64) *Map {
	m := &Map{stops: stops, distance: distance}
	m.prepare()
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

func (m *Map) prepare() {
	count := fewNear
	if m.stops <= mostTabulated {
		count = manyNear
		m.tabulate()
	}
	m.nearCount = max(0, min(count, m.stops-2))
	m.near = make([]int32, m.stops*m.nearCount)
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
