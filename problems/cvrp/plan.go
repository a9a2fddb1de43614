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

// The kinds of move. The first removes strings of customers and inserts them again, and the others move whole segments.
var (
	kinds   solver.Kinds
	rebuild = kinds.Add("rebuild", 2)
	relink  = kinds.Add("relink", 1)
	swap    = kinds.Add("swap", 1)
)

// plan is a legal solution.
type plan struct {
	*Input
	fleet     route.Fleet
	rebuilder ruin.Rebuilder[route.Place]
	removed   []int32
	keys      []float64
	// segments is the move that has been proposed.
	segments route.Move
	// rounding is the largest error that a gain may have.
	rounding float64
}

func newPlan(input *Input) *plan {
	s := &plan{Input: input, fleet: route.NewFleet(route.NewPlane(input.points, input.rounded), input.demands, input.capacity, input.trucks)}
	const roundingShare = 1e-14
	for customer := range input.points {
		s.rounding += roundingShare * 2 * input.distance(route.Depot, customer)
	}
	if input.longest < math.Inf(1) {
		s.fleet.LimitLength(input.longest, input.service)
	}
	return s
}

func (s *plan) CopyFrom(src *plan) {
	s.Input, s.rounding = src.Input, src.rounding
	s.fleet.CopyFrom(&src.fleet)
}

func (s *plan) Score() float64 { return -s.fleet.Length() }

func (s *plan) Propose(r *solver.Rand) (solver.Kind, bool) {
	kind := kinds.Pick(r)
	return kind, kind == rebuild || s.proposeSegments(r, kind)
}

func (s *plan) Tried(kind solver.Kind) bool { return kind == rebuild }

func (s *plan) Try(_ solver.Kind, r *solver.Rand, floor float64) (float64, bool) {
	s.removed = s.fleet.Strings(r, meanRemoved.Value(), s.removed[:0])
	s.sortRemoved(r)
	s.rebuilder.Blink, s.rebuilder.Slack = blink, mostSavedByRounding
	gain := s.rebuilder.Try(r, &s.fleet, s.removed, floor)
	return s.withoutRounding(gain), true
}

// withoutRounding makes a gain zero if it only comes from adding the same distances in another order.
func (s *plan) withoutRounding(gain float64) float64 {
	if math.Abs(gain) <= s.rounding {
		return 0
	}
	return gain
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

func (s *plan) customersOn(truck int) (customers []int) {
	for index := range s.fleet.Len(truck) {
		customers = append(customers, s.fleet.At(truck, index))
	}
	return customers
}

func (s *plan) routes() (routes [][]int) {
	for i := range s.fleet.Routes() {
		if customers := s.customersOn(i); customers != nil {
			routes = append(routes, customers)
		}
	}
	return routes
}

// Print implements solver.Printer.
func (s *plan) Print(out *bufio.Writer) {
	routes := s.routes()
	for i, customers := range routes {
		var list []byte
		for _, customer := range customers {
			list = strconv.AppendInt(append(list, ' '), int64(customer), 10)
		}
		fmt.Fprintf(out, "Route #%d:%s\n", i+1, list)
	}
	fmt.Fprintln(out, "Cost", strconv.FormatFloat(s.cost(routes), 'f', -1, 64))
}
