package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// offer hands one state's steps for one depth to that depth's selector, within the quotas.
func (b *beam[M, S]) offer(to *selector[M], parent int32, state S, open []solver.Candidate[M]) {
	if b.visited.slots != nil {
		fresh := open[:0]
		for _, c := range open {
			if !b.visited.has(c.Hash) {
				fresh = append(fresh, c)
			}
		}
		open = fresh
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
	// The clock is read after every stride states, and last showed lastRead.
	stride, leastStride, untilClock   int
	start, lastRead, review, deadline float64
	reviewed                          int
}

func newLevelWatch(states int, start, deadline float64) levelWatch {
	stride := min(states/256+1, 16)
	// The first states cost more, as the floor is still low, so judge the speed late.
	return levelWatch{stride: stride, leastStride: stride, untilClock: stride, start: start, lastRead: start, review: start + (deadline-start)/4, deadline: deadline}
}

// due reports whether it is time to read the clock.
func (w *levelWatch) due() bool {
	w.untilClock--
	return w.untilClock <= 0
}

// affordable returns how many more states there is time for, after a number that are done.
func (w *levelWatch) affordable(run *solver.Run, done int) int {
	now := run.Progress()
	w.planReading(now)
	if now < w.review {
		return math.MaxInt32
	}
	affordable := max(0, w.deadline-now) / (now - w.start + 1e-18) * float64(done-w.reviewed)
	w.start, w.review, w.reviewed = now, now+(w.deadline-now)/2, done
	return int(min(affordable, math.MaxInt32))
}

// planReading reads the clock ever more rarely while states prove cheap, as a reading costs a tenth of a light state.
func (w *levelWatch) planReading(now float64) {
	const negligible, longestStride = 5e-5, 32
	if now-w.lastRead < negligible {
		w.stride = min(2*w.stride, longestStride)
	} else {
		w.stride = w.leastStride
	}
	w.untilClock, w.lastRead = w.stride, now
}

const visitedBits = 22

// visitedSet remembers recent hashes. A new salt makes it forget all.
type visitedSet struct {
	slots []uint64
	salt  uint64
}

func (v *visitedSet) forget() { v.salt = scatter(v.salt + 1) }

func (v *visitedSet) slot(hash uint64) *uint64 { return &v.slots[scatter(hash)>>(64-visitedBits)] }

func (v *visitedSet) has(hash uint64) bool { return hash != 0 && *v.slot(hash) == hash^v.salt }

func markVisited[M any](v *visitedSet, level []step[M]) {
	for i := 0; v.slots != nil && i < len(level); i++ {
		*v.slot(level[i].hash) = level[i].hash ^ v.salt
	}
}

// beamRoom is the width that the memory allows.
type beamRoom struct {
	memory, perWidth int
	copies, binds    bool
}

// measure takes the bytes for each unit of width, in states and in arrays.
func (r *beamRoom) measure(states, arrays int) {
	// An array that grows leaves garbage, and the selector has tables besides.
	const growth, tables = 3, 64
	r.perWidth = max(r.perWidth, states+growth*(arrays+tables))
}

func (r *beamRoom) widest() int { return max(1, r.memory/max(r.perWidth, 1)) }

func (r *beamRoom) fit(width int) int { return min(width, r.widest()) }

// observe hears how many states a depth had.
func (r *beamRoom) observe(states int) { r.binds = r.binds || states >= r.widest() }
