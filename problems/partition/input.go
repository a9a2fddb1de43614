// Package partition splits numbers into two sets whose sums are as equal as can
// be. It is the example for split and combine.
package partition

import "github.com/yaki/yaki/solver"

const (
	maxCount = 100_000
	// maxTotal keeps every sum, and every change of one, exact in a float64.
	maxTotal = 1 << 52
)

// Input is one case.
type Input struct{ numbers []int }

// Read reads how many numbers there are, and then the numbers.
func Read(in *solver.Reader) (*Input, error) {
	p, total := &Input{make([]int, in.IntIn("the count", 1, maxCount))}, 0
	for i := range p.numbers {
		p.numbers[i] = in.IntIn("a number", 0, maxTotal)
		total += p.numbers[i]
		if total > maxTotal {
			return nil, in.Failf("the numbers add up to more than 2^52")
		}
	}
	return p, in.End()
}
