package game

// ordering is what decides which move is tried next.
type ordering[M comparable] struct {
	// memory is nil when moves are tried as listed.
	memory *Memory
	ranker Ranker[M]
	// favourite is the best root move of the last pass.
	favourite M
	// killers are the last two moves that cut off at each ply.
	killers [MaxDepth][2]M
	// priorities runs beside the stack of moves.
	priorities []int64
}

// The table's move comes first; then the game's ranks decide, then killers, then history.
const (
	rankShift                     = 30
	firstMove, tried        int64 = 1 << 62, -1 << 63
	killerBonus, maxHistory       = 1 << 28, 1 << 27
)

// node is an inner node of a search that prunes. Its values are for its own player.
type node struct {
	key              uint64
	turn, depth, ply int
	// Its moves are on the stack from first to end. current and bestAt index them.
	first, end, current, bestAt int
	made                        int
	best, alpha, beta           int
	estimates                   int64
}

// open prepares a node, unless the table settles it.
func (s *searcher[M, S]) open(n *node) (value int, settled bool) {
	hint := -1
	if s.hasher != nil {
		n.key = positionKey(s.hasher, n.turn)
		if e := s.memory.find(n.key); e != nil {
			value = s.delayed(e.value, n.ply)
			if n.ply > 0 && s.mayUse(e, n.depth) && (e.atLeast && (e.atMost || value >= n.beta) || e.atMost && value <= n.alpha) {
				if !e.proved {
					s.estimates++
				}
				return value, true
			}
			hint = int(e.move)
		}
	}
	n.first, n.best, n.estimates = s.listAt(n.ply), -infinity, s.estimates
	n.end = len(s.moves)
	if s.memory == nil {
		return 0, false
	}
	s.priorities = s.priorities[:n.first]
	for i := n.first; i < n.end; i++ {
		move := s.moves[i]
		priority := int64(s.memory.history[n.turn&1][historySlot(&s.moves[i])])
		if killers := &s.killers[n.ply]; move == killers[0] {
			priority += 2 * killerBonus
		} else if move == killers[1] {
			priority += killerBonus
		}
		if n.ply == 0 && move == s.favourite || n.ply > 0 && i-n.first == hint {
			priority = firstMove
		} else if s.ranker != nil {
			priority += int64(s.ranker.Rank(move)) << rankShift
		}
		s.priorities = append(s.priorities, priority)
	}
	return 0, false
}

// mayUse reports whether an entry can stand for a search to a depth. Only a Decisive game may use a deeper one. In any
// other, a bot could pick one far-off win after another from the table, and never finish the game.
func (s *searcher[M, S]) mayUse(e *entry, depth int) bool {
	if int(e.depth) > depth {
		return s.quickWins
	}
	return int(e.depth) == depth || e.proved
}

// next plays the most promising move that is left, and reports whether there was one.
func (s *searcher[M, S]) next(n *node) bool {
	n.current = n.first + n.made
	if n.current == n.end || n.best >= n.beta || s.stopped {
		return false
	}
	n.made++
	if s.memory != nil {
		priorities, top := s.priorities[n.first:n.end], 0
		for i, priority := range priorities {
			if priority > priorities[top] {
				top = i
			}
		}
		n.current, priorities[top] = n.first+top, tried
	}
	s.play(s.moves[n.current])
	return true
}

// back takes back the move that next played, given its value.
func (s *searcher[M, S]) back(n *node, value int) {
	s.undo(s.moves[n.current])
	if value > n.best && !s.stopped {
		n.best, n.bestAt = value, n.current
		s.improve(n.ply, s.moves[n.current])
	}
}

// floor is the value that a further move must beat.
func (n *node) floor() int {
	if n.best > n.alpha {
		return n.best
	}
	return n.alpha
}

// close records what a node found, and returns its value.
func (s *searcher[M, S]) close(n *node) int {
	if s.memory != nil && !s.stopped && n.made > 0 {
		if move := &s.moves[n.bestAt]; n.best >= n.beta {
			if killers := &s.killers[n.ply]; killers[0] != *move {
				killers[0], killers[1] = *move, killers[0]
			}
			if count := &s.memory.history[n.turn&1][historySlot(move)]; *count < maxHistory {
				*count += uint32(n.depth * n.depth)
			}
		}
		if s.hasher != nil && (n.ply > 0 || len(s.skip) == 0) { // without some moves, the value is not the position's
			s.memory.store(entry{
				key: n.key, value: s.delayed(n.best, -n.ply), move: uint16(n.bestAt - n.first), depth: uint8(n.depth),
				atLeast: n.best > n.alpha, atMost: n.best < n.beta, proved: s.estimates == n.estimates,
			})
		}
	}
	s.moves = s.moves[:n.first]
	return n.best
}
