// Package jobshop schedules job shops: each job is a chain of operations, each operation
// needs one machine for a time, and the last must end as early as it can.
package jobshop

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
)

const (
	maxJobs, maxMachines, maxOperations = 1000, 1000, 50_000
	// maxWork bounds the sum of all durations, so that two times add up within 32 bits.
	maxWork = math.MaxInt32 / 2
)

// operation numbers those of all jobs, job after job and from 1. Zero stands for none, and takes no time.
type operation = int32

// Input is one instance. Each job has as many operations as there are machines, and may visit a machine twice.
type Input struct {
	jobs, machines int
	// machine and duration are by operation.
	machine, duration []int32
}

func (p *Input) operations() operation { return operation(p.jobs * p.machines) }

func (p *Input) firstOf(job int) operation { return operation(job*p.machines + 1) }

func (p *Input) jobOf(op operation) int { return int(op-1) / p.machines }

func (p *Input) name(op operation) string {
	return fmt.Sprintf("operation %d of job %d", op-p.firstOf(p.jobOf(op))+1, p.jobOf(op)+1)
}

// numbers reads integers, and passes over lines that begin with #.
type numbers struct {
	in    *solver.Reader
	words []string
}

func (n *numbers) more() bool {
	for len(n.words) == 0 && n.in.More() {
		if line := n.in.Line(); !strings.HasPrefix(line, "#") {
			n.words = strings.Fields(line)
		}
	}
	return len(n.words) > 0
}

// next returns least if the input is at fault.
func (n *numbers) next(what string, least, most int) int {
	if !n.more() {
		_ = n.in.Failf("the input ends where %s should be", what)
		return least
	}
	word := n.words[0]
	n.words = n.words[1:]
	value, err := strconv.Atoi(word)
	if err != nil || value < least || value > most {
		_ = n.in.Failf("%s is %.24q; it must be from %d to %d", what, word, least, most)
		return least
	}
	return value
}

// Read reads the format of the OR-Library and JSPLIB: the numbers of jobs and of machines,
// and then for each operation its machine, counted from 0, and its duration.
func Read(in *solver.Reader) (*Input, error) {
	text := &numbers{in: in}
	p := &Input{machine: []int32{0}, duration: []int32{0}}
	p.jobs = text.next("the number of jobs", 1, maxJobs)
	p.machines = text.next("the number of machines", 1, maxMachines)
	if p.operations() > maxOperations {
		return nil, in.Failf("there are %d operations; the limit is %d", p.operations(), maxOperations)
	}
	work := 0
	for op := operation(1); op <= p.operations() && in.Err() == nil; op++ {
		p.machine = append(p.machine, int32(text.next("a machine", 0, p.machines-1)))
		p.duration = append(p.duration, int32(text.next("a duration", 0, maxWork)))
		work += int(p.duration[op])
		if work > maxWork {
			return nil, in.Failf("the durations add up to more than the limit, %d", maxWork)
		}
	}
	if text.more() {
		return nil, in.Failf("expected the end of the input, found %.24q", text.words[0])
	}
	return p, in.Err()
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
