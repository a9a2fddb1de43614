package jobshop

import (
	"bufio"
	"fmt"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/svg"
)

const latestStart = 1 << 52

// Generate writes 20 or 30 jobs for 15 or 20 machines, by Taillard's rule: each visits all in a random order, for 1 to 99 units.
func Generate(r *solver.Rand, out *bufio.Writer) {
	jobs, machines := 10*r.Range(2, 3), 5*r.Range(3, 4)
	fmt.Fprintln(out, jobs, machines)
	for range jobs {
		for _, machine := range r.Perm(machines) {
			fmt.Fprintf(out, "%2d %2d ", machine, r.Range(1, 99))
		}
		fmt.Fprintln(out)
	}
}

// readOutput returns the start of each operation.
func (p *Input) readOutput(output *solver.Reader) (starts []int, makespan int, err error) {
	starts = make([]int, p.operations()+1)
	end := func(op operation) int { return starts[op] + int(p.duration[op]) }
	var byStart []operation
	for op := operation(1); op <= p.operations(); op++ {
		starts[op] = output.IntIn("a start time", 0, latestStart)
		if op != p.firstOf(p.jobOf(op)) && starts[op] < end(op-1) {
			return nil, 0, output.Failf("%s starts at %d, and the one before it ends at %d", p.name(op), starts[op], end(op-1))
		}
		makespan, byStart = max(makespan, end(op)), append(byStart, op)
	}
	sort.SliceStable(byStart, func(i, j int) bool {
		a, b := byStart[i], byStart[j]
		return starts[a] < starts[b] || starts[a] == starts[b] && end(a) < end(b)
	})
	last := make([]operation, p.machines)
	for _, op := range byStart {
		machine := p.machine[op]
		if starts[op] < end(last[machine]) {
			return nil, 0, output.Failf("%s and %s overlap on machine %d", p.name(last[machine]), p.name(op), machine)
		}
		last[machine] = op
	}
	return starts, makespan, output.End()
}

// Score validates start times and returns the makespan.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	_, makespan, err := p.readOutput(output)
	if err != nil {
		return 0, err
	}
	return float64(makespan), nil
}

// Draw writes a Gantt chart, with a row for each machine and a colour for each job.
func (p *Input) Draw(output *solver.Reader, out *bufio.Writer) error {
	starts, makespan, err := p.readOutput(output)
	if err != nil {
		return err
	}
	const width, margin, row, bar, letter, ticks, goldenAngle = 1200, 40, 28, 22, 12, 5, 137
	scale, height := width/float64(max(1, makespan)), float64(row*p.machines)
	picture := svg.Begin(out, width+2*margin, height+2*row)
	for machine := range p.machines {
		picture.Text(margin/2, float64(row*(machine+1)), letter, fmt.Sprint("M", machine))
	}
	for tick := range ticks + 1 {
		time := makespan * tick / ticks
		picture.Text(margin+scale*float64(time), height+row, letter, fmt.Sprint(time))
	}
	for op := operation(1); op <= p.operations(); op++ {
		left, length, middle := margin+scale*float64(starts[op]), scale*float64(p.duration[op]), float64(row*(p.machine[op]+1))
		picture.Rect(left, middle-bar/2, length, bar, fmt.Sprintf("hsl(%d,65%%,72%%)", p.jobOf(op)*goldenAngle%360))
		if label := fmt.Sprint(p.jobOf(op) + 1); length > float64(letter*len(label)) {
			picture.Text(left+length/2, middle, letter, label)
		}
	}
	picture.End()
	return nil
}
