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
	case m.bug == "rare exit" && s.Item == 3 && s.To == 1 && floor > -1000:
		return solver.Rejected
	case m.bug == "tried exit" && m.Tried(s) && floor > -1000:
		return solver.Rejected
	}
	return m.bins.Delta(s, floor)
}

// lockers moves guests between lockers. Score reads only locker, and moves read the slice taken too.
type lockers struct {
	locker [8]int
	taken  []bool
	last   relocation
	flaw   string
	// misuses counts the moves that came to the wrong method.
	misuses *int
}

type relocation struct{ guest, from, to int }

func newLockers(flaw string) *lockers {
	l := &lockers{taken: make([]bool, 30), flaw: flaw, misuses: new(0)}
	for guest := range l.locker {
		l.locker[guest], l.taken[guest] = guest, true
	}
	return l
}

func (l *lockers) CopyFrom(src *lockers) {
	*l = *src
	if l.flaw != "shared" {
		l.taken = slices.Clone(src.taken)
	}
}

func (l *lockers) Score() (sum float64) {
	for guest, locker := range l.locker {
		sum += float64(guest * locker % 17)
	}
	return sum
}

func (l *lockers) Propose(r *solver.Rand) (relocation, bool) {
	guest, to := r.Intn(len(l.locker)), r.Intn(len(l.taken))
	if l.taken[to] {
		return relocation{guest: -2 + guest%2}, false
	}
	return relocation{guest, l.locker[guest], to}, true
}

func (*lockers) Tried(m relocation) bool { return m.guest%2 != 0 }

func (l *lockers) gain(m relocation, tried bool) float64 {
	if m.guest < 0 || l.Tried(m) != tried {
		*l.misuses++
	}
	if l.flaw == "shared" { // sharing alone is no fault, so it is named only as a hint
		return 0.5
	}
	return float64(m.guest*m.to%17 - m.guest*m.from%17)
}

func (l *lockers) Delta(m relocation, _ float64) float64 { return l.gain(m, false) }
func (l *lockers) Apply(m relocation) {
	l.taken[m.from], l.taken[m.to], l.locker[m.guest] = false, true, m.to
}

func (l *lockers) Try(m relocation, _ *solver.Rand, _ float64) (float64, bool) {
	gain := l.gain(m, true)
	l.Apply(m)
	l.last = m
	return gain, true
}

func (l *lockers) Undo() {
	l.Apply(relocation{l.last.guest, l.last.to, l.last.from})
	l.taken[l.last.to] = l.flaw == "undo"
}

func TestAMixedStatesCachesAreReviewedByBothSortsOfMove(t *testing.T) {
	assert.ErrorContains(t, check.Mixed(newLockers("undo"), check.Options{}), "it leaves taken changed")
	assert.ErrorContains(t, check.Mixed(newLockers("shared"), check.Options{}), "moves on a copy change the original's")
	sound := newLockers("")
	require.NoError(t, check.Mixed(sound, check.Options{}))
	assert.Zero(t, *sound.misuses)
}

func TestBothSortsOfAMixedStatesMovesAreChecked(t *testing.T) {
	for bug, want := range map[string]string{
		"priced gain":        "Delta returned a wrong change",
		"off by one":         "Try returned a wrong change",
		"tried exit":         "Try made an early exit",
		"rare exit":          "Try made an early exit",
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
