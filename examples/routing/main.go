// Routing serves customers from a depot with trucks of limited capacity.
package main

import (
	"bufio"
	"fmt"
	"math"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

var (
	algo      = solver.Choice("algo", "anneal", "climb")
	penalty   = solver.LogFloat("penalty", 10, 0.5, 200) // at first, for each unit over the capacity
	startTemp = solver.LogFloat("start-temp", 0, 1e-3, 1e4)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-3, 1e4)

	kinds    solver.Kinds
	relocate = kinds.Add("relocate", 4) // stop I goes to trip B, after stop J
	swap     = kinds.Add("swap", 2)     // stops I and J change places
	tails    = kinds.Add("tails", 2)    // the trips exchange all that follows I and J
	reverse  = kinds.Add("reverse", 2)  // within trip A, the stops after I up to J turn round
)

const (
	depot     = 0
	maxPlaces = 128
)

// Input never changes, so all copies of a plan share it.
type Input struct {
	capacity int
	demand   []int
	distance [maxPlaces][maxPlaces]int
}

// Plan is a solution, in which trucks may be overloaded.
type Plan struct {
	*Input
	trips  [][]int // each with the depot at both ends
	loads  [][]int // for each stop of each trip, the demand up to there
	length int     // of all trips
	excess int     // the load over the capacity, in all trips
	fine   float64 // for each unit of that
}

// SteeredWeight lets the search raise the fine while trucks are overloaded, and lower it while none is.
func (p *Plan) SteeredWeight() *float64 { return &p.fine }

// Move works on stop I of trip A, and stop J of trip B.
type Move struct {
	Kind       solver.Kind
	A, I, B, J int
}

func (p *Plan) CopyFrom(src *Plan) {
	p.Input = src.Input
	p.trips = solver.CopyRows(p.trips, src.trips)
	p.loads = solver.CopyRows(p.loads, src.loads)
	p.length = src.length
	p.excess = src.excess
	p.fine = src.fine
}

// over returns how far a load exceeds the capacity.
func (p *Plan) over(load int) int {
	if load > p.capacity {
		return load - p.capacity
	}
	return 0
}

// measure returns a trip's length and its load over the capacity.
func (p *Plan) measure(trip []int) (length, excess int) {
	load := 0
	for i := 1; i < len(trip); i++ {
		length += p.distance[trip[i-1]][trip[i]]
		load += p.demand[trip[i]]
	}
	return length, p.over(load)
}

// Score works from scratch. Higher is better, so costs count as minus.
func (p *Plan) Score() (score float64) {
	for _, trip := range p.trips {
		length, excess := p.measure(trip)
		score -= float64(length) + p.fine*float64(excess)
	}
	return score
}

// Judge lets the search pass through overloaded plans, but keep only legal ones.
func (p *Plan) Judge() (score float64, feasible bool) {
	return -float64(p.length), p.excess == 0
}

// Propose draws a move, and says whether it makes sense. The depot never moves.
func (p *Plan) Propose(r *solver.Rand) (Move, bool) {
	m := Move{Kind: kinds.Pick(r)}
	m.A, m.B = r.Two(len(p.trips), len(p.trips))
	if m.Kind == reverse {
		m.B = m.A
	}
	m.I, m.J = r.Two(len(p.trips[m.A])-1, len(p.trips[m.B])-1)
	switch m.Kind {
	case relocate:
		return m, m.A != m.B && m.I > 0
	case swap:
		return m, m.A != m.B && m.I > 0 && m.J > 0
	case tails:
		return m, m.A != m.B
	default:
		return m, m.I < m.J
	}
}

// Delta returns what a move would add to the score, from the few roads that it changes.
func (p *Plan) Delta(m Move, _ float64) float64 {
	d := &p.distance
	a, b := p.trips[m.A], p.trips[m.B]
	u, afterU := a[m.I], a[m.I+1]
	v, afterV := b[m.J], b[m.J+1]
	loadA, loadB := p.loads[m.A][len(a)-1], p.loads[m.B][len(b)-1]

	removed := d[u][afterU] + d[v][afterV]
	added := 0
	moved := 0 // the load that goes from A to B
	switch m.Kind {
	case relocate:
		beforeU := a[m.I-1]
		removed += d[beforeU][u]
		added = d[beforeU][afterU] + d[v][u] + d[u][afterV]
		moved = p.demand[u]
	case swap:
		beforeU, beforeV := a[m.I-1], b[m.J-1]
		removed += d[beforeU][u] + d[beforeV][v]
		added = d[beforeU][v] + d[v][afterU] + d[beforeV][u] + d[u][afterV]
		moved = p.demand[u] - p.demand[v]
	case tails:
		added = d[u][afterV] + d[v][afterU]
		tailA := loadA - p.loads[m.A][m.I]
		tailB := loadB - p.loads[m.B][m.J]
		moved = tailA - tailB
	case reverse:
		added = d[u][v] + d[afterU][afterV]
	}
	excessBefore := p.over(loadA) + p.over(loadB)
	excessAfter := p.over(loadA-moved) + p.over(loadB+moved)
	return float64(removed-added) + p.fine*float64(excessBefore-excessAfter)
}

// Apply makes a move. Few moves are accepted, so it can afford to build new trips.
func (p *Plan) Apply(m Move) {
	a, b := p.trips[m.A], p.trips[m.B]
	u, v := a[m.I:m.I+1], b[m.J:m.J+1]
	switch m.Kind {
	case relocate:
		p.setTrip(m.A, join(a[:m.I], a[m.I+1:]))
		p.setTrip(m.B, join(b[:m.J+1], u, b[m.J+1:]))
	case swap:
		p.setTrip(m.A, join(a[:m.I], v, a[m.I+1:]))
		p.setTrip(m.B, join(b[:m.J], u, b[m.J+1:]))
	case tails:
		p.setTrip(m.A, join(a[:m.I+1], b[m.J+1:]))
		p.setTrip(m.B, join(b[:m.J+1], a[m.I+1:]))
	case reverse:
		turned := join(a)
		for i, j := m.I+1, m.J; i < j; i, j = i+1, j-1 {
			turned[i], turned[j] = turned[j], turned[i]
		}
		p.setTrip(m.A, turned)
	}
}

// join returns a new trip made of parts of others.
func join(parts ...[]int) []int {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	trip := make([]int, 0, size)
	for _, part := range parts {
		trip = append(trip, part...)
	}
	return trip
}

// setTrip replaces a trip, and keeps the loads and the totals up to date.
func (p *Plan) setTrip(t int, trip []int) {
	oldLength, oldExcess := p.measure(p.trips[t])
	newLength, newExcess := p.measure(trip)
	p.length += newLength - oldLength
	p.excess += newExcess - oldExcess
	p.trips[t] = trip

	p.loads[t] = p.loads[t][:0]
	load := 0
	for _, place := range trip {
		load += p.demand[place]
		p.loads[t] = append(p.loads[t], load)
	}
}

// Print writes the answer. `yaki watch` calls it too, for each frame.
func (p *Plan) Print(out *bufio.Writer) {
	for _, trip := range p.trips {
		for _, customer := range trip[1 : len(trip)-1] {
			fmt.Fprint(out, customer, " ")
		}
		fmt.Fprintln(out)
	}
}

func read(in *solver.Reader) *Input {
	places := 1 + in.IntIn("the number of customers", 1, maxPlaces-1)
	input := &Input{capacity: in.Int(), demand: make([]int, places)}
	var x, y [maxPlaces]float64
	for i := range places {
		x[i] = in.Float()
		y[i] = in.Float()
		input.demand[i] = in.Int()
	}
	for i := range places {
		for j := range places {
			input.distance[i][j] = int(math.Round(math.Hypot(x[i]-x[j], y[i]-y[j])))
		}
	}
	return input
}

// firstPlan fills one truck after another, and leaves a spare one empty.
func firstPlan(input *Input) *Plan {
	p := &Plan{Input: input}
	var customers []int
	load := 0
	for customer := 1; customer < len(p.demand); customer++ {
		if load+p.demand[customer] > p.capacity {
			p.addTrip(customers)
			customers = nil
			load = 0
		}
		customers = append(customers, customer)
		load += p.demand[customer]
	}
	p.addTrip(customers)
	p.addTrip(nil)
	return p
}

func (p *Plan) addTrip(customers []int) {
	p.trips = append(p.trips, nil)
	p.loads = append(p.loads, nil)
	p.setTrip(len(p.trips)-1, join([]int{depot}, customers, []int{depot}))
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	plan := firstPlan(read(in))
	if in.Err() != nil {
		return 0, in.Err()
	}
	plan.fine = penalty.Value()
	switch algo.Value() {
	case "anneal":
		options := heuristics.AnnealOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()}
		_, err = heuristics.Anneal(run, plan, options)
	case "climb":
		_, err = heuristics.Climb(run, plan, heuristics.ClimbOptions{Stall: 100_000})
	}
	plan.Print(out)
	return float64(plan.length), err
}

func main() { solver.Main(2*time.Second, solve) }
