package cvrp

import (
	"bufio"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/route"
	"github.com/yaki/yaki/solver/svg"
)

// Generate writes an instance of 200 customers, half of them in clusters.
func Generate(r *solver.Rand, out *bufio.Writer) {
	const nodes, side, clusters, clusterRadius, largestDemand = 201, 1000, 5, 50, 100
	fmt.Fprintf(out, "NAME : random\nTYPE : CVRP\nDIMENSION : %d\nEDGE_WEIGHT_TYPE : EUC_2D\n", nodes)
	fmt.Fprintf(out, "CAPACITY : %d\nNODE_COORD_SECTION\n", largestDemand*r.Range(3, 12))
	var x, y [nodes]int
	for node := range nodes {
		x[node], y[node] = r.Two(side, side)
		if node > nodes/2 {
			centre := r.Range(1, clusters)
			x[node], y[node] = x[centre]+int(clusterRadius*r.Normal()), y[centre]+int(clusterRadius*r.Normal())
		}
		fmt.Fprintln(out, node+1, x[node], y[node])
	}
	fmt.Fprintln(out, "DEMAND_SECTION\n1 0")
	for node := 1; node < nodes; node++ {
		fmt.Fprintln(out, node+1, r.Range(1, largestDemand))
	}
	fmt.Fprintln(out, "DEPOT_SECTION\n1\n-1\nEOF")
}

var routeLabel = regexp.MustCompile(`^route[\s#\d]*$`)

// readOutput reads lines such as "Route #1: 31 46 35", in which customer c is node c + 1. It ignores the stated cost,
// and further data such as "Time: 0.4".
func (p *Input) readOutput(output *solver.Reader) (routes [][]int, err error) {
	served := make([]bool, len(p.points))
	for output.More() {
		line := output.Line()
		label, list, hasLabel := strings.Cut(strings.ToLower(line), ":")
		if !hasLabel && !strings.HasPrefix(label, "cost") {
			return nil, output.Failf(`expected a line such as "Route #1: 31 46 35", found %.24q`, line)
		}
		if !routeLabel.MatchString(label) {
			continue
		}
		customers, err := p.readRoute(output, list, served)
		if err != nil {
			return nil, err
		}
		if len(customers) > 0 {
			routes = append(routes, customers)
		}
		if p.trucks > 0 && len(routes) > p.trucks {
			return nil, output.Failf("there are more routes than the %d trucks", p.trucks)
		}
	}
	for customer := 1; customer < len(served); customer++ {
		if !served[customer] {
			return nil, output.Failf("customer %d is on no route", customer)
		}
	}
	return routes, output.Err()
}

func (p *Input) readRoute(output *solver.Reader, list string, served []bool) (customers []int, err error) {
	for _, word := range strings.Fields(list) {
		customer, err := strconv.Atoi(word)
		if err != nil || customer < 1 || customer >= len(served) {
			return nil, output.Failf("expected a customer from 1 to %d, found %.24q", len(served)-1, word)
		} else if served[customer] {
			return nil, output.Failf("customer %d is served twice", customer)
		}
		served[customer], customers = true, append(customers, customer)
	}
	// Sums in different orders differ by rounding. This is looser than a Fleet is, so that no plan of its is refused.
	const tolerance = 1e-9
	if taken := p.length(customers) + p.service*float64(len(customers)); taken > p.longest*(1+tolerance) {
		return nil, output.Failf("the route takes %.6g, and the DISTANCE is %v", taken, p.longest)
	}
	if load := p.load(customers); load > p.capacity {
		return nil, output.Failf("the route carries %d, and the capacity is %d", load, p.capacity)
	}
	return customers, nil
}

// Score validates a solution and returns its cost.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	routes, err := p.readOutput(output)
	if err != nil {
		return 0, err
	}
	return p.cost(routes), nil
}

// Draw writes a picture of a solution, with a colour for each route and faint legs to the depot.
func (p *Input) Draw(output *solver.Reader, out *bufio.Writer) error {
	routes, err := p.readOutput(output)
	if err != nil {
		return err
	}
	const side, margin, goldenAngle = 800, 10, 137
	low, span := p.bounds()
	place := func(node int) (x, y float64) {
		return margin + side*(p.points[node].X-low.X)/span, margin + side - side*(p.points[node].Y-low.Y)/span
	}
	picture := svg.Begin(out, side+2*margin, side+2*margin)
	for i, customers := range routes {
		eachLeg(customers, func(from, to int) {
			colour := fmt.Sprintf("hsl(%d,70%%,40%%)", i*goldenAngle%360)
			x1, y1 := place(from)
			x2, y2 := place(to)
			picture.Circle(x2, y2, 2, colour)
			if from == route.Depot || to == route.Depot {
				colour = "#8884"
			}
			picture.Line(x1, y1, x2, y2, colour)
		})
	}
	x, y := place(route.Depot)
	picture.Rect(x-margin/2, y-margin/2, margin, margin, "black")
	picture.End()
	return nil
}
