// Package replay scores a changed plan by simulating it from the first change only.
package replay

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	// While more than this share of the changes is kept, it pays to take checkpoints of
	// every changed plan. Otherwise they are taken again after the few that are kept.
	eagerAbove = 0.08
	// keptMemory is about how many changes that share is taken over.
	keptMemory = 128
)

// Checkpoints holds copies of a simulation at every few steps of a plan. A tried move
// changes the plan from some step on, and then runs:
//
//	sim, from := s.checkpoints.Rewind(firstChanged)
//	for step := from; step < len(s.plan); step++ {
//		s.checkpoints.Before(step)
//		sim.play(s.plan[step])
//	}
//
// The state's Kept calls Keep. Its Undo restores only the plan. A plan may change its
// length, and the loop may be left early.
type Checkpoints[T solver.Copier[T]] struct {
	interval int
	// saved[i] is the simulation before step i × interval. The first valid are up to date.
	saved []T
	valid int
	// draft holds the changed plan's checkpoints, at the indices from shared to drafted.
	draft           []T
	shared, drafted int

	sim  T
	next int // the step of the next checkpoint
	kept float64
}

// New returns checkpoints for a plan that begins from a copy of start, with one at every
// interval steps. The best interval is near √(steps × cost of a copy ÷ cost of a step).
func New[T solver.Copier[T]](start T, interval int) Checkpoints[T] {
	if interval < 1 {
		panic("replay: the interval must be at least 1")
	}
	return Checkpoints[T]{interval: interval, saved: []T{solver.Clone(start)}, valid: 1, sim: solver.Clone(start)}
}

// CopyFrom copies only the start, at the cost of one simulation's CopyFrom. The copy
// takes its other checkpoints anew when it needs them.
func (c *Checkpoints[T]) CopyFrom(src *Checkpoints[T]) {
	if c.saved == nil {
		*c = New(src.saved[0], src.interval)
		return
	}
	c.saved[0].CopyFrom(src.saved[0])
	c.interval, c.valid, c.shared, c.drafted = src.interval, 1, 0, 0
}

// Rewind returns the simulation as it is before a step that is no later than the first
// changed one. It stays valid until the next Rewind. The cost is one copy.
func (c *Checkpoints[T]) Rewind(firstChanged int) (sim T, step int) {
	c.shared = firstChanged/c.interval + 1
	c.drafted = c.shared
	c.kept -= c.kept / keptMemory
	latest := c.shared - 1
	if latest >= c.valid {
		latest = c.valid - 1
	}
	c.sim.CopyFrom(c.saved[latest])
	c.next = (latest + 1) * c.interval
	return c.sim, latest * c.interval
}

// Before must come before each step that is simulated. It costs a copy at a checkpoint.
func (c *Checkpoints[T]) Before(step int) {
	if step == c.next {
		c.take()
	}
}

func (c *Checkpoints[T]) take() {
	index := c.next / c.interval
	c.next += c.interval
	for len(c.saved) <= index {
		c.saved = append(c.saved, solver.Clone(c.sim))
	}
	for len(c.draft) <= index {
		c.draft = append(c.draft, solver.Clone(c.sim))
	}
	switch {
	case index < c.shared:
		c.saved[index].CopyFrom(c.sim)
		c.valid = index + 1
	case c.kept > eagerAbove:
		c.draft[index].CopyFrom(c.sim)
		c.drafted = index + 1
	default:
		c.next = math.MaxInt
	}
}

// Keep says that the plan of the last Rewind stays. It copies nothing.
func (c *Checkpoints[T]) Keep() {
	c.kept += 1.0 / keptMemory
	if c.valid < c.shared || c.shared == 0 {
		return
	}
	for i := c.shared; i < c.drafted; i++ {
		c.saved[i], c.draft[i] = c.draft[i], c.saved[i]
	}
	c.valid, c.shared = c.drafted, 0
}
