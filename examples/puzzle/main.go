// Puzzle slides tiles into order, with the gap at the top left, in as few moves as it can.
package main

import (
	"bufio"
	"fmt"
	"math"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

var (
	algo = solver.Choice("algo", "beam", "chokudai", "greedy")
	// A power above 1 makes a tile that is far from home more urgent than two that are near.
	power = solver.Float("power", 1, 1, 2)
)

const (
	// Arrays have room for a board of 5 by 5.
	maxSquares = 32
	// Costs are whole numbers, in hundredths of a step.
	costScale = 100
	noSquare  = -1
)

// rules never change, so all copies of a board share them.
type rules struct {
	side int
	keys solver.Zobrist
	cost [maxSquares][maxSquares]int // of a tile on a square
}

// Board is small and holds no slices, so a copy is an assignment.
type Board struct {
	*rules
	tiles    [maxSquares]uint8
	gap      int
	lastGap  int
	made     int // slides so far
	disorder int // the cost of all tiles
	hash     uint64
}

// Slide moves the gap to a square.
type Slide struct{ To, Letter uint8 }

func (b *Board) CopyFrom(src *Board) { *b = *src }

// after returns what the disorder and the hash would be with the gap moved to a square.
func (b *Board) after(to int) (disorder int, hash uint64) {
	tile := int(b.tiles[to])
	disorder = b.disorder + b.cost[tile][b.gap] - b.cost[tile][to]
	hash = b.hash ^ b.keys.Key(to, tile) ^ b.keys.Key(b.gap, tile)
	return disorder, hash
}

func (b *Board) Expand(out *solver.Candidates[Slide]) {
	row, column := b.gap/b.side, b.gap%b.side
	if row > 0 {
		b.offer(out, b.gap-b.side, 'U')
	}
	if row < b.side-1 {
		b.offer(out, b.gap+b.side, 'D')
	}
	if column > 0 {
		b.offer(out, b.gap-1, 'L')
	}
	if column < b.side-1 {
		b.offer(out, b.gap+1, 'R')
	}
}

// offer lists a slide, unless it only takes back the last one.
func (b *Board) offer(out *solver.Candidates[Slide], to int, letter uint8) {
	if to == b.lastGap {
		return
	}
	slide := Slide{To: uint8(to), Letter: letter}
	disorder, hash := b.after(to)
	if disorder == 0 {
		out.Finish(slide, -float64(b.made+1))
	} else {
		out.Add(slide, -float64(disorder), hash)
	}
}

func (b *Board) Apply(s Slide) {
	b.disorder, b.hash = b.after(int(s.To))
	b.tiles[b.gap] = b.tiles[s.To]
	b.tiles[s.To] = 0
	b.lastGap = b.gap
	b.gap = int(s.To)
	b.made++
}

// Hash and Evaluate work from scratch, so that `yaki check` can test the running ones.

func (b *Board) Hash() (hash uint64) {
	for at, tile := range b.tiles[:b.side*b.side] {
		if tile != 0 {
			hash ^= b.keys.Key(at, int(tile))
		}
	}
	return hash
}

func (b *Board) Evaluate() (value float64) {
	for at, tile := range b.tiles[:b.side*b.side] {
		value -= float64(b.cost[tile][at])
	}
	if value == 0 {
		return -float64(b.made)
	}
	return value
}

// PrintPath writes the answer. `yaki watch` calls it too, for each frame.
func (*Board) PrintPath(out *bufio.Writer, slides []Slide) {
	for _, slide := range slides {
		fmt.Fprintf(out, "%c", slide.Letter)
	}
	fmt.Fprintln(out)
}

func newRules(run *solver.Run, side int) *rules {
	r := &rules{side: side, keys: solver.NewZobrist(run.Rand, maxSquares, maxSquares)}
	for tile := 1; tile < side*side; tile++ {
		for at := 0; at < side*side; at++ {
			steps := math.Abs(float64(at/side-tile/side)) + math.Abs(float64(at%side-tile%side))
			r.cost[tile][at] = int(costScale * math.Pow(steps, power.Value()))
		}
	}
	return r
}

func read(run *solver.Run, in *solver.Reader) *Board {
	side := in.IntIn("the side", 2, 5)
	b := &Board{rules: newRules(run, side), lastGap: noSquare}
	for at := 0; at < side*side; at++ {
		tile := in.IntIn("a tile", 0, side*side-1)
		b.tiles[at] = uint8(tile)
		b.disorder += b.cost[tile][at]
		if tile == 0 {
			b.gap = at
		}
	}
	b.hash = b.Hash()
	return b
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	b := read(run, in)
	if in.Err() != nil {
		return 0, in.Err()
	}
	if b.disorder == 0 {
		return 0, nil
	}
	var path heuristics.Path[Slide]
	switch algo.Value() {
	case "beam":
		path, err = heuristics.Beam(run, b, heuristics.BeamOptions{Shortest: true})
	case "chokudai":
		path, err = heuristics.Chokudai(run, b, heuristics.ChokudaiOptions{})
	case "greedy":
		path, err = heuristics.Greedy(run, b, heuristics.GreedyOptions{Restart: true})
	}
	b.PrintPath(out, path.Moves)
	return float64(len(path.Moves)), err
}

func main() { solver.Main(2*time.Second, solve) }
