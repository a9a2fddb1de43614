// Handbot is the bot of examples/ultimate with its search written out by hand: the same rules, playout
// and bound, and a tree in one array that is kept from turn to turn. Its argument is the time of a turn.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math"
	"os"
	"time"

	"github.com/yaki/yaki/examples/ultimate/board"
	"github.com/yaki/yaki/solver"
)

const poolSize, playoutsPerClock = 1 << 24, 64

type node struct {
	// sum and mean are for the player who made the move, and doubt is 1/√visits.
	sum, mean, doubt float32
	visits, first    int32
	count, tried     uint8
	move             board.Move
}

var (
	pool  = make([]node, 1, poolSize)
	moves []board.Move
	rand  = solver.NewRand(uint64(time.Now().UnixNano()))
)

func expand(n *node, b *board.Board) {
	moves = b.Moves(moves[:0])
	solver.Shuffle(rand, moves)
	n.first, n.count = int32(len(pool)), uint8(len(moves))
	for _, move := range moves {
		pool = append(pool, node{move: move})
	}
}

func children(n *node) []node { return pool[n.first:][:n.count] }

func pick(n *node) (best *node) {
	all := children(n)
	if n.tried < n.count {
		n.tried++
		return &all[n.tried-1]
	}
	bonus, top := float32(math.Sqrt(math.Log(float64(n.visits+1)))), float32(math.Inf(-1))
	for i := range all {
		if bound := all[i].mean + bonus*all[i].doubt; bound > top {
			best, top = &all[i], bound
		}
	}
	return best
}

func iterate(n *node, b board.Board) {
	var room [82]*node
	path := append(room[:0], n)
	value, over := 0, false
	for fresh := false; !fresh && !over; value, over = b.Outcome() {
		if n.count == 0 {
			expand(n, &b)
		}
		n = pick(n)
		b.Play(n.move)
		path, fresh = append(path, n), n.visits == 0
	}
	result := float32(max(-1, min(value, 1)))
	if !over {
		result = float32(b.Playout(rand))
	}
	for i := len(path) - 1; i >= 0; i-- {
		n, result = path[i], -result
		n.visits++
		n.sum += result
		n.mean = n.sum / float32(n.visits)
		n.doubt = float32(1 / math.Sqrt(float64(n.visits)))
	}
}

func follow(n *node, move board.Move) *node {
	for i, child := range children(n) {
		if child.move == move && len(pool) < poolSize/2 {
			return &children(n)[i]
		}
	}
	pool = append(pool[:0], node{})
	return &pool[0]
}

func main() {
	limit, err := time.ParseDuration(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	in, root := bufio.NewReader(os.Stdin), &pool[0]
	var position board.Board
	for {
		var row, column, count int
		if _, err := fmt.Fscan(in, &row, &column, &count); err != nil {
			return
		}
		began := time.Now()
		if row >= 0 {
			position.Play(board.At(row, column))
			root = follow(root, board.At(row, column))
		}
		for range count {
			_, _ = fmt.Fscan(in, &row, &column) // it knows the legal moves
		}
		playouts := 0
		for ; playouts%playoutsPerClock != 0 || playouts == 0 || time.Since(began) < limit; playouts++ {
			iterate(root, position)
		}
		best := children(root)[0]
		for _, child := range children(root) {
			if child.visits > best.visits {
				best = child
			}
		}
		position.Play(best.move)
		root = follow(root, best.move)
		fmt.Println(best.move.Place())
		fmt.Fprintln(os.Stderr, "playouts", playouts)
	}
}
