package container

import (
	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/undo"
)

// Number is a key, a weight or a distance.
type Number interface {
	~int | ~int32 | ~int64 | ~float32 | ~float64
}

// Heap is a priority queue that gives the least key first. Its values are numbers, such as
// indices. The zero value is empty. Equal keys leave in no particular order.
type Heap[K Number, V undo.Scalar] struct {
	entries []heapEntry[K, V]
	size    int
}

type heapEntry[K Number, V undo.Scalar] struct {
	key   K
	value V
}

// NewHeap returns an empty heap with room for capacity entries. Only PushWith needs that room.
func NewHeap[K Number, V undo.Scalar](capacity int) Heap[K, V] {
	return Heap[K, V]{entries: make([]heapEntry[K, V], capacity)}
}

// CopyFrom makes h a copy of src, in O(capacity).
func (h *Heap[K, V]) CopyFrom(src *Heap[K, V]) {
	h.entries, h.size = append(h.entries[:0], src.entries...), src.size
}

// Len returns the number of entries.
func (h *Heap[K, V]) Len() int { return h.size }

// Clear removes all entries, in O(1).
func (h *Heap[K, V]) Clear() { h.size = 0 }

// Top returns the entry with the least key, in O(1). The heap must not be empty.
func (h *Heap[K, V]) Top() (K, V) {
	if misuse.Checked {
		misuse.Require(h.size > 0, "container.Heap: the heap is empty")
	}
	return h.entries[0].key, h.entries[0].value
}

// Push adds an entry, in O(log n). The key must not be NaN.
func (h *Heap[K, V]) Push(key K, value V) {
	if misuse.Checked {
		misuse.Require(key <= 0 || key > 0, "container.Heap.Push: the key is NaN")
	}
	if h.size == len(h.entries) {
		h.entries = append(h.entries, heapEntry[K, V]{})
	}
	h.size++
	h.siftUp(h.size-1, heapEntry[K, V]{key, value})
}

func (h *Heap[K, V]) siftUp(hole int, e heapEntry[K, V]) {
	entries := h.entries
	for hole > 0 && e.key < entries[(hole-1)>>1].key {
		entries[hole] = entries[(hole-1)>>1]
		hole = (hole - 1) >> 1
	}
	entries[hole] = e
}

// Pop removes and returns what Top gives, in O(log n).
func (h *Heap[K, V]) Pop() (K, V) {
	key, value := h.Top()
	h.size--
	// The hole sinks to a leaf with no branch that could be mispredicted, and the last
	// entry, which nearly always belongs there, then rises from it.
	entries, hole := h.entries[:h.size+1], 0
	for child := 1; child < len(entries)-1; child = 2*hole + 1 {
		child += oneIf(entries[child+1].key < entries[child].key)
		entries[hole] = entries[child]
		hole = child
	}
	h.siftUp(hole, entries[h.size])
	return key, value
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// PushWith is Push through a journal. The heap must have room, as it cannot move.
func (h *Heap[K, V]) PushWith(j *undo.Journal, key K, value V) {
	if misuse.Checked {
		misuse.Require(h.size < len(h.entries), "container.Heap.PushWith: the heap is full at %d entries", h.size)
	}
	for at := h.size + 1; at > 0; at /= 2 {
		h.save(j, at-1)
	}
	undo.Save(j, &h.size)
	h.Push(key, value)
}

// PopWith is Pop through a journal.
func (h *Heap[K, V]) PopWith(j *undo.Journal) (K, V) {
	for at := 0; at < h.size; {
		h.save(j, at)
		at = 2*at + 1
		if at+1 < h.size && h.entries[at+1].key < h.entries[at].key {
			at++
		}
	}
	undo.Save(j, &h.size)
	return h.Pop()
}

func (h *Heap[K, V]) save(j *undo.Journal, at int) {
	undo.Save(j, &h.entries[at].key)
	undo.Save(j, &h.entries[at].value)
}
