package replay_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/replay"
)

// farm is a simulation: each day one field is harvested, and the others grow.
type farm struct {
	crop    [32]int
	harvest int
}

func (f *farm) CopyFrom(src *farm) { *f = *src }

func (f *farm) play(field uint8) {
	f.harvest += f.crop[field]
	f.crop[field] = 0
	for i := range f.crop {
		f.crop[i] += (1000 + 40*i - f.crop[i]) >> 5
	}
}

func harvestOf(plan []uint8) int {
	var f farm
	for _, field := range plan {
		f.play(field)
	}
	return f.harvest
}

// rota is a solver.Trial whose move sends the harvest of one day to another field.
type rota struct {
	plan        []uint8
	harvest     int
	checkpoints replay.Checkpoints[*farm]

	day, tried int
	was        uint8
}

func newRota(days, interval int) *rota {
	plan := make([]uint8, days)
	return &rota{plan: plan, harvest: harvestOf(plan), checkpoints: replay.New(&farm{}, interval)}
}

func (s *rota) CopyFrom(src *rota) {
	s.plan, s.harvest = append(s.plan[:0], src.plan...), src.harvest
	s.checkpoints.CopyFrom(&src.checkpoints)
}

func (s *rota) Score() float64 { return float64(harvestOf(s.plan)) }
func (s *rota) Undo()          { s.plan[s.day] = s.was }

func (s *rota) Try(r *solver.Rand, _ float64) (float64, bool) {
	s.day = r.Intn(len(s.plan))
	s.was, s.plan[s.day] = s.plan[s.day], uint8(r.Intn(32))
	sim, from := s.checkpoints.Rewind(s.day)
	for day := from; day < len(s.plan); day++ {
		s.checkpoints.Before(day)
		sim.play(s.plan[day])
	}
	s.tried = sim.harvest
	return float64(s.tried - s.harvest), true
}

func (s *rota) Kept() {
	s.harvest = s.tried
	s.checkpoints.Keep()
}

func ExampleCheckpoints() {
	s := newRota(20, 4)
	run := solver.NewRun(solver.Config{Iters: 5000, Check: true})
	result, err := heuristics.ClimbTrial(run, s, heuristics.ClimbOptions{})
	fmt.Println(result.Score > 9000, err)
	// Output: true <nil>
}

func TestReplayMatchesASimulationFromTheBeginning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		keptShare := rapid.SampledFrom([]float64{0.02, 0.1, 0.6}).Draw(t, "share")
		s, other := newRota(1+r.Intn(40), 1+r.Intn(9)), newRota(3, 2)
		for range 400 {
			first := r.Intn(len(s.plan) + 1)
			plan := append([]uint8{}, s.plan[:first]...)
			for extra := r.Intn(12); extra > 0; extra-- {
				plan = append(plan, uint8(r.Intn(32)))
			}
			end := len(plan)
			if r.Intn(5) == 0 {
				end = r.Intn(end + 1) // an early exit
			}
			sim, from := s.checkpoints.Rewind(first)
			require.LessOrEqual(t, from, first)
			for day := from; day < end; day++ {
				s.checkpoints.Before(day)
				sim.play(plan[day])
			}
			require.Equal(t, harvestOf(plan[:max(from, end)]), sim.harvest)
			if r.Float64() < keptShare {
				s.plan = plan
				s.checkpoints.Keep()
			}
			if r.Intn(100) == 0 {
				other.CopyFrom(s)
				s, other = other, s
			}
		}
	})
}

// One op is a change to a plan of 500 steps, at an evenly drawn step.
func BenchmarkReplay(b *testing.B) {
	const days = 500
	b.Run("whole", func(b *testing.B) {
		s, r := newRota(days, days), solver.NewRand(1)
		for b.Loop() {
			s.plan[r.Intn(days)] = uint8(r.Intn(32))
			s.harvest = harvestOf(s.plan)
		}
	})
	for _, percent := range []int{1, 10, 50} {
		b.Run(fmt.Sprint("kept", percent), func(b *testing.B) {
			s, r := newRota(days, 10), solver.NewRand(1)
			for b.Loop() {
				s.Try(r, 0)
				if r.Intn(100) < percent {
					s.Kept()
				} else {
					s.Undo()
				}
			}
		})
	}
}
