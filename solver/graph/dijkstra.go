package graph

import (
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

const (
	bucketCount = 64
	// With a goal, the weights of a larger graph are not looked through, as the search may be short.
	fewEdges = 1 << 13
)

// waiting is a vertex with the distance that it was reached at.
type waiting[W container.Number] struct {
	distance W
	vertex   int32
}

// Dijkstra is for weights that are not negative. It takes O(E log V), or O(E) where the largest
// weight is at most 60 times the least. A path that would be as long as Closed does not count.
func (p *Paths[W]) Dijkstra(g *Graph[W], goal int, sources ...int) {
	if misuse.Checked {
		g.requireNoNegative()
	}
	p.begin(g, goal, sources)
	if goal == NoGoal || len(g.Weights) <= fewEdges {
		if width := bucketWidth(g.Weights); width > 0 {
			p.settleByBuckets(width, goal, sources)
			return
		}
	}
	closed := Closed[W]()
	p.heap.Clear()
	for _, source := range sources {
		p.heap.Push(0, int32(source))
	}
	for p.heap.Len() > 0 {
		reached, vertex := p.heap.Pop()
		if int(vertex) == goal {
			return
		}
		if reached > p.labels[vertex].distance {
			continue
		}
		for _, arc := range g.arcs[vertex] {
			weight := g.Weights[arc.Edge]
			if distance := reached + weight; p.improves(arc, distance) != 0 && weight < closed-reached {
				p.labels[arc.To] = label[W]{distance, arc.Edge, p.stamp}
				p.heap.Push(distance, arc.To)
			}
		}
	}
}

// improves returns 1 if a distance is the least so far for the vertex that an arc leads to, and else 0.
func (p *Paths[W]) improves(arc Arc, distance W) int {
	known := &p.labels[arc.To]
	return oneIf(known.stamp != p.stamp) | oneIf(distance < known.distance)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// bucketWidth returns a little less than any weight, or 0 if the ring of buckets would not span the largest.
func bucketWidth[W container.Number](weights []W) float64 {
	const belowLeast, mostRatio = 0.99, 60
	if len(weights) == 0 {
		return 0
	}
	least, largest := weights[0], weights[0]
	for _, weight := range weights {
		if weight < least {
			least = weight
		}
		if weight > largest {
			largest = weight
		}
	}
	mayOverflow := float64(largest) >= float64(Closed[W]())/float64(len(weights)+1)
	if mayOverflow || float64(largest)/mostRatio > float64(least) || float64(least) < 1e-30 || float64(largest) > 1e30 {
		return 0
	}
	return belowLeast * float64(least)
}

// settleByBuckets needs no heap: a bucket is narrower than any edge, so all in the first are final.
func (p *Paths[W]) settleByBuckets(width float64, goal int, sources []int) {
	for i := range p.buckets {
		p.buckets[i] = p.buckets[i][:0]
	}
	for _, source := range sources {
		p.buckets[0] = append(p.buckets[0], waiting[W]{0, int32(source)})
	}
	weights, perWidth := p.graph.Weights, 1/width
	for now, left := uint(0), len(sources); left > 0; now = (now + 1) % bucketCount {
		for i := 0; i < len(p.buckets[now]); i++ {
			from := p.buckets[now][i]
			if int(from.vertex) == goal {
				return
			}
			for _, arc := range p.shorterArcs(from) {
				distance := from.distance + weights[arc.Edge]
				if p.improves(arc, distance) == 0 {
					continue // a parallel arc was shorter still
				}
				p.labels[arc.To] = label[W]{distance, arc.Edge, p.stamp}
				bucket := &p.buckets[uint(int(float64(distance)*perWidth))%bucketCount]
				*bucket = append(*bucket, waiting[W]{distance, arc.To})
				left++
			}
		}
		left -= len(p.buckets[now])
		p.buckets[now] = p.buckets[now][:0]
	}
}

// shorterArcs sifts a vertex's arcs without a branch, as no processor could predict one.
func (p *Paths[W]) shorterArcs(from waiting[W]) []Arc {
	arcs, weights := p.graph.arcs[from.vertex], p.graph.Weights
	if from.distance > p.labels[from.vertex].distance {
		return nil
	}
	if len(p.shorter) < len(arcs) {
		p.shorter = make([]Arc, len(arcs))
	}
	shorter, count := p.shorter, 0
	for _, arc := range arcs {
		shorter[count] = arc
		count += p.improves(arc, from.distance+weights[arc.Edge])
	}
	return shorter[:count]
}
