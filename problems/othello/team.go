package othello

import "sync/atomic"

// team lets threads run the same search without doing the same work. After a node's
// first move, a thread prefers moves that no other is searching, and it gives up a node
// once another has put the answer in the table.
type team struct {
	busy [1 << 12]struct {
		key uint64
		_   [56]byte
	}
	done uint32
}

// question is what a search wants to know of a board.
type question struct {
	key                 uint64
	rigour, alpha, beta int
}

// Smaller subtrees are done before two threads can share them.
const sharedEmpties, sharedDepth = 12, 6

func (s *searcher) worthSharing(n *node, depth int) bool {
	return depth == n.empties && depth >= sharedEmpties || depth < n.empties && depth >= sharedDepth
}

func (t *team) finished() bool { return atomic.LoadUint32(&t.done) != 0 }

func (t *team) slot(key uint64) *uint64 { return &t.busy[key>>52].key }

func (t *team) release(c *child) { atomic.CompareAndSwapUint64(t.slot(c.hash()), c.hash(), 0) }

// claim marks the first child as taken. If it may choose, it first swaps in the best
// that is free. It reports false if the node, or one above, has been answered.
func (s *searcher) claim(children []child, choose bool) bool {
	for i, q := range s.shared {
		k, _ := s.table.find(q.key)
		if value, ok := k.settles(q.rigour, q.alpha, q.beta); ok && q.key != s.root.hash() {
			// The value is kept, as the entry may be gone by the time that node is reached.
			s.halted, s.answeredAt, s.answer = true, i+1, value
			return false
		}
	}
	for tries := 1; choose && tries < len(children); tries++ {
		if key := children[0].hash(); atomic.LoadUint64(s.team.slot(key)) != key {
			break
		}
		children[0].mobility = lastPriority - int32(tries)
		bringForward(children)
	}
	key := children[0].hash()
	atomic.StoreUint64(s.team.slot(key), key)
	return true
}

// leave ends a shared node. If it was halted for an answer to this very node, the search
// goes on with that.
func (s *searcher) leave() (value int, answered bool) {
	answered = s.answeredAt == len(s.shared)
	s.shared = s.shared[:len(s.shared)-1]
	if answered {
		s.halted, s.answeredAt = false, 0
		s.poll()
	}
	return s.answer, answered
}
