package intro

import (
	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

const maxChain = 4

// chainLengths weighs moves that change 1 to maxChain days.
var chainLengths = solver.NewMix(1, 4, 3, 1)

// schedule is a complete solution, for local search. A move is a chain: a day
// takes a new type from that type's neighbouring day, which takes one in turn,
// and so on. The move itself is only the chain's length.
type schedule struct {
	*guide
	held []uint8 // by day
	// around[day][t] holds the nearest other days with type t, before and after.
	around [][types][2]uint16

	chain [maxChain]link
}

// link gives a day a new type. from is the day that loses the type, or 0.
type link struct{ day, t, from int }

func newSchedule(g *guide, held []uint8) *schedule {
	s := &schedule{guide: g, held: append([]uint8{0}, held...), around: make([][types][2]uint16, g.days+2)}
	s.index()
	return s
}

func (s *schedule) index() {
	for t := range s.around[0] {
		s.around[1][t][0], s.around[s.days][t][1] = 0, uint16(s.days+1)
	}
	for day, back := 1, s.days; day < s.days; day, back = day+1, back-1 {
		for t := range s.around[0] {
			s.around[day+1][t][0], s.around[back-1][t][1] = s.around[day][t][0], s.around[back][t][1]
		}
		s.around[day+1][s.held[day]][0], s.around[back-1][s.held[back]][1] = uint16(day), uint16(back)
	}
}

func (s *schedule) CopyFrom(src *schedule) {
	s.guide = src.guide
	s.held = append(s.held[:0], src.held...)
	s.around = append(s.around[:0], src.around...)
}

func (s *schedule) Score() float64 { return float64(s.total(s.held[1:])) }

func (s *schedule) Propose(r *solver.Rand) (int, bool) {
	length, first, dice := chainLengths.Pick(r)+1, 1+r.Intn(s.days), r.Uint64()
	day, used := first, 1<<s.held[first]
	for i := 0; ; i, dice = i+1, dice>>8 {
		t := int(s.likely[day][dice&63])
		if i == length-1 && i > 0 && dice&64 == 0 { // close the circle
			s.chain[i] = link{day, int(s.held[first]), first}
			return length, true
		}
		if used>>t&1 != 0 {
			return 0, false
		}
		used |= 1 << t
		if i == length-1 {
			s.chain[i] = link{day, t, 0}
			return length, true
		}
		from := int(s.around[day][t][dice>>7&1])
		if from < 1 || from > s.days {
			return 0, false
		}
		s.chain[i], day = link{day, t, from}, from
	}
}

// Delta adds up the links alone, as no two of them touch the same type.
func (s *schedule) Delta(length int, _ float64) float64 {
	gain := 0
	for _, l := range s.chain[:length] {
		old := int(s.held[l.day])
		was, around := s.around[l.day][old], s.around[l.day][l.t]
		if int(around[0]) == l.from && l.from > 0 {
			around[0] = s.around[l.from][l.t][0]
		} else if int(around[1]) == l.from {
			around[1] = s.around[l.from][l.t][1]
		}
		gain += s.worth(l.day, l.t, around) - s.worth(l.day, old, was)
	}
	return float64(gain)
}

// worth is what holding type t on a day adds, between two other days with t.
func (s *schedule) worth(day, t int, around [2]uint16) int {
	return s.reward[day][t] + s.decay[t]*(day-int(around[0]))*(int(around[1])-day)
}

func (s *schedule) Apply(length int) {
	for _, l := range s.chain[:length] {
		old := int(s.held[l.day])
		s.point(l.day, old, s.around[l.day][old])
		s.point(l.day, l.t, [2]uint16{uint16(l.day), uint16(l.day)})
		s.held[l.day] = uint8(l.t)
	}
}

// point sets what the days that look towards day see of type t.
func (s *schedule) point(day, t int, seen [2]uint16) {
	around := s.around[day][t]
	for d := int(around[0]); d < day; d++ {
		s.around[d][t][1] = seen[1]
	}
	for d := day + 1; d <= int(around[1]); d++ {
		s.around[d][t][0] = seen[0]
	}
}

func (s *schedule) Kind(length int) string {
	return [...]string{"change", "chain of 2", "chain of 3", "chain of 4"}[length-1]
}

func (s *schedule) Randomize(r *solver.Rand) {
	for day := 1; day <= s.days; day++ {
		s.held[day] = s.likely[day][r.Intn(len(s.likely[day]))]
	}
	s.index()
}

func (s *schedule) Cross(a, b *schedule, r *solver.Rand) {
	heuristics.TwoPointCrossover(s.held, a.held, b.held, r)
	s.index()
}

// Distance counts the days with another contest.
func (s *schedule) Distance(other *schedule) float64 {
	return heuristics.Differences(s.held, other.held)
}
