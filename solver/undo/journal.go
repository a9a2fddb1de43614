// Package undo records writes, so that a state need not write its own Undo.
//
// A solver.Trial or solver.Mixed embeds a Journal, which gives it Undo and Kept. A
// solver.Builder embeds Steps, and calls Mark at the top of Apply. Either makes every
// change through Set, or through the toolbox's methods whose names end in With.
package undo

import (
	"unsafe"

	"github.com/yaki/yaki/solver/internal/misuse"
)

// Scalar is what a journal can record.
type Scalar interface {
	~bool | ~float32 | ~float64 | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Journal is a stack of overwritten values. The zero value is empty. It holds
// addresses, so a slice that is written through it must not grow by append meanwhile.
type Journal struct {
	// The first count writes are in use.
	writes []write
	count  int
	marks  []int
	// home is where the journal was when a move or a step last began. A copy made by assignment is elsewhere.
	home *Journal
}

type write struct {
	at   unsafe.Pointer
	size uintptr
	was  uint64
}

// Save records a variable's value, for Undo to put back. It takes O(1).
func Save[T Scalar](j *Journal, at *T) {
	if misuse.Checked {
		j.requireHome()
	}
	n := j.count
	if n == len(j.writes) {
		j.writes = append(j.writes, write{})
	}
	w := &j.writes[n]
	j.count, w.at, w.size, *(*T)(unsafe.Pointer(&w.was)) = n+1, unsafe.Pointer(at), unsafe.Sizeof(*at), *at
}

// Set saves a variable and assigns to it.
func Set[T Scalar](j *Journal, at *T, value T) {
	Save(j, at)
	*at = value
}

func (j *Journal) requireHome() {
	misuse.Require(j != nil, "undo: the journal is nil")
	misuse.Require(j.home == nil || j.home == j || j.count == 0, "undo: this journal was copied from another state with its writes; call Mark or Clear first")
	j.settle()
}

// settle makes a copy let go of the original's writes.
func (j *Journal) settle() {
	if j.home != j {
		if j.home != nil {
			*j = Journal{}
		}
		j.home = j
	}
}

// BeginMoves is how a search makes sure that Undo takes back a tried move and nothing before it. You need not call it.
func (j *Journal) BeginMoves() { j.Clear() }

// Mark begins a step that Undo takes back as one. Marks nest.
func (j *Journal) Mark() {
	j.settle()
	j.marks = append(j.marks, j.count)
}

// Undo takes back the writes since the last Mark and removes that mark. With no mark
// it takes back all. It takes O(1) for each write.
func (j *Journal) Undo() {
	if misuse.Checked {
		j.requireHome()
	}
	from := 0
	if last := len(j.marks) - 1; last >= 0 {
		from, j.marks = j.marks[last], j.marks[:last]
	}
	writes := j.writes[from:j.count]
	for i := len(writes) - 1; i >= 0; i-- {
		w := &writes[i]
		was := unsafe.Pointer(&w.was)
		switch { //nolint:staticcheck // a tagged switch would not try the commonest size first
		case w.size == 4:
			*(*uint32)(w.at) = *(*uint32)(was)
		case w.size == 8:
			*(*uint64)(w.at) = w.was
		case w.size == 1:
			*(*uint8)(w.at) = *(*uint8)(was)
		default:
			*(*uint16)(w.at) = *(*uint16)(was)
		}
	}
	j.count = from
}

// Clear forgets all writes and marks, and changes no variable. It takes O(1).
func (j *Journal) Clear() {
	j.settle()
	j.count, j.marks = 0, j.marks[:0]
}

// Kept is Clear. It makes a state that embeds the journal a solver.Keeper. A state
// with a Kept of its own must call this one.
func (j *Journal) Kept() { j.Clear() }

// Steps is a Journal whose Undo takes a step, as a solver.Undoer's does.
type Steps[M any] struct{ Journal }

// Undo takes back the writes since the last Mark.
func (s *Steps[M]) Undo(M) {
	if misuse.Checked {
		misuse.Require(len(s.marks) > 0, "undo.Steps.Undo: there is no mark; Apply must begin with Mark")
	}
	s.Journal.Undo()
}
