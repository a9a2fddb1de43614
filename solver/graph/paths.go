package graph

import (
	"math"

	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// NoGoal makes a search go on until it has reached all that it can.
const NoGoal = -1

// Paths finds shortest paths from one or more sources. A search that has a goal stops there,
// and then only the goal and the vertices on the way to it are sure to have their true distance.
type Paths[W container.Number] struct {
	graph  *Graph[W]
	labels []label[W]
	// A label counts only if it bears this stamp, so a search need not clear them.
	stamp uint32
	// latest is the last stamp that was given out. Copies made by assignment share it, as they share the labels.
	latest *uint32
	heap   container.Heap[W, int32]
	queue  container.Queue[int32]
	room   int
	path   []Arc
	// These are for Dijkstra's algorithm.
	buckets [bucketCount][]waiting[W]
	shorter []Arc
}

type label[W container.Number] struct {
	distance W
	via      int32 // the last edge, or -1 at a source
	stamp    uint32
}

func (p *Paths[W]) begin(g *Graph[W], goal int, sources []int) {
	if p.latest == nil || len(p.labels) != g.Len() || *p.latest == math.MaxUint32 {
		p.labels, p.latest = make([]label[W], g.Len()), new(uint32)
	}
	*p.latest++
	p.graph, p.stamp = g, *p.latest
	if misuse.Checked && goal != NoGoal {
		misuse.Index("graph.Paths, the goal", goal, g.Len())
	}
	for _, source := range sources {
		if misuse.Checked {
			misuse.Index("graph.Paths, a source", source, g.Len())
		}
		p.labels[source] = label[W]{0, -1, p.stamp}
	}
}

func (p *Paths[W]) fillQueue(sources []int) {
	if room := 2*p.graph.Len() + len(sources); p.room < room {
		p.queue, p.room = container.NewQueue[int32](room), room
	}
	p.queue.Clear()
	for _, source := range sources {
		p.queue.Push(int32(source))
	}
}

// BFS counts every edge as 1, whatever its weight. It takes O(V + E).
func (p *Paths[W]) BFS(g *Graph[W], goal int, sources ...int) {
	p.begin(g, goal, sources)
	p.fillQueue(sources)
	labels, stamp, queue := p.labels, p.stamp, p.queue
	for queue.Len() > 0 {
		vertex := queue.Pop()
		if int(vertex) == goal {
			return
		}
		distance := labels[vertex].distance + 1
		for _, arc := range g.arcs[vertex] {
			if labels[arc.To].stamp != stamp {
				labels[arc.To] = label[W]{distance, arc.Edge, stamp}
				queue.Push(arc.To)
			}
		}
	}
}

// ZeroOneBFS is for weights that are all 0 or 1. It takes O(V + E).
func (p *Paths[W]) ZeroOneBFS(g *Graph[W], goal int, sources ...int) {
	p.begin(g, goal, sources)
	p.fillQueue(sources)
	closed := Closed[W]()
	for p.queue.Len() > 0 {
		vertex := p.queue.Pop()
		if int(vertex) == goal {
			return
		}
		for _, arc := range g.arcs[vertex] {
			weight, next := g.Weights[arc.Edge], &p.labels[arc.To]
			if weight >= closed {
				continue
			}
			if misuse.Checked {
				misuse.Require(weight == 0 || weight == 1, "graph.Paths.ZeroOneBFS: edge %d weighs neither 0 nor 1", int(arc.Edge))
			}
			distance := p.labels[vertex].distance + weight
			if next.stamp == p.stamp && next.distance <= distance {
				continue
			}
			*next = label[W]{distance, arc.Edge, p.stamp}
			if weight == 0 {
				p.queue.PushFront(arc.To)
			} else {
				p.queue.Push(arc.To)
			}
		}
	}
}

// Distance returns a vertex's distance from the nearest source, and whether the last search reached it.
func (p *Paths[W]) Distance(vertex int) (distance W, reached bool) {
	if misuse.Checked {
		misuse.Index("graph.Paths.Distance", vertex, len(p.labels))
	}
	if p.labels[vertex].stamp != p.stamp {
		return 0, false
	}
	return p.labels[vertex].distance, true
}

// To returns the arcs from a source to a vertex, in O(their number). It is empty for a source
// and for a vertex that was not reached, and valid until the next call.
func (p *Paths[W]) To(vertex int) []Arc {
	path := p.path[:0]
	_, reached := p.Distance(vertex)
	for at := int32(vertex); reached && p.labels[at].via >= 0; at = p.graph.otherEnd(p.labels[at].via, at) {
		path = append(path, Arc{at, p.labels[at].via})
	}
	for i, j := 0, len(path)-1; i < j; i, j = i+1, j-1 {
		path[i], path[j] = path[j], path[i]
	}
	p.path = path
	return path
}
