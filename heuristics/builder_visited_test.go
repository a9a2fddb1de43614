package heuristics

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func TestTheVisitedSetMatchesAMap(t *testing.T) {
	r, v := solver.NewRand(1), &visitedSet{}
	for _, hashes := range []int{50, 20_000, 300} {
		twin := map[uint64]bool{}
		for range 2 * hashes {
			hash := uint64(r.Intn(hashes)) << (8 * r.Intn(2))
			require.Equal(t, twin[hash] && hash != 0, v.has(hash))
			v.add(hash)
			twin[hash] = true
		}
		delete(twin, 0)
		assert.Equal(t, len(twin), v.count)
		v.forget()
		assert.Equal(t, make([]uint64, len(v.filter)), v.filter)
	}
}

func TestAFullVisitedSetStartsAfresh(t *testing.T) {
	const promised = 1 << 20
	v := &visitedSet{}
	for hash := range uint64(promised) {
		v.add(hash + 1)
	}
	assert.True(t, v.has(1))
	v.add(promised + 1)
	assert.Equal(t, []any{false, true, mostVisitedSlots}, []any{v.has(1), v.has(promised + 1), len(v.slots)})
}
