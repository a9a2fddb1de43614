package tsp

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
)

func (t *tour) Randomize(r *solver.Rand) {
	solver.Shuffle(r, t.order)
	t.index()
}

// neighbours returns the two cities next to one, the lower first.
func (t *tour) neighbours(city int32) [2]int32 {
	before, after := t.next(city, -1), t.next(city, 1)
	return [2]int32{min(before, after), max(before, after)}
}

func (t *tour) joins(a, b int32) bool { return t.next(a, 1) == b || t.next(b, 1) == a }

// Distance counts the edges that the other tour lacks.
func (t *tour) Distance(other *tour) (count float64) {
	for _, city := range t.order {
		if !other.joins(city, t.next(city, 1)) {
			count++
		}
	}
	return count
}

// Cross is the partition crossover of Whitley, Hains and Howe. The edges that only one parent has fall into regions.
// Where both parents enter and leave a region by the same pairs of cities, the child takes the shorter way through it.
func (t *tour) Cross(a, b *tour, _ *solver.Rand) {
	regions := regionsOf(a, b)
	exitsOfA, exitsOfB := a.exits(regions), b.exits(regions)
	saving, isTangled := make([]int, t.n), make([]bool, t.n)
	for city, region := range regions {
		if region != noRegion {
			saving[region] += a.lengthAt(int32(city)) - b.lengthAt(int32(city))
			isTangled[region] = isTangled[region] || exitsOfA[city] != exitsOfB[city]
		}
	}
	last, city := int32(-1), a.order[0]
	for i := range t.order {
		parent := a
		if region := regions[city]; region != noRegion && !isTangled[region] && saving[region] > 0 {
			parent = b
		}
		next := parent.next(city, 1)
		if next == last {
			next = parent.next(city, -1)
		}
		t.order[i], last, city = city, city, next
	}
	t.index()
}

// lengthAt adds up the two edges of a city.
func (t *tour) lengthAt(city int32) int {
	return t.distance(city, t.next(city, 1)) + t.distance(city, t.next(city, -1))
}

// noRegion is that of a city that has the same neighbours in both tours.
const noRegion = -1

func regionsOf(a, b *tour) []int {
	var joined graph.UnionFind
	joined.Reset(a.n)
	for _, pair := range [...][2]*tour{{a, b}, {b, a}} {
		for _, city := range a.order {
			if next := pair[0].next(city, 1); !pair[1].joins(city, next) {
				joined.Union(int(city), int(next))
			}
		}
	}
	regions := make([]int, a.n)
	for city := range regions {
		regions[city] = noRegion
		if a.neighbours(int32(city)) != b.neighbours(int32(city)) {
			regions[city] = joined.Find(city)
		}
	}
	return regions
}

// exits pairs the two ends of each of the tour's passages through a region. Other cities have -1.
func (t *tour) exits(regions []int) []int32 {
	exits := make([]int32, t.n)
	var inRegions []int32
	for _, city := range t.order {
		exits[city] = -1
		if regions[city] != noRegion {
			inRegions = append(inRegions, city)
		}
	}
	var borders [][2]int32
	for i, city := range inRegions {
		if next := inRegions[(i+1)%len(inRegions)]; regions[next] != regions[city] {
			borders = append(borders, [2]int32{city, next})
		}
	}
	for i, border := range borders {
		entry, exit := border[1], borders[(i+1)%len(borders)][0]
		exits[entry], exits[exit] = exit, entry
	}
	return exits
}
