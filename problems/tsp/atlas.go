package tsp

import "math"

const (
	maxNeighbours = 8
	// Geographic distances are slow enough to be worth a table up to this size.
	maxTabulated = 1000
)

type neighbour struct {
	city     int32
	distance int
}

// atlas is an instance prepared for search. Its cities are renumbered so that
// those close on the map are close in memory.
type atlas struct {
	Input
	// original maps a city to its index in the file.
	original []int32
	// near lists each city's candidates for the next city, nearest first.
	near [][]neighbour
}

func newAtlas(p *Input) *atlas {
	a := &atlas{Input: *p, original: make([]int32, p.n), near: make([][]neighbour, p.n)}
	var tree kdTree
	if p.matrix == nil {
		tree, a.points = newKDTree(p), make([]point, p.n)
	}
	for i := range a.original {
		a.original[i] = int32(i)
		if tree != nil {
			a.original[i], a.points[i] = tree[i].city, p.points[tree[i].city]
		}
	}
	if p.weightType == "GEO" && p.n <= maxTabulated {
		matrix := make([]int32, p.n*p.n)
		for i := range a.points {
			for j := range a.points[:i+1] {
				distance := int32(a.distance(int32(i), int32(j)))
				matrix[i*p.n+j], matrix[j*p.n+i] = distance, distance
			}
		}
		a.matrix = matrix
	}
	store := make([]neighbour, p.n*maxNeighbours)
	var cities []int32
	for i := range a.near {
		near := store[i*maxNeighbours : i*maxNeighbours : (i+1)*maxNeighbours]
		if tree == nil || p.n <= maxNeighbours+1 {
			a.near[i] = a.nearestOfAll(int32(i), near)
			continue
		}
		cities = tree.surrounding(i, cities[:0])
		for _, city := range cities {
			near = insert(near, neighbour{city, a.distance(int32(i), city)})
		}
		a.near[i] = near
	}
	return a
}

// nearestOfAll fills an empty list by looking at every other city.
func (a *atlas) nearestOfAll(from int32, near []neighbour) []neighbour {
	reach := math.MaxInt
	for city := range int32(a.n) {
		if a.matrix != nil && int(a.matrix[int(from)*a.n+int(city)]) >= reach || city == from {
			continue
		}
		near = insert(near, neighbour{city, a.distance(from, city)})
		if len(near) == cap(near) {
			reach = near[len(near)-1].distance
		}
	}
	return near
}

// insert keeps a list sorted and within its capacity.
func insert(list []neighbour, next neighbour) []neighbour {
	if len(list) < cap(list) {
		list = append(list, neighbour{distance: math.MaxInt})
	}
	for i := range list {
		if next.distance < list[i].distance {
			copy(list[i+1:], list[i:])
			list[i] = next
			break
		}
	}
	return list
}
