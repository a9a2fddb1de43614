package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// couple is the two parents of a pair of children.
type couple[S solver.State[S]] struct {
	mother, father *individual[S]
	// apart is their distance, or zero if states have none.
	apart float64
}

// mate breeds two children of two random members, and offers them to the population.
func (e *evolution[S]) mate() (survivors int) {
	w, p, n := e.walker, e.population, e.nursery
	mother, father := p.selectParents(w.run.Rand)
	children := &p.offspring
	e.cross(children[cooler].state, mother.state, father.state)
	e.cross(children[hotter].state, father.state, mother.state)
	if e.ParentAnneal > 0 && n.method != unimproved {
		e.improveMember(mother)
		e.improveMember(father)
	}
	parents := couple[S]{mother, father, p.distance(mother, father)}
	for i := range children {
		mutates := w.run.Rand.Float64() < e.Mutation
		if mutates {
			w.mutate(children[i].state)
		}
	}
	brood := trace.Brood{Children: int64(len(children))}
	if n.method == byAnnealing {
		brood.Annealed, brood.Temp = brood.Children, n.startOf(cooler)+n.startOf(hotter)
		likenesses := [...]likeness{e.annealChild(cooler, parents), e.annealChild(hotter, parents)}
		n.steerTemp(likenesses, children[cooler].standing, children[hotter].standing)
	} else {
		for i := range children {
			e.improve(&children[i], e.plan.childLength, role(i))
		}
	}
	for i := range children {
		survived := p.admit(&children[i], mother, father)
		if survived {
			brood.Survivors++
		}
	}
	if !solver.Submission && recorder.Counting() {
		if p.hasDistance {
			brood.Measured, brood.Distance = brood.Children, parents.apart*float64(brood.Children)
		}
		w.search.Bred(w.run.Glance(), brood)
	}
	return int(brood.Survivors)
}

func (e *evolution[S]) cross(child, a, b S) {
	w := e.walker
	if !solver.Submission && w.run.Checking() {
		check.Cross(w.run, w.search, child, a, b)
	} else {
		child.Cross(a, b, w.run.Rand)
	}
}

// annealChild improves one child of a pair, and says how like its parents the anneal has left it.
func (e *evolution[S]) annealChild(which role, parents couple[S]) likeness {
	w, child := e.walker, &e.population.offspring[which]
	if e.plan.backcrosses {
		e.rate(child)
		e.beforeAnneal.copyFrom(fitterOf(child, fitterOf(parents.mother, parents.father)))
	}
	e.improve(child, e.plan.childLength, which)
	annealed := &individual[S]{state: w.state, standing: w.standing}
	if !e.plan.backcrosses {
		return e.population.likenessOf(annealed, parents)
	}
	e.backcross(child, annealed)
	if annealed.isLevelWith(e.beforeAnneal.standing) {
		return clone
	}
	return relative // however far it has strayed, the backcross has brought it home
}

// backcross crosses an anneal's end with the best state from before. An anneal that loses on the whole still
// gains in places, and a crossover that picks the better parts keeps those.
func (e *evolution[S]) backcross(child, annealed *individual[S]) {
	e.cross(e.backcrossed.state, annealed.state, e.beforeAnneal.state)
	e.rate(&e.backcrossed)
	if e.backcrossed.beats(e.beforeAnneal.standing) && e.backcrossed.beats(child.standing) {
		*child, e.backcrossed = e.backcrossed, *child
	}
}
