package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// member is a solution in a population.
type member[S any] struct {
	state    S
	fitness  float64
	feasible bool
	// identity is equal for clones.
	identity uint64
}

func (m *member[S]) beats(other *member[S]) bool {
	if m.feasible != other.feasible {
		return m.feasible
	}
	return m.fitness > other.fitness
}

type breedable[S any] interface {
	solver.State[S]
	solver.Genome[S]
}

// population is a steady-state population: there are no generations.
type population[S breedable[S]] struct {
	members  []member[S]
	children [2]member[S]
	census   map[uint64]int
}

func newPopulation[S breedable[S]](model S) *population[S] {
	p := &population[S]{census: map[uint64]int{}}
	p.children[0].state, p.children[1].state = solver.Clone(model), solver.Clone(model)
	return p
}

func (p *population[S]) add(m member[S]) {
	p.members = append(p.members, m)
	p.census[m.identity]++
}

func (p *population[S]) forget(m *member[S]) {
	if p.census[m.identity]--; p.census[m.identity] == 0 {
		delete(p.census, m.identity)
	}
}

// breed crosses two random members, has raise finish and rate the children, and
// keeps the best two of the four. A child that is a clone of a member is
// dropped. refresh, if not nil, may improve the parents first.
func (p *population[S]) breed(r *solver.Rand, raise, refresh func(*member[S])) {
	n := len(p.members)
	i := r.Intn(n)
	a, b := &p.members[i], &p.members[(i+1+r.Intn(orDefault(n-1, 1)))%n]
	p.children[0].state.Cross(a.state, b.state, r)
	p.children[1].state.Cross(b.state, a.state, r)
	if refresh != nil {
		for _, parent := range [...]*member[S]{a, b} {
			p.forget(parent)
			refresh(parent)
			p.census[parent.identity]++
		}
	}
	for c := range p.children {
		child, weaker := &p.children[c], a
		raise(child)
		if a.beats(b) {
			weaker = b
		}
		// A child may also push out a parent that is itself a clone.
		if (child.beats(weaker) || p.census[weaker.identity] > 1) && p.census[child.identity] == 0 {
			p.forget(weaker)
			p.census[child.identity]++
			*weaker, *child = *child, *weaker
		}
	}
}

func (p *population[S]) best() *member[S] {
	best := &p.members[0]
	for i := range p.members {
		if p.members[i].beats(best) {
			best = &p.members[i]
		}
	}
	return best
}

// identify tells clones by their hash, or for want of one by their score.
func identify[S any](state S, score float64) uint64 {
	if hasher, ok := any(state).(solver.Hasher); ok {
		return hasher.Hash()
	}
	return math.Float64bits(score + 0)
}
