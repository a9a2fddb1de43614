package container

import "github.com/yaki/yaki/solver/internal/misuse"

// Stamped is an array that is cleared in O(1), for scratch work such as marking cells as
// seen. Every method takes O(1).
type Stamped[T any] struct {
	slots []stampedSlot[T]
	// A slot counts only if it bears this stamp.
	stamp uint32
	// latest is the last stamp that was given out. Copies made by assignment share it, as they share the slots.
	latest *uint32
}

type stampedSlot[T any] struct {
	value T
	stamp uint32
}

// NewStamped returns an array of a size with nothing set, in O(size).
func NewStamped[T any](size int) Stamped[T] {
	first := uint32(1)
	return Stamped[T]{make([]stampedSlot[T], size), first, &first}
}

// CopyFrom makes s a copy of src, in O(size).
func (s *Stamped[T]) CopyFrom(src *Stamped[T]) {
	if s.latest == nil || s.latest == src.latest {
		s.slots, s.latest = nil, new(uint32)
	}
	s.slots, s.stamp = append(s.slots[:0], src.slots...), src.stamp
	if src.latest != nil {
		*s.latest = *src.latest
	}
}

// Has reports whether an index has been set since the last Clear.
func (s *Stamped[T]) Has(i int) bool {
	if misuse.Checked {
		misuse.Index("container.Stamped", i, len(s.slots))
	}
	return s.slots[i].stamp == s.stamp
}

// Get returns the value at an index, or zero if it is not set.
func (s *Stamped[T]) Get(i int) (value T) {
	if s.Has(i) {
		value = s.slots[i].value
	}
	return value
}

// Set sets the value at an index.
func (s *Stamped[T]) Set(i int, value T) {
	if misuse.Checked {
		misuse.Index("container.Stamped.Set", i, len(s.slots))
	}
	s.slots[i] = stampedSlot[T]{value, s.stamp}
}

// Clear unsets every index. Once in 2³² calls it takes O(size).
func (s *Stamped[T]) Clear() {
	*s.latest++
	if *s.latest == 0 {
		for i := range s.slots {
			s.slots[i].stamp = 0
		}
		*s.latest = 1
	}
	s.stamp = *s.latest
}
