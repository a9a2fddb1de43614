// Gen makes inputs for the puzzle example: the side, and then the tiles, with 0 for the gap.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/yaki/yaki/examples/internal/official"
)

func main() {
	official.Gen(func(r *rand.Rand, out io.Writer) {
		side := 4 + r.IntN(2)
		tiles, gap := make([]int, side*side), 0
		for i := range tiles {
			tiles[i] = i
		}
		for range 10_000 { // sliding keeps it solvable
			step := [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}[r.IntN(4)]
			if row, column := gap/side+step[0], gap%side+step[1]; min(row, column) >= 0 && max(row, column) < side {
				tiles[gap], gap = tiles[row*side+column], row*side+column
				tiles[gap] = 0
			}
		}
		fmt.Fprintln(out, side)
		for _, tile := range tiles {
			fmt.Fprintln(out, tile)
		}
	})
}
