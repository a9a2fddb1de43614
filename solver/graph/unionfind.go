package graph

import (
	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/undo"
)

// UnionFind holds disjoint sets of vertices. It joins by size and compresses no paths, so a
// journal can roll it back. Every method takes O(log V), unless it says otherwise.
type UnionFind struct {
	// parents holds minus the set's size at a root.
	parents []int32
	sets    int32
}

// Reset makes each of a number of vertices a set of its own, in O(V).
func (u *UnionFind) Reset(vertices int) {
	u.parents, u.sets = u.parents[:0], int32(vertices)
	for len(u.parents) < vertices {
		u.parents = append(u.parents, -1)
	}
}

// CopyFrom makes u a copy of src, in O(V).
func (u *UnionFind) CopyFrom(src *UnionFind) {
	u.parents, u.sets = append(u.parents[:0], src.parents...), src.sets
}

// Sets returns the number of sets, in O(1).
func (u *UnionFind) Sets() int { return int(u.sets) }

// Find returns the vertex that stands for a vertex's set.
func (u *UnionFind) Find(vertex int) int {
	if misuse.Checked {
		misuse.Index("graph.UnionFind", vertex, len(u.parents))
	}
	for u.parents[vertex] >= 0 {
		vertex = int(u.parents[vertex])
	}
	return vertex
}

// Same reports whether two vertices are in one set.
func (u *UnionFind) Same(a, b int) bool { return u.Find(a) == u.Find(b) }

// Size returns the size of a vertex's set.
func (u *UnionFind) Size(vertex int) int { return int(-u.parents[u.Find(vertex)]) }

// Union joins the sets of two vertices, and reports whether they were apart.
func (u *UnionFind) Union(a, b int) bool {
	large, small := u.Find(a), u.Find(b)
	if large == small {
		return false
	}
	if u.parents[small] < u.parents[large] {
		large, small = small, large
	}
	u.parents[large] += u.parents[small]
	u.parents[small] = int32(large)
	u.sets--
	return true
}

// UnionWith is Union through a journal.
func (u *UnionFind) UnionWith(j *undo.Journal, a, b int) bool {
	a, b = u.Find(a), u.Find(b)
	if a != b {
		undo.Save(j, &u.parents[a])
		undo.Save(j, &u.parents[b])
		undo.Save(j, &u.sets)
	}
	return u.Union(a, b)
}
