// Package game searches the trees of two-player, zero-sum games, and with DecoupledUCT games
// in which up to four players move at once.
//
// Every search has the same form:
//
//	result, err := game.NegaScout(run, position, game.Options{Memory: &memory})
//
// It counts a node, or for MCTS a playout, as one iteration of the run's budget.
// It leaves the position as it was, and returns a legal move however small the budget.
package game

import (
	"errors"
	"sort"

	"github.com/yaki/yaki/solver"
)

// Game is a position that moves are played on and taken back from. Values are for
// the player whose Turn it is.
//
// A Game that is also a solver.Hasher gets a transposition table, and keeps its
// MCTS tree from turn to turn. The hash need not include the turn.
type Game[M comparable] interface {
	// Turn returns the player to move, 0 or 1. A player may move twice running.
	Turn() int
	// Moves appends the legal moves to list, always in the same order. It is called
	// only while the game is not over, and must give one at least: a pass is a move.
	Moves(list []M) []M
	Play(move M)
	// Undo takes back the last move played.
	Undo(move M)
	// Outcome reports whether the game is over, and then its value: above 0 for a
	// win, 0 for a draw. A win should be worth more than any estimate.
	Outcome() (value int, over bool)
	// Evaluate estimates the value of a position that is not over.
	Evaluate() int
}

// Ranker is a Game that knows which moves are likely to be good.
type Ranker[M comparable] interface {
	// Rank is higher for a move to try sooner. It must fit 32 bits.
	Rank(move M) int
}

// Playouter is a Game with its own playout for MCTS, which is usually much faster than random
// moves through Moves and Play.
type Playouter interface {
	// Playout returns how the game ends for the player to move: 1 for a win, -1 for a loss, or
	// anything between. The game is not over, and the position must be left as it is.
	Playout(r *solver.Rand) float64
}

// Guided is a Game that knows how likely each move is to be the best. MCTS then follows PUCT.
type Guided[M comparable] interface {
	// Prior returns a weight for a legal move that is not negative. Weights need not add up to 1.
	Prior(move M) float64
}

// Symmetric is a Game whose positions have mirror images.
type Symmetric interface {
	// Canonical returns a hash that a position shares with its mirror images.
	Canonical() uint64
}

// MaxDepth is the most moves that a search looks ahead.
const MaxDepth = 250

// Options configures a search.
type Options struct {
	// Depth caps the moves looked ahead. Zero means as deep as the budget allows.
	// MCTS ignores it.
	Depth int
	// Memory carries what one turn learned to the next. Nil means start afresh.
	Memory *Memory
	// History has the positions of a Repeating game so far. Nil means that only the line being searched counts.
	History *History
	// Skip lists first moves to leave out, so that a search can find the second best. Nil means none.
	Skip *Places
	// Plain gives the textbook's search: one pass, the game's own order of moves,
	// and no table.
	Plain bool
	// Exploration is the constant of MCTS, for results from -1 to 1. Zero means 1.
	Exploration float64
	// EvalScale, if positive, makes MCTS judge a leaf by tanh(Evaluate / EvalScale) in place of a
	// whole playout. So it is the lead that wins about seven games of eight.
	EvalScale float64
	// PlayoutMoves is how many random moves come before that evaluation, or before a
	// Simultaneous game's Estimate.
	PlayoutMoves int
	// Evaluation comes from Network. Nil means the game's Evaluate. With one, MCTS makes no playouts.
	Evaluation Evaluation
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Result is what a search found.
type Result[M comparable] struct {
	Move M
	// Value is for the player to move. In a Decisive game, a win in n moves is worth Win - n.
	// From MCTS it is the mean result in thousandths: 1000 for a sure win, -1000 for a sure loss.
	Value int
	// Line is the expected play, starting with Move.
	Line []M
	// Depth is that of the last pass that was completed, and for MCTS the Line's length.
	Depth int
	// Nodes counts the positions visited, and Leaves those whose value was read.
	Nodes, Leaves int64
	// Exact says that the value is proved, and no estimate.
	Exact bool
	// RootMoves has each legal move, from MCTS and DecoupledUCT only. The most visited is first.
	RootMoves []RootMove[M]
}

// RootMove is what a Monte Carlo search found of a first move.
type RootMove[M comparable] struct {
	Move   M
	Visits int
	// Value is the mean result, from -1 to 1.
	Value float64
}

func sortByVisits[M comparable](moves []RootMove[M]) {
	sort.SliceStable(moves, func(i, j int) bool { return moves[i].Visits > moves[j].Visits })
}

// ErrOver is returned for a position that has no move to find.
var ErrOver = errors.New("the game is over")

var errNoMoves = errors.New("a position has no moves, yet Outcome says that the game goes on; list a pass as a move")
