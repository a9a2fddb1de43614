// This example is given parcels one at a time, and must at once load each on a
// truck or refuse it. A parcel earns the square of its weight. Replace the
// parts marked EDIT with your own problem, and run `yaki check` as you go.
package main

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

var (
	// The first name is the algorithm that runs.
	algo       = solver.Choice("algo", "rollout", "greedy", "rollout")
	confidence = solver.Float("confidence", 3, 0.5, 6)
)

// EDIT: what is known so far. Arrays, unlike slices, make a copy a plain assignment.

const (
	trucks    = 8
	capacity  = 1000
	maxWeight = 700
	refuse    = -1
)

type Depot struct {
	room      [trucks]int
	turnsLeft int
	weight    int // of the parcel at hand
	score     int
}

// EDIT: the legal moves, and what one does.

func (d *Depot) Moves() []int {
	moves := []int{d.Policy()} // first, as the answer when no time is left
	for truck := refuse; truck < trucks; truck++ {
		if truck != moves[0] && (truck == refuse || d.room[truck] >= d.weight) {
			moves = append(moves, truck)
		}
	}
	return moves
}

func (d *Depot) Play(truck int) {
	d.turnsLeft--
	if truck != refuse {
		d.room[truck] -= d.weight
		d.score += d.weight * d.weight
	}
}

// EDIT: a quick rule for playing on. The better it is, the better rollouts are.

func (d *Depot) Policy() int {
	best := refuse
	for truck, room := range d.room {
		if room >= d.weight && (best == refuse || room < d.room[best]) {
			best = truck
		}
	}
	return best
}

// EDIT: play a move and then to the end, on a copy. Draw all that is unknown
// from future, in the same order whatever the move. Higher is better.

func (d *Depot) Simulate(move int, future *solver.Rand) float64 {
	sim := *d
	sim.Play(move)
	for sim.turnsLeft > 0 {
		sim.weight = future.Range(1, maxWeight)
		sim.Play(sim.Policy())
	}
	return float64(sim.score)
}

func (d *Depot) choose(run *solver.Run) (int, error) {
	if algo.Value() == "greedy" {
		return d.Policy(), nil
	}
	options := heuristics.RolloutOptions{TurnsLeft: d.turnsLeft, Confidence: confidence.Value()}
	decision, err := heuristics.Rollout(run, d.Moves(), d.Simulate, options)
	return decision.Move, err
}

// EDIT: the exchange with the judge, and the time limit.

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	depot := &Depot{turnsLeft: in.IntIn("the number of parcels", 1, 10_000)}
	for truck := range depot.room {
		depot.room[truck] = capacity
	}
	for depot.turnsLeft > 0 {
		depot.weight = in.IntIn("a weight", 1, maxWeight)
		if in.Err() != nil {
			return 0, in.Err()
		}
		move, err := depot.choose(run)
		if err != nil {
			return 0, err
		}
		depot.Play(move)
		fmt.Fprintln(out, move+1)
		// The judge waits for the answer before it goes on.
		if err := out.Flush(); err != nil {
			return 0, err
		}
	}
	return float64(depot.score), nil
}

func main() { solver.Main(2*time.Second, solve) }
