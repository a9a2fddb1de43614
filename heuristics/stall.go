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

// stallGuard returns a walk to its best state, or to the next of a pool of
// equally good ones, when no new best has come for a while.
type stallGuard[S solver.State[S]] struct {
	walk        *walk[S]
	limit, idle int64
	record      float64

	pool         []S
	size, filled int
	poolValue    float64
	turn, oldest int
}

func (w *walk[S]) guard(limit int64, poolSize int) func(int) {
	g := &stallGuard[S]{walk: w, limit: limit, record: w.record, size: poolSize, poolValue: math.Inf(-1)}
	if poolSize > 1 {
		w.onSave = g.collect
	}
	return g.afterBatch
}

// collect adds the walk's state, which has the record, to the pool.
func (g *stallGuard[S]) collect() {
	w := g.walk
	if math.Abs(w.record-g.poolValue) > w.tie {
		g.filled, g.poolValue = 0, w.record
	}
	if hasher, ok := any(w.state).(solver.Hasher); ok {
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
		slot, g.oldest = g.oldest, (g.oldest+1)%g.size
	}
	if slot == len(g.pool) {
		g.pool = append(g.pool, solver.Clone(w.state))
	} else {
		g.pool[slot].CopyFrom(w.state)
	}
}

func (g *stallGuard[S]) afterBatch(moves int) {
	w := g.walk
	if g.size > 1 && finite(w.record) {
		w.tie = math.Abs(w.record)*1e-15 + 1e-300
	}
	if g.idle += int64(moves); w.record > g.record+w.tie {
		g.idle = 0
	}
	if g.record = w.record; g.idle < g.limit || !finite(w.record) {
		return
	}
	g.idle = 0
	w.save()
	if g.turn++; g.filled > 0 {
		w.restore(g.pool[g.turn%g.filled])
	} else {
		w.restore(w.best)
	}
	w.unsaved = false // the state returned to is no new member of the pool
}
