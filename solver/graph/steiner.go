package graph

import (
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/container"
)

// Steiner joins some vertices of a graph by a light tree, which may pass through others.
// The tree weighs at most twice the least, and usually within a few percent of it.
type Steiner[W container.Number] struct {
	waiting []candidate[W]
	inTree  bitset.Set
	spanner Spanner[W]
	// For pruning: each vertex's degree, and the XOR of its edges' numbers.
	degrees, incident []int32
	edges             []int32
}

// candidate is a terminal with the nearest vertex of the tree so far.
type candidate[W container.Number] struct {
	terminal, nearest int
	distance          W
}

// Tree returns the edges of a tree through the terminals, and its weight. The graph's edges
// must lead both ways, and join all the terminals. The slice is valid until the next call.
// It takes O(terminals × V + E log V).
func (s *Steiner[W]) Tree(paths *AllPairs[W], terminals []int) (edges []int32, weight W) {
	if len(terminals) == 0 {
		return nil, 0
	}
	g := paths.graph
	if len(s.degrees) != g.Len() {
		s.inTree, s.degrees, s.incident = bitset.New(g.Len()), make([]int32, g.Len()), make([]int32, g.Len())
	}
	s.growByShortestPaths(paths, terminals)
	spanning, _ := s.spanner.Forest(g, s.inTree)
	s.prune(g, spanning, terminals)
	s.edges = s.edges[:0]
	for _, edge := range spanning {
		if a, b := g.Ends(int(edge)); s.degrees[a] > 0 && s.degrees[b] > 0 {
			s.edges = append(s.edges, edge)
			weight += g.Weights[edge]
		}
	}
	return s.edges, weight
}

// growByShortestPaths joins the nearest terminal, again and again.
func (s *Steiner[W]) growByShortestPaths(paths *AllPairs[W], terminals []int) {
	root := terminals[0]
	s.inTree.Clear()
	s.inTree.Add(root)
	waiting := s.waiting[:0]
	for _, terminal := range terminals[1:] {
		waiting = append(waiting, candidate[W]{terminal, root, paths.Distance(root, terminal)})
	}
	s.waiting = waiting
	for len(waiting) > 0 {
		next := 0
		for i := range waiting {
			if waiting[i].distance < waiting[next].distance {
				next = i
			}
		}
		joining := waiting[next]
		waiting[next] = waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		for at := joining.terminal; !s.inTree.Has(at); at = int(paths.Back(joining.nearest, at).To) {
			s.inTree.Add(at)
			for i := range waiting {
				if distance := paths.Distance(at, waiting[i].terminal); distance < waiting[i].distance {
					waiting[i].nearest, waiting[i].distance = at, distance
				}
			}
		}
	}
}

// prune cuts off the leaves that are no terminals, and leaves them with degree 0.
func (s *Steiner[W]) prune(g *Graph[W], tree []int32, terminals []int) {
	const neverLeaf = 2
	for vertex := range s.degrees {
		s.degrees[vertex], s.incident[vertex] = 0, 0
	}
	for _, terminal := range terminals {
		s.degrees[terminal] = neverLeaf
	}
	for _, edge := range tree {
		for _, end := range g.ends[edge] {
			s.degrees[end]++
			s.incident[end] ^= edge
		}
	}
	for vertex := range s.degrees {
		for leaf := int32(vertex); s.degrees[leaf] == 1; {
			edge := s.incident[leaf]
			s.degrees[leaf] = 0
			leaf = g.otherEnd(edge, leaf)
			s.degrees[leaf]--
			s.incident[leaf] ^= edge
		}
	}
}
