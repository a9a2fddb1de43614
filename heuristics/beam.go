package heuristics

import (
	"errors"
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// BeamOptions configures beam search. A depth is a step, or for a solver.Lengthy state a turn.
type BeamOptions struct {
	// Width caps the states kept at each depth. Zero means as wide as the budget
	// allows, decided anew at each depth.
	Width int
	// MinWidth and MaxWidth bound a Width of zero. Only the deadline and the memory go below MinWidth, which wins over a smaller MaxWidth.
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
	// Refine spends the time that is left on searching again from points along the best path.
	// A Width of zero leaves it over half of the budget, unless width is seen to shorten a puzzle's solution greatly.
	Refine bool
	// MaxDepth is the greatest depth of a solution. Zero means as many as 2²⁰ steps take.
	MaxDepth int
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// DepthWeights gives some depths more width than others. WeighDepths makes them.
type DepthWeights interface{ at(depth int) float64 }

// WeighDepths makes the width at each depth, from 1, proportional to a positive weight.
func WeighDepths(weight func(depth int) float64) DepthWeights { return &depthWeights{weight} }

type depthWeights struct{ weight func(depth int) float64 }

func (w *depthWeights) at(depth int) float64 {
	depth = max(depth, 1)
	weight := w.weight(depth)
	if !(weight > 0 && finite(weight)) {
		panic(fmt.Sprintf("heuristics: depth %d has the weight %v; it must be positive", depth, weight))
	}
	return weight
}

// Beam runs beam search. Near the deadline it narrows to width 1, which is Greedy.
func Beam[M any, S solver.Builder[M, S]](run *solver.Run, state S, options BeamOptions) (Path[M], error) {
	b := newBeam(run, state, options, 1)
	b.expectReplay(b.pathAtHand)
	paths, err := b.findPaths()
	if err != nil {
		return paths[0], err
	}
	return deliver[M](b.run, state, paths[0])
}

// BeamSolutions is Beam for up to count different solutions, the best first, as to start annealing
// from. It leaves the state as it is. With an error there are no paths, and the run has any warning.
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

const (
	noLimit = math.MaxInt
	// never is a progress that no run reaches.
	never = 2.0
)

// beam is one search, which may make several passes.
type beam[M any, S solver.Builder[M, S]] struct {
	BeamOptions
	expander[M, S]
	solutions solutions[M]
	first     firstSolution
	// furthest is the best path of the greatest depth, while there is no solution.
	furthest solution[M]
	// horizon is the depth at which every step counts as finishing.
	horizon int
	// reach is the depth limit that the search has set itself, for passes that would never end.
	reach int
	// insureAt is the progress after which a pass with no solution gets one from Greedy.
	insureAt float64

	// Passes start after the moves of the trunk, which is empty until the search refines.
	trunk   solution[M]
	descent descent[M]
	pass    *pass
	// visited is nil unless visited states are skipped.
	visited *visitedSet
	// shake, if set, varies the evaluations of one state's steps.
	shake   func(steps []solver.Candidate[M])
	room    beamRoom
	evals   []float64
	onDepth func(depth int, survivors []step[M])
}

// descent makes the beam's pass at hand, and holds its history.
type descent[M any] struct {
	descend func() ending
	// atHand returns the path from the trunk to a state of the latest level, and that level's width.
	atHand func() (path []M, width int)
}

func newBeam[M any, S solver.Builder[M, S]](run *solver.Run, state S, options BeamOptions, count int) *beam[M, S] {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	options.StopAtFirst = options.StopAtFirst || options.Shortest
	options.SkipVisited = options.SkipVisited || options.Shortest
	options.MaxDepth = orDefault(options.MaxDepth, noLimit)
	b := &beam[M, S]{BeamOptions: options, expander: newExpander[M](run.Phase(1), state), horizon: noLimit, reach: noLimit, insureAt: never}
	b.solutions = solutions[M]{most: count, shallowFirst: b.StopAtFirst}
	if run.Timed() {
		b.insureAt = lastResortShare
	}
	if b.SkipVisited {
		b.visited = &visitedSet{}
	}
	_, undoes := any(state).(solver.Undoer[M])
	b.room = beamRoom{memory: run.Memory(), copies: b.Copy || !undoes}
	if _, ok := any(state).(solver.Grouped[M]); b.PerGroup > 0 && !ok {
		run.Fail(errors.New("PerGroup needs a state with a method Group(move) uint64"))
	}
	if !solver.Submission {
		filmBuilder(&b.expander, func() ([]M, int) {
			_, width := b.descent.atHand()
			return b.pathAtHand(), width
		})
	}
	if !solver.Submission && recorder.Counting() {
		b.onDepth = countBeam(b, state)
	}
	b.startFrom(state)
	return b
}

// startFrom makes later passes start from the state at the end of the trunk.
func (b *beam[M, S]) startFrom(state S) {
	if b.isLengthy() {
		long := newLongDescent(b, state)
		b.descent = descent[M]{long.descend, long.atHand}
	} else {
		flat := newFlatDescent(b, state)
		b.descent = descent[M]{flat.descend, flat.atHand}
	}
}

func (b *beam[M, S]) isLengthy() bool {
	_, ok := any(b.root).(solver.Lengthy[M])
	return ok
}

func (b *beam[M, S]) pathAtHand() []M {
	path, _ := b.descent.atHand()
	return b.afterTrunk(path)
}

// afterTrunk returns a new path that leads from the root.
func (b *beam[M, S]) afterTrunk(path []M) []M {
	whole := make([]M, 0, len(b.trunk.Moves)+len(path)+1)
	return append(append(whole, b.trunk.Moves...), path...)
}

// keepSolution takes one that is wanted.
func (b *beam[M, S]) keepSolution(score float64, depth int, moves []M) {
	b.solutions.add(score, depth, moves)
	if tellsScores && b.horizon == noLimit {
		found(b.run, b.search, b.solutions.bestMerit())
	}
}

// keepTimeForAnswer keeps the time to replay the best solution, or one that has so many moves after the trunk.
func (b *beam[M, S]) keepTimeForAnswer(moves int) {
	moves += len(b.trunk.Moves)
	if b.solutions.solved() {
		moves = max(moves, len(b.solutions.found[0].Moves))
	}
	b.keepReplayTime(moves)
}

// findPaths returns at least one path, which with an error is unfinished.
func (b *beam[M, S]) findPaths() ([]Path[M], error) {
	var summary Result
	if b.run.Err() == nil {
		summary = b.searchAll()
	}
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

func (b *beam[M, S]) searchAll() (summary Result) {
	first := b.run.Iters()
	last := b.makePasses()
	// A solution may need to wait in one state, which a pass that avoids circles cannot do.
	mayHaveMissed := last.ending == astray || b.avoidsCircles()
	if mayHaveMissed && !b.solutions.solved() && !b.run.Overdue() {
		b.askGreedy(b.greedyAfter(b.run, nil), nil)
	}
	b.warnOfShortfalls(&summary, last)
	if b.solutions.solved() && !b.wasExhaustive(last) {
		if b.Refine {
			b.refine()
		} else if reason := b.whyTimeIsLeft(last); reason != "" {
			summary.warnIfTimeIsLeft(b.run, "time was left unused, as "+reason)
		}
	}
	if !solver.Submission {
		b.search.Uses(trace.Options{Width: last.widest})
	}
	summary.Iters = b.run.Iters() - first
	return summary
}

// wasExhaustive reports whether a pass has tried every step that could lead to a wanted solution.
func (b *beam[M, S]) wasExhaustive(p *pass) bool {
	cutNothing := !p.narrowed && !p.rationed && !b.avoidsCircles()
	return cutNothing && (p.ending == ranOut || p.ending == atMaxDepth)
}

// warnOfShortfalls goes by the last pass, since what befell a pilot says nothing of the answer.
func (b *beam[M, S]) warnOfShortfalls(result *Result, last *pass) {
	switch {
	case last.forced && b.Width > 0:
		result.warn(b.run, "the beam's width fell to 1 to meet the deadline; MaxWidth in place of Width lets it narrow evenly")
	case last.forced:
		result.warn(b.run, "the beam's width fell to 1 to meet the deadline")
	}
	switch solved := b.solutions.solved(); {
	case !solved && (last.ending == atMaxDepth || last.ending == cutShort):
		result.warn(b.run, "the beam ran to the depth limit without a solution")
	case !solved && last.ending == ranOut && (last.narrowed || last.rationed):
		result.warn(b.run, "every state that the beam's width and quotas let it keep was a dead end")
	case solved && last.ending == cutShort:
		result.warn(b.run, "the beam went on far beyond its solutions and was cut off; set MaxDepth, StopAtFirst or SkipVisited")
	}
	if b.room.binds {
		result.warn(b.run, "the memory limit narrowed the beam")
	}
}

// whyTimeIsLeft returns nothing if another warning has the cause.
func (b *beam[M, S]) whyTimeIsLeft(last *pass) string {
	switch {
	case b.room.binds || last.ending == cutShort || last.ending == outOfTime || last.forced:
		return ""
	case last.rationed && !last.narrowed:
		return "the beam's quotas allow it no more states; Refine would use it"
	case !last.narrowed:
		return "the beam went in a circle, and then ran out of new states; set SkipVisited"
	case b.Width > 0 || last.widest >= last.plan.most:
		return "the beam's width was limited; Refine would use it"
	default:
		return "the beam's cost was hard to foresee"
	}
}
