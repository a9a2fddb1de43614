package route

import (
	"math"
	"sort"
	"sync/atomic"
)

// spot is a point with its position along an axis.
type spot struct {
	Point
	along float64
	stop  int32
}

func (m *Map) lineUp() {
	// A slanting axis, since points often lie on lines that are level or upright.
	const cos, sin = 0.8, 0.6
	line := make([]spot, m.stops)
	for stop, point := range m.points {
		line[stop] = spot{point, cos*point.X + sin*point.Y, int32(stop)}
	}
	sort.Slice(line, func(i, j int) bool {
		return line[i].along < line[j].along || line[i].along == line[j].along && line[i].stop < line[j].stop
	})
	m.line, m.rank = line, make([]int32, m.stops)
	for i := range line {
		m.rank[line[i].stop] = int32(i)
	}
}

// Near returns some dozens of other stops, the nearest first and never the depot. The slice is the map's own.
// The first call for a stop costs what AppendNearest does, and later ones O(1).
func (m *Map) Near(stop int) []int32 {
	list := m.near[stop*m.nearCount:][:m.nearCount:m.nearCount]
	if len(list) > 0 && atomic.LoadInt32(&list[0]) == Depot {
		m.findNear(stop, list)
	}
	return list
}

// findNear writes the first entry last, as other threads read the list once they see that.
func (m *Map) findNear(stop int, list []int32) {
	var buffer [manyNear]int32
	found := m.AppendNearest(buffer[:0], stop, len(list))
	m.finding.Lock()
	defer m.finding.Unlock()
	if list[0] == Depot {
		copy(list[1:], found[1:])
		atomic.StoreInt32(&list[0], found[0])
	}
}

// AppendNearest appends up to count other stops, the nearest first and never the depot. count is from 1 to 100.
// It takes about O(√(stops × count)) in a plane, and O(stops) otherwise.
func (m *Map) AppendNearest(stops []int32, stop, count int) []int32 {
	if count < 1 || count > manyNear {
		panic("route.Map.AppendNearest: the count must be from 1 to 100")
	}
	best := nearest{most: count, reach: math.Inf(1)}
	if m.line != nil {
		m.sweep(int(m.rank[stop]), &best)
	} else {
		for other := 0; other < m.stops; other++ {
			if other != stop {
				best.offer(int32(other), m.Between(stop, other))
			}
		}
	}
	return append(stops, best.stops[:best.count]...)
}

// sweep offers squared distances, outwards along the line, until the distance along it rules the rest out.
func (m *Map) sweep(at int, best *nearest) {
	// The two sides take turns in stretches, so that each narrows the reach for the other.
	const stretch = 32
	centre := m.line[at]
	scan := func(from, step int) (goesOn bool) {
		for i := from; i != from+stretch*step; i += step {
			if uint(i) >= uint(len(m.line)) {
				return false
			}
			other := &m.line[i]
			if along := other.along - centre.along; along*along >= best.reach {
				return false
			}
			dx, dy := other.X-centre.X, other.Y-centre.Y
			if square := dx*dx + dy*dy; square < best.reach {
				best.offer(other.stop, square)
			}
		}
		return true
	}
	for gap, up, down := 1, true, true; up || down; gap += stretch {
		up = up && scan(at+gap, 1)
		down = down && scan(at-gap, -1)
	}
}

// nearest keeps the nearest stops so far, in order.
type nearest struct {
	stops       [manyNear]int32
	distances   [manyNear]float64
	count, most int
	// reach is the distance to beat.
	reach float64
}

func (n *nearest) offer(stop int32, distance float64) {
	if stop == Depot || n.count == n.most && distance >= n.reach {
		return
	}
	n.count = min(n.count+1, n.most)
	i := n.count - 1
	for ; i > 0 && n.distances[i-1] > distance; i-- {
		n.stops[i], n.distances[i] = n.stops[i-1], n.distances[i-1]
	}
	n.stops[i], n.distances[i] = stop, distance
	if n.count == n.most {
		n.reach = n.distances[n.count-1]
	}
}
