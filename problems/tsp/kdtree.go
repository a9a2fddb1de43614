package tsp

import "math"

// kdTree finds near cities. The middle of each range splits it along one axis.
type kdTree []kdNode

type kdNode struct {
	at point
	// lo and hi bound the range that this node splits.
	lo, hi point
	city   int32
	axis   int32
}

func newKDTree(p *Input) kdTree {
	t := make(kdTree, p.n)
	for i, at := range p.points {
		if p.weightType == "GEO" {
			lat, lon := radians(at[0]), radians(at[1])
			at = point{math.Cos(lat) * math.Cos(lon), math.Cos(lat) * math.Sin(lon), math.Sin(lat)}
		}
		t[i] = kdNode{at: at, city: int32(i)}
	}
	t.build()
	return t
}

func (t kdTree) build() {
	if len(t) == 0 {
		return
	}
	lo, hi, axis := t[0].at, t[0].at, 0
	for k := range lo {
		for i := range t {
			if v := t[i].at[k]; v < lo[k] {
				lo[k] = v
			} else if v > hi[k] {
				hi[k] = v
			}
		}
		if hi[k]-lo[k] > hi[axis]-lo[axis] {
			axis = k
		}
	}
	middle := len(t) / 2
	t.partition(middle, axis)
	t[middle].lo, t[middle].hi, t[middle].axis = lo, hi, int32(axis)
	t[:middle].build()
	t[middle+1:].build()
}

// partition moves the k-th node along an axis to index k, by quickselect.
func (t kdTree) partition(k, axis int) {
	for lo, hi := 0, len(t)-1; lo < hi; {
		pivot, i, j := t[lo+(k*7919+hi)%(hi-lo+1)].at[axis], lo, hi
		for i <= j {
			for t[i].at[axis] < pivot {
				i++
			}
			for t[j].at[axis] > pivot {
				j--
			}
			if i <= j {
				t[i], t[j] = t[j], t[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			lo = i
		}
		if k < i {
			hi = j
		}
	}
}

// kdQuery collects the nodes nearest to one: a few overall, and the nearest in
// each quadrant, which is what links one cluster of cities to the next.
type kdQuery struct {
	tree   kdTree
	centre int
	// The first maxNeighbours entries are the nearest; the last four are by quadrant.
	found   [maxNeighbours + 4]int32
	squares [maxNeighbours + 4]float64
}

// surrounding appends up to maxNeighbours indices of nodes around the given one.
func (t kdTree) surrounding(centre int, out []int32) []int32 {
	q := kdQuery{tree: t, centre: centre}
	for i := range q.found {
		q.found[i], q.squares[i] = -1, math.Inf(1)
	}
	q.search(0, len(t))
next:
	for i := range q.found {
		index := q.found[(i+maxNeighbours)%len(q.found)]
		for _, have := range out {
			if have == index {
				continue next
			}
		}
		if index >= 0 && len(out) < maxNeighbours {
			out = append(out, index)
		}
	}
	return out
}

func (q *kdQuery) search(from, to int) {
	if from >= to {
		return
	}
	middle := (from + to) / 2
	node, c := &q.tree[middle], &q.tree[q.centre].at
	toBox, toNode := 0.0, 0.0
	for k, v := range c {
		if v < node.lo[k] {
			toBox += (node.lo[k] - v) * (node.lo[k] - v)
		} else if v > node.hi[k] {
			toBox += (v - node.hi[k]) * (v - node.hi[k])
		}
		toNode += (v - node.at[k]) * (v - node.at[k])
	}
	if toBox >= q.squares[maxNeighbours-1] && !q.quadrantNeeds(node, toBox) {
		return
	}
	if middle != q.centre {
		q.consider(int32(middle), toNode, quadrant(c, node.at[0], node.at[1]))
	}
	if q.centre < middle && q.centre >= from || (q.centre < from || q.centre >= to) && c[node.axis] < node.at[node.axis] {
		q.search(from, middle)
		q.search(middle+1, to)
	} else {
		q.search(middle+1, to)
		q.search(from, middle)
	}
}

func quadrant(centre *point, x, y float64) (slot int) {
	slot = maxNeighbours
	if x > centre[0] {
		slot++
	}
	if y > centre[1] {
		slot += 2
	}
	return slot
}

// quadrantNeeds reports whether a box reaches into a quadrant that it could
// improve. It reaches into exactly those that hold one of its corners.
func (q *kdQuery) quadrantNeeds(node *kdNode, toBox float64) bool {
	c := &q.tree[q.centre].at
	return toBox < q.squares[quadrant(c, node.lo[0], node.lo[1])] || toBox < q.squares[quadrant(c, node.hi[0], node.lo[1])] ||
		toBox < q.squares[quadrant(c, node.lo[0], node.hi[1])] || toBox < q.squares[quadrant(c, node.hi[0], node.hi[1])]
}

func (q *kdQuery) consider(index int32, square float64, slot int) {
	if square < q.squares[slot] {
		q.found[slot], q.squares[slot] = index, square
	}
	for i := maxNeighbours - 1; i >= 0 && square < q.squares[i]; i-- {
		if i+1 < maxNeighbours {
			q.found[i+1], q.squares[i+1] = q.found[i], q.squares[i]
		}
		q.found[i], q.squares[i] = index, square
	}
}
