package qap

import (
	"bufio"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
)

// Generate writes an instance of 50 facilities, with sites scattered over a
// square and flows that are mostly small.
func Generate(r *solver.Rand, out *bufio.Writer) {
	const n = 50
	var x, y [n]float64
	for i := range x {
		x[i], y[i] = 1000*r.Float64(), 1000*r.Float64()
	}
	fmt.Fprintln(out, n)
	for _, m := range []matrix{
		newMatrix(n, func(_, _ int) int { return int(math.Pow(10, 4*r.Float64()-2)) }),
		newMatrix(n, func(i, j int) int { return int(math.Hypot(x[i]-x[j], y[i]-y[j])) }),
	} {
		fmt.Fprintln(out)
		for _, row := range m {
			fmt.Fprintln(out, strings.Trim(fmt.Sprint(row), "[]"))
		}
	}
}

// readOutput reads a .sln file. Some in QAPLIB have commas between the numbers, and some count the sites from 0.
func (p *Input) readOutput(output *solver.Reader) ([]int, error) {
	var numbers []int
	taken := make([]bool, p.n+1)
	for output.More() {
		for _, word := range strings.FieldsFunc(output.Word(), func(c rune) bool { return c == ',' }) {
			number, err := strconv.Atoi(word)
			switch at := len(numbers); {
			case err != nil:
				return nil, output.Failf("expected an integer, found %.24q", word)
			case at == 0 && number != p.n:
				return nil, output.Failf("the solution is for size %d, but the instance has size %d", number, p.n)
			case at >= p.n+2:
				return nil, output.Failf("more than %d sites are listed", p.n)
			case at >= 2 && (number < 0 || number > p.n):
				return nil, output.Failf("site %d is not from 1 to %d", number, p.n)
			case at >= 2 && taken[number]:
				return nil, output.Failf("site %d is used twice", number)
			case at >= 2:
				taken[number] = true
			}
			if taken[0] && taken[p.n] {
				return nil, output.Failf("sites 0 and %d are both listed: count from 0 or from 1", p.n)
			}
			numbers = append(numbers, number)
		}
	}
	if len(numbers) < p.n+2 {
		return nil, output.Failf("expected the size, a cost and %d sites, found only %d numbers", p.n, len(numbers))
	}
	sites, stated := numbers[2:], numbers[1]
	first := slices.Min(sites)
	// Some files in QAPLIB list the facility of each site, which shows in the cost that they state.
	inverse := make([]int, p.n)
	for facility := range sites {
		sites[facility] -= first
		inverse[sites[facility]] = facility
	}
	if p.cost(sites) != stated && p.cost(inverse) == stated {
		return inverse, output.Err()
	}
	return sites, output.Err()
}

// Score validates a .sln file and returns its true cost. The cost that it states only tells which way round it is listed.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	sites, err := p.readOutput(output)
	if err != nil {
		return 0, err
	}
	return float64(p.cost(sites)), nil
}
