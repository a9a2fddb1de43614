package heuristics

import (
	"math"
	"math/bits"
	"sort"

	"github.com/yaki/yaki/solver"
)

const defaultStarts = 16

// RaceOptions configures racing starts.
type RaceOptions struct {
	// Starts is how many states begin. Zero means 16.
	Starts int
	// StartTemp, EndTemp, Schedule and Observer are as in AnnealOptions.
	StartTemp, EndTemp float64
	Schedule           Schedule
	Observer           Observer
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Race anneals many starts along one schedule, in rounds of equal length, and drops
// the worse half after each. It is for problems where the start decides the basin.
// The first start is the given state. The others are copies, which are randomised
// if the state is a solver.Randomizer.
func Race[M any, S solver.Local[M, S]](run *solver.Run, state S, options RaceOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return race(NewWalker(run, state), options)
}

// RaceTrial is Race for moves that are made, scored and undone.
func RaceTrial[S solver.Trial[S]](run *solver.Run, state S, options RaceOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return race(NewTrialWalker(run, state), options)
}

// RaceMixed is Race for a state with both priced and tried moves.
func RaceMixed[M any, S solver.Mixed[M, S]](run *solver.Run, state S, options RaceOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return race(NewMixedWalker(run, state), options)
}

// entrant is one start of a race.
type entrant[S solver.State[S]] struct {
	*Walker[S]
	// form is the mean score late in the last round. The score at its end is too noisy.
	form exactSum
}

func race[S solver.State[S]](first *Walker[S], options RaceOptions) (Result, error) {
	first.observedBy(options.Observer)
	// Each start has a best state too.
	states := statesThatFit(first.run, first.state, 2*orDefault(options.Starts, defaultStarts), &first.shortfalls)
	field := enter(first, states/2)
	c := first.planCooling("Race", AnnealOptions{StartTemp: options.StartTemp, EndTemp: options.EndTemp, Schedule: options.Schedule})
	course := first.run.Phase(1)
	rounds := bits.Len(uint(len(field)-1)) + 1
	running := field
	for round := range rounds {
		budget := course.Phase(1 / float64(rounds-round))
		stretch := c.temps[roundBegins(round, rounds):roundBegins(round+1, rounds)]
		for i, e := range running {
			e.course = course
			e.runLeg(budget.Phase(1/float64(len(running)-i)), stretch)
		}
		levelField(field)
		sort.SliceStable(running, func(i, j int) bool { return running[i].form.minus(running[j].form) > 0 })
		running = running[:(len(running)+1)/2]
	}
	first.takeBestOf(leader(field))
	result, err := first.conclude()
	return c.noteIn(result), err
}

// roundBegins returns a round's place in the schedule. Early rounds cover little of it,
// since each of their many starts has few moves and would cool too fast.
func roundBegins(round, rounds int) int {
	spent := float64(round) / float64(rounds)
	return int(math.Ceil(spent * spent * tableSize))
}

// enter makes the starts, for as long as a small part of the budget lasts.
func enter[S solver.State[S]](first *Walker[S], starts int) []*entrant[S] {
	const entryShare = 0.2
	field := []*entrant[S]{{Walker: first}}
	first.champion = func() S { return leader(field).Best() }
	for entry := first.run.Phase(entryShare); len(field) < starts && !entry.Done(); {
		w := first.Clone()
		w.observe, w.champion = first.observe, first.champion
		if randomizer, ok := any(w.state).(solver.Randomizer); ok {
			randomizer.Randomize(w.run.Rand)
			w.reset()
			first.rescored = true
		}
		field = append(field, &entrant[S]{Walker: w})
	}
	return field
}

// runLeg cools through a stretch of the schedule, and takes the form over its second half.
func (e *entrant[S]) runLeg(leg *solver.Run, stretch []float64) {
	const samples = 8
	origin, sum := e.level, 0.0
	for part := range 2 * samples {
		from := part * len(stretch) / (2 * samples)
		to := ((part+1)*len(stretch) + 2*samples - 1) / (2 * samples)
		e.cool(leg.Phase(1/float64(2*samples-part)), stretch[from:to])
		if part == samples {
			origin = e.level
		}
		if part >= samples {
			sum += e.level.minus(origin)
		}
	}
	e.form = origin
	e.form.add(sum / samples)
}

// levelField brings Adaptive states to the same progress, so that their scores compare.
func levelField[S solver.State[S]](field []*entrant[S]) {
	progress := min(field[0].run.Progress(), 1-adaptStep)
	for _, e := range field {
		if e.adaptive != nil {
			e.adapt(progress)
			e.form = e.level
		}
	}
}

// leader returns the walker with the best state of all.
func leader[S solver.State[S]](field []*entrant[S]) *Walker[S] {
	best := field[0].Walker
	for _, e := range field[1:] {
		if e.bestStanding().beats(best.bestStanding()) {
			best = e.Walker
		}
	}
	return best
}
