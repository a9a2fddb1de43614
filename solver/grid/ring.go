package grid

import (
	"math/bits"

	"github.com/yaki/yaki/solver/internal/misuse"
)

// Ring says which of a cell's eight neighbours belong to a region. Bit i is Grid.Around[i].
type Ring uint8

const sides Ring = 0x55

// RingOf returns the neighbours that hold a value, in O(1). The cell must be inside.
func RingOf[T comparable](g *Grid, cells []T, cell int, value T) Ring {
	if misuse.Checked {
		misuse.Require(g.Inside(cell), "grid.RingOf: cell %d is on the border", cell)
	}
	down := g.Steps[Down]
	above, beside, below := cells[cell-down-1:][:3], cells[cell-1:][:3], cells[cell+down-1:][:3]
	return bit(above[1] == value) | bit(above[2] == value)<<1 | bit(beside[2] == value)<<2 | bit(below[2] == value)<<3 |
		bit(below[1] == value)<<4 | bit(below[0] == value)<<5 | bit(beside[0] == value)<<6 | bit(above[0] == value)<<7
}

func bit(set bool) Ring {
	if set {
		return 1
	}
	return 0
}

// Sides returns how many of the four cells that share a side are in the region.
func (r Ring) Sides() int { return bits.OnesCount8(uint8(r & sides)) }

// Removable reports whether the region's cells that share a side with the middle are
// joined to each other within the ring. Then the region stays connected without the
// middle. If not, it still may, by a longer way: Flood.Removable knows.
func (r Ring) Removable() bool { return ringFacts[r]&removable != 0 }

// Simple reports whether the region and the rest each form one arc of the ring, with a side
// in it. Then flipping the middle keeps both connected, makes no hole, and lets no two
// corners touch, so the region's outline stays a simple polygon.
func (r Ring) Simple() bool { return ringFacts[r]&simple != 0 }

const (
	removable = 1 << iota
	simple
)

var ringFacts = tabulateRings()

func tabulateRings() (facts [256]uint8) {
	turned := func(r Ring, by int) Ring { return Ring(bits.RotateLeft8(uint8(r), by)) }
	for i := range facts {
		r := Ring(i)
		// Two sides are joined if the corner between them is in the region too.
		joins := (r & turned(r, 1) & turned(r, 2)).Sides()
		if r.Sides()-joins <= 1 {
			facts[i] |= removable
		}
		arcs := bits.OnesCount8(uint8(r &^ turned(r, 1)))
		if arcs == 1 && r.Sides() > 0 && r.Sides() < 4 {
			facts[i] |= simple
		}
	}
	return facts
}
