package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// offer hands one state's steps for one depth to that depth's selector, within the quotas.
func (b *beam[M, S]) offer(to *selector[M], parent int32, state S, open []solver.Candidate[M]) {
	if b.visited != nil && b.PerParent > 0 { // the quota must not go to a step that the selector will drop
		open = unvisited(b.visited, open)
	}
	if b.shake != nil {
		b.shake(open)
	}
	open = b.bestOfParent(open)
	if b.PerGroup <= 0 {
		to.offer(parent, open)
		return
	}
	grouped := any(state).(solver.Grouped[M])
	for i := range open {
		if open[i].Eval > to.floor {
			to.offerInGroup(parent, &open[i], grouped.Group(open[i].Move))
		}
	}
}

// selectSurvivors thins the steps to a level for the last time.
func (b *beam[M, S]) selectSurvivors(s *selector[M]) {
	s.thin()
	b.pass.narrowed = b.pass.narrowed || s.floor > solver.Rejected
	b.pass.rationed = b.pass.rationed || s.rationed
	if !solver.Submission && b.onDepth != nil {
		b.onDepth(len(b.trunk.Moves)+b.pass.levels, s.steps)
	}
}

// closeLevel books what the states at a depth have cost since a progress.
func (b *beam[M, S]) closeLevel(depth, states int, before float64) {
	b.clock.read(b.run)
	b.room.observe(states)
	b.pass.observe(depth, states, b.clock.lastRead-before)
}

// trim keeps only the best count of a level's steps from an index on.
func (b *beam[M, S]) trim(level []step[M], from, count int) []step[M] {
	b.evals = b.evals[:0]
	for _, s := range level[from:] {
		b.evals = append(b.evals, s.eval)
	}
	best, kept := cutFor(b.evals, count), level[:from]
	for _, s := range level[from:] {
		if best.admits(s.eval) {
			kept = append(kept, s)
		}
	}
	return kept
}

// levelWatch notices a level that is too slow for the deadline.
type levelWatch struct {
	start, review, deadline float64
	depth, reviewed         int
}

func (b *beam[M, S]) watchLevel(depth int) levelWatch {
	start, deadline := b.clock.spent(), b.pass.deadline(depth)
	// The first states cost more, as the floor is still low, so judge the speed late.
	const firstReview = 0.25
	return levelWatch{depth: depth, start: start, review: Linear(start, deadline, firstReview), deadline: deadline}
}

// affordable returns how many more states there is time for, after a number that are done.
func (w *levelWatch) affordable(now float64, done int) int {
	const nextReview = 0.5
	if now < w.review {
		return math.MaxInt32
	}
	affordable := max(0, w.deadline-now) / (now - w.start + tinyCost) * float64(done-w.reviewed)
	w.start, w.review, w.reviewed = now, Linear(now, w.deadline, nextReview), done
	return int(min(affordable, math.MaxInt32))
}

// fitLevel drops the worst of a level's steps after those that are done, if the time or the memory is short.
func (b *beam[M, S]) fitLevel(level []step[M], done int, watch *levelWatch) []step[M] {
	inTime := watch.affordable(b.clock.read(b.run), done)
	if inTime < len(level)-done {
		b.pass.meetDeadline(watch.depth)
	}
	if affordable := min(inTime, max(0, b.room.widest()-done)); affordable < len(level)-done {
		b.pass.narrowed = true
		return b.trim(level, done, affordable)
	}
	return level
}

// beamRoom is the width that the memory allows.
type beamRoom struct {
	memory, perWidth int
	// measuredAt is the widest level at which a state has been measured.
	measuredAt    int
	copies, binds bool
}

// measure takes the bytes for each unit of width, in states and in arrays.
func (r *beamRoom) measure(states, arrays int) {
	// An array that grows leaves garbage, and the selector has tables besides.
	const growth, tables = 3, 64
	r.perWidth = max(r.perWidth, states+growth*(arrays+tables))
}

// wantsMeasure reports whether to measure a used state of a level, which is so now and then, and when the beam has grown.
func (r *beamRoom) wantsMeasure(levels, states int) bool {
	const fewStates = 4
	if states > max(2*r.measuredAt, fewStates) {
		r.measuredAt = states
		return true
	}
	return levels%measureEvery == measureEvery-1
}

func (r *beamRoom) widest() int { return max(1, r.memory/max(r.perWidth, 1)) }

func (r *beamRoom) fit(width int) int { return min(width, r.widest()) }

// observe hears how many states a depth had.
func (r *beamRoom) observe(states int) { r.binds = r.binds || states >= r.widest() }
