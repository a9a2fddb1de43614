package ahc015

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
)

func pack(plain *plainBox) (b box) {
	for cell, flavour := range plain {
		b.put(cell/side, cell%side, flavour)
	}
	return b
}

func TestBitBoxMatchesPlainBox(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		var fast box
		var plain plainBox
		for empty := candies; empty > 0; empty-- {
			position, flavour := r.Intn(empty), r.Range(1, 3)
			row, column := fast.locate(position)
			fast.put(row, column, flavour)
			plain.drop(position, flavour)
			if direction := r.Intn(12); direction < 4 {
				fast.tilt(direction)
				plain.tilt(direction)
			}
			require.True(t, pack(&plain) == fast && plain.squares() == fast.squares(), "with %d empty", empty)
		}
	})
}

func TestSimulationMatchesPlainPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		g, tilts := &game{}, &plan{}
		for turn := range tilts {
			g.flavours[turn], tilts[turn] = r.Range(1, 3), uint8(r.Intn(4))
		}
		var plain plainBox
		plain.drop(r.Intn(candies), g.flavours[0])
		g.box = pack(&plain)
		future := *r
		plain.tilt(int(tilts[0]))
		for turn := 1; turn < candies; turn++ {
			plain.drop(r.Intn(candies-turn), g.flavours[turn])
			plain.tilt(int(tilts[turn]))
		}
		require.EqualValues(t, plain.squares(), g.simulate(choice{int(tilts[0]), tilts}, &future))
	})
}
