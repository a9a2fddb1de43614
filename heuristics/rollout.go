package heuristics

import (
	"math"
	"sort"

	"github.com/yaki/yaki/internal/audit"
	"github.com/yaki/yaki/solver"
)

// RolloutOptions configures one turn of Monte Carlo rollouts.
type RolloutOptions struct {
	// TurnsLeft counts this turn and those after it. The turn gets an equal part
	// of the budget that is left, and passes on what it does not need. Zero means 1.
	TurnsLeft int
	// Confidence is how many standard errors a move must trail the leader by to
	// be dropped. Zero means 3.
	Confidence float64
}

// Decision is a Result with the move that it is the mean outcome of.
type Decision[M any] struct {
	Result
	Move M
}

// Rollout picks the move with the best mean outcome. simulate plays a move and
// then the rest of the game, drawing all that is unknown from future, and
// returns the final score. Every move meets the same futures, so luck cancels.
// With no budget left the first move is returned.
func Rollout[M any](run *solver.Run, moves []M, simulate func(move M, future *solver.Rand) float64, options RolloutOptions) (Decision[M], error) {
	if len(moves) == 0 {
		return Decision[M]{}, ErrNoSolution
	}
	if options.Confidence <= 0 {
		options.Confidence = 3
	}
	if !solver.Submission && run.Checking() {
		simulate = audit.Simulation(run, simulate)
	}
	turn := run.Phase(1 / float64(orDefault(options.TurnsLeft, 1)))
	first, meter, granted := run.Iters(), turn.Meter(), 0
	field := make(race, len(moves))
	for i := range field {
		field[i] = &runner{move: i}
	}
	rounds, future := 0, new(solver.Rand)
	for len(field) > 1 {
		for granted < len(field) && meter.Progress < 1 {
			n := meter.Next()
			if granted += n; n == 0 {
				break
			}
		}
		if granted < len(field) {
			break
		}
		granted -= len(field)
		shared := *solver.NewRand(run.Rand.Uint64())
		for _, r := range field {
			*future = shared
			outcome := simulate(moves[r.move], future)
			if !finite(outcome) {
				run.Fail(notFinite("a rollout's score", outcome))
			}
			r.total += outcome
			r.recent[rounds%len(r.recent)] = outcome
		}
		if rounds++; rounds%len(runner{}.recent) == 0 {
			field = field.dropStragglers(rounds, options.Confidence)
		}
		// However close the race, the field narrows steadily to four.
		if len(field) > 4 {
			field = field.best(1 + int(3*math.Pow(float64(len(moves))/3, 1-meter.Progress)))
		}
	}
	run.Spend(-granted)
	field.rank()
	return Decision[M]{Result{field[0].total / float64(orDefault(rounds, 1)), run.Iters() - first}, moves[field[0].move]}, run.Err()
}

type runner struct {
	move   int
	total  float64
	recent [64]float64
}

type race []*runner

func (field race) rank() {
	sort.SliceStable(field, func(i, j int) bool { return field[i].total > field[j].total })
}

func (field race) best(n int) race {
	if len(field) <= n {
		return field
	}
	field.rank()
	return field[:n]
}

// dropStragglers keeps the moves that could still overtake the leader, judging
// by the spread of their paired differences from it. A move that has matched the
// leader in every future is the same move in effect, and goes too.
func (field race) dropStragglers(rounds int, confidence float64) race {
	field.rank()
	leader, kept := field[0], field[:1]
	for _, r := range field[1:] {
		gap, squares := (leader.total-r.total)/float64(rounds), 0.0
		for i, outcome := range r.recent {
			d := leader.recent[i] - outcome - gap
			squares += d * d
		}
		if gap < confidence*math.Sqrt(squares/float64(len(r.recent)*rounds)) {
			kept = append(kept, r)
		}
	}
	return kept
}
