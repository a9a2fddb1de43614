package game_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

const (
	pods, podMoves, gates, raceTurns = 4, 9, 4, 60
	gateRadius, podRadius, drag      = 600, 400, 0.85
)

type pod struct {
	at, speed, heading complex128
	passed             int
}

// podRace has two sides with two pods each, which bump each other. A move is one of three turns with one of three thrusts.
type podRace struct {
	gates [gates]complex128
	pods  [pods]pod
	turn  int
}

var steering = [3]complex128{cmplx.Rect(1, -0.31), 1, cmplx.Rect(1, 0.31)}

func newPodRace(seed uint64) *podRace {
	r, race := solver.NewRand(seed), &podRace{}
	for i := range race.gates {
		race.gates[i] = complex(8000*r.Float64(), 5000*r.Float64())
	}
	for i := range race.pods {
		race.pods[i] = pod{at: complex(0, 900*float64(i)), heading: 1}
	}
	return race
}

func (p *podRace) CopyFrom(src *podRace)         { *p = *src }
func (p *podRace) Units() int                    { return pods }
func (p *podRace) Moves(_ int, list []int) []int { return append(list, 0, 1, 2, 3, 4, 5, 6, 7, 8) }

func norm(z complex128) float64 { return math.Sqrt(real(z)*real(z) + imag(z)*imag(z)) }

func (p *podRace) Play(moves []int, _ *solver.Rand) (over bool) {
	for i := range p.pods {
		own := &p.pods[i]
		own.heading *= steering[moves[i]%3]
		own.speed = drag*own.speed + own.heading*complex(100*float64(moves[i]/3), 0)
		own.at += own.speed
		if norm(own.at-p.gates[own.passed%gates]) < gateRadius {
			own.passed++
		}
		for j := range i {
			if other := &p.pods[j]; norm(own.at-other.at) < podRadius {
				own.speed, other.speed = other.speed, own.speed
			}
		}
	}
	p.turn++
	return p.turn == raceTurns
}

// lead is that of the side with the even pods.
func (p *podRace) lead() (lead float64) {
	for i, own := range p.pods {
		lead += float64(1-2*(i%2)) * (10_000*float64(own.passed) - norm(own.at-p.gates[own.passed%gates]))
	}
	return lead
}

func (p *podRace) Rate(values []float64) {
	lead := p.lead()
	copy(values, []float64{lead, -lead, lead, -lead})
}

// jointRace is the same game with one move for both pods of a side.
type jointRace struct {
	race podRace
	// before is the lead at the root, so that estimates use their range.
	before float64
}

func (j *jointRace) CopyFrom(src *jointRace) { *j = *src }
func (j *jointRace) Players() int            { return 2 }

func (j *jointRace) Moves(_ int, list []int) []int {
	for move := range podMoves * podMoves {
		list = append(list, move)
	}
	return list
}

func (j *jointRace) Play(moves []int, r *solver.Rand) {
	j.race.Play([]int{moves[0] % podMoves, moves[1] % podMoves, moves[0] / podMoves, moves[1] / podMoves}, r)
}

func (j *jointRace) Estimate(results []float64) {
	results[0] = math.Tanh((j.race.lead() - j.before) / 2000)
	results[1] = -results[0]
}

func (j *jointRace) Outcome(results []float64) bool {
	j.Estimate(results)
	return j.race.turn >= raceTurns
}

// winsOfTreePerUnit plays each course from both sides.
func winsOfTreePerUnit(t testing.TB, games int, budget solver.Config, rival game.Options) (wins float64) {
	for i := range games {
		race, side := newPodRace(uint64(i/2)), i%2
		for over := false; !over; {
			budget.Seed++
			moves, err := game.TreePerUnit(solver.NewRun(budget), race, game.Options{Depth: 6, Exploration: 0.3})
			require.NoError(t, err)
			joint, err := game.DecoupledUCT(solver.NewRun(budget), &jointRace{*race, race.lead()}, 1-side, rival)
			require.NoError(t, err)
			moves[1-side], moves[3-side] = joint.Move%podMoves, joint.Move/podMoves
			over = race.Play(moves, nil)
		}
		if race.lead() > 0 == (side == 0) {
			wins++
		}
	}
	return wins
}

func TestATreePerUnitBeatsJointMoves(t *testing.T) {
	t.Parallel()
	require.GreaterOrEqual(t, winsOfTreePerUnit(t, 10, solver.Config{Iters: 500}, game.Options{PlayoutMoves: 4, Exploration: 0.3}), 7.0)
}

// One op is a game.
func BenchmarkTreePerUnit(b *testing.B) {
	for _, rival := range []game.Options{{PlayoutMoves: 2, Exploration: 0.3}, {PlayoutMoves: 5, Exploration: 0.3}, {PlayoutMoves: 5, Exploration: 1}} {
		b.Run(fmt.Sprint("playout", rival.PlayoutMoves, "/exploration", rival.Exploration), func(b *testing.B) {
			b.ReportMetric(winsOfTreePerUnit(b, b.N, solver.Config{Time: time.Millisecond}, rival), "wins")
		})
	}
}

func ExampleTreePerUnit() {
	race := newPodRace(1)
	moves, err := game.TreePerUnit(solver.NewRun(solver.Config{Iters: 1000}), race, game.Options{Depth: 6})
	fmt.Println(len(moves), err)
	// Output: 4 <nil>
}
