package game

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// lateNim has an Undo that fails only near the end.
type lateNim struct{ fullNim }

func (n *lateNim) Undo(take int) {
	if n.stones == 2 {
		take++
	}
	n.nim.Undo(take)
}

func lateStart(uint64) Game[int] { return &lateNim{fullNim{nim{stones: 80}, remainder}} }

func checkedSearch(position Game[int], depth int) error {
	_, err := NegaScout(solver.NewRun(solver.Config{Iters: 10, Check: true}), position, Options{Depth: depth})
	return err
}

func TestACheckedSearchPlaysWholeGames(t *testing.T) {
	assert.ErrorContains(t, checkedSearch(lateStart(0), 0), "Undo does not restore")
	assert.NoError(t, checkedSearch(lateStart(0), 3), "its own depth may be all that the position has room for")
	ask(t, lateStart)
	assert.ErrorContains(t, checkedSearch(plainStart(9), 3), "Undo does not restore", "the rules that are lent have room")
}

func TestASurveyCountsTheInputsAndRefusesAFaultyGame(t *testing.T) {
	found, err := survey(longStart(remainder))
	require.NoError(t, err)
	assert.Equal(t, &trace.Survey{Fingerprint: fingerprintOf(longStart(remainder)), FormerFingerprint: formerFingerprintOf(longStart(remainder)), Inputs: 8, Warnings: found.Warnings}, found)
	assert.Regexp(t, `^\[Mirror is verified only in part[^]]*\]$`, found.Warnings)
	_, err = survey(lateStart)
	assert.ErrorContains(t, err, "Undo does not restore")
}

// pods is a game for TreePerUnit, whose copy may be shallow.
type pods struct {
	at        []int
	isShallow bool
}

func (p *pods) Units() int                    { return len(p.at) }
func (p *pods) Moves(_ int, list []int) []int { return append(list, 1, 2) }
func (p *pods) Rate(values []float64)         { values[0] = float64(p.at[0]) }

func (p *pods) CopyFrom(src *pods) {
	*p = *src
	if !src.isShallow {
		p.at = slices.Clone(src.at)
	}
}

func (p *pods) Play(moves []int, _ *solver.Rand) bool {
	p.at[0] += moves[0]
	return false
}

func TestACheckedTreePerUnitFindsAShallowCopyAndANetworkIsNotIgnored(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 10, Check: true})
	_, err := TreePerUnit[int](run, &pods{at: []int{0}}, Options{Evaluation: Network("")})
	assert.NoError(t, err)
	assert.Contains(t, run.Warnings()[0], "cannot use the network")
	_, err = TreePerUnit[int](solver.NewRun(solver.Config{Iters: 10, Check: true}), &pods{[]int{0}, true}, Options{})
	assert.ErrorContains(t, err, "shallow copy")
}
