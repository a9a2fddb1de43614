package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

const defaultMutation = 0.3

// GeneticOptions configures genetic search.
type GeneticOptions struct {
	// Population is the number of solutions, and Children how many anneals the budget is divided
	// into. With both zero they suit the budget: the search begins with many short anneals if the
	// problem is small enough, and ends with a few long ones among the best. With one zero, there are
	// 15 children for each member. With NoAnneal a zero Population means 200.
	Population int
	Children   int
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
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Genetic runs a genetic search in which every child gets a short anneal. The
// first population is the given state and random ones, or its copies if the pilot
// anneals show that a random state could not catch up.
func Genetic[M any, S interface {
	solver.Local[M, S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return evolve(NewWalker(run, state), options)
}

// GeneticTrial is Genetic for moves that are made, scored and undone.
func GeneticTrial[S interface {
	solver.Trial[S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return evolve(NewTrialWalker(run, state), options)
}

// GeneticMixed is Genetic for a state with both priced and tried moves.
func GeneticMixed[M any, S interface {
	solver.Mixed[M, S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return evolve(NewMixedWalker(run, state), options)
}

// evolution is one genetic search. Each individual is annealed in the walker's state.
type evolution[S breedable[S]] struct {
	GeneticOptions
	walker     *Walker[S]
	population *population[S]
	stages     []stage
	temps      []float64
	fragile    bool
	// ratedAt is the progress that an Adaptive population was last rated at.
	ratedAt float64
}

func evolve[S breedable[S]](w *Walker[S], options GeneticOptions) (Result, error) {
	w.observedBy(options.Observer)
	c := &cooling{}
	if !options.NoAnneal {
		c = w.planCooling("Genetic", AnnealOptions{StartTemp: options.StartTemp, EndTemp: options.EndTemp})
	}
	e := newEvolution(w, options, c)
	p := e.population
	for i, stage := range e.stages {
		run := w.run.Phase(stage.share)
		e.Population, e.Children = stage.population, stage.children
		if i == 0 {
			e.Population = statesThatFit(run, w.state, e.Population, &w.shortfalls)
			e.initialise(run)
		}
		p.truncate(e.Population)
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
	}
	w.load(p.best().state)
	w.reset()
	w.rescored = true
	result, err := w.conclude()
	return c.noteIn(result), err
}

func newEvolution[S breedable[S]](w *Walker[S], options GeneticOptions, c *cooling) *evolution[S] {
	e := &evolution[S]{GeneticOptions: options, walker: w, population: newPopulation(w.state)}
	if e.Mutation == 0 {
		e.Mutation = defaultMutation
	}
	if e.NoAnneal {
		e.stages, e.ParentAnneal = []stage{{share: 1, population: orDefault(e.Population, 200)}}, 0
		return e
	}
	e.temps, e.fragile = c.temps, c.fragile
	if e.StartTemp == 0 && !e.fragile {
		e.temps = e.temps[len(e.temps)/12:] // cool enough that children remember their parents
	}
	if e.Population > 0 || e.Children > 0 {
		size := orDefault(e.Population, e.Children/childrenPerMember+2)
		e.stages = []stage{{share: 1, population: size, children: orDefault(e.Children, childrenPerMember*size)}}
	} else {
		e.stages = planStages(w.renewals(c.start))
	}
	if !solver.Submission {
		w.search.Uses(trace.Options{Population: e.stages[0].population, Children: e.stages[0].children})
	}
	w.ReturnToBest()
	return e
}

// initialise fills the population with the walker's state and random ones. Those would be
// hopeless beside a fragile state, whose copies are then told apart by their anneals.
func (e *evolution[S]) initialise(run *solver.Run) {
	w, p := e.walker, e.population
	for len(p.members) == 0 || len(p.members) < e.Population && !run.Done() {
		founder := individual[S]{state: solver.Clone(w.state)}
		if len(p.members) > 0 && !e.fragile {
			founder.state.Randomize(run.Rand)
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
		w.course = w.run.Phase(length / float64(e.Children) / max(1-w.run.Progress(), 1e-9))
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
	if tellsScores {
		w.announce(one.standing, one.state)
	}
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
