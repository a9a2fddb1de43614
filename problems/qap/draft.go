package qap

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/undo"
)

// placement puts the next facility on the free site at an index of draft.free.
type placement struct{ index, cost int }

// draft is a partial assignment, for greedy and beam search. Facilities come in
// a fixed order, each the one most tied to those before it. Distances count by
// how far they exceed the mean, so that a pair not yet placed is expected to
// cost nothing.
type draft struct {
	undo.Steps[placement]
	*Input
	order []int
	mean  int
	// offset is the part of any assignment's cost that the mean accounts for.
	offset int

	sites []int
	// free[:placed] are the sites taken, in order, and the rest are free.
	free          []int
	placed, spent int
}

func newDraft(p *Input) *draft {
	d := &draft{Input: p, sites: make([]int, p.n)}
	ties := make([]int, p.n)
	for i := range ties {
		d.free, d.order = append(d.free, i), append(d.order, i)
		for j := range ties {
			d.mean += p.distance[i][j]
			d.offset += p.flow[i][j]
			ties[i] += p.flow[i][j] + p.flow[j][i]
		}
		ties[i] /= p.n
	}
	d.mean /= p.n * p.n
	d.offset *= d.mean
	for k := range d.order {
		for i := k + 1; i < p.n; i++ {
			if ties[d.order[i]] > ties[d.order[k]] {
				d.order[i], d.order[k] = d.order[k], d.order[i]
			}
		}
		for i := range ties {
			ties[i] += p.flow[i][d.order[k]] + p.flow[d.order[k]][i]
		}
	}
	return d
}

func (d *draft) CopyFrom(src *draft) {
	sites, free := append(d.sites[:0], src.sites...), append(d.free[:0], src.free...)
	*d = *src
	d.sites, d.free = sites, free
}

func (d *draft) Expand(out *solver.Candidates[placement]) {
	facility := d.order[d.placed]
	flows := d.flow[facility]
	for index := d.placed; index < d.n; index++ {
		site := d.free[index]
		distances := d.distance[site]
		cost := flows[facility] * (distances[site] - d.mean)
		for k, other := range d.order[:d.placed] {
			taken := d.free[k]
			cost += flows[other]*(distances[taken]-d.mean) + d.flow[other][facility]*(d.distance[taken][site]-d.mean)
		}
		if eval := -float64(d.offset + d.spent + cost); d.placed == d.n-1 {
			out.Finish(placement{index, cost}, eval)
		} else {
			out.Add(placement{index, cost}, eval, 0)
		}
	}
}

func (d *draft) Apply(m placement) {
	d.Mark()
	site := d.free[m.index]
	undo.Set(&d.Journal, &d.free[m.index], d.free[d.placed])
	undo.Set(&d.Journal, &d.free[d.placed], site)
	undo.Set(&d.Journal, &d.sites[d.order[d.placed]], site)
	undo.Set(&d.Journal, &d.placed, d.placed+1)
	undo.Set(&d.Journal, &d.spent, d.spent+m.cost)
}

// Evaluate recomputes what Expand claims, for the checker.
func (d *draft) Evaluate() float64 {
	sum := d.offset
	for _, i := range d.order[:d.placed] {
		for _, j := range d.order[:d.placed] {
			sum += d.flow[i][j] * (d.distance[d.sites[i]][d.sites[j]] - d.mean)
		}
	}
	return -float64(sum)
}
