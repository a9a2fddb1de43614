package main

import (
	"github.com/yaki/yaki/solver"
)

func randomGraph(r *solver.Rand, vertices, degree int) [][]int32 {
	neighbours := make([][]int32, vertices)
	for range vertices * degree / 2 {
		a, b := r.Two(vertices, vertices)
		if a != b {
			neighbours[a] = append(neighbours[a], int32(b))
			neighbours[b] = append(neighbours[b], int32(a))
		}
	}
	return neighbours
}

// subset is a set of vertices that knows how many of each vertex's neighbours it holds.
type subset struct {
	neighbours [][]int32
	chosen     []bool
	beside     []int16
}

func newSubset(r *solver.Rand, vertices, degree int) subset {
	return subset{randomGraph(r, vertices, degree), make([]bool, vertices), make([]int16, vertices)}
}

func (s *subset) copyFrom(src *subset) {
	s.neighbours = src.neighbours
	s.chosen = append(s.chosen[:0], src.chosen...)
	s.beside = append(s.beside[:0], src.beside...)
}

// sign is 1 if a move would add a vertex, and -1 if it would remove it.
func (s *subset) sign(v int) int16 {
	if s.chosen[v] {
		return -1
	}
	return 1
}

func (s *subset) Apply(v int) {
	for _, next := range s.neighbours[v] {
		s.beside[next] += s.sign(v)
	}
	s.chosen[v] = !s.chosen[v]
}

// packing is a heavy independent set. Two neighbours cost the penalty, or with none are illegal.
type packing struct {
	subset
	weight  []float64
	penalty float64
}

func newPacking(r *solver.Rand, vertices, degree int, penalty float64) *packing {
	p := &packing{subset: newSubset(r, vertices, degree), penalty: penalty}
	for v := range vertices {
		p.weight = append(p.weight, float64(r.Range(50, 150)))
		if penalty > 0 && r.Intn(4) == 0 {
			p.Apply(v)
		}
	}
	return p
}

func (p *packing) CopyFrom(src *packing) {
	p.copyFrom(&src.subset)
	p.weight, p.penalty = src.weight, src.penalty
}

func (p *packing) Score() (score float64) {
	for v, chosen := range p.chosen {
		if chosen {
			score += p.weight[v] - p.penalty*float64(p.beside[v])/2
		}
	}
	return score
}

func (p *packing) Propose(r *solver.Rand) (int, bool) {
	v := r.Intn(len(p.chosen))
	return v, p.penalty > 0 || p.beside[v] == 0
}

func (p *packing) Delta(v int, _ float64) float64 {
	return float64(p.sign(v)) * (p.weight[v] - p.penalty*float64(p.beside[v]))
}

// cover is a small dominating set. Every loss is 1.
type cover struct{ subset }

func newCover(r *solver.Rand, vertices, degree int) *cover {
	c := &cover{newSubset(r, vertices, degree)}
	for v := range vertices {
		c.Apply(v)
	}
	return c
}

func (c *cover) CopyFrom(src *cover)            { c.copyFrom(&src.subset) }
func (c *cover) Delta(v int, _ float64) float64 { return -float64(c.sign(v)) }

func (c *cover) Score() (score float64) {
	for _, chosen := range c.chosen {
		if chosen {
			score--
		}
	}
	return score
}

func (c *cover) Propose(r *solver.Rand) (int, bool) {
	v := r.Intn(len(c.chosen))
	if !c.chosen[v] {
		return v, true
	}
	for _, next := range c.neighbours[v] {
		if !c.chosen[next] && c.beside[next] == 1 {
			return v, false
		}
	}
	return v, c.beside[v] > 0
}

// cut splits a graph with weights of both signs in two.
type cut struct {
	edges [][]edge
	side  []float64 // 1 or -1
}

type edge struct {
	to     int
	weight float64
}

// newCut adds idle vertices, which have no edges.
func newCut(r *solver.Rand, vertices, idle int, weight func() float64) *cut {
	const edgesPerVertex = 5
	c := &cut{edges: make([][]edge, vertices+idle)}
	for range edgesPerVertex * vertices {
		a, b := r.Two(vertices, vertices)
		w := weight() * float64(2*r.Intn(2)-1)
		if a != b {
			c.edges[a] = append(c.edges[a], edge{b, w})
			c.edges[b] = append(c.edges[b], edge{a, w})
		}
	}
	for range c.edges {
		c.side = append(c.side, 1)
	}
	return c
}

func (c *cut) CopyFrom(src *cut) {
	c.edges = src.edges
	c.side = append(c.side[:0], src.side...)
}

func (c *cut) Score() (score float64) {
	for v, edges := range c.edges {
		for _, e := range edges {
			if c.side[v] < c.side[e.to] {
				score += e.weight
			}
		}
	}
	return score
}

func (c *cut) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(c.side)), true }

func (c *cut) Delta(v int, _ float64) (gain float64) {
	for _, e := range c.edges[v] {
		gain += e.weight * c.side[e.to]
	}
	return gain * c.side[v]
}

func (c *cut) Apply(v int) { c.side[v] = -c.side[v] }
