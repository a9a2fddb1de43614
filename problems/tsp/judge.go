package tsp

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
)

// Generate writes a TSPLIB instance of 1,000 cities spread evenly over a square.
func Generate(r *solver.Rand, out *bufio.Writer) {
	const n = 1000
	fmt.Fprintf(out, "NAME : uniform%d\nTYPE : TSP\nDIMENSION : %[1]d\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n", n)
	for i := 1; i <= n; i++ {
		fmt.Fprintln(out, i, r.Intn(1_000_000), r.Intn(1_000_000))
	}
	fmt.Fprintln(out, "EOF")
}

// readOutput reads a TSPLIB tour, or just the cities' numbers.
func (p *Input) readOutput(output *solver.Reader) ([]int32, error) {
	var order []int32
	seen := make([]bool, p.n+1)
lines:
	for output.More() {
		line := output.Line()
		switch key, value := keyword(line); key {
		case "TYPE":
			if word, _ := keyword(value); word != "TOUR" {
				return nil, output.Failf("TYPE is %.24q; expected a TOUR", word)
			}
			continue
		case "DIMENSION":
			if n, _ := strconv.Atoi(value); n != p.n {
				return nil, output.Failf("the tour's DIMENSION is %.24q, but the instance has %d cities", value, p.n)
			}
			continue
		case "NAME", "COMMENT":
			continue
		case "TOUR_SECTION":
			line = value
		}
		for _, word := range strings.Fields(line) {
			if word == "-1" || strings.EqualFold(word, "EOF") {
				break lines
			}
			order = append(order, int32(cityNumber(output, word, seen)))
		}
	}
	for city := 1; city <= p.n; city++ {
		if !seen[city] {
			return nil, output.Failf("the tour has %d of %d cities; city %d is missing", len(order), p.n, city)
		}
	}
	return order, output.Err()
}

// Score validates a tour and returns its length.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	order, err := p.readOutput(output)
	if err != nil {
		return 0, err
	}
	return float64(p.length(order)) / p.unit, nil
}
