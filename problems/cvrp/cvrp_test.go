package cvrp_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/problems/cvrp"
	"github.com/yaki/yaki/solver"
)

const small = "TYPE : CVRP\nDIMENSION : 3\nCAPACITY : 5\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 2 0\nDEMAND_SECTION\n1 0\n2 3\n3 3\nEOF\n"

var roomy = strings.Replace(small, "CAPACITY : 5", "CAPACITY : 6", 1)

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
		{"DISTANCE : 9\nSERVICE_TIME : 6\n" + small, "", "node 3 alone takes 10.00"},
		{"SERVICE_TIME : -9\n" + small, "", "SERVICE_TIME"},
		{"TIME_WINDOWS : 9\n" + small, "", "TIME_WINDOWS"},
		{"DISTANCE : 9\nSERVICE_TIME : 3\n" + roomy, "Route #1: 1 2", "takes 10, and the DISTANCE is 9"},
		{"VEHICLES : 1\n" + small, "", "add up to 6, and 1 trucks carry only 5"},
		{"COMMENT : (Made up, No of trucks: 1)\n" + roomy, "Route #1: 1\nRoute #2: 2", "more routes than the 1 trucks"},
		{"NAME : P-n3-k1\n" + roomy, "Route #1: 1\nRoute #2: 2", "more routes than the 1 trucks"},
		{strings.Replace(small, "EOF", "DEPOT_SECTION\n1\n2\n-1", 1), "", "the one depot"},
		{small, "1 2", "expected a line such as"},
		{strings.Replace(small, "2 1 1", "2 1.5 1", 1), "", "ROUNDING"},
		{small, "Route #1: 1 2", "carries 6"},
		{small, "Route #1: 1", "customer 2 is on no route"},
		{small, "Route #1: 1\nRoute #2: 1", "served twice"},
	} {
		_, err := score(c[0], c[1])
		require.ErrorContains(t, err, c[2])
	}
}

func TestWhatVrplibWritesIsRead(t *testing.T) {
	input := "NAME: X-n3-k1\n" + strings.Replace(small, "EOF", "DEPOT_SECTION\n1\nEOF", 1)
	cost, err := score(input, "Route #1: 1\nRoute #2: 2\nCost: 6\nTime: 0.4\nRoutes tried: 12\n")
	require.NoError(t, err)
	require.Equal(t, 6.0, cost)

	fromFloats := instance("CAPACITY : 10", []customer{{3, 4, 7}})
	cost, err = score(strings.Replace(fromFloats, "2 7", "2 7.0", 1), "Route #1: 1\n")
	require.NoError(t, err)
	require.Equal(t, 10.0, cost)
	_, err = score(strings.Replace(fromFloats, "2 7", "2 7.5", 1), "Route #1: 1\n")
	require.ErrorContains(t, err, "a whole number")
}

type customer struct{ x, y, demand int }

func instance(header string, customers []customer) string {
	var places, demands strings.Builder
	for i, c := range append([]customer{{}}, customers...) {
		fmt.Fprintln(&places, i+1, c.x, c.y)
		fmt.Fprintln(&demands, i+1, c.demand)
	}
	return fmt.Sprintf("%s\nDIMENSION : %d\nNODE_COORD_SECTION\n%sDEMAND_SECTION\n%s", header, len(customers)+1, &places, &demands)
}

// solve returns the judge's cost, so the answer is legal.
func solve(t *testing.T, input, algo string, config solver.Config) float64 {
	p, err := problems.Find("cvrp")
	require.NoError(t, err)
	require.NoError(t, p.Set("algo="+algo))
	var output strings.Builder
	_, err = p.Solve.Call(solver.NewRun(config), solver.NewReader("in", strings.NewReader(input)), &output)
	require.NoError(t, err)
	cost, err := score(input, output.String())
	require.NoError(t, err)
	return cost
}

func TestVillagesFarApartShareATruck(t *testing.T) {
	r := solver.NewRand(1)
	var customers []customer
	for village := range 8 {
		for range 150 {
			customers = append(customers, customer{10_000 + 500*village + r.Intn(4), r.Intn(4), 1})
		}
	}
	const thereAndBack = 2 * 13_500
	require.InEpsilon(t, thereAndBack, solve(t, instance("CAPACITY : 1200", customers), "greedy", solver.Config{Iters: 1}), 0.05)
}

func TestEveryAlgorithmKeepsToTheTrucksAndTheDistance(t *testing.T) {
	r := solver.NewRand(1)
	var customers []customer
	for range 8 { // trucks, each of which must be full
		for _, demand := range []int{r.Range(20, 30), r.Range(20, 30), r.Range(10, 20)} {
			customers = append(customers, customer{r.Range(-50, 50), r.Range(-50, 50), demand})
		}
		last := customers[len(customers)-3:]
		customers = append(customers, customer{r.Range(-50, 50), r.Range(-50, 50), 100 - last[0].demand - last[1].demand - last[2].demand})
	}
	for _, algo := range []string{"greedy", "climb", "anneal", "genetic"} {
		config := solver.Config{Iters: 6000, Check: algo == "climb"}
		free := solve(t, instance("CAPACITY : 100", customers), algo, config)
		require.Greater(t, solve(t, instance("CAPACITY : 100\nVEHICLES : 8", customers), algo, config), free, algo)
		require.Greater(t, solve(t, instance("CAPACITY : 100\nDISTANCE : 170\nSERVICE_TIME : 15", customers), algo, config), free, algo)
	}
	late := solver.Config{Time: time.Millisecond, WholeProcess: true, Clock: func() time.Duration { return time.Second }}
	require.Positive(t, solve(t, instance("CAPACITY : 100\nVEHICLES : 8", customers), "anneal", late))
}

func TestAPlanWhoseMovesAllChangeNothingIsKept(t *testing.T) {
	input := instance("CAPACITY : 100\nROUNDING : NONE\nDISTANCE : 12\nSERVICE_TIME : 1", []customer{{-1, 1, 6}, {3, 2, 21}})
	require.InDelta(t, 9.14, solve(t, input, "genetic", solver.Config{Iters: 20_000}), 0.01)
}

func TestTooFewTrucksAreNamed(t *testing.T) {
	input := instance("CAPACITY : 10\nVEHICLES : 2", []customer{{1, 1, 6}, {2, 2, 6}, {3, 3, 6}})
	_, err := solver.Solve(cvrp.Solve).Call(solver.NewRun(solver.Config{Iters: 10}), solver.NewReader("in", strings.NewReader(input)), io.Discard)
	require.ErrorContains(t, err, "with 2 trucks")
	_, err = score(strings.Replace(input, "VEHICLES", "DISTANCE : 100\nSERVICE_TIME : 70\nVEHICLES", 1), "")
	require.ErrorContains(t, err, "the service times add up to 210")
}

func TestWithNoTimeLeftNeighboursStillShareTrucks(t *testing.T) {
	r := solver.NewRand(1)
	var customers []customer
	for range 2000 {
		customers = append(customers, customer{r.Intn(1000), r.Intn(1000), r.Range(1, 9)})
	}
	input, late := instance("CAPACITY : 100", customers), func() time.Duration { return time.Second }
	hurried := solve(t, input, "anneal", solver.Config{Time: time.Millisecond, WholeProcess: true, Clock: late})
	require.Less(t, hurried, 1.7*solve(t, input, "greedy", solver.Config{Iters: 1}))
}
