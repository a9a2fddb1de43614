package graph

import (
	"math"

	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Flow is a network for minimum-cost flow, solved by successive shortest paths. Costs may be
// negative, but no cycle's total may.
type Flow struct {
	// arcs holds each arc at an even index, and its reverse after it.
	arcs  []flowArc
	nodes []flowNode
	heap  container.Heap[int, int32]
}

type flowArc struct{ to, room, cost, next int }

type flowNode struct{ first, potential, distance, via int }

const unreached = math.MaxInt / 2

// Reset removes all arcs, and sets the number of vertices.
func (f *Flow) Reset(vertices int) {
	f.arcs, f.nodes = f.arcs[:0], f.nodes[:0]
	for len(f.nodes) < vertices {
		f.nodes = append(f.nodes, flowNode{first: -1})
	}
}

// AddArc adds an arc with a capacity and a cost for each unit, and returns its number, from 0.
func (f *Flow) AddArc(from, to, capacity, cost int) int {
	if misuse.Checked {
		misuse.Index("graph.Flow, a vertex", from, len(f.nodes))
		misuse.Index("graph.Flow, a vertex", to, len(f.nodes))
		misuse.Require(capacity >= 0, "graph.Flow.AddArc: the capacity is %d", capacity)
		misuse.Require(max(cost, -cost) < unreached/(len(f.nodes)+1), "graph.Flow.AddArc: the cost %d is so large that sums would overflow", cost)
	}
	f.link(from, to, capacity, cost)
	f.link(to, from, 0, -cost)
	return len(f.arcs)/2 - 1
}

func (f *Flow) link(from, to, room, cost int) {
	f.arcs = append(f.arcs, flowArc{to, room, cost, f.nodes[from].first})
	f.nodes[from].first = len(f.arcs) - 1
}

// On returns the flow on an arc.
func (f *Flow) On(arc int) int { return f.arcs[2*arc+1].room }

// Send adds as much flow as it can up to a limit, at the least cost, and returns both. It takes
// O(E log V) for each path that it fills, and with negative costs O(V E) more.
func (f *Flow) Send(source, sink, limit int) (flow, cost int) {
	if misuse.Checked {
		misuse.Index("graph.Flow.Send, the source", source, len(f.nodes))
		misuse.Index("graph.Flow.Send, the sink", sink, len(f.nodes))
		misuse.Require(source != sink, "graph.Flow.Send: vertex %d is both source and sink", source)
	}
	f.settlePotentials()
	for flow < limit && f.findPath(source, sink) {
		amount := limit - flow
		for at := sink; at != source; at = f.arcs[f.nodes[at].via^1].to {
			amount = min(amount, f.arcs[f.nodes[at].via].room)
		}
		for at := sink; at != source; at = f.arcs[f.nodes[at].via^1].to {
			via := f.nodes[at].via
			f.arcs[via].room -= amount
			f.arcs[via^1].room += amount
			cost += amount * f.arcs[via].cost
		}
		flow += amount
	}
	return flow, cost
}

// settlePotentials makes every reduced cost non-negative, by Bellman and Ford's passes.
func (f *Flow) settlePotentials() {
	for pass, changed := 0, true; changed; pass++ {
		if pass > len(f.nodes) {
			panic("graph.Flow.Send: a cycle has a negative cost")
		}
		changed = false
		for i, arc := range f.arcs {
			reach := f.nodes[f.arcs[i^1].to].potential + arc.cost
			if arc.room > 0 && reach < f.nodes[arc.to].potential {
				f.nodes[arc.to].potential, changed = reach, true
			}
		}
	}
}

func (f *Flow) findPath(source, sink int) bool {
	for i := range f.nodes {
		f.nodes[i].distance = unreached
	}
	f.nodes[source].distance = 0
	f.heap.Clear()
	f.heap.Push(0, int32(source))
	for f.heap.Len() > 0 {
		reached, vertex := f.heap.Pop()
		if int(vertex) == sink {
			break
		}
		node := &f.nodes[vertex]
		for i := node.first; i >= 0 && reached == node.distance; i = f.arcs[i].next {
			arc := &f.arcs[i]
			next := &f.nodes[arc.to]
			if distance := reached + arc.cost + node.potential - next.potential; arc.room > 0 && distance < next.distance {
				next.distance, next.via = distance, i
				f.heap.Push(distance, int32(arc.to))
			}
		}
	}
	length := f.nodes[sink].distance
	for i := range f.nodes {
		if length < unreached && f.nodes[i].distance < length {
			f.nodes[i].potential += f.nodes[i].distance - length
		}
	}
	return length < unreached
}
