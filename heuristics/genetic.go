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
}

// Genetic runs a genetic search in which every child gets a short anneal. The
// first population is the given state and random ones.
func Genetic[M any, S interface {
	solver.Local[M, S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	return evolve(newLocalWalk[M](run.Phase(1), state), options)
}

// GeneticTrial is Genetic for moves that are made, scored and undone.
func GeneticTrial[S interface {
	solver.Trial[S]
	solver.Genome[S]
}](run *solver.Run, state S, options GeneticOptions) (Result, error) {
	return evolve(newTrialWalk(run.Phase(1), state), options)
}

// nursery mutates, anneals and rates members, one at a time in the walk's state.
type nursery[S breedable[S]] struct {
	walk    *walk[S]
	options GeneticOptions
	temps   []float64
}

func evolve[S breedable[S]](w *walk[S], options GeneticOptions) (Result, error) {
	run := w.run
	size := orDefault(options.Population, 20)
	if options.NoAnneal {
		size = orDefault(options.Population, 200)
	}
	options.Children = orDefault(options.Children, 15*size)
	if options.Mutation == 0 {
		options.Mutation = defaultMutation
	}
	n := &nursery[S]{walk: w, options: options}
	if !options.NoAnneal {
		n.temps = w.temperatures(AnnealOptions{StartTemp: options.StartTemp, EndTemp: options.EndTemp})
		if options.StartTemp == 0 {
			n.temps = n.temps[len(n.temps)/6:] // cool enough that children remember their parents
		}
		_, _ = w.finish() // any error stays on the run, or shows in the rating
	}

	flock := newPopulation(w.state)
	for len(flock.members) == 0 || len(flock.members) < size && !run.Done() {
		founder := member[S]{state: solver.Clone(w.state)}
		if len(flock.members) > 0 {
			founder.state.Randomize(run.Rand)
		}
		n.raise(&founder, false, 1)
		flock.add(founder)
	}
	raise := func(child *member[S]) { n.raise(child, run.Rand.Float64() < options.Mutation, 1) }
	var refresh func(*member[S])
	if options.ParentAnneal > 0 && !options.NoAnneal {
		refresh = func(parent *member[S]) { n.raise(parent, false, options.ParentAnneal) }
	}
	for !run.Done() {
		flock.breed(run.Rand, raise, refresh)
	}
	w.restore(flock.best().state)
	w.unsaved = true
	return w.finish()
}

// raise anneals a member for the given multiple of a child's time, and rates it.
func (n *nursery[S]) raise(m *member[S], mutate bool, length float64) {
	w := n.walk
	w.run.Spend(1)
	if mutate {
		w.mutate(m.state)
	}
	if n.temps != nil {
		w.restore(m.state)
		w.reset()
		share := length / float64(n.options.Children) / math.Max(1-w.run.Progress(), 1e-9)
		w.cool(w.run.Phase(share), n.temps, nil)
		_, _ = w.finish()
		m.state.CopyFrom(w.state)
	}
	m.feasible = true
	if judge, ok := any(m.state).(solver.Judged); ok {
		m.fitness, m.feasible = judge.Judge()
	}
	if w.judge == nil || !m.feasible {
		m.fitness = m.state.Score()
	}
	if !finite(m.fitness) {
		w.run.Fail(notFinite("a child's score", m.fitness))
	}
	m.identity = identify(m.state, m.fitness)
}

// mutate gives a state its own mutation, or else one random move.
func (w *walk[S]) mutate(state S) {
	if mutator, ok := any(state).(solver.Mutator); ok {
		mutator.Mutate(w.run.Rand)
		return
	}
	w.state.CopyFrom(state)
	w.score, w.unsaved = 0, false
	w.kick(1)
	state.CopyFrom(w.state)
}
