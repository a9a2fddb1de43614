package game

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

// nimNetwork knows the game if its sign is 1, and believes the opposite if it is -1.
func nimNetwork(sign int8, fingerprint uint64) string {
	const inputs = 8
	w := net.Weights{Inputs: inputs, Hidden: net.Block, Print: fingerprint, First: make([]int8, (inputs+1)*net.Block), Second: make([]int8, net.Block+1)}
	for feature := range inputs {
		w.First[feature*net.Block+min(feature%4, 1)] = net.HiddenScale
	}
	w.Second[0], w.Second[1] = -100*sign, 100*sign
	return w.String()
}

func TestANetworkReplacesTheEvaluation(t *testing.T) {
	options := Options{Depth: 1, Evaluation: Network(nimNetwork(1, 0))}
	for stones, want := range map[uint64]int{41: 1, 42: 2, 43: 3} {
		for _, search := range []func(*solver.Run, Game[int], Options) (Result[int], error){NegaScout[int, Game[int]], MCTS[int, Game[int]]} {
			result, err := search(solver.NewRun(solver.Config{Iters: 30}), fullStart(stones), options)
			require.NoError(t, err)
			assert.Equal(t, want, result.Move)
			assert.Greater(t, result.Value, 100)
		}
	}
	won, err := NegaScout(solver.NewRun(solver.Config{Iters: 30}), fullStart(3), Options{Depth: 1, Evaluation: Network(nimNetwork(-1, 0))})
	require.NoError(t, err)
	assert.Greater(t, won.Value, net.MaxValue, "a win is above all that a network says")
}

func TestANetworkThatCannotServeIsNamed(t *testing.T) {
	search := func(position Game[int], text string) (*solver.Run, Result[int]) {
		run := solver.NewRun(solver.Config{Iters: 30})
		result, _ := NegaScout(run, position, Options{Depth: 1, Evaluation: Network(text)})
		return run, result
	}
	run, result := search(fullStart(41), " \n")
	assert.Equal(t, -38, result.Value)
	assert.Contains(t, run.Warnings()[0], "there is no network yet")
	run, _ = search(fullStart(41), "nonsense")
	assert.Error(t, run.Err())
	run, _ = search(plainStart(41), nimNetwork(1, 0))
	assert.ErrorIs(t, run.Err(), errNoFeatures)
	run, _ = search(&fullNim{nim{stones: 9}, func(int) []int32 { return make([]int32, 300) }}, nimNetwork(1, 0))
	assert.ErrorContains(t, run.Err(), "300 features")

	ask(t, longStart(remainder))
	for fingerprint, fits := range map[uint64]bool{lent.fingerprint(): true, lent.formerFingerprint(): true, lent.fingerprint() + 1: false} {
		run, _ = search(fullStart(41), nimNetwork(1, fingerprint))
		assert.Equal(t, fits, run.Err() == nil)
	}
}

var _ = solver.Choice("eval", "hand", "net")

func TestTheToolsHearHowASearchStandsWithItsNetwork(t *testing.T) {
	useBy := func(position Game[int], eval string, evaluations ...Evaluation) trace.NetworkUse {
		require.NoError(t, settings.Assign("", "eval="+eval))
		networkWasGiven.Store(false)
		var use trace.NetworkUse
		for _, evaluation := range evaluations {
			run := solver.NewRun(solver.Config{Iters: 9})
			use = testtrace.Record(t, trace.Plain, nil, func() { _, _ = NegaScout(run, position, Options{Evaluation: evaluation}) }).Totals().Options.Network
			assert.Equal(t, use == trace.NetworkEmpty || use == trace.NetworkUnused, len(run.Warnings()) > 0)
		}
		return use
	}
	sound := Network(nimNetwork(1, 0))
	assert.Equal(t, trace.NetworkUnused, useBy(fullStart(9), "net", nil))
	assert.Equal(t, trace.NetworkInUse, useBy(fullStart(9), "net", sound))
	assert.Equal(t, trace.NetworkEmpty, useBy(fullStart(9), "net", Network("\xff\xfe\r\x00\n\x00")))
	assert.Empty(t, useBy(fullStart(9), "net", sound, nil), "another search has had it")
	assert.Empty(t, useBy(plainStart(9), "net", nil), "it may have a network of its own")
	assert.Empty(t, useBy(fullStart(9), "hand", nil))
}

// editedNim is nim after an edit to its source.
type editedNim struct {
	fullNim
	loss       int
	isReversed bool
	prefix     string
}

func (n *editedNim) Outcome() (int, bool) { return n.loss, n.stones == 0 }
func (n *editedNim) Name(take int) string { return fmt.Sprint(n.prefix, take) }

func (n *editedNim) Moves(list []int) []int {
	moves := n.nim.Moves(nil)
	if n.isReversed {
		slices.Reverse(moves)
	}
	return append(list, moves...)
}

func TestExtremeOutcomesStayAboveANetwork(t *testing.T) {
	for _, loss := range []int{-1, -math.MaxInt, math.MinInt} {
		for stones := 3; stones <= 8; stones++ {
			position := &editedNim{fullNim: fullNim{nim{stones: stones}, remainder}, loss: loss}
			result, err := MTDF[int](solver.NewRun(solver.Config{Iters: 1e5}), position, Options{Evaluation: Network(nimNetwork(-1, 0))})
			require.NoError(t, err)
			assert.Equal(t, stones%4 != 0, result.Value > net.MaxValue)
			assert.Equal(t, stones%4 == 0, result.Value < -net.MaxValue)
		}
	}
}

func longStart(features func(int) []int32) func(uint64) Game[int] {
	return func(seed uint64) Game[int] { return &fullNim{nim{stones: 60 + int(seed%4)}, features} }
}

func TestAFingerprintGoesByTheFeaturesAndTheWinnerAlone(t *testing.T) {
	fingerprintAfter := func(edit func(n *editedNim)) uint64 {
		return fingerprintOf(func(seed uint64) Game[int] {
			n := &editedNim{fullNim: fullNim{nim{stones: 60 + int(seed%4)}, func(stones int) []int32 { return []int32{int32(stones), 99} }}, loss: -1}
			edit(n)
			return n
		})
	}
	base := fingerprintAfter(func(*editedNim) {})
	for name, c := range map[string]struct {
		edit   func(n *editedNim)
		isSame bool
	}{
		"the order of moves":    {func(n *editedNim) { n.isReversed = true }, true},
		"their names":           {func(n *editedNim) { n.prefix = "take " }, true},
		"the size of a win":     {func(n *editedNim) { n.loss = -500 }, true},
		"the order of features": {func(n *editedNim) { n.features = func(stones int) []int32 { return []int32{99, int32(stones)} } }, true},
		"some features": {func(n *editedNim) {
			n.features = func(stones int) []int32 { return []int32{int32(max(stones, 9)), 99} }
		}, false},
		"the winner": {func(n *editedNim) { n.loss = 1 }, false},
	} {
		assert.Equal(t, c.isSame, fingerprintAfter(c.edit) == base, name)
	}
	blind := func(n *editedNim) { n.features = func(stones int) []int32 { return []int32{int32(stones / 8)} } }
	assert.Equal(t, fingerprintAfter(blind), fingerprintAfter(func(n *editedNim) {
		blind(n)
		n.isReversed = true
	}), "where positions look alike")
}

func TestTheFingerprintsOfStoredNetworksStay(t *testing.T) {
	assert.Equal(t, []uint64{10105163387032739350, 11941327443528012538}, []uint64{fingerprintOf(longStart(remainder)), formerFingerprintOf(longStart(remainder))})
}
