package othello

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/yaki/yaki/solver"
)

// Engine is a tuned search. It keeps its table from one call to the next, and serves
// one call at a time.
type Engine struct {
	Ordering Ordering
	// Margins starts as the weights' own, which only the built-in ones have. Without any, nothing is cut by a guess.
	Margins *Margins

	weights   *Weights
	table     table
	searchers []*searcher
}

// NewEngine returns an engine whose table takes at most so many kibibytes.
func NewEngine(weights *Weights, tableKiB int) *Engine {
	buckets := 1 << (bits.Len(uint(clamp(tableKiB, 1, 1<<26)*16)) - 1)
	return &Engine{Ordering: DefaultOrdering(), Margins: weights.margins, weights: weights, table: table{buckets: onHugePages[bucket](buckets)}}
}

// Forget empties the table, so that the next search repeats exactly.
func (e *Engine) Forget() {
	for i := range e.table.buckets {
		e.table.buckets[i] = bucket{}
	}
	for _, s := range e.searchers {
		s.near = nearTable{}
	}
}

// Effort counts a search's work.
type Effort struct {
	Nodes int64
	// Cuts counts the ordered nodes where a move cut off, and FirstCuts those where the
	// first did.
	Cuts, FirstCuts int64
}

// Result is what a search found.
type Result struct {
	// Move is a square, or Pass.
	Move int
	// Value is the mover's final lead, times Disc.
	Value int
	// Depth is that of the last pass that was completed. Confidence says in percent how
	// sure that pass had to be of a line's fate to skip it, and at 100 it skipped none.
	Depth, Confidence int
	// Exact says that Value is proved, and that Move attains it. See Query.Rival for the one exception.
	Exact bool
	Effort
}

const (
	// A solve costs about as much as a search that stops this many squares from the end.
	solveLead = 11
	// From this many empties a selective solve saves more than it costs, and each further confidence from two more.
	selectiveEmpties = 19
)

// Query narrows a search. Its zero value asks for the best of all moves, at any depth.
type Query struct {
	// Depth, if above 0, caps the search.
	Depth int
	// Without is a set of moves that are left out. At least one must remain.
	Without uint64
	// Rival, if set, is an exact value that is known already. A solve then ends once
	// it has proved that no move beats that, and its Value is only an upper bound.
	Rival *int
}

// Search looks ever deeper until the board is solved or the budget, in which a node is
// an iteration, is spent. A depth above 0 caps it. It uses the run's threads.
func (e *Engine) Search(run *solver.Run, b Board, depth int) Result {
	return e.Ask(run, b, Query{Depth: depth})
}

// Ask is Search with more conditions.
func (e *Engine) Ask(run *solver.Run, b Board, q Query) Result {
	if b.Moves() == 0 {
		if b.Over() {
			return Result{Move: Pass, Value: b.Score() * Disc, Confidence: confidencePercents[certain], Exact: true}
		}
		result := e.Search(run, b.passed(), q.Depth)
		result.Move, result.Value = Pass, -result.Value
		return result
	}
	if q.Depth <= 0 || q.Depth > b.Empties() {
		q.Depth = b.Empties()
	}
	e.table.age++
	e.table.shared = run.Threads() > 1
	e.hire(run.Threads())
	if run.Threads() == 1 {
		return e.prepared(0, run, nil).deepen(b, q)
	}
	var best Result
	var total Effort
	var lock sync.Mutex
	crew := &team{}
	run.OnThreads(func(thread int, run *solver.Run) {
		result := e.prepared(thread, run, crew).deepen(b, q)
		atomic.StoreUint32(&crew.done, 1)
		lock.Lock()
		defer lock.Unlock()
		if !best.Exact && (result.Exact || result.Depth > best.Depth || total.Nodes == 0) {
			best = result
		}
		total = Effort{total.Nodes + result.Nodes, total.Cuts + result.Cuts, total.FirstCuts + result.FirstCuts}
	})
	best.Effort = total
	return best
}

func (e *Engine) hire(threads int) {
	for len(e.searchers) < threads {
		e.searchers = append(e.searchers, &searcher{lists: make([][mostMoves]child, 66)})
	}
}

func (e *Engine) prepared(thread int, run *solver.Run, crew *team) *searcher {
	s := e.searchers[thread]
	s.Ordering, s.Effort, s.run, s.weights, s.table, s.team = e.Ordering, Effort{}, run, e.weights, &e.table, crew
	s.halted, s.reported, s.history, s.killers = false, 0, [2][64]uint32{}, [65]int{}
	s.margins = e.Margins
	s.orderBy(e.Ordering)
	return s
}

func (s *searcher) setRoot(b Board, without uint64) {
	s.root, s.isNarrowed = &node{Board: b, moves: b.Moves() &^ without, empties: b.Empties()}, without != 0
	s.root.features.set(b)
}

// deepen searches deeper each time. Near the end it solves instead, with a confidence
// that rises until the result is exact.
func (s *searcher) deepen(b Board, q Query) Result {
	s.setRoot(b, q.Without)
	result, empties := Result{Move: bits.TrailingZeros64(s.root.moves)}, s.root.empties
	pass := func(depth, confidence int) {
		s.confidence, s.rootMove = confidence, result.Move
		var value int
		isExact := depth == empties && confidence == certain
		if isExact && q.Rival != nil {
			value = s.challenge(*q.Rival, result.Value)
		} else {
			value = s.aspire(depth, result.Value)
		}
		result.Move = s.rootMove
		if !s.halted {
			result.Value, result.Depth, result.Confidence, result.Exact = value, depth, confidencePercents[confidence], isExact
		}
		s.poll()
	}
	solves, least := q.Depth >= empties, s.leastConfidence()
	for depth := 1; depth <= q.Depth && (!solves || depth < empties-solveLead) && !s.halted; depth++ {
		pass(depth, least)
	}
	for confidence := least; solves && confidence <= certain && !s.halted; confidence++ {
		if confidence == certain || empties >= selectiveEmpties+2*confidence {
			pass(empties, confidence)
		}
	}
	result.Effort = s.Effort
	return result
}

// challenge solves the root only as far as to show that it is no better than a rival value, unless it is.
func (s *searcher) challenge(rival, guess int) int {
	bound := s.search(s.root, s.root.empties, rival, rival+1)
	if bound <= rival || s.halted {
		return bound
	}
	return s.aspire(s.root.empties, max(bound, guess))
}

// aspire searches a narrow window round a guess, and moves it until the value is inside.
func (s *searcher) aspire(depth, guess int) int {
	width, growth := 2*Disc, Disc
	if depth == s.root.empties { // exact scores are even, and this window holds one
		guess, width, growth = evenBelow(guess+Disc)*Disc, Disc, 0
	} else if depth <= 4 {
		width = 2 * unreachable
	}
	return slideWindow(guess, width, growth, func(alpha, beta int) (int, bool) {
		value := s.search(s.root, depth, alpha, beta)
		return value, s.halted
	})
}

// slideWindow moves a window one way only. A selective search can contradict itself, and
// following it back and forth would never end.
func slideWindow(guess, width, growth int, search func(alpha, beta int) (value int, halted bool)) int {
	fell, rose := false, false
	for alpha, beta := guess-width, guess+width; ; width += growth {
		alpha, beta = clamp(alpha, -unreachable, unreachable-1), clamp(beta, 1-unreachable, unreachable)
		switch value, halted := search(alpha, beta); {
		case !halted && !rose && -unreachable < value && value <= alpha:
			alpha, beta, fell = value-width, value+1, true
		case !halted && !fell && beta <= value && value < unreachable:
			alpha, beta, rose = value-1, value+width, true
		default:
			return value
		}
	}
}
