// Package cvrp solves capacitated vehicle routing, in CVRPLIB's formats: serve every customer from one
// depot by the shortest routes, none of which carries more than the capacity.
package cvrp

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/route"
)

const maxNodes, maxCoordinate, maxDemand = 100_001, 1e9, 1_000_000_000

const oneDepot = "DEPOT_SECTION is supported only with node 1 as the one depot"

// CVRPLIB's sets A, B, E and P give the number of trucks in a comment, and in the name.
var (
	trucksInComment = regexp.MustCompile(`(?i)\bno\.? of trucks\s*:\s*(\d+)`)
	trucksInName    = regexp.MustCompile(`^[ABEP]-n\d+-k(\d+)$`)
)

// file is an instance as far as it has been read.
type file struct {
	Input
	nodes                   int
	name, comment, rounding string
	lastKey                 string
	// hasDecimals says that some coordinate is not written as a whole number.
	hasDecimals bool
}

// Read reads a CVRPLIB file.
func Read(in *solver.Reader) (*Input, error) {
	f := &file{Input: Input{longest: math.Inf(1)}}
	for in.More() {
		key, value, _ := strings.Cut(in.Line(), ":")
		if key = strings.ToUpper(strings.TrimSpace(key)); key == "EOF" {
			break
		}
		if err := f.readEntry(in, key, strings.TrimSpace(value)); err != nil {
			return nil, err
		}
		f.lastKey = key
	}
	switch {
	case in.Err() != nil:
		return nil, in.Err()
	case f.points == nil || f.demands == nil || f.capacity == 0:
		return nil, in.Failf("expected a CVRPLIB file, with CAPACITY, NODE_COORD_SECTION and DEMAND_SECTION")
	case f.demands[0] != 0:
		return nil, in.Failf("the depot, which is node 1, has a demand")
	}
	if err := f.settleRounding(in); err != nil {
		return nil, err
	}
	if err := f.settleTrucks(in); err != nil {
		return nil, err
	}
	return &f.Input, f.requireSolvable(in)
}

// requireSolvable refuses an instance that plainly has no solution.
func (f *file) requireSolvable(in *solver.Reader) error {
	total := 0
	for node, demand := range f.demands {
		total += demand
		if demand > f.capacity {
			return in.Failf("node %d has the demand %d, which is more than the CAPACITY", node+1, demand)
		}
		if alone := 2*f.distance(route.Depot, node) + f.service; node != route.Depot && alone > f.longest {
			return in.Failf("a route to node %d alone takes %.2f, which is more than the DISTANCE", node+1, alone)
		}
	}
	if f.trucks > 0 && total > f.trucks*f.capacity {
		return in.Failf("the demands add up to %d, and %d trucks carry only %d", total, f.trucks, f.trucks*f.capacity)
	}
	if service := f.service * float64(len(f.points)-1); f.trucks > 0 && service > float64(f.trucks)*f.longest {
		return in.Failf("the service times add up to %v, and the DISTANCE allows %d trucks only %v", service, f.trucks, float64(f.trucks)*f.longest)
	}
	return nil
}

// settleTrucks takes the number of trucks from the comment or the name, unless VEHICLES has given it.
func (f *file) settleTrucks(in *solver.Reader) (err error) {
	for _, stated := range [][]string{trucksInComment.FindStringSubmatch(f.comment), trucksInName.FindStringSubmatch(f.name)} {
		if stated != nil && f.trucks == 0 && err == nil {
			f.trucks, err = count(in, "number of trucks", stated[1], 1, maxNodes)
		}
	}
	if f.trucks >= len(f.points)-1 { // each customer can have one
		f.trucks = 0
	}
	return err
}

func (f *file) readEntry(in *solver.Reader, key, value string) (err error) {
	switch key {
	case "NODE_COORD_TYPE", "DISPLAY_DATA_TYPE":
	case "NAME":
		f.name = value
	case "COMMENT":
		f.comment = strings.TrimSpace(f.comment + " " + strings.Trim(value, `" `))
	case "TYPE":
		err = expect(in, key, value, "CVRP")
	case "EDGE_WEIGHT_TYPE":
		err = expect(in, key, value, "EUC_2D")
	case "ROUNDING":
		f.rounding, err = strings.ToUpper(value), expect(in, key, value, "NEAREST", "NONE")
	case "DIMENSION":
		if f.nodes > 0 {
			return in.Failf("DIMENSION is given twice")
		}
		f.nodes, err = count(in, key, value, 2, maxNodes)
	case "CAPACITY":
		f.capacity, err = count(in, key, value, 1, maxDemand)
	case "NODE_COORD_SECTION":
		f.points = make([]route.Point, f.nodes)
		err = f.readNodes(in, func(node int) { f.points[node] = route.Point{X: f.coordinate(in), Y: f.coordinate(in)} })
	case "DEMAND_SECTION":
		f.demands = make([]int, f.nodes)
		err = f.readNodes(in, func(node int) { f.demands[node] = demand(in) })
	case "DEPOT_SECTION":
		if in.Int() != 1 {
			err = in.Failf(oneDepot)
		}
	case "-1": // ends the depots, where it is written
	case "VEHICLES":
		f.trucks, err = count(in, key, value, 1, maxNodes)
	case "DISTANCE":
		f.longest, err = duration(in, key, value)
		if f.longest == 0 { // as some sets write for no limit
			f.longest = math.Inf(1)
		}
	case "SERVICE_TIME":
		f.service, err = duration(in, key, value)
	default:
		if _, notNode := strconv.Atoi(key); notNode == nil && f.lastKey == "DEPOT_SECTION" {
			return in.Failf(oneDepot)
		}
		err = in.Failf("%.40q is not supported in a CVRPLIB file", key)
	}
	return err
}

func expect(in *solver.Reader, key, value string, allowed ...string) error {
	for _, word := range allowed {
		if strings.EqualFold(value, word) {
			return nil
		}
	}
	return in.Failf("the %s %.24q is not supported; expected %s", key, value, strings.Join(allowed, " or "))
}

func count(in *solver.Reader, key, value string, least, most int) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < least || n > most {
		return 0, in.Failf("the %s is %.24q; it must be from %d to %d", key, value, least, most)
	}
	return n, nil
}

func duration(in *solver.Reader, key, value string) (float64, error) {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || !(number >= 0) || math.IsInf(number, 0) {
		return 0, in.Failf("the %s is %.24q; it must be a number that is not negative", key, value)
	}
	return number, nil
}

func (f *file) readNodes(in *solver.Reader, readRest func(node int)) error {
	if f.nodes == 0 {
		return in.Failf("DIMENSION must come before the sections")
	}
	seen := make([]bool, f.nodes)
	for range f.nodes {
		node := in.IntIn("a node's number", 1, f.nodes) - 1
		if in.Err() != nil {
			break
		} else if seen[node] {
			return in.Failf("node %d is listed twice", node+1)
		}
		seen[node] = true
		readRest(node)
	}
	return in.Err()
}

// demand also takes a whole number that is written as a float, as NumPy's arrays are.
func demand(in *solver.Reader) int {
	word := in.Word()
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || !(value >= 0 && value <= maxDemand) || value != math.Trunc(value) {
		_ = in.Failf("expected a demand, which is a whole number from 0 to %d, found %.24q", maxDemand, word)
		return 0
	}
	return int(value)
}

func (f *file) coordinate(in *solver.Reader) float64 {
	word := in.Word()
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || !(math.Abs(value) <= maxCoordinate) {
		_ = in.Failf("expected a coordinate from %g to %g, found %.24q", -maxCoordinate, maxCoordinate, word)
	}
	f.hasDecimals = f.hasDecimals || strings.ContainsAny(word, ".eE")
	return value
}

// settleRounding is needed since CVRPLIB says EUC_2D whether or not a set rounds. The sets that do not
// give a cost with a fraction as their comment.
func (f *file) settleRounding(in *solver.Reader) error {
	_, notCost := strconv.ParseFloat(f.comment, 64)
	switch {
	case f.rounding != "":
		f.rounded = f.rounding == "NEAREST"
	case notCost == nil && strings.Contains(f.comment, "."):
		f.rounded = false
	case f.hasDecimals:
		return in.Failf("the coordinates have decimals, and such sets differ in whether they round distances; add the line ROUNDING : NEAREST or ROUNDING : NONE")
	default:
		f.rounded = true
	}
	return nil
}
