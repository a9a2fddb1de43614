// Package ahc001 solves AtCoder Heuristic Contest 001, "AtCoder Ad": give each
// company a rectangle that covers its cell and has the area that it wants.
package ahc001

import "github.com/yaki/yaki/solver"

const (
	span         = 10_000
	maxCompanies = 200
)

// rect holds how far each side reaches outwards: -left, -top, right, bottom. So
// any side grows by increasing, side k faces side k^2, and k^1 and k^3 are the
// two across it.
type rect [4]int32

var canvas = rect{0, 0, span, span}

func (r *rect) extent(k int) int32 { return r[k&3] + r[(k^2)&3] }

func (r *rect) area() int32 { return (r[0] + r[2]) * (r[1] + r[3]) }

func (r *rect) overlaps(o *rect) bool {
	return (-r[0]-o[2])&(-r[1]-o[3])&(-r[2]-o[0])&(-r[3]-o[1]) < 0
}

type company struct {
	cell rect
	want int32
}

// satisfaction is from 0 to 1, for a rectangle that covers the company's cell.
func (c *company) satisfaction(area int32) float64 {
	small, large := area, c.want
	if small > large {
		small, large = large, small
	}
	miss := 1 - float64(small)/float64(large)
	return 1 - miss*miss
}

// Input is one case.
type Input struct{ companies []company }

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{make([]company, in.IntIn("the number of companies", 1, maxCompanies))}
	for i := range p.companies {
		x, y := int32(in.IntIn("an x", 0, span-1)), int32(in.IntIn("a y", 0, span-1))
		p.companies[i] = company{rect{-x, -y, x + 1, y + 1}, int32(in.IntIn("an area", 1, span*span))}
		for j := range p.companies[:i] {
			if p.companies[j].cell == p.companies[i].cell {
				return nil, in.Failf("companies %d and %d want the same cell", j, i)
			}
		}
	}
	return p, in.End()
}
