package heuristics

import "github.com/yaki/yaki/solver"

// The crossovers fill child from parents a and b. All three must have the same
// length, and child must share no memory with a parent.

// Integer is the element of a permutation of 0 to n-1.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// UniformCrossover takes each element from either parent.
func UniformCrossover[T any](child, a, b []T, r *solver.Rand) {
	parents, coins := [2][]T{a, b}, uint64(0)
	for i := range child {
		if i%64 == 0 {
			coins = r.Uint64()
		}
		child[i] = parents[coins&1][i]
		coins >>= 1
	}
}

// TwoPointCrossover takes a random stretch from b and the rest from a.
func TwoPointCrossover[T any](child, a, b []T, r *solver.Rand) {
	from, to := stretch(len(child), r)
	copy(child, a)
	copy(child[from:to], b[from:to])
}

// OrderCrossover is for permutations where neighbours matter, such as tours. It
// keeps a stretch of a, and goes on with the other elements in b's order.
func OrderCrossover[T Integer](child, a, b []T, r *solver.Rand) {
	n := len(child)
	from, to := stretch(n, r)
	taken, resume := make([]bool, n), 0
	for i := from; i < to; i++ {
		child[i], taken[a[i]] = a[i], true
	}
	for from < to && b[resume] != a[to-1] {
		resume++
	}
	for i := range b {
		if v := b[(resume+i)%n]; !taken[v] {
			child[to%n] = v
			to++
		}
	}
}

// CycleCrossover is for permutations where positions matter, such as
// assignments. Every element is where one of the parents has it.
func CycleCrossover[T Integer](child, a, b []T, r *solver.Rand) {
	position := make([]int, len(a)) // in a; negative once the element is placed
	for i, v := range a {
		position[v] = i
	}
	for _, first := range a {
		parent, followsB := a, r.Bool()
		if followsB {
			parent = b
		}
		for v := first; position[v] >= 0; {
			i := position[v]
			child[i] = parent[i]
			position[v] = -1
			v = b[i]
		}
	}
}

// Differences counts the places at which two slices of one length differ. It is the usual Distance of arrays.
func Differences[T comparable](a, b []T) (count float64) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}

func stretch(n int, r *solver.Rand) (from, to int) {
	from, to = r.Two(n+1, n+1)
	if from > to {
		return to, from
	}
	return from, to
}
