package ahc046

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/grid"
)

// What a cell holds. Blocks are put down and taken up after the fact, at the last moment when the
// skater stood beside the cell. A possible cell has not been crossed since then.
const (
	ice = iota
	possible
	laid
	wall
)

// action is a step or a slide, with the blocks that it needs put down or taken up earlier.
type action struct {
	direction, length uint8
	// turns counts the action and those changes.
	turns  uint8
	slides bool
}

type skater struct {
	*guide
	holds [cells]uint8
	// These have a bit for each of a leg's helpers that is laid, or laid or possible.
	laid, possible [stops]uint32
	at, leg        int
	// saved adds up what the helpers promise for the later legs. blocks is a hash of those laid.
	saved  float64
	blocks uint64
}

func newSkater(g *guide) *skater {
	s := &skater{guide: g, at: g.stops[0], leg: 1}
	copy(s.holds[:], grid.Fill[uint8](&rink, ice, wall))
	s.lookAround()
	return s
}

func (s *skater) CopyFrom(src *skater) { *s = *src }

func (s *skater) Turns(a action) int { return int(a.turns) }

func (s *skater) end(a action) int { return s.at + int(a.length)*rink.Steps[a.direction&3] }

// Group is the leg and the cell, so that the beam cannot crowd on a few.
func (s *skater) Group(a action) uint64 { return uint64(s.leg*cells + s.end(a)) }

// promise is what a leg's best helper is worth.
func (s *skater) promise(leg int) float64 {
	savings := &s.savings[leg]
	ifLaid := s.laidWorth * savings[bits.TrailingZeros32(s.laid[leg])]
	if ifPossible := s.possibleWorth * (savings[bits.TrailingZeros32(s.possible[leg])] - 1); ifPossible > ifLaid {
		return ifPossible
	}
	return ifLaid
}

func (s *skater) set(cell int, holds uint8) {
	if (holds == laid) != (s.holds[cell] == laid) {
		s.blocks ^= solver.Scramble(uint64(cell))
	}
	s.holds[cell] = holds
	helps := s.helps[cell]
	for i := len(helps) - 1; i >= 0 && helps[i].leg >= s.leg; i-- {
		h := helps[i]
		s.saved -= s.promise(h.leg)
		s.laid[h.leg] &^= h.bit
		s.possible[h.leg] &^= h.bit
		if holds == laid {
			s.laid[h.leg] |= h.bit
		}
		if holds != ice {
			s.possible[h.leg] |= h.bit
		}
		s.saved += s.promise(h.leg)
	}
}

func (s *skater) lookAround() {
	for _, step := range &rink.Steps {
		if s.holds[s.at+step] == ice {
			s.set(s.at+step, possible)
		}
	}
}

func (s *skater) Apply(a action) {
	step := rink.Steps[a.direction&3]
	for i := uint8(0); i < a.length; i++ {
		s.at += step
		if s.holds[s.at] != ice {
			s.set(s.at, ice)
		}
	}
	if a.slides && s.holds[s.at+step] == possible {
		s.set(s.at+step, laid)
	}
	if s.at == s.stops[s.leg] {
		s.saved -= s.promise(s.leg)
		s.leg++
	}
	s.lookAround()
}

// Evaluate is minus a guess at the actions still to come.
func (s *skater) Evaluate() float64 {
	if s.leg == stops {
		return 0
	}
	distances := &s.distances[s.leg]
	nearest := distances[helpersPerLeg][s.at]
	for helpers := s.possible[s.leg]; helpers != 0; helpers &= helpers - 1 {
		rank := bits.TrailingZeros32(helpers)
		if distance := distances[rank][s.at] + uint8(1-s.laid[s.leg]>>rank&1); distance < nearest {
			nearest = distance
		}
	}
	return s.saved - s.promise(s.leg) - float64(nearest) - s.after[s.leg]
}

func (s *skater) Expand(out *solver.Candidates[action]) {
	for direction, step := range &rink.Steps {
		turns := uint8(1)
		for length, cell := uint8(1), s.at+step; s.holds[cell] != wall; length, cell = length+1, cell+step {
			if s.holds[cell] == laid {
				turns++
			}
			switch beyond := s.holds[cell+step]; {
			case length == 1:
				s.offer(out, action{uint8(direction), 1, turns, false})
			case beyond == possible:
				s.offer(out, action{uint8(direction), length, turns + 1, true})
			case beyond != ice:
				s.offer(out, action{uint8(direction), length, turns, true})
			}
		}
	}
}

func (s *skater) offer(out *solver.Candidates[action], a action) {
	next := *s
	next.Apply(a)
	if next.leg == stops {
		out.Finish(a, 0)
		return
	}
	// States count as the same if they agree in blocks, place and, to this precision, evaluation.
	const precision = 64
	eval := next.Evaluate()
	out.Add(a, eval, next.blocks+solver.Scramble(solver.Scramble(s.Group(a))+uint64(int(eval*precision))))
}
