package heuristics

import "github.com/yaki/yaki/solver"

// GreedyOptions configures greedy construction.
type GreedyOptions struct {
	// Sample is how many randomly drawn steps are compared. Zero means all.
	Sample int
	// Playouts, when positive, rates a step by the mean score of that many
	// random completions instead of by its evaluation, while the budget lasts.
	Playouts int
	// Restart builds again, with random slips, until the budget ends.
	Restart bool
	// Slips is how many times, on average, a restart passes over the best step
	// for the next one. Zero means 3.
	Slips float64
	// MaxDepth is the most steps in a solution. Zero means 2²⁰.
	MaxDepth int
}

// Greedy takes the best step until none is left, and keeps the best finished
// solution seen on the way. The first pass ignores the budget, so that there is
// a result.
func Greedy[M any, S solver.Builder[M, S]](run *solver.Run, state S, options GreedyOptions) (Path[M], error) {
	if options.Slips <= 0 {
		options.Slips = 3
	}
	g := greedy[M, S]{expander: newExpander[M, S](run), options: options, state: solver.Clone(state)}
	g.best.Score = solver.Rejected
	if !solver.Submission {
		filmBuilder(&g.expander, state, func() ([]M, int) { return g.moves, 0 })
	}
	if options.Playouts > 0 {
		g.playout = &playout[M, S]{expander: newExpander[M, S](run), state: solver.Clone(state), maxDepth: options.MaxDepth}
	}
	first, before := run.Iters(), run.Progress()
	g.pass(0, false)
	if options.Restart {
		g.run = lessReplay(run, state, g.best.Moves, run.Progress()-before)
	}
	for options.Restart && !g.run.Done() {
		g.state.CopyFrom(state)
		g.pass(options.Slips/(float64(len(g.moves))+options.Slips+1), true)
	}
	g.best.Iters = run.Iters() - first
	return deliver[M](run, state, g.best)
}

type greedy[M any, S solver.Builder[M, S]] struct {
	expander[M, S]
	options GreedyOptions
	playout *playout[M, S]
	state   S
	moves   []M
	best    Path[M]
}

func (g *greedy[M, S]) pass(slip float64, mayAbandon bool) {
	g.moves = g.moves[:0]
	var last M
	length := -1 // of the prefix that last completes
	for len(g.moves) < orDefault(g.options.MaxDepth, defaultMaxDepth) {
		if finish := g.list(); finish != nil {
			g.best.Score, last, length = finish.Eval, finish.Move, len(g.moves)
		}
		if len(g.out.Open) == 0 || g.run.Err() != nil || mayAbandon && len(g.moves)%16 == 15 && g.run.Done() {
			break
		}
		move := g.choose(g.out.Open, slip)
		g.state.Apply(move)
		g.moves = append(g.moves, move)
	}
	if length >= 0 {
		g.best.Moves = append(append(g.best.Moves[:0], g.moves[:length]...), last)
	}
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

func (g *greedy[M, S]) choose(open []solver.Candidate[M], slip float64) M {
	if g.playout != nil && len(open) > 1 {
		g.playout.rate(g.state, open, g.options.Playouts)
	}
	for {
		best := 0
		for i := range open {
			if open[i].Eval > open[best].Eval {
				best = i
			}
		}
		if len(open) == 1 || slip == 0 || g.run.Rand.Float64() >= slip {
			return open[best].Move
		}
		open[best] = open[len(open)-1]
		open = open[:len(open)-1]
	}
}
