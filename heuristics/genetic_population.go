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
type individual[S solver.State[S]] struct {
	state S
	standing
	// identity is equal for clones.
	identity uint64
	// isCrowded marks a member that a fitter one has come too near.
	isCrowded bool
}

func (one *individual[S]) copyFrom(other *individual[S]) {
	one.state.CopyFrom(other.state)
	one.standing, one.identity = other.standing, other.identity
}

// population is a steady-state population: there are no generations.
type population[S breedable[S]] struct {
	members   []individual[S]
	offspring [2]individual[S]
	// copies counts the members with each identity.
	copies map[uint64]int
	// Where states have a distance, two that are within leastDistance compete for one place.
	hasDistance   bool
	leastDistance float64
	// drifts says that a child may replace a fitter member, unless that is the best.
	drifts bool
}

func newPopulation[S breedable[S]](model S) *population[S] {
	p := &population[S]{copies: map[uint64]int{}}
	_, p.hasDistance = any(model).(solver.Distanced[S])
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

// replaceParent gives a child the place of the weaker parent, if it is fitter or
// that parent is a clone. A child that is a clone of a member is dropped, unless it
// is fitter than all.
func (p *population[S]) replaceParent(child, mother, father *individual[S]) (survived bool) {
	weaker := weakerOf(mother, father)
	fitter := child.beats(weaker.standing)
	record := fitter && child.beats(p.best().standing)
	if p.copies[child.identity] > 0 && !record {
		return false
	}
	if !fitter && (p.copies[weaker.identity] == 1 || weaker == p.best()) {
		return false
	}
	p.replace(weaker, child)
	return true
}

func fitterOf[S solver.State[S]](a, b *individual[S]) *individual[S] {
	if b.beats(a.standing) {
		return b
	}
	return a
}

func weakerOf[S solver.State[S]](a, b *individual[S]) *individual[S] {
	if a.beats(b.standing) {
		return b
	}
	return a
}

// replace swaps a member and a child, whose memory is then used for the next.
func (p *population[S]) replace(member, child *individual[S]) {
	p.copies[member.identity]--
	if p.copies[member.identity] == 0 {
		delete(p.copies, member.identity)
	}
	p.copies[child.identity]++
	*member, *child = *child, *member
	child.isCrowded = false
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
