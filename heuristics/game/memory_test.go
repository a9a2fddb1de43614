package game

import (
	"testing"

	"github.com/stretchr/testify/assert"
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
	m.beginSearch(true)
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
	m.beginSearch(true)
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
