package ahc003

import (
	"bufio"
	"fmt"
	"math"
	"time"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/grid"
)

// TimeLimit is the contest's, for the whole exchange.
const TimeLimit = 2 * time.Second

var (
	algo = solver.Choice("algo", "gibbs", "regression")
	// Routes count each edge as this many standard deviations shorter than it seems, so that doubtful
	// ones get tried. That fades to nothing by the last request.
	optimism = solver.Float("optimism", 1, 0, 4)
	fading   = solver.Float("fading", 1, 0.1, 4)
)

// belief is what the answers so far say of the edges' lengths.
type belief interface {
	observe(route []graph.Arc, length float64)
	think(run *solver.Run)
	estimate(edge int) (mean, deviation float64)
}

// judge gives the requests, and the noisy length of each route.
type judge struct {
	request func(turn int) request
	measure func(turn int, route []graph.Arc) float64
}

// Solve is a solver.Solve. It talks to the contest's judge, and then cannot know its score.
// Given a whole input file instead, it plays that judge itself, and uses only what it would be told.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	t, first := newTown(), in.IntIn("a row, or an edge's length", 0, maxLength)
	if first < side {
		return solver.NoScore, t.answer(run, in, out, judge{
			request: func(turn int) request {
				if turn > 0 {
					first = in.IntIn("a row", 0, side-1)
				}
				return t.readRequest(in, first)
			},
			measure: func(int, []graph.Arc) float64 { return float64(in.IntIn("a route's length", 0, 2*edges*maxLength)) },
		})
	}
	if first < minLength {
		return 0, in.Failf("%d is neither a row nor an edge's length", first)
	}
	recorded, err := readAfter(first, in)
	if err != nil {
		return 0, err
	}
	var lengths []float64
	err = t.answer(run, in, out, judge{
		request: func(turn int) request { return recorded.requests[turn] },
		measure: func(turn int, route []graph.Arc) float64 {
			lengths = append(lengths, recorded.length(route))
			return math.Floor(lengths[turn]*recorded.requests[turn].noise + 0.5)
		},
	})
	return recorded.judgeScore(lengths), err
}

func (t *town) answer(run *solver.Run, in *solver.Reader, out *bufio.Writer, j judge) error {
	var known belief
	if algo.Value() == "regression" {
		known = newStreetRegression()
	} else {
		known = newSampler()
	}
	var paths graph.Paths[float64]
	// The last turns need time for more than thinking.
	const turnsInReserve = 10
	for turn := range requests {
		q := j.request(turn)
		if in.Err() != nil {
			return in.Err()
		}
		known.think(run.Phase(1 / float64(requests+turnsInReserve-turn)))
		boldness := optimism.Value() * math.Pow(1-float64(turn)/requests, fading.Value())
		for edge := range t.roads.Weights {
			mean, deviation := known.estimate(edge)
			t.roads.Weights[edge] = max(mean-boldness*deviation, minLength)
		}
		paths.Dijkstra(t.roads, q.goal, q.start)
		route, at := paths.To(q.goal), q.start
		letters := make([]byte, len(route))
		for i, arc := range route {
			letters[i], at = grid.Letters[t.Direction(at, int(arc.To))], int(arc.To)
		}
		fmt.Fprintf(out, "%s\n", letters)
		if err := out.Flush(); err != nil {
			return err
		}
		known.observe(route, j.measure(turn, route))
	}
	return in.Err()
}

// noiseVariance is that of a length times an even factor from 0.9 to 1.1.
func noiseVariance(length float64) float64 { return 1 + length*length*0.2*0.2/12 }
