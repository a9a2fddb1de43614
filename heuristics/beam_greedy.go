package heuristics

import "github.com/yaki/yaki/solver"

// Greedy, as a wide pass's insurance, may take this share of the time that is left.
const insuranceShare = 0.5

// insure gets an answer from Greedy while there is time, and learns what a finish at width 1 costs.
func (b *beam[M, S]) insure() {
	b.insureAt = never
	before := b.run.Progress()
	g := b.greedyAfter(b.run.Phase(insuranceShare), nil)
	g.optional = true
	b.askGreedy(g, nil)
	b.clock.lastRead = b.run.Progress()
	if b.solutions.solved() {
		b.pass.greedy = evenCosts(b.solutions.found[0].depth, b.clock.lastRead-before)
	}
}

func (b *beam[M, S]) greedyAfter(run *solver.Run, moves []M) *greedy[M, S] {
	start, _ := b.follow(moves)
	g := newGreedy(newExpander[M](run, start), GreedyOptions{MaxDepth: min(b.MaxDepth, defaultMaxDepth)})
	if tellsScores {
		g.isHelper = true
	}
	return g
}

// hurry lets Greedy finish a pass of long steps that is out of time, since even width 1 keeps a state for each turn to come.
func (b *beam[M, S]) hurry() {
	b.pass.hurriedAt = b.pass.levels
	path := b.pathAtHand()
	b.askGreedy(b.greedyAfter(b.run, path), path)
}

// avoidsCircles reports whether the search skips visited states of its own accord.
func (b *beam[M, S]) avoidsCircles() bool { return b.visited != nil && !b.SkipVisited }

// askGreedy adds the solution that a Greedy which starts after some moves finds, if any.
func (b *beam[M, S]) askGreedy(g *greedy[M, S], after []M) {
	g.build(0)
	if g.best.Unfinished {
		return
	}
	moves := append(append([]M{}, after...), g.best.Moves...)
	depth := len(moves)
	if b.isLengthy() {
		_, depth = b.follow(moves)
	}
	if depth <= b.MaxDepth {
		b.keepSolution(g.best.Score, depth, moves)
	}
}
