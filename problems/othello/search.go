package othello

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// unreachable lies beyond every value.
const unreachable = 65 * Disc

// node is a board with what a search keeps of it.
type node struct {
	Board
	features features
	moves    uint64
	empties  int
	// static is the evaluation, or zero until it is needed.
	static int
}

func (n *node) follow(parent *node, c *child) {
	n.Board, n.moves, n.empties, n.static = c.Board, c.replies, parent.empties-1, int(c.static)
	follow(&n.features, &parent.features, int(c.square), parent.Other^c.Own)
}

func (n *node) evaluated(w *Weights) int {
	if n.static == 0 {
		n.static = w.evaluate(n.Board, &n.features, n.moves, n.empties)
	}
	return n.static
}

// searcher is one thread's share of a search.
type searcher struct {
	Ordering
	Effort
	run     *solver.Run
	weights *Weights
	table   *table
	team    *team
	margins *Margins
	// confidence is ProbCut's.
	confidence int
	// halted ends the search. Its values then mean nothing.
	halted bool
	// reported is the nodes that the run has been charged for.
	reported int64
	root     *node
	rootMove int
	// isNarrowed says that the root lacks some of its moves, so that its value is not the board's.
	isNarrowed bool

	lastOrder
	history [2][64]uint32
	killers [65]int
	// scratch has the children of solve by empties, and lists those of search.
	scratch [16][mostMoves]child
	lists   [][mostMoves]child
	near    nearTable
	nested  int
	// shared has the open nodes that other threads may be in. If one of them has an answer,
	// answeredAt is its number, from 1.
	shared             []question
	answeredAt, answer int
}

func (s *searcher) countCut(index int) {
	s.Cuts++
	if index == 0 {
		s.FirstCuts++
	}
}

func (s *searcher) poll() {
	s.run.Spend(int(s.Nodes - s.reported))
	s.reported = s.Nodes
	if s.run.Done() || s.team != nil && s.team.finished() {
		s.halted = true
	}
}

// search is a principal variation search. It is exact between alpha and beta, and gives
// a bound outside them. A pass takes no depth, and a depth of all the empties solves.
func (s *searcher) search(n *node, depth, alpha, beta int) int {
	if s.Nodes-s.reported > 2000 {
		s.poll()
	}
	if depth >= n.empties {
		depth = n.empties
		if depth <= quickEmpties && n != s.root {
			return s.solveWithin(n, alpha, beta)
		}
	}
	s.Nodes++
	if depth == 0 {
		return n.evaluated(s.weights)
	}
	if n.moves == 0 {
		return s.searchAfterPass(n, depth, alpha, beta)
	}
	cuttable := s.confidence < certain && beta == alpha+1 && n != s.root
	if cuttable {
		if value, ok := s.staticCut(n, depth, alpha); ok {
			return value
		}
	}
	if depth == 1 && n != s.root {
		return s.bestLeaf(n, beta)
	}
	q := question{n.hash(), rigourOf(depth, s.confidence), alpha, beta}
	k, _ := s.table.find(q.key)
	if n != s.root {
		if value, ok := k.settles(q.rigour, alpha, beta); ok {
			return value
		}
		if depth == n.empties {
			if bound, ok := ceiling(n.Board, n.empties, evenBelow(alpha)+1); ok {
				return bound * Disc
			}
		}
		if cuttable && depth >= leastProbe {
			if value, ok := s.probCut(n, depth, alpha); ok {
				return value
			}
		}
	}
	if n == s.root && s.isNarrowed {
		k.move = uint8(s.rootMove)
	}
	s.nested++
	value := s.searchChildren(n, depth, q, int(k.move))
	s.nested--
	return value
}

func (s *searcher) searchAfterPass(n *node, depth, alpha, beta int) int {
	next := node{Board: n.passed(), moves: legalMoves(n.Other, n.Own), empties: n.empties}
	if next.moves == 0 {
		return n.Score() * Disc
	}
	next.features.pass(&n.features)
	return -s.search(&next, depth, -beta, -alpha)
}

func (s *searcher) bestLeaf(n *node, beta int) int {
	best := -unreachable
	for moves := n.moves; moves != 0 && best < beta; moves &= moves - 1 {
		square := bits.TrailingZeros64(moves)
		flips := flipped(n.Own, n.Other, square)
		next := n.after(square, flips)
		var f features
		follow(&f, &n.features, square, flips)
		s.Nodes++
		if value := -s.weights.evaluate(next, &f, next.Moves(), n.empties-1); value > best {
			best = value
		}
	}
	return best
}

// transposed looks for a child whose entry already refutes the parent.
func (s *searcher) transposed(children []child, q question) (value int, ok bool) {
	for i := range children {
		prefetch(s.table.bucket(children[i].hash()))
	}
	for i := range children {
		k, _ := s.table.find(children[i].hash())
		if value, ok := k.settles(q.rigour-confidences, -q.beta, -q.alpha); ok && -value >= q.beta {
			return -value, true
		}
	}
	return 0, false
}

// From this place in the order and this depth, a move is first searched less deeply. The reduction keeps the parity.
const lateMove, leastReduced, reduction = 3, 4, 2

// searchChild gives the first move the whole window. A later one must first show in a null window that it is better.
func (s *searcher) searchChild(n, next *node, place, depth, alpha, beta int) int {
	if place >= lateMove && depth >= leastReduced && depth < n.empties && s.confidence < certain && n != s.root {
		if value := -s.search(next, depth-1-reduction, -alpha-1, -alpha); value <= alpha {
			return value
		}
	}
	if place > 0 && beta > alpha+1 {
		if value := -s.search(next, depth-1, -alpha-1, -alpha); value <= alpha || value >= beta || s.halted {
			return value
		}
	}
	return -s.search(next, depth-1, -beta, -alpha)
}

func (s *searcher) searchChildren(n *node, depth int, q question, hint int) int {
	list := &s.lists[s.nested]
	children := list[:expand(n.Own, n.Other, n.moves, list)]
	if depth > 4 && n != s.root {
		if value, ok := s.transposed(children, q); ok {
			return value
		}
	}
	// The hash move often cuts off, which saves ranking the rest.
	ranked := 0
	for i := range children {
		if int(children[i].square) == hint && (s.Hash != 0 || n == s.root) {
			children[0], children[i], ranked = children[i], children[0], 1
		}
	}
	sharing := s.team != nil && s.worthSharing(n, depth)
	if sharing {
		s.shared = append(s.shared, q)
	}
	var next node // inside the loop it would go on the heap
	best, move, alpha := -unreachable, Pass, q.alpha
	for i := 0; i < len(children) && best < q.beta && !s.halted; i++ {
		if i == ranked && i < len(children)-1 {
			s.rankDeeply(n, children[i:], depth, alpha)
		}
		c := &children[i]
		if i >= ranked {
			bringForward(children[i:])
		}
		if sharing && !s.claim(children[i:], i > 0) {
			break
		}
		next.follow(n, c)
		value := s.searchChild(n, &next, i, depth, alpha, q.beta)
		if sharing {
			s.team.release(c)
		}
		if value <= best || s.halted {
			continue
		}
		best, move = value, int(c.square)
		if value > alpha {
			alpha = value
			if n == s.root {
				s.rootMove = move
			}
		}
		if value >= q.beta {
			s.countCut(i)
			s.killers[n.empties] = move
			s.history[n.empties&1][move] += uint32(depth)
		}
	}
	if sharing {
		if value, answered := s.leave(); answered {
			return value
		}
	}
	if !s.halted && (n != s.root || !s.isNarrowed) {
		s.table.store(q.key, q.rigour, q.alpha, q.beta, best, move)
	}
	return best
}
