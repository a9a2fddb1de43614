package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func TestAFullTableKeepsTheDeeperAndTheNewer(t *testing.T) {
	m := &Memory{Entries: 2}
	held := func() (keys []uint64) {
		for key := range uint64(9) {
			if m.find(key) != nil {
				keys = append(keys, key)
			}
		}
		return keys
	}
	m.sizeTable(leastEntries)
	assert.Empty(t, held())
	m.store(entry{key: 1, depth: 5})
	m.store(entry{key: 2, depth: 3})
	m.store(entry{key: 3, depth: 1})
	assert.Equal(t, []uint64{1, 3}, held())
	m.store(entry{key: 4, depth: 6})
	assert.Equal(t, []uint64{3, 4}, held())
	m.store(entry{key: 4, depth: 2})
	assert.EqualValues(t, 2, m.find(4).depth)

	m.history[1][7] = 100
	m.beginSearch()
	m.store(entry{key: 5, depth: 1})
	assert.Equal(t, []uint64{3, 5}, held(), "an earlier search's entry gives way")
	assert.EqualValues(t, 25, m.history[1][7])
}

func TestMovesHaveTheirOwnHistories(t *testing.T) {
	slots := map[int]bool{}
	for from := range uint8(16) {
		for to := range uint8(16) {
			slots[historySlot(&[2]uint8{from, to})] = true
		}
	}
	assert.Greater(t, len(slots), 240)
}

func TestTheTableSuitsTheBudgetUnlessItsSizeIsGiven(t *testing.T) {
	sizesUnder := func(m *Memory, budgets ...solver.Config) (sizes []int) {
		for _, budget := range budgets {
			budget.Clock = func() time.Duration { return 0 }
			_, err := NegaScout(solver.NewRun(budget), fullStart(5), Options{Memory: m})
			require.NoError(t, err)
			sizes = append(sizes, len(m.table))
		}
		return sizes
	}
	budgets := []solver.Config{{Iters: 10}, {Time: 8 * time.Second}, {Time: 40 * time.Millisecond}, {Time: 50 * time.Millisecond}, {Iters: 80_000}}
	assert.Equal(t, []int{leastEntries, defaultEntries, 50_000, 50_000, 10_000}, sizesUnder(&Memory{}, budgets...))
	assert.Equal(t, []int{77, 77, 77, 77, 77}, sizesUnder(&Memory{Entries: 77}, budgets...))
}
