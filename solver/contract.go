// Package solver holds what a problem must provide to be searched, and the kit
// around it: budgets, random numbers, parameters and input.
//
// Scores are float64 and higher is better. A problem that minimises a cost
// scores a state as minus its cost.
package solver

import "math"

// Rejected is a gain below every floor. Return it from Delta or Try to give up
// on a move.
const Rejected = -math.MaxFloat64

// Copier is a pointer to a state that can take the value of another.
type Copier[S any] interface {
	// CopyFrom makes the receiver an independent copy of src. The receiver may
	// be a zero value. Reuse its memory: s.x = append(s.x[:0], src.x...).
	CopyFrom(src S)
}

// State is a complete solution that can be scored and copied.
type State[S any] interface {
	Copier[S]
	// Score computes the score from scratch. Searches call it rarely.
	Score() float64
}

// Local is a complete solution whose moves are priced before they are made.
type Local[M, S any] interface {
	State[S]
	// Propose draws a move, which stays valid until the next Propose. It
	// returns false when this draw gave no legal move.
	Propose(r *Rand) (move M, ok bool)
	// Delta returns the change in score that Apply would make, and changes
	// nothing. The move is accepted when that gain is at least floor, so Delta
	// may return any value below floor once the gain is sure to be below it.
	Delta(move M, floor float64) float64
	// Apply makes the move that was just priced.
	Apply(move M)
}

// Trial is a complete solution whose moves must be made to be priced, as in
// destroy and repair.
type Trial[S any] interface {
	State[S]
	// Try makes a random move and returns the change in score. It may stop
	// half-way and return any value below floor, as Undo then follows. It
	// returns false, with the state unchanged, when it found no legal move.
	Try(r *Rand, floor float64) (gain float64, ok bool)
	// Undo takes back the last Try. It is called only for a move that is not kept.
	Undo()
}

// Mixed is a complete solution with moves of both sorts. Propose draws them all,
// so one set of weights chooses between them.
type Mixed[M, S any] interface {
	Local[M, S]
	// Tried reports whether a move goes to Try and Undo, instead of to Delta and Apply.
	Tried(move M) bool
	// Try makes the move that was just proposed. Otherwise it is like Trial's.
	Try(move M, r *Rand, floor float64) (gain float64, ok bool)
	// Undo takes back the last Try. It is called only for a move that is not kept.
	Undo()
}

// Builder is a partial solution that grows step by step.
type Builder[M, S any] interface {
	Copier[S]
	// Expand lists the next steps, and changes nothing.
	Expand(out *Candidates[M])
	// Apply takes a step that Expand listed for this state. Searches store
	// steps and replay them on copies, so a step must stand on its own.
	Apply(move M)
}

// Lister is a complete solution that lists its moves, for tabu search.
type Lister[M any] interface {
	// List adds the moves that are worth a look, with their gains, and changes nothing. It may draw a sample.
	List(r *Rand, out *Moves[M])
	// Attributes says what a move that has just been listed would replace, and changes nothing.
	Attributes(move M, out *Attributes)
	// Apply makes one of the moves that were last listed.
	Apply(move M)
}
