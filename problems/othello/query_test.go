package othello

import (
	"math"
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func unlimited() *solver.Run { return solver.NewRun(solver.Config{Iters: math.MaxInt64}) }

// playedBoards come from games of a shallow search after random openings.
func playedBoards(count int, seed uint64, empties func(i int) int) (boards []Board) {
	r, engine := solver.NewRand(seed), NewEngine(Pattern(), 64)
	for len(boards) < count {
		p := &Position{Board: Start()}
		for p.Empties() > empties(len(boards)) && !p.Over() {
			moves := p.Moves(nil)
			move := moves[r.Intn(len(moves))]
			if p.Empties() <= 54 {
				move = engine.Search(unlimited(), p.Board, 2).Move
			}
			p.Play(move)
		}
		if p.Board.Moves() != 0 {
			boards = append(boards, p.Board)
		}
	}
	return boards
}

func TestAnExactLineEndsTheGameAtItsValueAndAnotherHasItsDepth(t *testing.T) {
	r := solver.NewRand(1)
	for i := range 60 {
		b, engine := someBoard(r, 1+i%16), NewEngine(Pattern(), 1+i%3*32) // a small table loses the line
		if b.Over() {
			continue
		}
		result, sign := engine.Search(unlimited(), b, 0), 1
		for _, move := range engine.Line(b, result) {
			require.Contains(t, (&Position{Board: b}).Moves(nil), move)
			b, sign = b.Play(move), -sign
		}
		require.True(t, b.Over())
		require.Equal(t, result.Value, sign*b.Score()*Disc)
	}
	for _, b := range playedBoards(10, 1, func(int) int { return 44 }) {
		engine := NewEngine(Pattern(), 1)
		assert.Len(t, engine.Line(b, engine.Search(unlimited(), b, 9)), 9)
	}
}

func TestAQueryLeavesMovesOutAndStopsAtARival(t *testing.T) {
	var plainNodes, rivalNodes int64
	for _, b := range playedBoards(30, 2, func(i int) int { return 9 + i%6 }) {
		best := NewEngine(Pattern(), 64).Search(unlimited(), b, 0)
		others := b.Moves() &^ (1 << best.Move)
		if others == 0 {
			continue
		}
		want := -unreachable
		for ; others != 0; others &= others - 1 {
			want = max(want, -NewEngine(Pattern(), 64).Search(unlimited(), b.Play(bits.TrailingZeros64(others)), 0).Value)
		}
		engine := NewEngine(Pattern(), 64)
		second := engine.Ask(unlimited(), b, Query{Without: 1 << best.Move})
		require.Equal(t, want, second.Value)
		require.NotEqual(t, best.Move, second.Move)
		_, isStored := engine.table.find(b.hash())
		assert.False(t, isStored, "that is not the board's value")

		bounded := NewEngine(Pattern(), 64).Ask(unlimited(), b, Query{Without: 1 << best.Move, Rival: &best.Value})
		require.True(t, bounded.Exact && want <= bounded.Value && bounded.Value <= best.Value)
		plainNodes, rivalNodes = plainNodes+second.Nodes, rivalNodes+bounded.Nodes
		require.Equal(t, best.Value, NewEngine(Pattern(), 64).Ask(unlimited(), b, Query{Rival: &want}).Value)
	}
	assert.Less(t, 3*rivalNodes, 2*plainNodes)
}

func negamaxValue(w *Weights, b Board, depth int) int {
	switch {
	case depth == 0 || b.Over():
		return w.Evaluate(b)
	case b.Moves() == 0:
		return -negamaxValue(w, b.passed(), depth)
	}
	best := -unreachable
	for _, move := range (&Position{Board: b}).Moves(nil) {
		best = max(best, -negamaxValue(w, b.Play(move), depth-1))
	}
	return best
}

func TestWeightsWithoutMarginsAreSearchedInFull(t *testing.T) {
	loaded, err := ReadWeights(Pattern().File())
	require.NoError(t, err)
	for _, b := range playedBoards(12, 3, func(i int) int { return 24 + 2*i }) {
		full, selective := NewEngine(loaded, 64).Search(unlimited(), b, 4), NewEngine(Pattern(), 64).Search(unlimited(), b, 4)
		assert.Equal(t, []int{negamaxValue(loaded, b, 4), 100, 84}, []int{full.Value, full.Confidence, selective.Confidence})
	}
}

func TestSquareWeightsKeepTheirProportionsInTheEngine(t *testing.T) {
	r := solver.NewRand(4)
	for _, squares := range []Squares{Classic(), {-500, 3, 70, 0, -20, 9, 1, 30, -8, 2}, {}} {
		w, largest := squares.Weights(), max(1, int(squares[0]), -int(squares[0]))
		for range 200 {
			if b := someBoard(r, r.Range(1, 59)); !b.Over() {
				const rounding = 16 // of each row and column
				require.InDelta(t, clamp(squares.Evaluate(b)*8*Disc/largest, -63*Disc, 63*Disc), w.Evaluate(b), rounding)
			}
		}
		assert.Equal(t, squares.File(), w.File())
	}
}

// swingOf is by how many discs a depth's mean value lies above those of its neighbours.
func swingOf(w *Weights, boards []Board, depth int) (swing float64) {
	engine := NewEngine(w, 256)
	for _, b := range boards {
		engine.Forget()
		value := func(depth int) float64 { return float64(engine.Search(unlimited(), b, depth).Value) / Disc }
		swing += (-value(depth-1)/2 + value(depth) - value(depth+1)/2) / float64(len(boards))
	}
	return swing
}

func TestOddAndEvenDepthsAgree(t *testing.T) {
	boards := playedBoards(1280, 5, func(i int) int { return 20 + i%32 }) // which gives the mean to 0.05 discs
	assert.InDelta(t, 0, swingOf(Pattern(), boards, 9), 0.5)
	assert.InDelta(t, 0, swingOf(Compact(), boards, 9), 0.5)

	stored, m := append([]int16(nil), Compact().stored...), compactModel
	ties, count := m.ties()
	for knot := range m.knots {
		for _, tie := range ties[tempoTable:] {
			stored[knot*int(count)+int(tie)] -= int16(2 * Disc / m.step)
		}
	}
	swinging, err := newWeights(m, stored)
	require.NoError(t, err)
	assert.Greater(t, swingOf(swinging, boards, 3), 3.0)
	assert.InDelta(t, 0, swingOf(LevelDepths(unlimited(), swinging, playedBoards(60, 6, func(i int) int { return 10 + i%46 })), boards, 3), 1)
}

func TestKnotsFollowASwingThatPeaksInTheMiddleGame(t *testing.T) {
	const peak, slope = 700, 100
	var swings [stages]weighted
	for stage := range swings {
		swings[stage] = weighted{1, float64(peak - slope*max(stage-stages/2, stages/2-stage))}
	}
	assert.InDeltaSlice(t, []float64{0, peak, 0}, compactModel.fitKnots(swings), 1)
}

func TestAChildThatIsKnownToLoseSettlesItsParentWithoutASearch(t *testing.T) {
	for _, b := range playedBoards(20, 7, func(int) int { return transposedEmpties }) {
		engine := NewEngine(Pattern(), 64)
		best := engine.Search(unlimited(), b, 0)
		s, bar, child := engine.prepared(0, unlimited(), nil), best.Value/Disc-1, b.Play(best.Move)
		s.near = nearTable{}
		*s.near.slot(child.hash()) = nearEntry{child.hash(), -64, int8(-best.Value / Disc), Pass}
		assert.Equal(t, best.Value/Disc, s.solve(b, b.Moves(), b.Empties(), bar, 0))
		assert.EqualValues(t, 1, s.Nodes)
		_, _, isSettled := s.near.transposed(s.expandAt(b, b.Moves(), b.Empties()), bar+2)
		assert.False(t, isSettled)
	}
}

func TestSwingsCountLessNearTheEndAndNotAtAllWhereASearchReachesIt(t *testing.T) {
	weightAt := func(empties int) float64 {
		swings := measureSwings(unlimited(), Compact(), playedBoards(1, 8, func(int) int { return empties }))
		return swings[stageOf(empties-levelledDepth)].weight
	}
	late := levelledDepth + solveLead
	assert.Equal(t, []float64{0, lateLeafWeight, 1}, []float64{weightAt(levelledDepth + 1), weightAt(late), weightAt(late + 1)})
}
