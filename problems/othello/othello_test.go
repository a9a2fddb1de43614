package othello

import (
	"bytes"
	"math/bits"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

// walkedFlips is the slow twin of every routine for flips and moves.
func walkedFlips(b Board, square int) (flips uint64) {
	for direction := range 9 {
		dx, dy, run := direction%3-1, direction/3-1, uint64(0)
		x, y := square%8+dx, square/8+dy
		for ; direction != 4 && uint(x|y) < 8 && b.Other>>(8*y+x)&1 != 0; x, y = x+dx, y+dy {
			run |= 1 << (8*y + x)
		}
		if uint(x|y) < 8 && b.Own>>(8*y+x)&1 != 0 {
			flips |= run
		}
	}
	return flips
}

func plainScore(b Board, alpha, beta int) int {
	if b.Over() {
		return b.Score()
	}
	for _, move := range (&Position{Board: b}).Moves(nil) {
		alpha = max(alpha, -plainScore(b.Play(move), -beta, -alpha))
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// someBoard comes from random play, or is a random and often lopsided filling.
func someBoard(r *solver.Rand, empties int) Board {
	p := &Position{Board: Start()}
	if r.Bool() {
		for p.Empties() > empties && !p.Over() {
			moves := p.Moves(nil)
			p.Play(moves[r.Intn(len(moves))])
		}
		if p.Empties() == empties {
			return p.Board
		}
	}
	var b Board
	share := r.Float64()
	for _, square := range r.Perm(64)[empties:] {
		if r.Float64() < share {
			b.Own |= 1 << square
		} else {
			b.Other |= 1 << square
		}
	}
	return b
}

func TestMovesAndFlipsMatchWalking(t *testing.T) {
	r := solver.NewRand(1)
	for range 3000 {
		b, moves := someBoard(r, r.Range(1, 60)), uint64(0)
		for empty := ^(b.Own | b.Other); empty != 0; empty &= empty - 1 {
			square := bits.TrailingZeros64(empty)
			want := walkedFlips(b, square)
			require.True(t, want == flipped(b.Own, b.Other, square) && want == flippedGo(b.Own, b.Other, square), "%x at %d", b, square)
			moves |= min(want, 1) << square
		}
		require.Equal(t, moves, legalMoves(b.Own, b.Other))
		require.Equal(t, moves, legalMovesGo(b.Own, b.Other))
		var fast, plain [mostMoves]child
		require.Equal(t, expandGo(b.Own, b.Other, moves, &plain), expand(b.Own, b.Other, moves, &fast))
		require.Equal(t, plain, fast)
	}
}

func TestLastSquaresMatchPlainSearch(t *testing.T) {
	r, order := solver.NewRand(2), lastOrder{}
	for range 4000 {
		b := someBoard(r, r.Range(1, lastEmpties))
		want, bar, odd := plainScore(b, -64, 64), 2*r.Range(-33, 32)+1, oddQuadrants(^(b.Own | b.Other))
		order.orderBy([]Ordering{DefaultOrdering(), {}, {Mobility: 30_000, Square: -30_000}}[r.Intn(3)])
		for _, bar := range []int{bar, want - 1, want + 1} {
			bound, nodes := solveLast(b.Own, b.Other, b.Moves(), bar, odd, &order)
			require.True(t, bar < bound && bound <= want || want <= bound && bound < bar, "%x: %d against %d gave %d", b, want, bar, bound)
			// A bundle has only the twin, and must spend a budget of nodes as its source does.
			plainBound, plainNodes := solveLastGo(b.Own, b.Other, b.Moves(), bar, odd, &order)
			require.Equal(t, []int{plainBound, plainNodes}, []int{bound, nodes}, "%x", b)
		}
		require.LessOrEqual(t, want, 64-2*stableDiscs(b.Other, b.Own|b.Other))
	}
}

// toyWeights are fitted to the classic evaluation.
var toyWeights = sync.OnceValue(func() *Weights {
	run := solver.NewRun(solver.Config{Iters: 1})
	samples := make([]Sample, 20_000)
	for i := range samples {
		b := someBoard(run.Rand, run.Rand.Range(1, 59))
		samples[i] = Sample{b, int16(8 * classic.Evaluate(b))}
	}
	return Fit(run, samples, FitOptions{Compact: true})
})

func TestEngineSolvesExactly(t *testing.T) {
	r := solver.NewRand(3)
	engine := NewEngine(toyWeights(), 64)
	for i := range 130 {
		b := someBoard(r, i%13)
		engine.Ordering = DefaultOrdering()
		if i%5 == 0 {
			engine.Ordering = Ordering{}
		}
		want, result := plainScore(b, -64, 64), engine.Search(solver.NewRun(solver.Config{Iters: 1e12, Threads: 1 + i%3}), b, 0)
		require.True(t, result.Exact)
		require.Equal(t, want*Disc, result.Value, "%x", b)
		require.Contains(t, (&Position{Board: b}).Moves(nil), result.Move)
		require.Equal(t, want, -plainScore(b.Play(result.Move), -64, 64), "%x", b)
	}
}

func TestThreadsAgreeOnDeeperSolves(t *testing.T) {
	r := solver.NewRand(4)
	for range 8 {
		b := someBoard(r, 15)
		solve := func(b Board, threads int) Result {
			return NewEngine(toyWeights(), 256).Search(solver.NewRun(solver.Config{Iters: 1e12, Threads: threads}), b, 0)
		}
		alone, together := solve(b, 1), solve(b, 4)
		require.True(t, together.Exact)
		require.Equal(t, alone.Value, together.Value)
		require.Equal(t, alone.Value, -solve(b.Play(together.Move), 1).Value)
	}
}

func TestAnyBudgetGivesALegalMove(t *testing.T) {
	r, engine := solver.NewRand(5), NewEngine(toyWeights(), 64)
	for iters := range int64(200) {
		b := someBoard(r, r.Range(1, 60))
		require.Contains(t, (&Position{Board: b}).Moves(nil), engine.Search(solver.NewRun(solver.Config{Iters: iters * iters}), b, 0).Move)
	}
}

func TestEvaluationIsIncrementalSymmetricAndLearned(t *testing.T) {
	r, weights, miss, size := solver.NewRand(6), toyWeights(), 0, 0
	for range 500 {
		b := someBoard(r, r.Range(1, 59))
		if b.Moves() == 0 {
			continue
		}
		square := bits.TrailingZeros64(b.Moves())
		var before, followed, fresh features
		before.set(b)
		fresh.set(b.Play(square))
		for _, follow := range []func(f, before *features, square int, flips uint64){follow, followGo} {
			follow(&followed, &before, square, flipped(b.Own, b.Other, square))
			require.Equal(t, fresh, followed)
		}

		sum, value := 0, weights.Evaluate(b)
		for _, at := range entries(b) {
			sum += int(weights.tables[stageOf(b.Empties())][at])
		}
		require.Equal(t, clamp(sum, -63*Disc, 63*Disc), value)
		image, symmetry := Position{}, r.Intn(8)
		for square := range 64 {
			image.Own |= b.Own >> square & 1 << mirrored(square, symmetry)
			image.Other |= b.Other >> square & 1 << mirrored(square, symmetry)
		}
		require.Equal(t, value, weights.Evaluate(image.Board))
		require.Equal(t, (&Position{Board: b}).Canonical(), image.Canonical())
		want := clamp(8*classic.Evaluate(b), -63*Disc, 63*Disc)
		miss, size = miss+(value-want)*(value-want), size+want*want
	}
	assert.Less(t, miss, size/4)
}

func TestClassicTable(t *testing.T) {
	for at, want := range []int{120, -20, 20, 5, -20, -40, -5, -5, 20, -5, 15, 3, 5, -5, 3, 3} {
		assert.Equal(t, -want, classic.Evaluate(Board{Other: 1 << (63 - at/4*8 - at%4)}))
	}
}

func TestWeightFilesOpenWholeOrNotAtAll(t *testing.T) {
	file := toyWeights().File()
	loaded, err := ReadWeights(append([]byte("\ufeff"), bytes.ReplaceAll(file, []byte("\n"), []byte(" \r\n\r\n"))...))
	require.NoError(t, err)
	require.Equal(t, toyWeights().stored, loaded.stored)
	file = classic.File()
	evaluator, err := ReadEvaluator(file)
	require.NoError(t, err)
	require.Equal(t, &classic, evaluator)
	for i := range len(file) - 1 {
		damaged := slices.Clone(file)
		damaged[i] ^= 1
		_, err = ReadEvaluator(damaged)
		require.Error(t, err, i)
		_, err = ReadEvaluator(file[:i])
		require.Error(t, err, i)
	}
	ordering, err := ReadOrdering(DefaultOrdering().File())
	require.NoError(t, err)
	assert.Equal(t, DefaultOrdering(), ordering)
}

func BenchmarkRules(b *testing.B) {
	r := solver.NewRand(7)
	var boards, endings [1024]Board
	for i := range boards {
		for boards[i].Moves() == 0 {
			boards[i], endings[i] = someBoard(r, 25), someBoard(r, lastEmpties)
		}
	}
	var children [mostMoves]child
	var order lastOrder
	order.orderBy(DefaultOrdering())
	for name, twins := range map[string][2]func(i int){
		"moves": {func(i int) { legalMoves(boards[i].Own, boards[i].Other) }, func(i int) { children[0].replies = legalMovesGo(boards[i].Own, boards[i].Other) }},
		"flips": {func(i int) { flipped(boards[i].Own, boards[i].Other, i&63) }, func(i int) { children[0].replies = flippedGo(boards[i].Own, boards[i].Other, i&63) }},
		"last": {
			func(i int) { solveLast(endings[i].Own, endings[i].Other, endings[i].Moves(), 1, 0, &order) },
			func(i int) { solveLastGo(endings[i].Own, endings[i].Other, endings[i].Moves(), 1, 0, &order) },
		},
	} {
		for i, form := range []string{"/fastest", "/go"} {
			b.Run(name+form, func(b *testing.B) {
				for n := 0; b.Loop(); n++ {
					twins[i](n & 1023)
				}
			})
		}
	}
}
