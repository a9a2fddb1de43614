// Package ahc039 solves AtCoder Heuristic Contest 039, "Purse Seine Fishing": draw a net
// of limited length round many mackerel and few sardines.
package ahc039

import (
	"github.com/yaki/yaki/solver"
)

const (
	seaSide      = 100_000
	maxFish      = 5000
	maxPerimeter = 400_000
	maxCorners   = 1000
)

type point struct{ x, y int }

// fish is worth 1 if it is a mackerel, and -1 if it is a sardine.
type fish struct {
	point
	worth int
}

// Input is one case.
type Input struct{ fish []fish }

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	p, n := &Input{}, in.IntIn("the number of mackerel", 1, maxFish)
	for _, worth := range []int{1, -1} {
		for range n {
			p.fish = append(p.fish, fish{readPoint(in), worth})
		}
	}
	return p, in.End()
}

func readPoint(in *solver.Reader) point {
	return point{in.IntIn("an x", 0, seaSide), in.IntIn("a y", 0, seaSide)}
}

func judgeScore(worth int) float64 { return max(0, float64(worth+1)) }
