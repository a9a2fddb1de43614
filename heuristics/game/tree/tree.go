// Package tree builds, scores and stores whole game trees.
package tree

import (
	"errors"
	"fmt"
	"math"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// Order is a way through a tree.
type Order int

// The orders. AlphaBeta is only for scoring.
const (
	DepthFirst Order = iota
	BreadthFirst
	AlphaBeta
)

// Merging says which positions become one node.
type Merging int

// Merging needs a solver.Hasher, or for mirror images a game.Symmetric.
const (
	MergeNone Merging = iota
	MergeEqual
	MergeSymmetric
)

// DefaultMaxNodes takes about 300 MB, or twice that with merging.
const DefaultMaxNodes = 10_000_000

const maxPlies = 10_000

// ErrTooLarge is returned for a tree past its limit.
var ErrTooLarge = errors.New("the tree is too large")

// Options configures a build.
type Options struct {
	Order Order
	Merge Merging
	// Depth cuts the tree off, and leaves take their evaluation. Zero means no limit.
	Depth int
	// MaxNodes refuses a larger tree. Zero means DefaultMaxNodes.
	MaxNodes int
}

// Tree is a game's positions, numbered from the root at 0 in the order that they were
// built. A node's children are in the order of its Moves.
type Tree struct {
	// Label is saved with the tree, for saying what it is a tree of.
	Label string

	nodes pages[node]
	edges pages[int32]
}

type node struct {
	// parent is the node that it was first reached from, and its edges start at first.
	parent, first int32
	// value is for player 0.
	value int32
	count uint16
	turn  uint8
}

// pages is a list that grows without copying.
type pages[T any] struct {
	pages []*[1 << pageBits]T
	size  int
}

const pageBits = 12

func (p *pages[T]) at(i int) *T { return &p.pages[i>>pageBits][i&(1<<pageBits-1)] }

func (p *pages[T]) add(item T) {
	if p.size>>pageBits == len(p.pages) {
		p.pages = append(p.pages, new([1 << pageBits]T))
	}
	*p.at(p.size) = item
	p.size++
}

// Len returns the number of nodes.
func (t *Tree) Len() int { return t.nodes.size }

// Turn returns the player to move at a node.
func (t *Tree) Turn(n int) int { return int(t.nodes.at(n).turn) }

// Value returns a node's value for player 0. An inner node has none before Score.
func (t *Tree) Value(n int) int { return int(t.nodes.at(n).value) }

// Children returns how many children a node has.
func (t *Tree) Children(n int) int { return int(t.nodes.at(n).count) }

// Child returns a node's i-th child.
func (t *Tree) Child(n, i int) int { return int(*t.edges.at(int(t.nodes.at(n).first) + i)) }

// Trace returns moves that lead from the start to a node. start is the position that
// the tree was built from, and is left as it was.
func Trace[M comparable](t *Tree, start game.Game[M], n int) (line []M, err error) {
	var path []int
	for ; n > 0; n = int(t.nodes.at(n).parent) {
		path = append(path, n)
	}
	for i := len(path) - 1; i >= 0 && err == nil; i-- {
		var moves []M
		if _, over := start.Outcome(); !over {
			moves = start.Moves(nil)
		}
		if len(moves) != t.Children(n) {
			err = errors.New("the tree was not built from this position")
			break
		}
		choice := 0
		for t.Child(n, choice) != path[i] {
			choice++
		}
		start.Play(moves[choice])
		line, n = append(line, moves[choice]), path[i]
	}
	for i := len(line) - 1; i >= 0; i-- {
		start.Undo(line[i])
	}
	return line, err
}

type builder[M comparable] struct {
	*Tree
	Options
	state game.Game[M]
	hash  func() uint64
	known map[uint64]int32
	moves []M
	// arrivals has the move into each node, and path the nodes from the root to the
	// state's. Only a breadth-first build keeps them.
	arrivals pages[M]
	path     []int32
	err      error
}

// Build returns the tree below a position, which it leaves as it was.
func Build[M comparable](state game.Game[M], options Options) (*Tree, error) {
	b := &builder[M]{Tree: &Tree{}, Options: options, state: state, known: map[uint64]int32{}}
	if b.MaxNodes <= 0 {
		b.MaxNodes = DefaultMaxNodes
	}
	if hasher, ok := state.(solver.Hasher); ok && b.Merge == MergeEqual {
		b.hash = hasher.Hash
	} else if symmetric, ok := state.(game.Symmetric); ok && b.Merge == MergeSymmetric {
		b.hash = symmetric.Canonical
	} else if b.Merge != MergeNone {
		return nil, errors.New("merging needs a Hash method, or for mirror images Canonical")
	}
	var none M
	b.add(0, none, 0)
	if b.Order != BreadthFirst {
		b.expand(0, 0)
	} else {
		for n := 0; n < b.Len() && b.err == nil; n++ {
			b.expand(n, b.walkTo(int32(n)))
		}
		b.walkTo(0)
	}
	if b.err != nil {
		return nil, b.err
	}
	return b.Tree, nil
}

// add returns the node of the present position, and whether it is new.
func (b *builder[M]) add(parent int, move M, depth int) (n int32, fresh bool) {
	turn := b.state.Turn()
	if b.hash != nil {
		key := solver.Scramble(b.hash()) + uint64(turn)
		if b.Depth > 0 { // the same position at another depth has another subtree
			key += 2 * uint64(depth)
		}
		if n, ok := b.known[key]; ok {
			return n, false
		}
		b.known[key] = int32(b.Len())
	}
	b.nodes.add(node{parent: int32(parent), turn: uint8(turn)})
	if b.Order == BreadthFirst {
		b.arrivals.add(move)
	}
	if b.Len() > b.MaxNodes || b.edges.size > math.MaxInt32/2 {
		b.err = fmt.Errorf("%w: it has more than %d nodes", ErrTooLarge, b.MaxNodes)
	} else if depth > maxPlies {
		b.err = fmt.Errorf("%w: a game lasts more than %d moves", ErrTooLarge, maxPlies)
	}
	return int32(b.Len() - 1), true
}

// expand gives the present position's node its children, or its value.
func (b *builder[M]) expand(at, depth int) {
	n := b.nodes.at(at)
	if value, over := b.state.Outcome(); over || b.Depth > 0 && depth == b.Depth {
		if !over {
			value = b.state.Evaluate()
		}
		n.value = int32(value) * (1 - 2*int32(n.turn))
		if value > math.MaxInt32 || value < -math.MaxInt32 {
			b.err = fmt.Errorf("the value %d does not fit 32 bits", value)
		}
		return
	}
	first := len(b.moves)
	b.moves = b.state.Moves(b.moves)
	count := len(b.moves) - first
	n.first, n.count = int32(b.edges.size), uint16(count)
	if count == 0 || count > math.MaxUint16 {
		b.err = fmt.Errorf("a position that is not over has %d moves; it needs 1 to %d", count, math.MaxUint16)
	}
	for range count {
		b.edges.add(0)
	}
	for i := 0; i < count && b.err == nil; i++ {
		move := b.moves[first+i]
		b.state.Play(move)
		child, fresh := b.add(at, move, depth+1)
		*b.edges.at(int(n.first) + i) = child
		if fresh && b.Order != BreadthFirst && b.err == nil {
			b.expand(int(child), depth+1)
		}
		b.state.Undo(move)
	}
	b.moves = b.moves[:first]
}

// walkTo moves the state to a node by way of the nearest common ancestor, and returns
// its depth. A child's number is above its parent's.
func (b *builder[M]) walkTo(n int32) int {
	for last := len(b.path) - 1; last >= 0 && b.path[last] > n; last-- {
		b.state.Undo(*b.arrivals.at(int(b.path[last])))
		b.path = b.path[:last]
	}
	if n > 0 && (len(b.path) == 0 || b.path[len(b.path)-1] != n) {
		b.walkTo(b.nodes.at(int(n)).parent)
		b.state.Play(*b.arrivals.at(int(n)))
		b.path = append(b.path, n)
	}
	return len(b.path)
}
