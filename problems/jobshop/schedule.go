package jobshop

import (
	"bufio"
	"fmt"
	"strings"
)

// shop is what all schedules of an instance share.
type shop struct {
	*Input
	// inJob has the neighbour of each operation in its job, by direction.
	inJob [2][]operation
}

// A schedule reads the same from either end, so its logic is written once, for a direction.
type direction int

const (
	earlier direction = iota
	later
)

func (d direction) opposite() direction { return 1 - d }

// step is the change of a rank in the direction.
func (d direction) step() int32 { return int32(2*d - 1) }

// schedule is an order for each machine, in which every operation starts as early as it can.
type schedule struct {
	*shop
	// onMachine has the neighbour of each operation on its machine, by direction.
	onMachine [2][]operation
	// reach is the length of the longest chain from each operation in a direction, with its own duration.
	reach [2][]int32
	// order is one that the jobs and the machines agree with, and rank the place of each operation in it.
	order              []operation
	rank               []int32
	makespan, lastGain int32

	// These are scratch space.
	path, displaced []operation
	undoing         move
}

func newShop(p *Input) *shop {
	s := &shop{Input: p, inJob: perOperation(p)}
	for op := operation(2); op <= p.operations(); op++ {
		if p.jobOf(op) == p.jobOf(op-1) {
			s.inJob[earlier][op], s.inJob[later][op-1] = op-1, op
		}
	}
	return s
}

func perOperation(p *Input) [2][]int32 {
	return [2][]int32{make([]int32, p.operations()+1), make([]int32, p.operations()+1)}
}

func newSchedule(p *Input, order []operation) *schedule {
	s := &schedule{shop: newShop(p), onMachine: perOperation(p), reach: perOperation(p), order: order, rank: make([]int32, len(order)+1)}
	s.followOrder()
	return s
}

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

// link makes b the neighbour of a in a direction. The neighbours of none are never read.
func (s *schedule) link(d direction, a, b operation) {
	s.onMachine[d][a], s.onMachine[d.opposite()][b] = b, a
}

// retime follows a change between two ranks.
func (s *schedule) retime(low, high int32) {
	s.extend(earlier, low, int32(len(s.order)))
	s.extend(later, high, -1)
	before := s.makespan
	s.makespan = 0
	for op := operation(1); op <= s.operations(); op += operation(s.machines) {
		s.makespan = max(s.makespan, s.reach[later][op])
	}
	s.lastGain = before - s.makespan
}

// extend computes the reaches in a direction, from one rank up to the end.
func (s *schedule) extend(d direction, from, end int32) {
	reach, order, step := s.reach[d], s.order, d.opposite().step()
	inJob, onMachine, duration := s.inJob[d][:len(reach)], s.onMachine[d][:len(reach)], s.duration[:len(reach)]
	for rank := from; rank != end; rank += step {
		op := order[rank]
		reach[op] = max(reach[inJob[op]], reach[onMachine[op]]) + duration[op]
	}
}

func (s *schedule) start(op operation) int32 { return s.reach[earlier][op] - s.duration[op] }

func (s *schedule) CopyFrom(src *schedule) {
	s.shop, s.makespan, s.lastGain = src.shop, src.makespan, src.lastGain
	for d := range s.reach {
		s.onMachine[d] = append(s.onMachine[d][:0], src.onMachine[d]...)
		s.reach[d] = append(s.reach[d][:0], src.reach[d]...)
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
		for _, before := range [...]operation{s.inJob[earlier][op], s.onMachine[earlier][op]} {
			if before != 0 && (int(s.rank[before]) >= rank || s.reach[earlier][before] > s.start(op)) {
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
