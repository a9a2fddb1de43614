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

type rules struct {
	side int
	keys solver.Zobrist
	cost [32][32]int // of a tile on a square
}

// Board is small and holds no slices, so a copy is an assignment.
type Board struct {
	*rules
	tiles             [32]uint8
	gap, before, made int
	disorder          int
	hash              uint64
}

// Slide moves the gap to a square.
type Slide struct{ To, Letter uint8 }

func (b *Board) CopyFrom(src *Board) { *b = *src }

func (b *Board) after(to int) (disorder int, hash uint64) {
	tile := int(b.tiles[to])
	return b.disorder + b.cost[tile][b.gap] - b.cost[tile][to], b.hash ^ b.keys.Key(to, tile) ^ b.keys.Key(b.gap, tile)
}

func (b *Board) Expand(out *solver.Candidates[Slide]) {
	row, column := b.gap/b.side, b.gap%b.side
	for i, open := range [4]bool{row > 0, row < b.side-1, column > 0, column < b.side-1} {
		to := b.gap + [4]int{-b.side, b.side, -1, 1}[i]
		if !open || to == b.before {
			continue
		}
		if disorder, hash := b.after(to); disorder == 0 {
			out.Finish(Slide{uint8(to), "UDLR"[i]}, -float64(b.made+1))
		} else {
			out.Add(Slide{uint8(to), "UDLR"[i]}, -float64(disorder), hash)
		}
	}
}

func (b *Board) Apply(s Slide) {
	b.disorder, b.hash = b.after(int(s.To))
	b.tiles[b.gap], b.tiles[s.To] = b.tiles[s.To], 0
	b.before, b.gap, b.made = b.gap, int(s.To), b.made+1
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

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	side := in.IntIn("the side", 2, 5)
	b := &Board{rules: &rules{side: side, keys: solver.NewZobrist(run.Rand, 32, 32)}, before: -1}
	for at := 0; at < side*side; at++ {
		if b.tiles[at] = uint8(in.IntIn("a tile", 0, side*side-1)); b.tiles[at] == 0 {
			b.gap = at
		}
		for tile := 1; tile < side*side; tile++ {
			steps := math.Abs(float64(at/side-tile/side)) + math.Abs(float64(at%side-tile%side))
			b.cost[tile][at] = int(100 * math.Pow(steps, power.Get(run)))
		}
	}
	if b.hash, b.disorder = b.Hash(), -int(b.Evaluate()); in.Err() != nil || b.disorder == 0 {
		return 0, in.Err()
	}
	var path heuristics.Path[Slide]
	switch algo.Get(run) {
	case "beam":
		path, err = heuristics.Beam[Slide](run, b, heuristics.BeamOptions{Shortest: true})
	case "chokudai":
		path, err = heuristics.Chokudai[Slide](run, b, heuristics.ChokudaiOptions{})
	case "greedy":
		path, err = heuristics.Greedy[Slide](run, b, heuristics.GreedyOptions{Restart: true})
	}
	for _, slide := range path.Moves {
		fmt.Fprintf(out, "%c", slide.Letter)
	}
	fmt.Fprintln(out)
	return float64(len(path.Moves)), err
}

func main() { solver.Main(2*time.Second, solve) }
