package game

import (
	"unsafe"

	"github.com/yaki/yaki/solver"
)

// Memory holds a transposition table, move statistics and an MCTS tree. The zero
// value is ready. It serves one game, and one search at a time.
type Memory struct {
	// Entries sizes the table, at 24 bytes each, and caps the tree's nodes. Zero means a table
	// that suits the budget of each search, and up to about a million of either.
	Entries int

	table []entry
	// age tells this search's entries from older ones.
	age     uint8
	history [2][1 << historyBits]uint32
	// tree is a *mctsTree of the game's moves.
	tree any
}

const (
	historyBits = 12
	// A search without a Memory pays for a new table each time.
	leastEntries, throwawayEntries, defaultEntries = 1 << 10, 1 << 16, 1 << 20
	// Most nodes are leaves, which are not stored. A quick game takes nodeNanos for each.
	nodesPerEntry, nodeNanos = 8, 100
)

func (m *Memory) size() int {
	if m.Entries < 2 {
		return defaultEntries
	}
	return m.Entries
}

// entriesFor returns about as many as a search can fill. A larger table would only miss the processor's cache.
func entriesFor(run *solver.Run) int {
	nodes := run.Length()
	if run.Timed() {
		nodes /= nodeNanos
	}
	return int(min(max(nodes/nodesPerEntry, leastEntries), defaultEntries))
}

// sizeTable keeps a table of about the size that is wanted, as another size loses the entries.
func (m *Memory) sizeTable(wanted int) {
	const slack = 3
	if m.Entries >= 2 {
		wanted = m.Entries
	}
	if wanted > slack*len(m.table) || len(m.table) > slack*wanted {
		if wanted > cap(m.table) {
			m.table = make([]entry, wanted)
		}
		m.table = m.table[:wanted]
	}
}

func (m *Memory) beginSearch() {
	m.age++
	for player := range m.history {
		for i := range m.history[player] {
			m.history[player][i] /= 4
		}
	}
}

type entry struct {
	key   uint64
	value int
	// move is an index into what Moves lists.
	move       uint16
	depth, age uint8
	// The true value is atLeast or atMost the stored one, or both.
	atLeast, atMost bool
	// proved says that no estimate lies beneath.
	proved bool
}

// pair returns a key's two slots: one for the deeper entry, one for the newer.
func (m *Memory) pair(key uint64) []entry {
	at := key >> 32 * uint64(len(m.table)-1) >> 32
	return m.table[at : at+2]
}

func (m *Memory) find(key uint64) *entry {
	pair := m.pair(key)
	for i := range pair {
		if pair[i].key == key && pair[i].depth > 0 {
			return &pair[i]
		}
	}
	return nil
}

func (m *Memory) store(e entry) {
	e.age = m.age
	if pair := m.pair(e.key); pair[0].key == e.key || pair[0].age != e.age || pair[0].depth <= e.depth {
		pair[0] = e
	} else {
		pair[1] = e
	}
}

func positionKey(hasher solver.Hasher, turn int) uint64 {
	return solver.Scramble(solver.Scramble(hasher.Hash()) + uint64(turn) + 1)
}

// historySlot hashes a move's bytes, so that games need not number their moves. Two
// equal moves whose padding differs only share less.
func historySlot[M comparable](move *M) int {
	sum := uint64(1)
	for _, b := range unsafe.Slice((*byte)(unsafe.Pointer(move)), unsafe.Sizeof(*move)) {
		sum = sum*257 + uint64(b)
	}
	return int(sum * 0x9e3779b97f4a7c15 >> (64 - historyBits))
}
