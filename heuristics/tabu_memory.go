package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// This file knows what is tabu, and for how long. A step is novel if it brings in an attribute that the solution has not
// had within the horizon. With too short a tenure few steps are novel, and with too long a one the search cannot settle.

const (
	// The table of bans has 2 to this power slots. A ban that loses its slot ends early.
	banBits = 14
	// The horizon is leastHorizon steps, and so many tenures.
	leastHorizon, tenuresInHorizon = 100, 3
	// The tenure starts here, and may always be so long.
	firstTenure = 10
	// An escape has failed if another is needed within so many horizons.
	relapseHorizons = 2

	// It is steered so that this share of the steps is novel, by a share of itself at each step.
	novelShare, tenureRate = 0.37, 0.003
	// It stays below this share of the moves or attributes that the problem has.
	mostTabu = 0.1
)

// ban is an attribute that was replaced at one step, and may not come back before another.
type ban struct {
	attribute    int
	since, until int64
}

type tabuMemory struct {
	bans [1 << banBits]ban
	// now counts steps. Bans from before the step forgotten do not count.
	now, forgotten, lastNovel int64
	tenure                    float64
	isSteered                 bool
	// moves is the length of the longest whole list, and attributes counts the slots that have been used.
	moves, attributes int
	// The last escape began at the step escapedAt. Of its random moves, escapeLeft are still to be made.
	escapedAt                int64
	escapeLength, escapeLeft int
	counts                   trace.Steps
}

func newTabuMemory(tenure int) *tabuMemory {
	return &tabuMemory{tenure: float64(orDefault(tenure, firstTenure)), isSteered: tenure == 0}
}

// forget lifts all bans. The tenure stays.
func (m *tabuMemory) forget() { m.forgotten, m.lastNovel, m.escapeLeft = m.now, m.now, 0 }

func (m *tabuMemory) slotOf(attribute int) *ban {
	return &m.bans[scatter(uint64(attribute))>>(64-banBits)]
}

func (m *tabuMemory) holds(b *ban, attribute int) bool {
	return b.attribute == attribute && b.since > m.forgotten
}

func (m *tabuMemory) forbids(replaced solver.Attributes) bool {
	for _, r := range replaced {
		if b := m.slotOf(r.New); b.until > m.now && m.holds(b, r.New) {
			return true
		}
	}
	return false
}

func (m *tabuMemory) horizon() int64 { return leastHorizon + int64(tenuresInHorizon*m.tenure) }

func (m *tabuMemory) isNovel(replaced solver.Attributes) bool {
	for _, r := range replaced {
		if b := m.slotOf(r.New); !m.holds(b, r.New) || m.now-b.since > m.horizon() {
			return true
		}
	}
	return false
}

// note books a step. Its bans last from a half to one and a half tenures, as a fixed length would let the search repeat itself.
func (m *tabuMemory) note(r *solver.Rand, replaced solver.Attributes) {
	m.now++
	isNovel := m.isNovel(replaced)
	if m.isSteered {
		m.steer(isNovel)
	}
	m.watchForCircles(isNovel)
	until := m.now + 1 + int64(m.tenure*(0.5+r.Float64()))
	for _, replacement := range replaced {
		slot := m.slotOf(replacement.Old)
		if slot.since == 0 {
			m.attributes++
		}
		*slot = ban{replacement.Old, m.now, until}
	}
	m.counts.Steps++
	m.counts.Tenure += m.tenure
}

func (m *tabuMemory) steer(isNovel bool) {
	if isNovel {
		m.tenure *= 1 - tenureRate*(1-novelShare)
	} else {
		m.tenure *= 1 + tenureRate*novelShare
	}
	longest := max(firstTenure, mostTabu*float64(max(m.moves, m.attributes)))
	m.tenure = min(max(m.tenure, 1), longest)
}

// watchForCircles starts an escape when no step in a whole horizon was novel. That is a
// tenure's random moves, or twice as many as last time if those have led into a circle at once.
func (m *tabuMemory) watchForCircles(isNovel bool) {
	m.escapeLeft = max(0, m.escapeLeft-1)
	if isNovel {
		m.lastNovel = m.now
	} else if m.now-m.lastNovel > m.horizon() {
		if m.now-m.escapedAt > relapseHorizons*m.horizon() {
			m.escapeLength = 0
		}
		m.escapeLength = max(int(m.tenure)+1, min(2*m.escapeLength, m.moves))
		m.lastNovel, m.escapedAt, m.escapeLeft = m.now, m.now, m.escapeLength
		m.counts.Escapes++
	}
}

func (m *tabuMemory) isEscaping() bool { return m.escapeLeft > 0 }

func (m *tabuMemory) takeCounts() (counts trace.Steps) {
	counts, m.counts = m.counts, trace.Steps{}
	return counts
}
