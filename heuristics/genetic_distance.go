package heuristics

import "github.com/yaki/yaki/solver"

// A child has fallen back onto a parent if it is within this share of the parents' distance.
const cloneShare = 0.1

// distance is zero where states have none.
func (p *population[S]) distance(a, b *individual[S]) float64 {
	if !p.hasDistance {
		return 0
	}
	return any(a.state).(solver.Distanced[S]).Distance(b.state)
}

// spread is the mean distance between members that are next to each other.
func (p *population[S]) spread() (mean float64) {
	for i := range p.members {
		mean += p.distance(&p.members[i], &p.members[(i+1)%len(p.members)]) / float64(len(p.members))
	}
	return mean
}

// likenessOf takes a child for a stranger if it is further from both parents than they are apart. One that beats both was bred well, whatever it is like.
func (p *population[S]) likenessOf(child *individual[S], parents couple[S]) likeness {
	mother, father := parents.mother, parents.father
	nearest := min(p.distance(child, mother), p.distance(child, father))
	switch {
	case child.beats(fitterOf(mother, father).standing):
		return relative
	case !p.hasDistance && (child.isLevelWith(mother.standing) || child.isLevelWith(father.standing)):
		return clone
	case p.hasDistance && nearest <= cloneShare*parents.apart:
		return clone
	case nearest > parents.apart:
		return stranger
	default:
		return relative
	}
}

// admit offers a child to the population. One that is within the least distance of some members competes with those.
// Any other takes the place of a crowded member, or else of its weaker parent if it is as fit.
func (p *population[S]) admit(child, mother, father *individual[S]) (survived bool) {
	if !p.hasDistance {
		return p.replaceParent(child, mother, father)
	}
	var near []*individual[S]
	var crowded *individual[S]
	for i := range p.members {
		member := &p.members[i]
		switch distance := p.distance(child, member); {
		case distance == 0:
			return false
		case distance <= p.leastDistance:
			near = append(near, member)
		case member.isCrowded && member != p.best():
			crowded = member
		}
	}
	weaker := weakerOf(mother, father)
	switch {
	case len(near) > 0:
		return p.displace(near, child)
	case crowded != nil:
		p.replace(crowded, child)
	case !weaker.beats(child.standing) || p.drifts && weaker != p.best():
		p.replace(weaker, child)
	default:
		return false
	}
	return true
}

// displace lets a child replace the weakest of the members near it, if it is fitter than all. The others are then crowded.
// It need only be as fit as a single one, so that a member can wander over a plateau.
func (p *population[S]) displace(near []*individual[S], child *individual[S]) (survived bool) {
	weakest := near[0]
	for _, member := range near {
		if member.beats(child.standing) || len(near) > 1 && !child.beats(member.standing) {
			return false
		}
		weakest = weakerOf(weakest, member)
	}
	for _, member := range near {
		member.isCrowded = true
	}
	p.replace(weakest, child)
	return true
}
