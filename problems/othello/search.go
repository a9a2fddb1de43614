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
}

func (n *node) follow(parent *node, c *child) {
	n.Board, n.moves, n.empties = c.Board, c.replies, parent.empties-1
	follow(&n.features, &parent.features, int(c.square), parent.Other^c.Own)
}

// searcher is one thread's share of a search.
type searcher struct {
	Ordering
	Effort
	run     *solver.Run
	weights *Weights
	table   *table
	team    *team
	// selective lets a shallow search stand in for a deep one whose result is nearly sure.
	selective bool
	// halted ends the search. Its values then mean nothing.
	halted bool
	// reported is the nodes that the run has been charged for.
	reported int64
	root     *node
	rootMove int

	squareBonus [64]int32
	useParity   uint64
	history     [2][64]uint32
	killers     [65]int
	// children is scratch for solve, and lists for search, by empties.
	children [16][mostMoves]child
	lists    [][mostMoves]child
	nested   int
	// shared has the open nodes that other threads may be in. If one of them has an answer,
	// answeredAt is its number, from 1.
	shared             []question
	answeredAt, answer int
}

func (s *searcher) countCut(index int) {
	if s.Cuts++; index == 0 {
		s.FirstCuts++
	}
}

func (s *searcher) poll() {
	s.run.Spend(int(s.Nodes - s.reported))
	if s.reported = s.Nodes; s.run.Done() || s.team != nil && s.team.finished() {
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
		if depth = n.empties; depth <= quickEmpties && n != s.root {
			return s.solveWithin(n, alpha, beta)
		}
	}
	if s.Nodes++; depth == 0 {
		return s.weights.evaluate(n.Board, &n.features, n.moves, n.empties)
	} else if n.moves == 0 {
		next := node{Board: n.passed(), moves: legalMoves(n.Other, n.Own), empties: n.empties}
		if next.moves == 0 {
			return n.Score() * Disc
		}
		next.features.pass(&n.features)
		return -s.search(&next, depth, -beta, -alpha)
	} else if depth == 1 && n != s.root {
		return s.bestLeaf(n, beta)
	}
	q := question{n.hash(), 2*depth + 1, alpha, beta}
	if s.selective && depth >= leastProbCut {
		q.rigour--
	}
	k, _ := s.table.find(q.key)
	if n != s.root {
		if value, ok := k.settles(q.rigour, alpha, beta); ok {
			return value
		} else if bound, ok := ceiling(n.Board, n.empties, evenBelow(alpha)+1); ok && depth == n.empties {
			return bound * Disc
		}
		if q.rigour&1 == 0 && beta == alpha+1 {
			if value, ok := s.probCut(n, depth, alpha); ok {
				return value
			}
		}
	}
	s.nested++
	value := s.searchChildren(n, depth, q, int(k.move))
	s.nested--
	return value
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

const leastProbCut = 4

// probCut asks a search of about half the depth whether the value is clearly above or
// below alpha. The margin is about one standard error of that prediction.
func (s *searcher) probCut(n *node, depth, alpha int) (value int, ok bool) {
	look := depth/4*2 + depth&1
	if depth == n.empties {
		look = (depth-10)/4*2 + depth&1
	}
	margin := clamp(2*Disc+(depth-look)*Disc/4+(60-n.empties)*Disc/40, 0, 6*Disc) * 11 / 10
	static := s.weights.evaluate(n.Board, &n.features, n.moves, n.empties)
	if high := alpha + margin; static > alpha && high < 63*Disc && s.search(n, look, high, high+1) > high {
		return alpha + 1, true
	}
	low := alpha - margin
	return alpha, static <= alpha && low > -63*Disc && s.search(n, look, low, low+1) <= low
}

// transposed looks for a child whose entry already refutes the parent.
func (s *searcher) transposed(children []child, q question) (value int, ok bool) {
	for i := range children {
		prefetch(s.table.bucket(children[i].hash()))
	}
	for i := range children {
		k, _ := s.table.find(children[i].hash())
		if value, ok := k.settles(q.rigour-2, -q.beta, -q.alpha); ok && -value >= q.beta {
			return -value, true
		}
	}
	return 0, false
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
		value := alpha + 1
		if i > 0 && q.beta > alpha+1 {
			value = -s.search(&next, depth-1, -alpha-1, -alpha)
		}
		if value > alpha && (value < q.beta || i == 0 || q.beta == alpha+1) && !s.halted {
			value = -s.search(&next, depth-1, -q.beta, -alpha)
		}
		if sharing {
			s.team.release(c)
		}
		if value > best && !s.halted {
			if best, move = value, int(c.square); value > alpha {
				if alpha = value; n == s.root {
					s.rootMove = move
				}
			}
			if value >= q.beta {
				s.countCut(i)
				s.killers[n.empties] = move
				s.history[n.empties&1][move] += uint32(depth)
			}
		}
	}
	if sharing {
		if value, answered := s.leave(); answered {
			return value
		}
	}
	if !s.halted {
		s.table.store(q.key, q.rigour, q.alpha, q.beta, best, move)
	}
	return best
}
