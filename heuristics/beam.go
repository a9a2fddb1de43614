package heuristics

import (
	"math"

	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
)

// BeamOptions configures beam search.
type BeamOptions struct {
	// Width caps the states kept at each depth. Zero means as wide as the budget
	// allows, decided anew at each depth.
	Width int
	// Copy makes the search copy states even when they can undo. That is faster
	// for a state of a few words. The answers are the same.
	Copy bool
	// Shortest is for puzzles: the search stops at the first depth that has a
	// solution, and skips states whose hash it met at an earlier depth.
	Shortest bool
	// MaxDepth is the most steps in a solution. Zero means 2²⁰.
	MaxDepth int
}

// Beam runs beam search. If the budget ends before there is a solution, it goes
// on at width 1, which is Greedy.
func Beam[M any, S solver.Builder[M, S]](run *solver.Run, state S, options BeamOptions) (Path[M], error) {
	run = run.Phase(1)
	b := &beam[M, S]{
		expander: newExpander[M, S](run),
		lineage:  newLineage[M](state, options.Copy),
		best:     Path[M]{Result: Result{Score: solver.Rejected}},
		maxDepth: orDefault(options.MaxDepth, defaultMaxDepth),
	}
	if options.Shortest {
		b.visited = make([]uint64, 1<<visitedBits)
	}
	if !solver.Submission && probe.On() {
		b.onDepth = countBeam(b, state)
	}
	first := run.Iters()
	if options.Width > 0 {
		b.pass(&pace{width: options.Width})
	} else {
		b.fitBudget()
	}
	b.best.Iters = run.Iters() - first
	return deliver[M](run, state, b.best)
}

const visitedBits = 22

type beam[M any, S solver.Builder[M, S]] struct {
	expander[M, S]
	lineage *lineage[M, S]
	best    Path[M]
	// bestShared is how many of best's moves all living states share.
	bestShared int
	selector   selector[M]
	maxDepth   int
	level      []step[M]
	onDepth    func(depth int)

	// visited remembers recent hashes; salt makes each pass forget the last.
	visited []uint64
	salt    uint64
}

// fitBudget widens short passes until one has measured what each depth costs,
// and spends the rest of the budget on one more. Should that end far too soon,
// it has been the better measurement.
func (b *beam[M, S]) fitBudget() {
	next, lastCost := &pace{width: 1}, 1.0
	for {
		before := b.run.Progress()
		exhaustive := b.pass(next)
		progress := b.run.Progress()
		if exhaustive || progress > 0.75 && b.best.Moves != nil || progress >= 1 || next.widest >= maxAutoWidth {
			return
		}
		// While fixed costs dominate, a wider pass hardly takes longer.
		cost := progress - before
		if measured := cost > pilotShare && cost > 2.5*lastCost || cost > 20*pilotShare; measured && b.best.Moves != nil {
			next = next.stretch()
		} else {
			next = next.widen()
		}
		lastCost = cost
	}
}

// pass searches from the root, and reports whether no state was cut off.
func (b *beam[M, S]) pass(pace *pace) (exhaustive bool) {
	exhaustive = true
	b.salt = scatter(b.salt + 1)
	before := b.run.Progress()
	b.level, b.bestShared = b.level[:0], 0
	for depth := 0; depth < b.maxDepth; depth++ {
		b.selector.reset(pace.widthAt(depth, len(b.level), before), b.selector.steps)
		if depth == 0 {
			b.visit(0, b.lineage.start())
		} else if !b.expandLevel(before, pace.deadline(depth)) {
			exhaustive = false
		}
		b.selector.thin()
		if !solver.Submission && b.onDepth != nil {
			b.onDepth(depth)
		}
		exhaustive = exhaustive && b.selector.floor == solver.Rejected
		states, now := len(b.lineage.children.shared), b.run.Progress()
		pace.observe(depth, states, now-before)
		before = now

		b.level, b.selector.steps = b.selector.steps, b.level
		if len(b.level) == 0 || b.run.Err() != nil || now >= 1 && b.best.Moves != nil {
			break
		}
		b.descend()
	}
	return exhaustive
}

// expandLevel turns the surviving steps into states and lists their own steps.
// If that proves too slow for the deadline, it gives up the worst of the
// remaining steps and reports false.
func (b *beam[M, S]) expandLevel(start, deadline float64) (whole bool) {
	whole = true
	stride := len(b.level)/256 + 1
	if stride > 16 {
		stride = 16
	}
	// The first states cost more, as the floor is still low, so judge the speed late.
	review, reviewed := start+(deadline-start)/4, 0
	for i, untilClock := 0, stride; i < len(b.level); i++ {
		s := &b.level[i]
		b.visit(int32(i), b.lineage.child(int(s.parent), s.move, i+1 == len(b.level) || b.level[i+1].parent != s.parent))
		untilClock--
		if untilClock > 0 {
			continue
		}
		untilClock = stride
		if now := b.run.Progress(); now >= review {
			affordable := math.Max(0, deadline-now) / (now - start + 1e-18) * float64(i+1-reviewed)
			if affordable < float64(len(b.level)-i-1) {
				b.trim(i+1, int(affordable))
				whole = false
			}
			start, review, reviewed = now, now+(deadline-now)/2, i+1
		}
	}
	return whole
}

// trim keeps only the best count of the level's steps from an index on.
func (b *beam[M, S]) trim(from, count int) {
	cut, ties := math.Inf(1), 0
	if evals := b.selector.evals[:0]; count > 0 {
		for _, s := range b.level[from:] {
			evals = append(evals, s.eval)
		}
		cut, ties = kthLargest(evals, count)
	}
	kept := b.level[:from]
	for _, s := range b.level[from:] {
		if s.eval == cut {
			ties--
		}
		if s.eval > cut || s.eval == cut && ties >= 0 {
			kept = append(kept, s)
		}
	}
	b.level = kept
}

// visit lists the steps of the state with an index among those at its depth.
func (b *beam[M, S]) visit(id int32, state S) {
	if finish := b.expand(state, b.selector.floor, b.best.Score); finish != nil {
		b.best.Score = finish.Eval
		b.best.Moves = append(append(b.best.Moves[:b.bestShared], b.lineage.path[b.bestShared:]...), finish.Move)
		b.bestShared = int(b.lineage.children.shared[0])
		if b.visited != nil {
			b.maxDepth = len(b.best.Moves)
		}
	}
	open := b.out.Open
	if b.visited != nil {
		open = open[:0]
		for _, c := range b.out.Open {
			if slot, key := b.visitedSlot(c.Hash); c.Hash == 0 || *slot != key {
				open = append(open, c)
			}
		}
	}
	b.selector.offer(id, open)
}

func (b *beam[M, S]) visitedSlot(hash uint64) (*uint64, uint64) {
	return &b.visited[scatter(hash)>>(64-visitedBits)], hash ^ b.salt
}

func (b *beam[M, S]) descend() {
	b.lineage.descend()
	for i := 0; b.visited != nil && i < len(b.level); i++ {
		slot, key := b.visitedSlot(b.level[i].hash)
		*slot = key
	}
}
