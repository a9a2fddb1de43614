package heuristics

import (
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

const defaultMutation = 0.3

// GeneticOptions configures genetic search.
type GeneticOptions struct {
	// Population is the number of solutions, and Children how many short searches the budget is divided into.
	// With both zero they follow from measurements, and the search breeds only while that pays. With one zero,
	// there are 15 children for each member. If children are not improved at all, a zero Population means 200.
	Population int
	Children   int
	// ParentAnneal is the length of a parent's improvement as a share of a child's.
	// Zero means that parents are not improved again.
	ParentAnneal float64
	// Mutation is the chance that a child is mutated. Zero means 0.3, and a
	// negative value never.
	Mutation float64
	// StartTemp and EndTemp are those of each anneal. Zero means measured, and cooler for children than for founders.
	StartTemp, EndTemp float64
	// NoAnneal turns annealing off, and NoTabu the tabu search that a solver.Lister allows. If both searches are left, the better is used.
	NoAnneal, NoTabu bool
	// Observer comes from Observe. Nil means none.
	Observer Observer
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

func (o GeneticOptions) validate() error {
	if o.Population < 0 || o.Children < 0 {
		return fmt.Errorf("the population is %d and the children are %d; neither may be negative", o.Population, o.Children)
	}
	if !(o.Mutation <= 1) {
		return fmt.Errorf("the chance of a mutation is %v; it must be at most 1", o.Mutation)
	}
	return nil
}

// Genetic runs a genetic search in which every child gets a short anneal or, for a solver.Lister, a short tabu search.
// The founders are the given state and random ones, or its copies if the pilot anneals show that a random state could not catch up.
// A solver.Distanced state keeps its members apart.
func Genetic[M any, S interface {
	solver.Local[M, S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	w := NewWalker(run, state)
	return evolve(w, tabuOf[M](w, options), options)
}

// GeneticTrial is Genetic for moves that are made, scored and undone. It has no tabu search.
func GeneticTrial[S interface {
	solver.Trial[S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return evolve(NewTrialWalker(run, state), nil, options)
}

// GeneticMixed is Genetic for a state with both priced and tried moves.
func GeneticMixed[M any, S interface {
	solver.Mixed[M, S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	w := NewMixedWalker(run, state)
	return evolve(w, tabuOf[M](w, options), options)
}

// evolution is one genetic search. Each individual is improved in the walker's state.
type evolution[S breedable[S]] struct {
	GeneticOptions
	walker     *Walker[S]
	population *population[S]
	nursery    *nursery
	plan       breedingPlan
	// given is the state that the search began with, or a better one that its measurements have met.
	given individual[S]
	// beforeAnneal and backcrossed are scratch space.
	beforeAnneal, backcrossed individual[S]
	// ratedAt is the progress that an Adaptive population was last rated at.
	ratedAt float64
}

func evolve[S breedable[S]](w *Walker[S], tabu func(phase *solver.Run), options GeneticOptions) (Result, error) {
	if err := options.validate(); err != nil {
		w.run.Fail(err)
		return w.conclude()
	}
	w.observedBy(options.Observer)
	e := newEvolution(w, tabu, options)
	w.champion = func() S { return e.best().state }
	if !solver.Submission && w.run.Checking() {
		e.rehearse()
	}
	e.chooseMethod()
	e.plan = e.choosePlan()
	if e.plan.population > 0 {
		e.found()
		e.breed()
	}
	w.load(e.best().state)
	w.reset()
	w.champion, w.rescored = nil, true
	if e.nursery.method != unimproved && !w.run.Done() {
		e.goOnAlone()
	}
	result, err := w.conclude()
	return e.nursery.cooling.noteIn(result), err
}

func newEvolution[S breedable[S]](w *Walker[S], tabu func(phase *solver.Run), options GeneticOptions) *evolution[S] {
	e := &evolution[S]{GeneticOptions: options, walker: w, population: newPopulation(w.state), nursery: &nursery{tabu: tabu, cooling: &cooling{}}}
	if e.Mutation == 0 {
		e.Mutation = defaultMutation
	}
	if tabu != nil {
		e.nursery.method = byTabu
	}
	if !e.NoAnneal {
		e.nursery.annealWithin(w.planCooling("Genetic", AnnealOptions{StartTemp: e.StartTemp, EndTemp: e.EndTemp}), options)
		w.ReturnToBest()
	}
	e.given = individual[S]{state: solver.Clone(w.state), standing: w.standing}
	return e
}

func (e *evolution[S]) best() *individual[S] {
	if len(e.population.members) == 0 {
		return &e.given
	}
	return e.population.best()
}

// found fills the population. The first founder is made from the given state.
func (e *evolution[S]) found() {
	w, p := e.walker, e.population
	size := statesThatFit(w.run, w.state, e.plan.population, &w.shortfalls)
	if !solver.Submission {
		w.search.Uses(trace.Options{Population: size, Children: e.plan.children()})
	}
	first := individual[S]{state: solver.Clone(e.given.state)}
	e.improve(&first, e.plan.founderLength, founder)
	p.add(first)
	for len(p.members) < size && !w.run.Done() {
		p.add(e.newStranger(e.plan.founderLength))
	}
}

// newStranger improves a random state. That would be hopeless beside a fragile one, so then it anneals a copy.
func (e *evolution[S]) newStranger(length float64) individual[S] {
	if e.nursery.cooling.fragile && e.nursery.method == byAnnealing {
		return e.newVariant(length)
	}
	one := individual[S]{state: solver.Clone(e.given.state)}
	if !e.nursery.cooling.fragile {
		e.randomize(one.state)
	}
	e.improve(&one, length, founder)
	return one
}

// newVariant anneals a copy of the given state, and keeps where that ends even if it is worse.
func (e *evolution[S]) newVariant(length float64) individual[S] {
	one := individual[S]{state: solver.Clone(e.given.state)}
	e.improve(&one, length, founder)
	if !one.beats(e.given.standing) {
		one.state.CopyFrom(e.walker.state)
		e.rate(&one)
	}
	return one
}

// breed spends the budget, unless it sees that breeding does not pay.
func (e *evolution[S]) breed() {
	p, course := e.population, e.walker.run.Phase(1)
	spread := p.spread()
	// The score of an Adaptive state changes, so that of its founders says nothing.
	isOnProbation := e.plan.isMeasured && !e.plan.backcrosses && e.walker.adaptive == nil
	trial := probation{until: probationLength, toBeat: p.best().standing}
	for !course.Done() {
		progress := course.Progress()
		if isOnProbation && progress > trial.until {
			if !trial.isPassed(p.best().standing) {
				return
			}
			trial = probation{until: progress + probationLength, toBeat: p.best().standing}
		}
		p.truncate(e.plan.populationAt(progress))
		p.leastDistance = leastDistanceShare * spread * (1 - progress)
		trial.survivors += e.mate()
		trial.children += len(p.offspring)
	}
}

// goOnAlone gives the rest of the budget to the walker's state.
func (e *evolution[S]) goOnAlone() {
	w := e.walker
	if !solver.Submission {
		stopped := w.run.Glance()
		w.search.Uses(trace.Options{StoppedBreeding: &stopped})
	}
	if e.nursery.method == byTabu {
		w.course = w.run.Phase(1)
		e.nursery.tabu(w.course)
	} else {
		w.follow(e.nursery.cooling, func(int) {})
	}
}
