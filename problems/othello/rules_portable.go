//go:build !amd64 || purego

package othello

func legalMoves(own, other uint64) uint64 { return legalMovesGo(own, other) }

func flipped(own, other uint64, square int) uint64 { return flippedGo(own, other, square) }

func expand(own, other, moves uint64, children *[mostMoves]child) int {
	return expandGo(own, other, moves, children)
}

func solveLast(own, other, moves uint64, bar int, odd uint64, order *lastOrder) (bound, nodes int) {
	return solveLastGo(own, other, moves, bar, odd, order)
}

func prefetch(*bucket) {}

func follow(f, before *features, square int, flips uint64) { followGo(f, before, square, flips) }
