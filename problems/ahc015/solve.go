// Package ahc015 solves AtCoder Heuristic Contest 015, "Halloween Candy": tilt a
// box after each candy lands in it, so that equal flavours end up together. The
// problem is interactive.
package ahc015

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the contest's, for the whole exchange.
const TimeLimit = 2 * time.Second

var (
	algo = solver.Choice("algo", "rollout", "greedy")
	// Other plans are tried only in this many turns. Later they would win by luck more often than by merit.
	planTurns = solver.Int("plan-turns", 8, 0, candies)
	// Below 1, early turns get more time.
	evenness   = solver.Float("evenness", 0.7, 0.1, 3)
	confidence = solver.Float("confidence", 2.5, 0.5, 6)
)

// plan is a tilt for every turn, fixed before any position is known.
type plan [candies]uint8

// newPlan tilts the candies away from where the next flavour belongs, so that it
// lands on its own side. roles puts the flavours at the front, the back left and
// the back right.
func newPlan(flavours *[candies]int, roles [3]int) *plan {
	p := &plan{}
	for turn := 0; turn+1 < candies; turn++ {
		switch now, next := roles[flavours[turn]-1], roles[flavours[turn+1]-1]; {
		case next == 0:
			p[turn] = back
		case now == 0:
			p[turn] = front
		case next == 1:
			p[turn] = right
		default:
			p[turn] = left
		}
	}
	return p
}

// choice is a tilt for this turn and a plan for the rest.
type choice struct {
	tilt int
	plan *plan
}

type game struct {
	flavours [candies]int
	box      box
	turn     int
}

// simulate plays a choice to the end, with random positions.
func (g *game) simulate(c choice, future *solver.Rand) float64 {
	b, packed := g.box, c.tilt
	b.tilt(packed)
	for turn := g.turn + 1; turn < candies; turn++ {
		row, column := b.locate(future.Intn(candies - turn))
		direction := int(c.plan[turn])
		if direction == packed {
			row, column = b.slide(row, column, direction)
		}
		b.put(row, column, g.flavours[turn])
		if direction != packed {
			b.tilt(direction)
			packed = direction
		}
	}
	return float64(b.squares())
}

// Solve is a solver.Solve. It reads each position only in its turn.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	g := &game{flavours: readFlavours(in)}
	var plans []*plan
	for _, roles := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 0, 1}, {1, 2, 0}, {2, 1, 0}} {
		plans = append(plans, newPlan(&g.flavours, roles))
	}
	best := choice{plan: plans[0]}
	for ; g.turn < candies; g.turn++ {
		row, column := g.box.locate(readPosition(in, g.turn))
		if in.Err() != nil {
			return 0, in.Err()
		}
		g.box.put(row, column, g.flavours[g.turn])
		best.tilt = int(best.plan[g.turn])
		if algo.Value() == "rollout" {
			choices := []choice{best} // first, as the answer when no time is left
			for _, p := range plans {
				for tilt := range letters {
					if c := (choice{tilt, p}); c != best && (p == best.plan || g.turn < planTurns.Value() && tilt == int(p[g.turn])) {
						choices = append(choices, c)
					}
				}
			}
			options := heuristics.RolloutOptions{TurnsLeft: 1 + int(evenness.Value()*float64(candies-g.turn)), Confidence: confidence.Value()}
			decision, err := heuristics.Rollout(run, choices, g.simulate, options)
			if err != nil {
				return 0, err
			}
			best = decision.Move
		}
		g.box.tilt(best.tilt)
		fmt.Fprintln(out, letters[best.tilt:best.tilt+1])
		if err := out.Flush(); err != nil {
			return 0, err
		}
	}
	return finalScore(&g.flavours, g.box.squares()), nil
}
