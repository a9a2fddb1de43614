package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const defaultMutation = 0.3

// GeneticOptions configures genetic search.
type GeneticOptions struct {
	// Population is the number of solutions. Zero means 20, or 200 with NoAnneal.
	Population int
	// Children is how many anneals the budget is divided into. Zero means 15 for
	// each member of the population.
	Children int
	// ParentAnneal is the length of a parent's anneal as a share of a child's.
	// Zero means that parents are not annealed again.
	ParentAnneal float64
	// Mutation is the chance that a child is mutated. Zero means 0.3, and a
	// negative value never.
	Mutation float64
	// StartTemp and EndTemp are those of each anneal. Zero means measured.
	StartTemp, EndTemp float64
	// NoAnneal turns annealing off, for comparison.
	NoAnneal bool
	// Observer comes from Observe. Nil means none.
	Observer Observer
}

// Genetic runs a genetic search in which every child gets a short anneal. The
// first population is the given state and random ones.
func Genetic[M any, S interface {
	solver.Local[M, S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	return evolve(NewWalker[M](run, state), options)
}

// GeneticTrial is Genetic for moves that are made, scored and undone.
func GeneticTrial[S interface {
	solver.Trial[S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	return evolve(NewTrialWalker(run, state), options)
}

// GeneticMixed is Genetic for a state with both priced and tried moves.
func GeneticMixed[M any, S interface {
	solver.Mixed[M, S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	return evolve(NewMixedWalker[M](run, state), options)
}

// evolution is one genetic search. Each individual is annealed in the walker's state.
type evolution[S breedable[S]] struct {
	GeneticOptions
	walker     *Walker[S]
	population *population[S]
	temps      []float64
	// ratedAt is the progress that an Adaptive population was last rated at.
	ratedAt float64
}

func evolve[S breedable[S]](w *Walker[S], options GeneticOptions) (Result, error) {
	w.observedBy(options.Observer)
	e := newEvolution(w, options)
	run, p := w.run, e.population
	e.initialise()
	for !run.Done() {
		mother, father := p.selectParents(run.Rand)
		offspring := p.cross(mother, father, run.Rand)
		if e.ParentAnneal > 0 {
			e.annealMember(mother)
			e.annealMember(father)
		}
		for _, child := range offspring {
			if run.Rand.Float64() < e.Mutation {
				w.mutate(child.state)
			}
			e.anneal(child, 1)
			p.replaceParent(child, mother, father)
		}
	}
	w.load(p.best().state)
	w.reset()
	w.rescored = true
	return w.conclude()
}

func newEvolution[S breedable[S]](w *Walker[S], options GeneticOptions) *evolution[S] {
	e := &evolution[S]{GeneticOptions: options, walker: w, population: newPopulation(w.state)}
	if e.Mutation == 0 {
		e.Mutation = defaultMutation
	}
	if e.NoAnneal {
		e.Population, e.ParentAnneal = orDefault(e.Population, 200), 0
		return e
	}
	e.Population = orDefault(e.Population, 20)
	e.Children = orDefault(e.Children, 15*e.Population)
	e.temps = w.temperatures(AnnealOptions{StartTemp: e.StartTemp, EndTemp: e.EndTemp})
	if e.StartTemp == 0 {
		e.temps = e.temps[len(e.temps)/6:] // cool enough that children remember their parents
	}
	w.ReturnToBest()
	return e
}

// initialise fills the population with the walker's state and random ones.
func (e *evolution[S]) initialise() {
	w, p := e.walker, e.population
	for len(p.members) == 0 || len(p.members) < e.Population && !w.run.Done() {
		founder := individual[S]{state: solver.Clone(w.state)}
		if len(p.members) > 0 {
			founder.state.Randomize(w.run.Rand)
		}
		e.anneal(&founder, 1)
		p.add(founder)
		w.champion = func() S { return p.best().state }
	}
}

func (e *evolution[S]) annealMember(member *individual[S]) {
	e.anneal(member, e.ParentAnneal)
	e.population.recount()
}

// anneal improves an individual for a multiple of a child's time, and rates it.
func (e *evolution[S]) anneal(one *individual[S], length float64) {
	w := e.walker
	w.run.Spend(1)
	if e.temps != nil {
		w.load(one.state)
		w.reset()
		w.course = w.run.Phase(length / float64(e.Children) / math.Max(1-w.run.Progress(), 1e-9))
		w.cool(w.course, e.temps)
		one.state.CopyFrom(w.Best())
	} else if w.adaptive != nil || w.observe != nil {
		w.load(one.state)
		w.reset()
		w.batch(unitThresholds[:0], 0) // no moves, but the walker keeps time
	}
	e.rate(one)
	if w.adapted > e.ratedAt {
		// The members were rated by a score that has changed since.
		e.ratedAt = w.adapted
		for i := range e.population.members {
			e.rate(&e.population.members[i])
		}
		e.population.recount()
	}
}

func (e *evolution[S]) rate(one *individual[S]) {
	w := e.walker
	if w.adaptive != nil {
		any(one.state).(solver.Adaptive).Adapt(w.adapted)
	}
	one.standing = standing{level: w.scoreOf(one.state), feasible: true}
	if w.judge != nil {
		one.judged, one.feasible = any(one.state).(solver.Judged).Judge()
	}
	one.identity = identify(one.state, one.level.value())
}

// mutate gives a state its own mutation, or else one random move.
func (w *Walker[S]) mutate(state S) {
	if mutator, ok := any(state).(solver.Mutator); ok {
		mutator.Mutate(w.run.Rand)
		return
	}
	w.load(state)
	w.ahead = false // the walker only lends its moves
	w.kick(1)
	state.CopyFrom(w.state)
}
