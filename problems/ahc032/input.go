// Package ahc032 solves AtCoder Heuristic Contest 032, "Mod Stamp": press 3×3
// stamps on a board so that its remainders modulo 998244353 end up large.
package ahc032

import "github.com/yaki/yaki/solver"

const (
	modulus    = 998_244_353
	size       = 9
	places     = size - 2 // where a stamp's corner can be, along each side
	stampCount = 20
	maxPresses = 81
)

type stamp [9]uint32

// Input is one case.
type Input struct {
	board  [size * size]uint32
	stamps [stampCount]stamp
}

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{}
	in.IntIn("N", size, size)
	in.IntIn("M", stampCount, stampCount)
	in.IntIn("K", maxPresses, maxPresses)
	for i := range p.board {
		p.board[i] = uint32(in.IntIn("a board value", 0, modulus-1))
	}
	for m := range p.stamps {
		for i := range p.stamps[m] {
			p.stamps[m][i] = uint32(in.IntIn("a stamp value", 0, modulus-1))
		}
	}
	return p, in.End()
}

// add works modulo the modulus, without a branch.
func add(a, b uint32) uint32 {
	sum := a + b - modulus
	return sum + uint32(int32(sum)>>31)&modulus
}
