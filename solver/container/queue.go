package container

import (
	"math/bits"

	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/undo"
)

// Queue is a ring of numbers with a fixed capacity. Every method takes O(1), unless it
// says otherwise.
type Queue[T undo.Scalar] struct {
	ring       []T // of a power of two
	head, tail int
}

// NewQueue returns an empty queue with room for at least capacity items, in O(capacity).
func NewQueue[T undo.Scalar](capacity int) Queue[T] {
	return Queue[T]{ring: make([]T, 1<<bits.Len(uint(capacity)))}
}

// CopyFrom makes q a copy of src, in O(capacity).
func (q *Queue[T]) CopyFrom(src *Queue[T]) {
	q.ring = append(q.ring[:0], src.ring...)
	q.head, q.tail = src.head, src.tail
}

// Len returns the number of items.
func (q *Queue[T]) Len() int { return q.tail - q.head }

// Clear removes all items.
func (q *Queue[T]) Clear() { q.head = q.tail }

// At returns the item that has i others before it.
func (q *Queue[T]) At(i int) T {
	if misuse.Checked {
		misuse.Index("container.Queue.At", i, q.Len())
	}
	return q.ring[(q.head+i)&(len(q.ring)-1)]
}

// Push adds an item at the back. The queue must have room.
func (q *Queue[T]) Push(item T) {
	if misuse.Checked {
		misuse.Require(q.Len() < len(q.ring), "container.Queue.Push: the queue is full at %d items", q.Len())
	}
	q.ring[q.tail&(len(q.ring)-1)] = item
	q.tail++
}

// PushFront adds an item at the front. The queue must have room.
func (q *Queue[T]) PushFront(item T) {
	if misuse.Checked {
		misuse.Require(q.Len() < len(q.ring), "container.Queue.PushFront: the queue is full at %d items", q.Len())
	}
	q.head--
	q.ring[q.head&(len(q.ring)-1)] = item
}

// Pop removes and returns the item at the front. The queue must not be empty.
func (q *Queue[T]) Pop() T {
	if misuse.Checked {
		misuse.Require(q.Len() > 0, "container.Queue.Pop: the queue is empty")
	}
	q.head++
	return q.ring[(q.head-1)&(len(q.ring)-1)]
}

// PushWith is Push through a journal.
func (q *Queue[T]) PushWith(j *undo.Journal, item T) {
	undo.Save(j, &q.ring[q.tail&(len(q.ring)-1)])
	undo.Save(j, &q.tail)
	q.Push(item)
}

// PopWith is Pop through a journal.
func (q *Queue[T]) PopWith(j *undo.Journal) T {
	undo.Save(j, &q.head)
	return q.Pop()
}
