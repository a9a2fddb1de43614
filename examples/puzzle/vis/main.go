// Vis counts the moves that solve a puzzle, and draws its start.
package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/yaki/yaki/examples/internal/official"
)

func score(input []int, output string, svg io.Writer) (int, error) {
	side, tiles, moves := input[0], input[1:], strings.TrimSpace(output)
	for at, tile := range tiles {
		fmt.Fprintf(svg, `<text x="%d" y="%d" font-size="90">%d</text>`, at%side*200, 100+at/side*200, tile)
	}
	for i, letter := range moves {
		gap := slices.Index(tiles, 0)
		step, known := map[rune][2]int{'U': {-1, 0}, 'D': {1, 0}, 'L': {0, -1}, 'R': {0, 1}}[letter]
		row, column := gap/side+step[0], gap%side+step[1]
		if !known || min(row, column) < 0 || max(row, column) >= side {
			return 0, fmt.Errorf("move %d, %q, is illegal", i+1, letter)
		}
		tiles[gap], tiles[row*side+column] = tiles[row*side+column], 0
	}
	if !slices.IsSorted(tiles) {
		return 0, errors.New("the puzzle is not solved")
	}
	return len(moves), nil
}

func main() { official.Vis(score) }
