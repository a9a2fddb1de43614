// Package container holds small collections that allocate nothing once they are warm.
// A method whose name ends in With also records its writes in a journal.
package container

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/undo"
)

// IndexSet is a set of the integers below a limit, with a random draw. Every method
// takes O(1), unless it says otherwise.
type IndexSet struct {
	// The first size items are the members, and place is each integer's index there, or -1.
	items, place []int32
	size         int32
}

// NewIndexSet returns an empty set for the integers from 0 to limit-1, in O(limit).
func NewIndexSet(limit int) IndexSet {
	s := IndexSet{items: make([]int32, limit), place: make([]int32, limit)}
	for x := range s.place {
		s.place[x] = -1
	}
	return s
}

// CopyFrom makes s a copy of src, in O(limit).
func (s *IndexSet) CopyFrom(src *IndexSet) {
	s.items = append(s.items[:0], src.items...)
	s.place = append(s.place[:0], src.place...)
	s.size = src.size
}

// Len returns the number of members.
func (s *IndexSet) Len() int { return int(s.size) }

// Items returns the members in no particular order. The slice is the set's own.
func (s *IndexSet) Items() []int32 { return s.items[:s.size] }

// Has reports whether x is a member.
func (s *IndexSet) Has(x int) bool {
	if misuse.Checked {
		misuse.Index("container.IndexSet", x, len(s.place))
	}
	return s.place[x] >= 0
}

// Random returns a member. The set must not be empty.
func (s *IndexSet) Random(r *solver.Rand) int {
	if misuse.Checked {
		misuse.Require(s.size > 0, "container.IndexSet.Random: the set is empty")
	}
	return int(s.items[r.Intn(int(s.size))])
}

// Add adds x, which must not be a member.
func (s *IndexSet) Add(x int) {
	if misuse.Checked {
		misuse.Require(!s.Has(x), "container.IndexSet.Add: %d is in the set already", x)
	}
	size := s.size
	s.items[size], s.place[x], s.size = int32(x), size, size+1
}

// Remove removes x, which must be a member.
func (s *IndexSet) Remove(x int) {
	if misuse.Checked {
		misuse.Require(s.Has(x), "container.IndexSet.Remove: %d is not in the set", x)
	}
	size, places := s.size-1, s.place
	hole, last := places[x], s.items[size]
	s.items[hole], places[last], s.size = last, hole, size
	places[x] = -1
}

// Clear removes all members, in O(their number).
func (s *IndexSet) Clear() {
	for _, x := range s.Items() {
		s.place[x] = -1
	}
	s.size = 0
}

// AddWith is Add through a journal.
func (s *IndexSet) AddWith(j *undo.Journal, x int) {
	if !s.Has(x) {
		undo.Save(j, &s.items[s.size])
		undo.Save(j, &s.place[x])
		undo.Save(j, &s.size)
	}
	s.Add(x)
}

// RemoveWith is Remove through a journal.
func (s *IndexSet) RemoveWith(j *undo.Journal, x int) {
	if s.Has(x) {
		undo.Save(j, &s.items[s.place[x]])
		undo.Save(j, &s.place[s.items[s.size-1]])
		undo.Save(j, &s.place[x])
		undo.Save(j, &s.size)
	}
	s.Remove(x)
}

// ClearWith is Clear through a journal.
func (s *IndexSet) ClearWith(j *undo.Journal) {
	for _, x := range s.Items() {
		undo.Save(j, &s.place[x])
	}
	undo.Save(j, &s.size)
	s.Clear()
}
