package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// StallRule says what annealing does when no new best has come for a while. It
// is a function so that a bundle carries its code only when it is used.
type StallRule func(walk interface{ reset() }) (afterBatch func(moves int))

// ReturnToBest goes back to the best state after that many moves without a new one.
func ReturnToBest(moves int64) StallRule { return RotatePool(moves, 1) }

// RotatePool keeps up to size states that tie for the best score, and goes to
// the next of them after each run of that many moves without a new best.
func RotatePool(moves int64, size int) StallRule {
	return func(walk interface{ reset() }) func(int) {
		return walk.(interface{ guard(int64, int) func(int) }).guard(moves, size)
	}
}

// stallGuard returns a walker to its best state, or to the next of a pool of
// equally good ones, when no new best has come for a while.
type stallGuard[S solver.State[S]] struct {
	walker      *Walker[S]
	limit, idle int64
	records     int64

	pool         []S
	size, filled int
	turn, oldest int
}

func (w *Walker[S]) guard(limit int64, poolSize int) func(int) {
	g := &stallGuard[S]{walker: w, limit: limit, size: poolSize}
	if poolSize > 1 {
		w.onSave = g.collect
	}
	return g.afterBatch
}

// collect adds the walker's state, which beats or ties the best, to the pool.
func (g *stallGuard[S]) collect() {
	state := g.walker.state
	if g.walker.clearlyAhead() {
		g.filled = 0
	}
	if hasher, ok := any(state).(solver.Hasher); ok {
		hash := hasher.Hash()
		for _, kept := range g.pool[:g.filled] {
			if any(kept).(solver.Hasher).Hash() == hash {
				return
			}
		}
	}
	slot := g.filled
	if slot < g.size {
		g.filled++
	} else {
		slot = g.oldest
		g.oldest = (g.oldest + 1) % g.size
	}
	if slot == len(g.pool) {
		g.pool = append(g.pool, solver.Clone(state))
	} else {
		g.pool[slot].CopyFrom(state)
	}
}

func (g *stallGuard[S]) afterBatch(moves int) {
	w := g.walker
	if g.size > 1 {
		w.tie = w.noise + math.SmallestNonzeroFloat64
	}
	g.idle += int64(moves)
	if w.records > g.records {
		g.records, g.idle = w.records, 0
	}
	if g.idle < g.limit {
		return
	}
	g.idle = 0
	improving := w.clearlyAhead()
	w.save()
	switch {
	case improving:
	case g.filled == 0:
		w.ReturnToBest()
	case w.adaptive != nil: // the pool tied under an earlier score
		g.turn++
		w.load(g.pool[g.turn%g.filled])
		w.rescore()
	default:
		g.turn++
		w.load(g.pool[g.turn%g.filled])
		w.standing = w.record
	}
}
