package ruin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/ruin"
)

// shop puts each job on a machine, at a cost for each pair.
type shop struct {
	costs    [][]float64
	machines []int
	// skips says that Places leaves out what cannot be chosen.
	skips bool
}

func (s *shop) Remove(job int) (int, float64) { return s.machines[job], s.costs[job][s.machines[job]] }
func (s *shop) Insert(job, machine int)       { s.machines[job] = machine }

func (s *shop) Places(job int, choice *ruin.Choice[int]) {
	for machine, cost := range s.costs[job] {
		if !s.skips || cost < choice.Cost {
			choice.Offer(machine, cost)
		}
	}
}

func TestEachOfEqualPlacesIsOverlookedOnItsOwn(t *testing.T) {
	const tries, blink = 20_000, 0.3
	r, rebuilder := solver.NewRand(1), ruin.Rebuilder[int]{Blink: blink}
	shares := make([]float64, 4) // the last is for no place
	for range tries {
		s := &shop{costs: [][]float64{{3, 3, 3}}, machines: []int{0}}
		if rebuilder.Try(r, s, []int32{0}, math.Inf(-1)) == solver.Rejected {
			s.machines[0] = 3
		}
		shares[s.machines[0]] += 1.0 / tries
	}
	require.InDeltaSlice(t, []float64{0.7, 0.21, 0.063, 0.027}, shares, 0.01)
}

func TestTheFloorOnlyCutsAMoveShort(t *testing.T) {
	r := solver.NewRand(1)
	for seed := range uint64(500) {
		start, jobs := []int{r.Intn(6), r.Intn(6), r.Intn(6)}, []int32{2, 0, 1}
		costs := make([][]float64, len(jobs))
		for job := range costs {
			for range 6 {
				costs[job] = append(costs[job], float64(r.Range(-1, 3)))
			}
		}
		rebuilder := ruin.Rebuilder[int]{Blink: 0.4, Slack: 1}
		free := &shop{costs: costs, machines: slices.Clone(start)}
		want := rebuilder.Try(solver.NewRand(seed), free, jobs, math.Inf(-1))
		floored, floor := &shop{costs, slices.Clone(start), true}, float64(r.Range(-2, 6))
		got := rebuilder.Try(solver.NewRand(seed), floored, jobs, floor)
		if want >= floor {
			require.Equal(t, []any{want, free.machines}, []any{got, floored.machines})
		} else {
			require.Less(t, got, floor)
		}
		rebuilder.Undo()
		require.Equal(t, start, floored.machines)
	}
}
