package cvrp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func TestDistanceCountsLegsInEitherDirection(t *testing.T) {
	const five = "TYPE : CVRP\nDIMENSION : 5\nCAPACITY : 9\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 2 0\n4 5 5\n5 7 1\n" +
		"DEMAND_SECTION\n1 0\n2 1\n3 1\n4 1\n5 1\nEOF\n"
	input, err := Read(solver.NewReader("in", strings.NewReader(five)))
	require.NoError(t, err)
	planOf := func(routes ...[]int) *plan {
		s := newPlan(input)
		for _, customers := range routes {
			s.addRoute(customers)
		}
		return s
	}
	pairs := planOf([]int{1, 2}, []int{3, 4})
	for want, other := range map[float64]*plan{
		0: planOf([]int{4, 3}, []int{1, 2}),
		3: planOf([]int{1, 2}, []int{3}, []int{4}),
		4: planOf([]int{1, 3}, []int{2, 4}),
	} {
		assert.Equal(t, []float64{want, want}, []float64{pairs.Distance(other), other.Distance(pairs)})
	}
}
