//go:build !purego

package othello

// useAVX2 makes each routine below run its assembly. Otherwise it jumps to its Go twin.
//
//nolint:unused // the assembly reads it
var useAVX2 = hasAVX2()

// hasAVX2 also requires BMI1, BMI2 and POPCNT, and a system that saves the wide registers.
//
//nolint:unused // it sets useAVX2
func hasAVX2() bool

func legalMoves(own, other uint64) uint64

func flipped(own, other uint64, square int) uint64

//go:noescape
func expand(own, other, moves uint64, children *[mostMoves]child) int

func solveLast(own, other, moves uint64, bar int, odd uint64, order *lastOrder) (bound, nodes int)

//go:noescape
func follow(f, before *features, square int, flips uint64)

//go:noescape
func prefetch(b *bucket)

// solveLastWide is the part of solveLast that needs a frame.
//
//nolint:unused // the assembly jumps to it
func solveLastWide(own, other, moves uint64, bar int, odd uint64, order *lastOrder) (bound, nodes int)
