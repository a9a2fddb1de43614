// Routing serves customers from a depot with trucks of limited capacity.
package main

import (
	"bufio"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

var (
	algo      = solver.Choice("algo", "anneal", "climb")
	penalty   = solver.LogFloat("penalty", 10, 0.5, 200) // for each unit over the capacity
	startTemp = solver.LogFloat("start-temp", 0, 1e-3, 1e4)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-3, 1e4)
	kinds     = solver.NewMix(4, 2, 2, 2)
)

// Plan is the trips, each with the depot, 0, at both ends.
type Plan struct {
	distance                 *[128][128]int
	demand                   []int
	capacity, length, excess int
	penalty                  float64
	trips                    [][]int
	loads                    [][]int // on board up to each stop
}

// Move works on stop I of trip A, and stop J of trip B.
type Move struct{ Kind, A, I, B, J int }

const relocate, swap, tails, reverse = 0, 1, 2, 3

func (p *Plan) Kind(m Move) string {
	return [...]string{"relocate", "swap", "tails", "reverse"}[m.Kind]
}

func (p *Plan) CopyFrom(src *Plan) {
	trips, loads := solver.CopyRows(p.trips, src.trips), solver.CopyRows(p.loads, src.loads)
	*p = *src
	p.trips, p.loads = trips, loads
}

func (p *Plan) over(load int) int { return int(math.Max(0, float64(load-p.capacity))) }

// book adds a trip to the totals, or with a sign of -1 takes it out.
func (p *Plan) book(t, sign int) {
	trip, loads := p.trips[t], append(p.loads[t][:0], 0)
	for i := 1; i < len(trip); i++ {
		p.length += sign * p.distance[trip[i-1]][trip[i]]
		loads = append(loads, loads[i-1]+p.demand[trip[i]])
	}
	p.loads[t], p.excess = loads, p.excess+sign*p.over(loads[len(loads)-1])
}

func (p *Plan) Score() float64 {
	p.length, p.excess = 0, 0
	for t := range p.trips {
		p.book(t, 1)
	}
	return -float64(p.length) - p.penalty*float64(p.excess)
}

// Judge lets the search pass through overloaded plans, but keep only legal ones.
func (p *Plan) Judge() (score float64, feasible bool) { return -float64(p.length), p.excess == 0 }

func (p *Plan) Propose(r *solver.Rand) (Move, bool) {
	m := Move{Kind: kinds.Pick(r)}
	if m.A, m.B = r.Two(len(p.trips), len(p.trips)); m.Kind == reverse {
		m.B = m.A
	}
	m.I, m.J = r.Two(len(p.trips[m.A])-1, len(p.trips[m.B])-1)
	return m, m.Kind == reverse && m.I < m.J || m.A != m.B && (m.Kind == tails || m.I > 0 && (m.Kind == relocate || m.J > 0))
}

func (p *Plan) Delta(m Move, _ float64) float64 {
	d, a, b := p.distance, p.trips[m.A], p.trips[m.B]
	u, afterU, v, afterV := a[m.I], a[m.I+1], b[m.J], b[m.J+1]
	loadA, loadB := p.loads[m.A][len(a)-1], p.loads[m.B][len(b)-1]
	saved, moved := d[u][afterU]+d[v][afterV], 0 // moved is the load that goes from A to B
	switch m.Kind {
	case relocate:
		saved, moved = saved+d[a[m.I-1]][u]-d[a[m.I-1]][afterU]-d[v][u]-d[u][afterV], p.demand[u]
	case swap:
		saved += d[a[m.I-1]][u] + d[b[m.J-1]][v] - d[a[m.I-1]][v] - d[v][afterU] - d[b[m.J-1]][u] - d[u][afterV]
		moved = p.demand[u] - p.demand[v]
	case tails:
		saved, moved = saved-d[u][afterV]-d[v][afterU], loadA-p.loads[m.A][m.I]-loadB+p.loads[m.B][m.J]
	case reverse:
		saved -= d[u][v] + d[afterU][afterV]
	}
	return float64(saved) + p.penalty*float64(p.over(loadA)+p.over(loadB)-p.over(loadA-moved)-p.over(loadB+moved))
}

func (p *Plan) Apply(m Move) {
	a, b := p.trips[m.A], p.trips[m.B]
	if p.book(m.A, -1); m.Kind != reverse {
		p.book(m.B, -1)
		defer p.book(m.B, 1)
	}
	switch m.Kind {
	case relocate:
		p.trips[m.B] = append(append(b[:m.J+1:m.J+1], a[m.I]), b[m.J+1:]...)
		p.trips[m.A] = append(a[:m.I], a[m.I+1:]...)
	case swap:
		a[m.I], b[m.J] = b[m.J], a[m.I]
	case tails:
		p.trips[m.A], p.trips[m.B] = append(a[:m.I+1:m.I+1], b[m.J+1:]...), append(b[:m.J+1:m.J+1], a[m.I+1:]...)
	case reverse:
		for i, j := m.I+1, m.J; i < j; i, j = i+1, j-1 {
			a[i], a[j] = a[j], a[i]
		}
	}
	p.book(m.A, 1)
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	n := 1 + in.IntIn("the number of customers", 1, 127)
	p := &Plan{capacity: in.Int(), distance: new([128][128]int), penalty: penalty.Get(run), trips: [][]int{{0, 0}, {0, 0}}}
	places, load := in.Ints(3*n), 0
	for i := 0; i < n; i++ {
		for j := 0; j < n; j++ {
			p.distance[i][j] = int(math.Round(math.Hypot(float64(places[3*i]-places[3*j]), float64(places[3*i+1]-places[3*j+1]))))
		}
		if p.demand, load = append(p.demand, places[3*i+2]), load+places[3*i+2]; load > p.capacity {
			p.trips, load = append(p.trips, []int{0, 0}), p.demand[i]
		}
		if last := len(p.trips) - 1; i > 0 {
			p.trips[last] = append([]int{0, i}, p.trips[last][1:]...)
		}
	}
	p.loads = make([][]int, len(p.trips))
	switch algo.Get(run) {
	case "anneal":
		_, err = heuristics.Anneal[Move](run, p, heuristics.AnnealOptions{StartTemp: startTemp.Get(run), EndTemp: endTemp.Get(run)})
	case "climb":
		_, err = heuristics.Climb[Move](run, p, heuristics.ClimbOptions{Stall: 100_000})
	}
	for _, trip := range p.trips {
		fmt.Fprintln(out, strings.Trim(fmt.Sprint(trip[1:len(trip)-1]), "[]"))
	}
	return float64(p.length), err
}

func main() { solver.Main(2*time.Second, solve) }
