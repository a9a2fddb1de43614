package cvrp

import (
	"bufio"
	"fmt"
	"math"
	"strconv"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/route"
	"github.com/yaki/yaki/solver/ruin"
)

const blink, mostSavedByRounding = 0.01, 1

// Removed customers return in one of these orders, by these weights.
const (
	atRandom = iota
	largestFirst
	furthestFirst
	nearestFirst
)

var orders = solver.NewMix(4, 4, 2, 1)

// plan is a solution. Its one move removes strings of customers and inserts them again.
type plan struct {
	*Input
	fleet     route.Fleet
	rebuilder ruin.Rebuilder[route.Place]
	removed   []int32
	keys      []float64
}

func newPlan(input *Input) *plan {
	return &plan{Input: input, fleet: route.NewFleet(route.NewPlane(input.points, input.rounded), input.demands, input.capacity, 0)}
}

func (s *plan) CopyFrom(src *plan) {
	s.Input = src.Input
	s.fleet.CopyFrom(&src.fleet)
}

func (s *plan) Score() float64 { return -s.fleet.Length() }

func (s *plan) Try(r *solver.Rand, floor float64) (float64, bool) {
	s.removed = s.fleet.Strings(r, meanRemoved.Value(), s.removed[:0])
	s.sortRemoved(r)
	s.rebuilder.Blink, s.rebuilder.Slack = blink, mostSavedByRounding
	return s.rebuilder.Try(r, &s.fleet, s.removed, floor), true
}

func (s *plan) Undo() { s.rebuilder.Undo() }

// sortRemoved is an insertion sort, as there are few.
func (s *plan) sortRemoved(r *solver.Rand) {
	order := orders.Pick(r)
	s.keys = s.keys[:0]
	for i, customer := range s.removed {
		var key float64
		switch order {
		case atRandom:
			key = r.Float64()
		case largestFirst:
			key = r.Float64() - float64(s.demands[customer])
		case furthestFirst:
			key = -s.fleet.Between(route.Depot, int(customer))
		case nearestFirst:
			key = s.fleet.Between(route.Depot, int(customer))
		}
		s.keys = append(s.keys, key)
		for ; i > 0 && s.keys[i-1] > key; i-- {
			s.keys[i], s.removed[i] = s.keys[i-1], s.removed[i-1]
		}
		s.keys[i], s.removed[i] = key, customer
	}
}

// Randomize inserts the customers in a random order.
func (s *plan) Randomize(r *solver.Rand) {
	for i := range s.fleet.Routes() {
		s.fleet.Clear(i)
	}
	s.serveTheRest(r)
}

func (s *plan) serveTheRest(r *solver.Rand) {
	for _, i := range r.Perm(len(s.points) - 1) {
		if customer := i + 1; s.fleet.RouteOf(customer) < 0 {
			ruin.Insert[route.Place](&s.fleet, customer)
		}
	}
}

// Cross exchanges routes: a takes b's routes around a random customer, and gives up its own that lose most of their customers to them.
func (s *plan) Cross(a, b *plan, r *solver.Rand) {
	s.CopyFrom(a)
	f := &s.fleet
	taken := b.routesAround(r.Range(1, len(s.points)-1), r.Range(1, b.fleet.Routes()/2+1))
	lengths := make([]int, f.Routes())
	for i := range lengths {
		lengths[i] = f.Len(i)
	}
	for _, i := range taken {
		for index := range b.fleet.Len(i) {
			f.Remove(b.fleet.At(i, index))
		}
	}
	for i, length := range lengths {
		if 2*f.Len(i) <= length {
			f.Clear(i)
		}
	}
	for _, i := range taken {
		vehicle := f.Empty()
		for index := range b.fleet.Len(i) {
			f.Append(vehicle, b.fleet.At(i, index))
		}
	}
	s.serveTheRest(r)
}

// routesAround returns up to count routes, spreading from a customer's by those of the nearest customers.
func (s *plan) routesAround(centre, count int) []int {
	f := &s.fleet
	routes, seen := []int{f.RouteOf(centre)}, map[int]bool{f.RouteOf(centre): true}
	for next := 0; ; next++ {
		for _, near := range f.Near(centre) {
			if i := f.RouteOf(int(near)); !seen[i] && len(routes) < count {
				routes, seen[i] = append(routes, i), true
			}
		}
		if next == len(routes) || len(routes) == count {
			return routes
		}
		centre = f.At(routes[next], f.Len(routes[next])/2)
	}
}

func (s *plan) routes() (routes [][]int) {
	for i := range s.fleet.Routes() {
		var customers []int
		for index := range s.fleet.Len(i) {
			customers = append(customers, s.fleet.At(i, index))
		}
		if customers != nil {
			routes = append(routes, customers)
		}
	}
	return routes
}

// Print implements solver.Printer.
func (s *plan) Print(out *bufio.Writer) {
	routes := s.routes()
	for i, customers := range routes {
		fmt.Fprintf(out, "Route #%d:", i+1)
		for _, customer := range customers {
			fmt.Fprint(out, " ", customer)
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, "Cost", strconv.FormatFloat(s.cost(routes), 'f', -1, 64))
}

// cost has two decimals, as CVRPLIB's do.
func (p *Input) cost(routes [][]int) float64 {
	const hundredths = 100
	cost := 0.0
	for _, customers := range routes {
		eachLeg(customers, func(from, to int) {
			length := math.Hypot(p.points[from].X-p.points[to].X, p.points[from].Y-p.points[to].Y)
			if p.rounded {
				length = math.Round(length)
			}
			cost += length
		})
	}
	return math.Round(hundredths*cost) / hundredths
}

func eachLeg(customers []int, visit func(from, to int)) {
	last := route.Depot
	for _, customer := range customers {
		visit(last, customer)
		last = customer
	}
	visit(last, route.Depot)
}
