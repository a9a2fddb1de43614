// Package jobshop schedules job shops: each job is a chain of operations, each operation
// needs one machine for a time, and the last must end as early as it can.
package jobshop

import (
	"fmt"
	"math"
	"slices"

	"github.com/yaki/yaki/solver"
)

const (
	maxJobs, maxMachines, maxOperations = 1000, 1000, 50_000
	// maxWork bounds the sum of all durations, so that two times add up within 32 bits.
	maxWork = math.MaxInt32 / 2
)

// operation numbers those of all jobs, job after job and from 1. Zero stands for none, and takes no time.
type operation = uint16

// tableSize gives a table a cell for any value of an operation, so that the compiler checks no index. Few cells are ever touched.
const tableSize = math.MaxUint16 + 1

// Input is one instance. Each job has as many operations as there are machines, and may visit a machine twice.
type Input struct {
	jobs, machines int
	// machine and duration are by operation.
	machine, duration *[tableSize]int32
}

func (p *Input) operations() operation { return operation(p.jobs * p.machines) }

func (p *Input) firstOf(job int) operation { return operation(job*p.machines + 1) }

func (p *Input) jobOf(op operation) int { return int(op-1) / p.machines }

func (p *Input) name(op operation) string {
	return fmt.Sprintf("operation %d of job %d", op-p.firstOf(p.jobOf(op))+1, p.jobOf(op)+1)
}

// Read reads the format of the OR-Library and JSPLIB: a title, the numbers of jobs and of machines, and then
// a line for each job with each operation's machine, counted from 0, and duration.
func Read(in *solver.Reader) (*Input, error) {
	for in.More() && (in.Peek() < '0' || in.Peek() > '9') {
		in.Line()
	}
	p := &Input{machine: new([tableSize]int32), duration: new([tableSize]int32)}
	p.jobs = in.IntIn("the number of jobs", 1, maxJobs)
	p.machines = in.IntIn("the number of machines", 1, maxMachines)
	if p.jobs*p.machines > maxOperations {
		return nil, in.Failf("there are %d operations; the limit is %d", p.jobs*p.machines, maxOperations)
	}
	areWrapped := false
	for job := 0; job < p.jobs && in.Err() == nil; job++ {
		isWrapped := p.readJob(in, job)
		areWrapped = areWrapped || isWrapped
	}
	// With the two sizes swapped, a file still has as many numbers.
	if areWrapped && int(slices.Max(p.machine[:])) < p.machines-1 {
		return nil, in.Failf("there is not one job on each line, and no job uses machine %d; are there %d jobs and %d machines?", p.machines-1, p.jobs, p.machines)
	}
	work := 0
	for _, duration := range p.duration[:p.operations()+1] {
		work += int(duration)
	}
	if work > maxWork {
		return nil, in.Failf("the durations add up to more than the limit, %d", maxWork)
	}
	if in.More() {
		return nil, in.Failf("expected the end of the input after %d jobs, found %.24q", p.jobs, in.Word())
	}
	return p, in.Err()
}

// readJob reports whether the job takes more than one line.
func (p *Input) readJob(in *solver.Reader, job int) (isWrapped bool) {
	ofJob := fmt.Sprintf(" of job %d of %d", job+1, p.jobs)
	for op := p.firstOf(job); op < p.firstOf(job+1); op++ {
		skipComments(in)
		isWrapped = isWrapped || op != p.firstOf(job) && !in.MoreOnLine()
		p.machine[op] = int32(in.IntIn("a machine"+ofJob, 0, p.machines-1))
		p.duration[op] = int32(in.IntIn("a duration"+ofJob, 0, maxWork))
	}
	skipComments(in)
	return isWrapped
}

// skipComments also passes over the rows of plus signs that frame an instance of the OR-Library.
func skipComments(in *solver.Reader) {
	for in.Peek() == '#' || in.Peek() == '+' {
		in.Line()
	}
}

// lowerBound is a makespan that cannot be beaten: that of the longest job, or of a machine
// that starts as early as any of its operations can, never waits, and is followed by the least work.
func (p *Input) lowerBound() int32 {
	type machine struct{ head, work, tail int32 }
	machines, bound := make([]machine, p.machines), int32(0)
	for i := range machines {
		machines[i] = machine{maxWork, 0, maxWork}
	}
	for job := range p.jobs {
		head, tail := int32(0), p.workOf(job)
		bound = max(bound, tail)
		for op := p.firstOf(job); op < p.firstOf(job+1); op++ {
			m := &machines[p.machine[op]]
			tail -= p.duration[op]
			*m = machine{min(m.head, head), m.work + p.duration[op], min(m.tail, tail)}
			head += p.duration[op]
		}
	}
	for _, m := range machines {
		if m.work > 0 {
			bound = max(bound, m.head+m.work+m.tail)
		}
	}
	return bound
}

func (p *Input) workOf(job int) (work int32) {
	for _, duration := range p.duration[p.firstOf(job):p.firstOf(job+1)] {
		work += duration
	}
	return work
}
