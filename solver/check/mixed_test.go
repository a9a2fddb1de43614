package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// mixedBins tries the shifts of odd items, and prices the others.
type mixedBins struct {
	bins
	// kept counts the tried moves that the original has kept.
	kept int
}

func (m *mixedBins) CopyFrom(src *mixedBins) { m.bins.CopyFrom(&src.bins) }
func (*mixedBins) Tried(s shift) bool        { return s.Item%2 == 1 }
func (m *mixedBins) Kept()                   { m.kept++ }

func (m *mixedBins) Try(s shift, _ *solver.Rand, floor float64) (float64, bool) {
	gain := m.Delta(s, floor)
	m.Apply(s)
	m.last, m.undone = s, append(m.undone[:0], shift{s.Item, s.To, s.From})
	return gain, true
}

func (m *mixedBins) Delta(s shift, floor float64) float64 {
	switch {
	case m.bug == "priced gain" && !m.Tried(s):
		return m.bins.Delta(s, floor) + 1
	case m.bug == "tried exit" && m.Tried(s) && floor > -1000:
		return solver.Rejected
	}
	return m.bins.Delta(s, floor)
}

func TestBothSortsOfAMixedStatesMovesAreChecked(t *testing.T) {
	for bug, want := range map[string]string{
		"priced gain":        "Delta returned a wrong change",
		"off by one":         "Try returned a wrong change",
		"tried exit":         "Try made an early exit",
		"undo forgets":       "Undo is incomplete",
		"undo forgets cache": "it leaves bins.loads changed",
		"cache not copied":   "CopyFrom does not copy bins.loads",
		"shared cache":       "shallow copy",
	} {
		assert.ErrorContains(t, check.Mixed(&mixedBins{bins: *newBins(bug, false)}, check.Options{}), want, bug)
	}
	sound := &mixedBins{bins: *newBins("", false)}
	before := slices.Clone(sound.bin)
	require.NoError(t, check.Mixed(sound, check.Options{}))
	assert.Positive(t, sound.kept)
	assert.NotEqual(t, []int{before[0], before[2], before[4], before[6]}, []int{sound.bin[0], sound.bin[2], sound.bin[4], sound.bin[6]})
}
