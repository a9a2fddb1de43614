package cvrp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/problems/cvrp"
	"github.com/yaki/yaki/solver"
)

const small = "TYPE : CVRP\nDIMENSION : 3\nCAPACITY : 5\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 2 0\nDEMAND_SECTION\n1 0\n2 3\n3 3\nEOF\n"

func score(input, output string) (float64, error) {
	instance, err := cvrp.Read(solver.NewReader("in", strings.NewReader(input)))
	if err != nil {
		return 0, err
	}
	return instance.Score(solver.NewReader("out", strings.NewReader(output)))
}

func TestRoundingFollowsTheFile(t *testing.T) {
	for header, want := range map[string]float64{"": 6, "COMMENT : 6.83\n": 6.83, "ROUNDING : NONE\n": 6.83} {
		cost, err := score(header+small, "Route #1: 1\nRoute #2: 2\nCost 1")
		require.NoError(t, err)
		require.Equal(t, want, cost, header)
	}
}

func TestWhatIsWrongOrUnsupportedIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"DISTANCE : 9\n" + small, "", "DISTANCE, a limit"},
		{"SERVICE_TIME : 9\n" + small, "", "SERVICE_TIME"},
		{strings.Replace(small, "2 1 1", "2 1.5 1", 1), "", "ROUNDING"},
		{small, "Route #1: 1 2", "carries 6"},
		{small, "Route #1: 1", "customer 2 is on no route"},
		{small, "Route #1: 1\nRoute #2: 1", "served twice"},
	} {
		_, err := score(c[0], c[1])
		require.ErrorContains(t, err, c[2])
	}
}
