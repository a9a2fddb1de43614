package heuristics

import (
	"math"
	"sort"

	"github.com/yaki/yaki/solver"
)

type breedable[S any] interface {
	solver.State[S]
	solver.Genome[S]
}

// individual is a solution in a population, with its fitness.
type individual[S any] struct {
	state S
	standing
	// identity is equal for clones.
	identity uint64
}

// population is a steady-state population: there are no generations.
type population[S breedable[S]] struct {
	members   []individual[S]
	offspring [2]individual[S]
	// copies counts the members with each identity.
	copies map[uint64]int
}

func newPopulation[S breedable[S]](model S) *population[S] {
	p := &population[S]{copies: map[uint64]int{}}
	p.offspring[0].state, p.offspring[1].state = solver.Clone(model), solver.Clone(model)
	return p
}

func (p *population[S]) add(one individual[S]) {
	p.members = append(p.members, one)
	p.copies[one.identity]++
}

// recount must follow a change to the members' identities.
func (p *population[S]) recount() {
	for identity := range p.copies {
		delete(p.copies, identity)
	}
	for i := range p.members {
		p.copies[p.members[i].identity]++
	}
}

// truncate keeps the fittest members.
func (p *population[S]) truncate(size int) {
	if size < len(p.members) {
		sort.SliceStable(p.members, func(i, j int) bool { return p.members[i].beats(p.members[j].standing) })
		p.members = p.members[:size]
		p.recount()
	}
}

// selectParents draws two members, which differ unless there is only one.
func (p *population[S]) selectParents(r *solver.Rand) (mother, father *individual[S]) {
	n := len(p.members)
	first := r.Intn(n)
	second := (first + 1 + r.Intn(orDefault(n-1, 1))) % n
	return &p.members[first], &p.members[second]
}

// cross returns two children, which are valid until the next call.
func (p *population[S]) cross(mother, father *individual[S], r *solver.Rand) [2]*individual[S] {
	p.offspring[0].state.Cross(mother.state, father.state, r)
	p.offspring[1].state.Cross(father.state, mother.state, r)
	return [2]*individual[S]{&p.offspring[0], &p.offspring[1]}
}

// replaceParent gives a child the place of the weaker parent, if it is fitter or
// that parent is a clone. A child that is a clone of a member is dropped, unless it
// is fitter than all.
func (p *population[S]) replaceParent(child, mother, father *individual[S]) {
	weaker := mother
	if mother.beats(father.standing) {
		weaker = father
	}
	fitter := child.beats(weaker.standing)
	record := fitter && child.beats(p.best().standing)
	if p.copies[child.identity] > 0 && !record {
		return
	}
	if !fitter && (p.copies[weaker.identity] == 1 || weaker == p.best()) {
		return
	}
	p.copies[weaker.identity]--
	if p.copies[weaker.identity] == 0 {
		delete(p.copies, weaker.identity)
	}
	p.copies[child.identity]++
	*weaker, *child = *child, *weaker
}

func (p *population[S]) best() *individual[S] {
	best := &p.members[0]
	for i := range p.members {
		if p.members[i].beats(best.standing) {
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
