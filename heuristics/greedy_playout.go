package heuristics

import "github.com/yaki/yaki/solver"

// playout scores partial solutions by completing them at random.
type playout[M any, S solver.Builder[M, S]] struct {
	expander[M, S]
	state    S
	maxDepth int
	means    []float64
}

// preparePlayouts makes a plain pass. That gives an answer, and shows how much time to keep for finishing without playouts.
func (g *greedy[M, S]) preparePlayouts() {
	const margin = 1.2
	before := g.clock.lastRead
	g.optional = true
	end := g.build(0)
	g.optional = false
	finish := margin * (g.run.Progress() - before)
	if end == astray { // so the cost of a whole pass is not known
		finish = max(finish, 1-lastResortShare)
	}

	p := &playout[M, S]{expander: newExpander[M](g.run, g.root), state: solver.Clone(g.root), maxDepth: g.options.MaxDepth}
	g.rate = func(steps []solver.Candidate[M]) {
		p.clock.reserve = g.clock.reserve + finish
		p.rate(g.state, steps, g.options.Playouts)
		// Playouts watch the clock themselves, so they must not pass for one slow step.
		g.clock.lastRead = p.clock.lastRead
	}
}

// rate replaces each step's evaluation by the mean score of its completions.
// The evaluations stay if the budget ends first or nothing can be completed.
func (p *playout[M, S]) rate(from S, steps []solver.Candidate[M], playouts int) {
	p.means = p.means[:0]
	informed := false
	for _, step := range steps {
		sum, completed := 0.0, 0
		for range playouts {
			progress := p.clock.read(p.run)
			if progress >= 1 {
				return
			}
			p.state.CopyFrom(from)
			p.state.Apply(step.Move)
			if score := p.complete(); score > solver.Rejected {
				sum += score
				completed++
			}
		}
		if completed == 0 {
			p.means = append(p.means, solver.Rejected)
		} else {
			p.means, informed = append(p.means, sum/float64(completed)), true
		}
	}
	for i := 0; informed && i < len(steps); i++ {
		steps[i].Eval = p.means[i]
	}
}

func (p *playout[M, S]) complete() float64 {
	r := p.run.Rand
	if completer, ok := any(p.state).(solver.Completer); ok {
		p.run.Spend(1)
		return completer.Complete(r)
	}
	for depth := 0; depth < orDefault(p.maxDepth, defaultMaxDepth); depth++ {
		p.expand(p.state, solver.Rejected, solver.Rejected)
		open, finished := p.out.Open, p.out.Finished
		if len(open)+len(finished) == 0 || p.clock.mustStop(p.run, true) {
			break
		}
		pick := r.Intn(len(open) + len(finished))
		if pick >= len(open) {
			return finished[pick-len(open)].Eval
		}
		p.state.Apply(open[pick].Move)
	}
	return solver.Rejected
}
