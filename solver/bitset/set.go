// Package bitset holds sets of small integers and of grid cells, a bit for each.
// A method whose name ends in With also records its writes in a journal.
package bitset

import (
	"math/bits"

	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/undo"
)

// Set holds integers below a limit. Methods on one member take O(1), and the others
// O(limit/64). Two sets that meet must have the same limit.
type Set []uint64

// New returns an empty set for the integers from 0 to limit-1.
func New(limit int) Set { return make(Set, (limit+63)/64) }

// CopyFrom makes s a copy of src.
func (s *Set) CopyFrom(src Set) { *s = append((*s)[:0], src...) }

func (s Set) word(x int) *uint64 {
	if misuse.Checked {
		misuse.Index("bitset.Set", x, 64*len(s))
	}
	return &s[x>>6]
}

// Has reports whether x is a member.
func (s Set) Has(x int) bool { return *s.word(x)&(1<<(x&63)) != 0 }

// Add makes x a member.
func (s Set) Add(x int) { *s.word(x) |= 1 << (x & 63) }

// Remove makes x no member.
func (s Set) Remove(x int) { *s.word(x) &^= 1 << (x & 63) }

// Flip adds x or removes it.
func (s Set) Flip(x int) { *s.word(x) ^= 1 << (x & 63) }

// FlipWith is Flip through a journal.
func (s Set) FlipWith(j *undo.Journal, x int) {
	undo.Save(j, s.word(x))
	s.Flip(x)
}

// Save records the whole set in a journal, before any other change.
func (s Set) Save(j *undo.Journal) {
	for i := range s {
		undo.Save(j, &s[i])
	}
}

// Clear removes all members.
func (s Set) Clear() {
	for i := range s {
		s[i] = 0
	}
}

// Len returns the number of members.
func (s Set) Len() int { return s.Common(s) }

// Next returns the least member that is at least from, or -1.
func (s Set) Next(from int) int {
	for i, mask := from>>6, ^uint64(0)<<(from&63); i < len(s); i, mask = i+1, ^uint64(0) {
		if word := s[i] & mask; word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

func (s Set) alike(other Set) Set {
	if misuse.Checked {
		misuse.Require(len(s) == len(other), "bitset.Set: a set of %d words meets one of %d", len(s), len(other))
	}
	return other[:len(s)]
}

// Common returns the number of members that both sets have.
func (s Set) Common(other Set) (count int) {
	for i, word := range s.alike(other) {
		count += bits.OnesCount64(s[i] & word)
	}
	return count
}

// Or adds the members of another set.
func (s Set) Or(other Set) {
	for i, word := range s.alike(other) {
		s[i] |= word
	}
}

// And keeps only the members of another set.
func (s Set) And(other Set) {
	for i, word := range s.alike(other) {
		s[i] &= word
	}
}

// AndNot removes the members of another set.
func (s Set) AndNot(other Set) {
	for i, word := range s.alike(other) {
		s[i] &^= word
	}
}

// Xor flips the members of another set.
func (s Set) Xor(other Set) {
	for i, word := range s.alike(other) {
		s[i] ^= word
	}
}
