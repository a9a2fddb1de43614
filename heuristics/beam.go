package heuristics

import (
	"errors"
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// BeamOptions configures beam search. A depth is a step, or for a solver.Lengthy state a turn.
type BeamOptions struct {
	// Width caps the states kept at each depth. Zero means as wide as the budget
	// allows, decided anew at each depth.
	Width int
	// MinWidth and MaxWidth bound a Width of zero. Only the deadline and the memory go below MinWidth.
	MinWidth, MaxWidth int
	// Weights comes from WeighDepths, and shares a Width of zero out unevenly. Nil means evenly.
	Weights DepthWeights
	// PerGroup is the most survivors at a depth for each group of a solver.Grouped state, and
	// PerParent for each state that they come from. Zero means any number.
	PerGroup, PerParent int
	// Copy makes the search copy states even when they can undo. That is faster
	// for a state of a few words. The answers are the same.
	Copy bool
	// StopAtFirst ends the search at the least depth that has a solution, and takes the best there.
	StopAtFirst bool
	// SkipVisited drops a step whose hash was kept at an earlier depth. It remembers up to four million.
	SkipVisited bool
	// Shortest is for puzzles, and means both StopAtFirst and SkipVisited.
	Shortest bool
	// MaxDepth is the greatest depth of a solution. Zero means 2²⁰.
	MaxDepth int
}

// DepthWeights gives some depths more width than others. WeighDepths makes them.
type DepthWeights interface{ at(depth int) float64 }

// WeighDepths makes the width at each depth, from 1, proportional to a positive weight.
func WeighDepths(weight func(depth int) float64) DepthWeights { return &depthWeights{weight} }

type depthWeights struct{ weight func(depth int) float64 }

func (w *depthWeights) at(depth int) float64 {
	weight := w.weight(max(depth, 1))
	if !(weight > 0 && finite(weight)) {
		panic(fmt.Sprintf("heuristics: depth %d has the weight %v; it must be positive", depth, weight))
	}
	return weight
}

// Beam runs beam search. If the budget ends before there is a solution, it goes
// on at width 1, which is Greedy.
func Beam[M any, S solver.Builder[M, S]](run *solver.Run, state S, options BeamOptions) (Path[M], error) {
	b := newBeam(run, state, options, 1)
	b.delivers = true
	paths, err := b.findPaths()
	if err != nil {
		return paths[0], err
	}
	return deliver[M](run, state, paths[0])
}

// BeamSolutions is Beam for up to count different solutions, the best first, as to start annealing
// from. It leaves the state as it is.
func BeamSolutions[M any, S solver.Builder[M, S]](run *solver.Run, state S, count int, options BeamOptions) ([]Path[M], error) {
	paths, err := newBeam(run, state, options, orDefault(count, 1)).findPaths()
	if err != nil {
		return nil, err
	}
	return paths, nil
}

// LookAhead runs beam search to a depth, for one turn of an interactive problem, and leaves the
// state as it is. It returns the path to the best leaf, so Moves[0] is the step to take. A leaf
// counts with its evaluation, and a solution that finishes on the way with its score.
func LookAhead[M any, S solver.Builder[M, S]](run *solver.Run, state S, depth int, options BeamOptions) (Path[M], error) {
	b := newBeam(run, state, options, 1)
	b.horizon = orDefault(depth, 1)
	paths, err := b.findPaths()
	return paths[0], err
}

// beam is one search, which may make several passes from the root.
type beam[M any, S solver.Builder[M, S]] struct {
	BeamOptions
	expander[M, S]
	root      S
	solutions solutions[M]
	// horizon, if not zero, is the depth at which every step counts as finishing.
	horizon  int
	delivers bool

	// One of these holds the history: the first if every step takes one turn.
	flat *flatPass[M, S]
	long *longPass[M, S]

	visited visitedSet
	room    beamRoom
	evals   []float64
	onDepth func(depth int, survivors []step[M])

	// What a result must warn of.
	hitDepthLimit, wandered bool
}

func newBeam[M any, S solver.Builder[M, S]](run *solver.Run, state S, options BeamOptions, count int) *beam[M, S] {
	b := &beam[M, S]{BeamOptions: options, expander: newExpander[M, S](run.Phase(1)), root: state}
	b.MaxDepth = orDefault(b.MaxDepth, defaultMaxDepth)
	b.solutions = solutions[M]{most: count, shallowFirst: b.StopAtFirst || b.Shortest}
	if b.SkipVisited || b.Shortest {
		b.visited.slots = make([]uint64, 1<<visitedBits)
	}
	_, undoes := any(state).(solver.Undoer[M])
	b.room = beamRoom{memory: run.Memory(), copies: b.Copy || !undoes}
	if _, ok := any(state).(solver.Lengthy[M]); ok {
		b.long = newLongPass(b)
	} else {
		b.flat = newFlatPass(b)
	}
	if _, ok := any(state).(solver.Grouped[M]); b.PerGroup > 0 && !ok {
		run.Fail(errors.New("PerGroup needs a state with a method Group(move) uint64"))
	}
	if !solver.Submission && trace.Counting() {
		b.onDepth = countBeam(b, state)
	}
	return b
}

// findPaths returns at least one path, which with an error holds only the count of iterations.
func (b *beam[M, S]) findPaths() ([]Path[M], error) {
	first := b.run.Iters()
	last, exhaustive := &pace{width: b.Width}, false
	switch {
	case b.run.Err() != nil:
	case b.Width > 0:
		exhaustive = b.pass(last)
	default:
		last, exhaustive = b.fitBudget()
	}
	if !solver.Submission {
		b.search.Uses(trace.Options{Width: last.widest})
	}
	summary := Result{Score: solver.Rejected, Iters: b.run.Iters() - first}
	b.warnOfShortfalls(&summary, last, exhaustive)
	if err := b.run.Err(); err != nil {
		return []Path[M]{{Result: summary}}, err
	}
	if !b.solutions.solved() {
		return []Path[M]{{Result: summary}}, ErrNoSolution
	}
	var paths []Path[M]
	for _, s := range b.solutions.found {
		summary.Score = s.Score
		paths = append(paths, Path[M]{summary, s.Moves})
	}
	return paths, nil
}

func (b *beam[M, S]) warnOfShortfalls(result *Result, last *pace, exhaustive bool) {
	if last.forced {
		result.warn(b.run, "the beam's width fell to 1 to meet the deadline; MaxWidth in place of Width lets it narrow evenly")
	}
	if b.hitDepthLimit {
		result.warn(b.run, "a pass of the beam ran to the depth limit")
	}
	if b.wandered {
		result.warn(b.run, "a pass of the beam went on far beyond its solutions and was cut off; set MaxDepth, StopAtFirst or SkipVisited")
	}
	if b.room.binds {
		result.warn(b.run, "the memory limit narrowed the beam")
	} else if leftTimeUnused(b.run) && !exhaustive {
		result.warn(b.run, "the beam left time unused, as its width was limited or its cost hard to foresee")
	}
}

// fitBudget widens short passes until one has measured what each depth costs,
// and spends the rest of the budget on one more. Should that end far too soon,
// it has been the better measurement.
func (b *beam[M, S]) fitBudget() (last *pace, exhaustive bool) {
	const mostlySpent = 0.75
	limits := &widthLimits{least: orDefault(b.MinWidth, 1), most: orDefault(b.MaxWidth, maxAutoWidth), weights: b.Weights}
	limits.most = max(limits.most, limits.least)
	last, lastCost := &pace{width: 1, limits: limits}, 1.0
	for {
		before, wasSolved := b.run.Progress(), b.solutions.solved()
		exhaustive = b.pass(last)
		progress, solved := b.run.Progress(), b.solutions.solved()
		cost := progress - before
		atLimit := last.widest >= limits.most || b.room.binds
		if exhaustive || progress > mostlySpent && solved || progress >= 1 || atLimit {
			return last, exhaustive
		}
		if solved && !wasSolved && b.delivers {
			b.run = lessReplay(b.run, b.root, b.solutions.found[0].Moves, cost)
		}
		// While fixed costs dominate, a wider pass hardly takes longer.
		measured := cost > pilotShare && cost > 2.5*lastCost || cost > 20*pilotShare
		if measured && solved && !last.cutOff {
			last = last.stretch()
		} else {
			last = last.widen()
		}
		lastCost = cost
	}
}

// pass searches from the root, and reports whether the width cut no state off.
func (b *beam[M, S]) pass(pace *pace) (exhaustive bool) {
	b.visited.forget()
	if b.long != nil {
		return b.long.descend(pace)
	}
	return b.flat.descend(pace)
}

func (b *beam[M, S]) depthLimit() int { return b.solutions.deepestUseful(b.MaxDepth) }

// goesOn is asked after each depth of a pass that has states left, with the hash of one.
func (b *beam[M, S]) goesOn(pace *pace, depth int, hash uint64, progress float64) bool {
	if b.run.Err() != nil || progress >= 1 && b.solutions.solved() {
		return false
	}
	if depth+1 >= b.depthLimit() {
		b.hitDepthLimit = b.hitDepthLimit || depth+1 >= b.MaxDepth && (b.MaxDepth == defaultMaxDepth || !b.solutions.solved())
		return false
	}
	if b.solutions.solved() && pace.wanders(depth, hash, b.solutions.found[0].depth) {
		// Later passes need not look much deeper than the solution.
		const slack = 16
		b.wandered, pace.cutOff, b.MaxDepth = true, true, 2*b.solutions.found[0].depth+slack
		pace.costs = pace.costs[:min(len(pace.costs), b.MaxDepth)]
		return false
	}
	return true
}
