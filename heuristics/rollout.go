package heuristics

import (
	"math"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// No move is dropped in this share of a turn. Until a rare prize or penalty has
	// shown, the outcomes' spread says nothing of it.
	openShare       = 0.25
	roundsPerReview = 64
	finalists       = 4
)

// RolloutOptions configures one turn of Monte Carlo rollouts.
type RolloutOptions struct {
	// TurnsLeft counts this turn and those after it. The turn gets an equal part
	// of the budget that is left, and passes on what it does not need. Zero means 1.
	TurnsLeft int
	// Confidence is how many standard errors a move must trail the leader by to
	// be dropped. Zero means 3.
	Confidence float64
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Decision is a Result with the move that it is the mean outcome of.
type Decision[M any] struct {
	Result
	Move M
}

// Rollout picks the move with the best mean outcome. simulate plays a move and
// then the rest of the game, drawing all that is unknown from future, and
// returns the final score. Every move meets the same futures, so luck cancels.
// Moves that the budget has no time for are passed over, so list the likeliest first.
func Rollout[M any](run *solver.Run, moves []M, simulate func(move M, future *solver.Rand) float64, options RolloutOptions) (Decision[M], error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	if len(moves) == 0 {
		return Decision[M]{}, ErrNoSolution
	}
	if options.Confidence <= 0 {
		options.Confidence = 3
	}
	if !solver.Submission && run.Checking() {
		run = check.FairShare(run, recorder.Begin(run.Name(), nil))
		simulate = check.WrapSimulation(run, simulate)
	} else if !solver.Submission {
		recorder.Begin(run.Name(), nil)
	}
	turn := run.Phase(1 / float64(orDefault(options.TurnsLeft, 1)))
	first, meter, granted := run.Iters(), turn.Meter(), 0
	field := make(rolloutField, len(moves))
	for i := range field {
		field[i] = &contender{move: i}
	}
	var result Result
	rounds, future := 0, new(solver.Rand)
	for len(field) > 1 {
		shared, played := *solver.NewRand(run.Rand.Uint64()), 0
		for _, c := range field {
			if granted == 0 {
				granted = meter.Next()
			}
			if granted == 0 {
				break
			}
			granted--
			*future = shared
			outcome := simulate(moves[c.move], future)
			if !finite(outcome) {
				run.Fail(notFinite("a rollout's score", outcome))
			}
			c.recent[rounds%roundsPerReview] = outcome
			played++
		}
		// A round that is cut short counts only if it is all there is.
		cutShort := played < len(field)
		if cutShort && (rounds > 0 || played == 0) {
			break
		}
		if cutShort {
			field = field[:played]
			result.warn(run, "a turn's budget did not allow one rollout for each move")
		}
		for _, c := range field {
			c.total += c.recent[rounds%roundsPerReview]
		}
		rounds++
		if rounds%roundsPerReview == 0 {
			field.measureSpread()
		}
		narrowing := (meter.Progress - openShare) / (1 - openShare)
		if narrowing > 0 && rounds%roundsPerReview == 0 {
			field = field.dropStragglers(options.Confidence)
		}
		// However close the race, the field narrows steadily to the finalists.
		if narrowing > 0 && len(field) > finalists {
			field = field.best(1 + int((finalists-1)*math.Pow(float64(len(moves))/(finalists-1), 1-narrowing)))
		}
	}
	run.Spend(-granted)
	field.rank()
	result.Score, result.Iters = field[0].total/float64(orDefault(rounds, 1)), run.Iters()-first
	if !solver.Submission && recorder.ResultDue() {
		recorder.Begin(run.Name(), nil).TakeFrame(func(frame *trace.Frame) { frame.Score, frame.Unscored = result.Score, rounds == 0 })
	}
	return Decision[M]{result, moves[field[0].move]}, run.Err()
}

// contender is a move with its outcomes so far.
type contender struct {
	move   int
	total  float64
	recent [roundsPerReview]float64
	// squares adds up how far its differences from the leader have strayed from their mean.
	squares float64
}

type rolloutField []*contender

func (field rolloutField) rank() {
	sort.SliceStable(field, func(i, j int) bool { return field[i].total > field[j].total })
}

func (field rolloutField) best(n int) rolloutField {
	if len(field) <= n {
		return field
	}
	field.rank()
	return field[:n]
}

// measureSpread books the recent rounds. The leader's spread is that against the second,
// so that it is known should they change places.
func (field rolloutField) measureSpread() {
	field.rank()
	for place, c := range field {
		rival, gap := field[0], 0.0
		if place == 0 {
			rival = field[1]
		}
		for i, outcome := range c.recent {
			gap += (rival.recent[i] - outcome) / roundsPerReview
		}
		for i, outcome := range c.recent {
			stray := rival.recent[i] - outcome - gap
			c.squares += stray * stray
		}
	}
}

// dropStragglers keeps those of a ranked field that could still overtake the leader. A move
// that has matched the leader in every future is the same move in effect, and goes too.
func (field rolloutField) dropStragglers(confidence float64) rolloutField {
	leader, kept := field[0], field[:1]
	for _, c := range field[1:] {
		if leader.total-c.total < confidence*math.Sqrt(c.squares) {
			kept = append(kept, c)
		}
	}
	return kept
}
