package heuristics

import "github.com/yaki/yaki/solver"

// GreedyOptions configures greedy construction.
type GreedyOptions struct {
	// Sample is how many randomly drawn steps are compared. Zero means all.
	Sample int
	// Playouts, when positive, rates a step by the mean score of that many
	// random completions instead of by its evaluation, while the budget lasts. A plain pass comes first.
	Playouts int
	// Restart builds again, with random slips, until the budget ends.
	Restart bool
	// Slips is how many times, on average, a restart passes over the best step
	// for the next one. Zero means 3.
	Slips float64
	// MaxDepth is the most steps in a solution. Zero means 2²⁰.
	MaxDepth int
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Greedy takes the best step until none is left, and keeps the best finished solution seen on the way.
func Greedy[M any, S solver.Builder[M, S]](run *solver.Run, state S, options GreedyOptions) (Path[M], error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	if options.Slips <= 0 {
		options.Slips = 3
	}
	g := newGreedy(newExpander[M](run, state), options)
	if !solver.Submission {
		filmBuilder(&g.expander, func() ([]M, int) { return g.moves, 0 })
	}
	g.expectReplay(func() []M { return g.moves })
	first := run.Iters()
	if options.Playouts > 0 {
		g.preparePlayouts()
	}
	plain := g.build(0)
	for options.Restart && g.clock.read(run) < 1 {
		g.build(options.Slips / (float64(g.length) + options.Slips + 1))
	}
	// The plain pass was given up for restarts, which have found nothing. It may yet lead to a solution.
	if plain == astray && g.best.Unfinished && !run.Overdue() {
		g.build(0)
	}
	g.best.Iters = run.Iters() - first
	return deliver[M](run, state, g.best)
}

type greedy[M any, S solver.Builder[M, S]] struct {
	expander[M, S]
	options GreedyOptions
	// rate, if set, replaces the evaluations of steps.
	rate  func(steps []solver.Candidate[M])
	state S
	moves []M
	// length is about that of a solution.
	length int
	best   Path[M]
	// visited is nil until a pass has gone round in a circle.
	visited *visitedSet
	// optional says that the caller can do without an answer.
	optional bool
	// isHelper says that it works for a beam, which may not take its solution.
	isHelper bool
}

func newGreedy[M any, S solver.Builder[M, S]](e expander[M, S], options GreedyOptions) *greedy[M, S] {
	return &greedy[M, S]{expander: e, options: options, state: solver.Clone(e.root), best: unfinished[M](Result{}, nil)}
}

// build makes a pass, and another that avoids its own track if that one went round in a circle.
// slip is the chance of passing over a step.
func (g *greedy[M, S]) build(slip float64) ending {
	end := g.pass(slip)
	if end == inCircle {
		g.visited = &visitedSet{}
		end = g.pass(slip)
	}
	return end
}

func (g *greedy[M, S]) pass(slip float64) (end ending) {
	g.begin()
	var last M
	length := -1 // of the prefix that last completes
	way := headway{began: g.clock.lastRead}
	for end == goingOn {
		if finish := g.list(); finish != nil {
			g.best.Score, g.best.Unfinished, last, length = finish.Eval, false, finish.Move, len(g.moves)
			way.advance()
			if tellsScores && !g.isHelper {
				found(g.run, g.search, finish.Eval)
			}
		}
		end = g.step(slip, &way)
	}
	g.length = len(g.moves)
	if end == astray {
		g.length = way.progressAt
	}
	if length >= 0 {
		g.best.Moves = append(append(g.best.Moves[:0], g.moves[:length]...), last)
	} else if g.best.Unfinished && len(g.moves) > len(g.best.Moves) && end != inCircle {
		g.best.Moves = append(g.best.Moves[:0], g.moves...)
	}
	return end
}

// step takes one of the steps that have been listed, unless the pass ends here.
func (g *greedy[M, S]) step(slip float64, way *headway) ending {
	if len(g.out.Open) == 0 || g.run.Err() != nil {
		return ranOut
	}
	g.keepReplayTime(max(len(g.moves)+1, len(g.best.Moves)))
	chosen := g.choose(g.out.Open, slip)
	g.moves = append(g.moves, chosen.Move)
	way.observe(chosen.Eval, chosen.Hash)
	switch {
	case len(g.moves) >= orDefault(g.options.MaxDepth, defaultMaxDepth):
		return atMaxDepth
	case g.clock.mustStop(g.run, g.optional || slip > 0 || !g.best.Unfinished):
		return outOfTime
	case !way.stalled(g.clock.lastRead):
	case way.circled && g.visited == nil:
		return inCircle
	case g.optional || g.options.Restart && (way.began < lastResortShare || !g.best.Unfinished):
		return astray
	}
	g.state.Apply(chosen.Move)
	return goingOn
}

func (g *greedy[M, S]) begin() {
	if len(g.moves) > 0 {
		g.state.CopyFrom(g.root)
	}
	if g.visited != nil {
		g.visited.forget()
	}
	g.moves = g.moves[:0]
}

// list fills out with the steps to compare.
func (g *greedy[M, S]) list() (finish *solver.Candidate[M]) {
	sample := g.options.Sample
	if sampler, ok := any(g.state).(solver.Sampler[M]); ok && sample > 0 {
		g.out.Reset(solver.Rejected, g.best.Score)
		for range sample {
			sampler.Sample(g.run.Rand, &g.out)
		}
		return g.account()
	}
	finish = g.expand(g.state, solver.Rejected, g.best.Score)
	if open := g.out.Open; sample > 0 && sample < len(open) {
		for i := range open[:sample] {
			j := g.run.Rand.Range(i, len(open)-1)
			open[i], open[j] = open[j], open[i]
		}
		g.out.Open = open[:sample]
	}
	return finish
}

func (g *greedy[M, S]) choose(open []solver.Candidate[M], slip float64) *solver.Candidate[M] {
	if g.visited != nil {
		if fresh := unvisited(g.visited, open); len(fresh) > 0 {
			open = fresh
		}
	}
	if g.rate != nil && len(open) > 1 {
		g.rate(open)
	}
	for {
		best := 0
		for i := range open {
			if open[i].Eval > open[best].Eval {
				best = i
			}
		}
		if len(open) == 1 || slip == 0 || g.run.Rand.Float64() >= slip {
			if g.visited != nil {
				g.visited.add(open[best].Hash)
			}
			return &open[best]
		}
		open[best] = open[len(open)-1]
		open = open[:len(open)-1]
	}
}
