package heuristics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

// hoard gives each copy a new load of its own, and shares a table with it.
type hoard struct {
	load    any
	newLoad func() any
	table   []byte
	scratch []byte
}

func (h *hoard) CopyFrom(src *hoard) {
	*h = hoard{load: src.newLoad(), newLoad: src.newLoad, table: src.table}
}

func newHoard(newLoad func() any) *hoard {
	return &hoard{load: newLoad(), newLoad: newLoad, table: make([]byte, 1<<20)}
}

func TestAFootprintCountsWhatACopyOwns(t *testing.T) {
	const size = 80_000
	type link struct {
		next *link
		_    [size]byte
	}
	for name, newLoad := range map[string]func() any{
		"capacity": func() any { return make([]int64, 1, size/8) },
		"pointer":  func() any { return new([size]byte) },
		"rows":     func() any { return [][]byte{make([]byte, size/2), nil, make([]byte, size/2)} },
		"nested":   func() any { return [][1]struct{ row []byte }{{{make([]byte, size)}}} },
		"cycle": func() any {
			l := &link{}
			l.next = l
			return l
		},
		"map": func() any {
			m := map[int64]int64{}
			for key := range int64(size / 16 / 3) {
				m[key] = key
			}
			return m
		},
	} {
		assert.InEpsilon(t, size*9/8, footprint(newHoard(newLoad)), 0.01, name)
	}
	used := newHoard(func() any { return nil })
	used.scratch = make([]byte, size)
	assert.Less(t, footprint(used), 200)
	assert.InEpsilon(t, size*9/8, usedFootprint(used, solver.Clone(used)), 0.01)
}

func TestOnlyAsManyStatesAreMadeAsFit(t *testing.T) {
	state := newHoard(func() any { return make([]byte, 8000) })
	for memory, want := range map[int]int{1 << 20: 50, 250_000: 13, 100: 2} {
		var result Result
		assert.Equal(t, want, statesThatFit(solver.NewRun(solver.Config{Iters: 1, Memory: memory}), state, 50, &result))
		assert.Equal(t, want < 50, result.Warning != "")
	}
}
