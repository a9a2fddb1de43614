package main

import (
	"bufio"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

func leaves(b Board, depth int) (count int) {
	if depth == 0 {
		return 1
	}
	for _, move := range b.Moves(nil) {
		next := b
		next.Play(move)
		count += leaves(next, depth-1)
	}
	return count
}

func TestTheRulesGiveThePublishedCountsOfLines(t *testing.T) {
	for depth, want := range []int{1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680} {
		assert.Equal(t, want, leaves(*newBoard(), depth))
	}
}

func TestATurnReadsBackAndBothPlayersSeeTheStartAlike(t *testing.T) {
	b, r := newBoard(), solver.NewRand(1)
	turned := Board{pieces: b.pieces, turn: 1}
	assert.Equal(t, b.Features(nil), turned.Features(nil))
	assert.Equal(t, "9-13", b.Name(b.Moves(nil)[0]))
	for _, over := b.Outcome(); !over; _, over = b.Outcome() {
		var text strings.Builder
		out := bufio.NewWriter(&text)
		b.WriteTurn(out, false)
		require.NoError(t, out.Flush())
		require.Equal(t, b, read(solver.NewReader("turn", strings.NewReader(text.String()))))
		moves := b.Moves(nil)
		b.Play(moves[r.Intn(len(moves))])
	}
}

func TestTheCheckerFindsNoFault(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 2000, Check: true})
	_, err := game.NegaScout(run, game.OnCopies(newBoard()), game.Options{})
	assert.NoError(t, err)
}
