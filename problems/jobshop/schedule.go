package jobshop

import (
	"bufio"
	"fmt"
	"strings"
)

// A schedule reads the same from either end, so its logic is written once, for a direction.
type direction int

const (
	earlier direction = iota
	later
)

func (d direction) opposite() direction { return 1 - d }

// step is the change of a rank in the direction.
func (d direction) step() int32 { return int32(2*d - 1) }

// side is what lies in one direction from an operation.
type side struct {
	inJob, onMachine operation
	// reach is the length of the longest chain from the operation, with its own duration.
	reach int32
}

// schedule is an order for each machine, in which every operation starts as early as it can.
type schedule struct {
	*Input
	// sides is by direction and operation.
	sides [2]*[tableSize]side
	// order is one that the jobs and the machines agree with, and rank the place of each operation in it.
	order              []operation
	rank               []int32
	makespan, lastGain int32

	// These are scratch space.
	path, displaced []operation
	undoing         move
}

func newSchedule(p *Input, order []operation) *schedule {
	s := &schedule{Input: p, sides: newSides(), order: order, rank: make([]int32, len(order)+1)}
	for op := operation(2); op <= p.operations(); op++ {
		if p.jobOf(op) == p.jobOf(op-1) {
			s.sides[earlier][op].inJob, s.sides[later][op-1].inJob = op-1, op
		}
	}
	s.followOrder()
	return s
}

func newSides() [2]*[tableSize]side { return [2]*[tableSize]side{{}, {}} }

// followOrder derives all else from the order.
func (s *schedule) followOrder() {
	last := make([]operation, s.machines)
	for rank, op := range s.order {
		s.rank[op] = int32(rank)
		s.link(later, last[s.machine[op]], op)
		s.link(later, op, 0)
		last[s.machine[op]] = op
	}
	s.retime(0, int32(len(s.order)-1))
}

// link makes b the neighbour of a on their machine, in a direction. The neighbours of none are never read.
func (s *schedule) link(d direction, a, b operation) {
	s.sides[d][a].onMachine, s.sides[d.opposite()][b].onMachine = b, a
}

// retime follows a change between two ranks.
func (s *schedule) retime(low, high int32) {
	heads, tails, duration := s.sides[earlier], s.sides[later], s.duration
	_, _, _ = heads[0], tails[0], duration[0] // spares the loops their nil checks
	for _, op := range s.order[low:] {
		extend(heads, op, duration[op])
	}
	before := s.order[:high+1]
	for rank := len(before) - 1; rank >= 0; rank-- {
		extend(tails, before[rank], duration[before[rank]])
	}
	makespan := int32(0)
	for job := range s.jobs {
		makespan = max(makespan, tails[s.firstOf(job)].reach)
	}
	s.makespan, s.lastGain = makespan, s.makespan-makespan
}

// extend computes an operation's reach from those of its neighbours.
func extend(sides *[tableSize]side, op operation, duration int32) {
	own := &sides[op]
	own.reach = max(sides[own.inJob].reach, sides[own.onMachine].reach) + duration
}

func (s *schedule) start(op operation) int32 { return s.sides[earlier][op].reach - s.duration[op] }

func (s *schedule) CopyFrom(src *schedule) {
	if s.Input == nil {
		s.sides = newSides()
	}
	s.Input, s.makespan, s.lastGain = src.Input, src.makespan, src.lastGain
	for d, sides := range src.sides {
		copy(s.sides[d][:], sides[:len(src.rank)])
	}
	s.order = append(s.order[:0], src.order...)
	s.rank = append(s.rank[:0], src.rank...)
}

// Score goes by the order alone, and so tests all that the moves keep up.
func (s *schedule) Score() float64 {
	jobEnds, machineEnds, makespan := make([]int32, s.jobs), make([]int32, s.machines), int32(0)
	for _, op := range s.order {
		job, machine := s.jobOf(op), s.machine[op]
		end := max(jobEnds[job], machineEnds[machine]) + s.duration[op]
		jobEnds[job], machineEnds[machine], makespan = end, end, max(makespan, end)
	}
	return -float64(makespan)
}

// Validate implements solver.Validator.
func (s *schedule) Validate() error {
	for rank, op := range s.order {
		for _, before := range [...]operation{s.sides[earlier][op].inJob, s.sides[earlier][op].onMachine} {
			if before != 0 && (int(s.rank[before]) >= rank || s.sides[earlier][before].reach > s.start(op)) {
				return fmt.Errorf("%s does not wait for %s", s.name(op), s.name(before))
			}
		}
	}
	return nil
}

// Print implements solver.Printer.
func (s *schedule) Print(out *bufio.Writer) {
	for job := range s.jobs {
		var starts []string
		for op := s.firstOf(job); op < s.firstOf(job+1); op++ {
			starts = append(starts, fmt.Sprint(s.start(op)))
		}
		fmt.Fprintln(out, strings.Join(starts, " "))
	}
}
