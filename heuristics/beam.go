package heuristics

import (
	"errors"
	"fmt"
	"math"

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
	// SkipVisited drops a step whose hash was kept at an earlier depth. It remembers over a million.
	SkipVisited bool
	// Shortest is for puzzles, and means both StopAtFirst and SkipVisited.
	Shortest bool
	// Refine spends time that is left on searching again from points along the best path.
	Refine bool
	// MaxDepth is the greatest depth of a solution. Zero means as many as 2²⁰ steps take.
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

// Beam runs beam search. Near the deadline it narrows to width 1, which is Greedy.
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
// If no line reaches the depth, the path is the longest, and is Unfinished.
func LookAhead[M any, S solver.Builder[M, S]](run *solver.Run, state S, depth int, options BeamOptions) (Path[M], error) {
	b := newBeam(run, state, options, 1)
	b.horizon = orDefault(depth, 1)
	paths, err := b.findPaths()
	if errors.Is(err, ErrNoSolution) && len(paths[0].Moves) > 0 {
		paths[0].Score = b.furthest.Score
		return paths[0], nil
	}
	return paths[0], err
}

// beam is one search, which may make several passes from the root.
type beam[M any, S solver.Builder[M, S]] struct {
	BeamOptions
	expander[M, S]
	root      S
	solutions solutions[M]
	// furthest is the best path of the greatest depth, while there is no solution.
	furthest solution[M]
	// horizon, if not zero, is the depth at which every step counts as finishing.
	horizon  int
	delivers bool
	// One of these holds the history: the first if every step takes one turn.
	flat *flatPass[M, S]
	long *longPass[M, S]
	// visited is nil unless visited states are skipped.
	visited *visitedSet
	// shake, if set, varies the evaluations of one state's steps.
	shake   func(steps []solver.Candidate[M])
	room    beamRoom
	evals   []float64
	onDepth func(depth int, survivors []step[M])

	// way follows the pass at hand, and stalled says that it was given up.
	way     headway
	stalled bool
	// optional says that the caller has an answer already, and insured that Greedy has been asked for one.
	optional, insured bool
	// What a result must warn of.
	hitDepthLimit, wandered bool
}

func newBeam[M any, S solver.Builder[M, S]](run *solver.Run, state S, options BeamOptions, count int) *beam[M, S] {
	b := beamOn(newExpander[M, S](run.Phase(1)), state, options, run.Memory())
	b.solutions.most = count
	if _, ok := any(state).(solver.Grouped[M]); b.PerGroup > 0 && !ok {
		run.Fail(errors.New("PerGroup needs a state with a method Group(move) uint64"))
	}
	if !solver.Submission {
		filmBuilder(&b.expander, state, b.pathAtHand)
	}
	if !solver.Submission && trace.Counting() {
		b.onDepth = countBeam(b, state)
	}
	return b
}

func beamOn[M any, S solver.Builder[M, S]](e expander[M, S], state S, options BeamOptions, memory int) *beam[M, S] {
	b := &beam[M, S]{BeamOptions: options, expander: e, root: state}
	b.MaxDepth = orDefault(b.MaxDepth, math.MaxInt)
	b.solutions = solutions[M]{most: 1, shallowFirst: b.StopAtFirst || b.Shortest}
	if b.SkipVisited || b.Shortest {
		b.visited = &visitedSet{}
	}
	_, undoes := any(state).(solver.Undoer[M])
	b.room = beamRoom{memory: memory, copies: b.Copy || !undoes}
	if _, ok := any(state).(solver.Lengthy[M]); ok {
		b.long = newLongPass(b)
	} else {
		b.flat = newFlatPass(b)
	}
	return b
}

// pathAtHand returns the path to the state that is being expanded, and the width.
func (b *beam[M, S]) pathAtHand() ([]M, int) {
	if b.long != nil {
		return b.long.tree.pathTo(b.long.visiting), max(len(b.long.level), 1)
	}
	return b.flat.lineage.path, max(len(b.flat.level), 1)
}

// findPaths returns at least one path, which with an error is unfinished.
func (b *beam[M, S]) findPaths() ([]Path[M], error) {
	first := b.run.Iters()
	last, exhaustive := &pace{width: b.Width}, false
	switch {
	case b.run.Err() != nil:
	case b.Width > 0:
		exhaustive = b.passWithoutCircles(last)
	default:
		last, exhaustive = b.fitBudget()
	}
	if b.stalled && !b.solutions.solved() && !b.run.Overdue() {
		b.askGreedy(b.run, false)
	}
	if b.Refine && !exhaustive && b.solutions.solved() {
		b.refine()
	}
	if !solver.Submission {
		b.search.Uses(trace.Options{Width: last.widest})
	}
	summary := Result{Iters: b.run.Iters() - first}
	b.warnOfShortfalls(&summary, last, exhaustive)
	if err := b.run.Err(); err != nil {
		return []Path[M]{unfinished[M](summary, nil)}, err
	}
	if !b.solutions.solved() {
		return []Path[M]{unfinished(summary, b.furthest.Moves)}, ErrNoSolution
	}
	var paths []Path[M]
	for _, s := range b.solutions.found {
		summary.Score = s.Score
		paths = append(paths, Path[M]{Result: summary, Moves: s.Moves})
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
	} else if !exhaustive {
		b.run.WarnIfTimeIsLeft("time was left unused, as the beam's width was limited or its cost hard to foresee")
	}
}
