package ahc001

import "math/bits"

const (
	bandWidth = 64
	bands     = 256 // enough for the span, and a power of two
)

type companySet [(maxCompanies + 63) / 64]uint64

// index finds the rectangles near a given one without looking at the others.
// index[k][b] is the set whose side k reaches band b or further.
type index [4][bands]companySet

func band(k int, reach int32) uint {
	return uint(reach+span-canvas[k&3]+2*bandWidth) / bandWidth % bands
}

// toggle moves side k of rectangle i between two bands, in either direction.
func (x *index) toggle(i, k int, from, to uint) {
	if from > to {
		from, to = to, from
	}
	for b := from + 1; b <= to; b++ {
		x[k&3][b%bands][i>>6&3] ^= 1 << (uint(i) & 63)
	}
}

// candidates returns the four sets whose common members may overlap r.
func (x *index) candidates(r *rect) (a, b, c, d *companySet) {
	return &x[0][band(0, 1-r[2])], &x[1][band(1, 1-r[3])], &x[2][band(2, 1-r[0])], &x[3][band(3, 1-r[1])]
}

// overlapping appends the rectangles, other than number self, that overlap r.
func (x *index) overlapping(r *rect, rects []rect, self int, out []int) []int {
	a, b, c, d := x.candidates(r)
	for word := 0; word < len(a) && word*64 < len(rects); word++ {
		for set := a[word] & b[word] & c[word] & d[word]; set != 0; set &= set - 1 {
			if j := word*64 + bits.TrailingZeros64(set); j != self && r.overlaps(&rects[j]) {
				out = append(out, j)
			}
		}
	}
	return out
}

// clearance returns how far side k of a strip can reach before it meets a
// rectangle.
func (x *index) clearance(strip *rect, k int, rects []rect) int32 {
	a, b, c, d := x.candidates(strip)
	reach := strip[k&3]
	for word := 0; word < len(a) && word*64 < len(rects); word++ {
		for set := a[word] & b[word] & c[word] & d[word]; set != 0; set &= set - 1 {
			other := &rects[word*64+bits.TrailingZeros64(set)]
			limit := -other[(k^2)&3]
			if !strip.overlaps(other) {
				limit = reach
			}
			if limit < reach {
				reach = limit
			}
		}
	}
	return reach
}
