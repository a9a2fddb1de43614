package othello

import (
	"errors"
	"fmt"
)

// ProbCut lets a cheap value stand in for a deep search whose result it makes nearly sure.
// A search's confidence says how sure, and at certain nothing is cut.
const (
	confidences = 4
	certain     = confidences - 1
	// leastProbe is the least depth for which a shallow search is worth asking.
	leastProbe = 3
)

// marginWidths is the margin at each confidence, in hundredths of a standard deviation.
var marginWidths = [certain]int{100, 150, 220}

// confidencePercents is the chance that a normal error stays below each margin.
var confidencePercents = [confidences]int{84, 93, 99, 100}

const (
	// Midgame margins are fitted for stages of this many empties, and depths below marginDepths.
	marginStage, marginDepths = 6, 12
	// Margins for solving are fitted for fewer empties than this.
	marginEmpties = 37
)

// prediction says by how much a deep value exceeds a cheap one: the mean, and the standard deviation.
type prediction struct{ bias, deviation int16 }

// predictions are those of the static evaluation, and of a search to probeDepth.
type predictions struct{ static, probe prediction }

// Margins holds the errors of ProbCut's predictions. They belong to one set of weights.
type Margins struct {
	midgame [64/marginStage + 1][marginDepths]predictions
	solving [marginEmpties]predictions
}

func (m *Margins) at(empties, depth int) *predictions {
	if depth == empties {
		return &m.solving[clamp(empties, 0, marginEmpties-1)]
	}
	if depth >= marginDepths {
		depth = marginDepths - 2 + depth&1
	}
	return &m.midgame[empties/marginStage][depth]
}

// probeDepth has the parity of the depth, since the side that moves last looks better.
func probeDepth(empties, depth int) int {
	const cheapEmpties = 10 // the last squares cost little to solve
	if depth == empties {
		return clamp(depth-cheapEmpties, 0, depth)/4*2 + depth&1
	}
	return depth/4*2 + depth&1
}

// staticCut reports whether the evaluation alone is clearly above alpha or clearly not, and if so gives a bound.
func (s *searcher) staticCut(n *node, depth, alpha int) (bound int, ok bool) {
	// A wrong cut costs more the more depth it stands in for, so the margin widens, in percent.
	const leastWidening, wideningPerDepth = 150, 15
	p := s.margins.at(n.empties, depth).static
	lead := n.evaluated(s.weights) + int(p.bias) - alpha
	margin := int(p.deviation) * marginWidths[s.confidence] * (leastWidening + wideningPerDepth*depth) / (100 * 100)
	if lead > margin {
		return alpha + 1 + (lead-margin)/2, true
	}
	return alpha + (lead+margin)/2, lead < -margin
}

// probCut is staticCut by a shallow search, which is made only if the evaluation gives it a fair chance.
func (s *searcher) probCut(n *node, depth, alpha int) (bound int, ok bool) {
	const decided = 63 * Disc
	p := s.margins.at(n.empties, depth)
	lead := n.evaluated(s.weights) + int(p.static.bias) - alpha
	margin := int(p.probe.deviation) * marginWidths[s.confidence] / 100
	bar, look := alpha-int(p.probe.bias), probeDepth(n.empties, depth)
	switch high, low := bar+margin, bar-margin; {
	case lead > margin/2 && high < decided:
		return alpha + 1, s.glance(n, look, high, high+1) > high
	case lead < -margin/2 && low > -decided:
		return alpha, s.glance(n, look, low, low+1) <= low
	}
	return 0, false
}

// glance is a search at the lowest confidence, for a value that only guides another.
func (s *searcher) glance(n *node, depth, alpha, beta int) int {
	confidence := s.confidence
	s.confidence = s.leastConfidence()
	value := s.search(n, depth, alpha, beta)
	s.confidence = confidence
	return value
}

func (s *searcher) leastConfidence() int {
	if s.margins == nil {
		return certain
	}
	return 0
}

const marginsKind = "margins"

// numbers lists the values in the order of a file.
func (m *Margins) numbers() (list []*int16) {
	add := func(row []predictions) {
		for i := range row {
			p := &row[i]
			list = append(list, &p.static.bias, &p.static.deviation, &p.probe.bias, &p.probe.deviation)
		}
	}
	for stage := range m.midgame {
		add(m.midgame[stage][:])
	}
	add(m.solving[:])
	return list
}

// File returns what ReadMargins reads.
func (m *Margins) File() []byte {
	var values []int16
	for _, number := range m.numbers() {
		values = append(values, *number)
	}
	return pack(marginsKind, values)
}

// ReadMargins opens a file of margins.
func ReadMargins(file []byte) (*Margins, error) {
	kind, values, err := unpack(file)
	m := &Margins{}
	numbers := m.numbers()
	switch {
	case err != nil:
		return nil, err
	case kind != marginsKind:
		return nil, fmt.Errorf("these are %s weights, not margins", kind)
	case len(values) != len(numbers):
		return nil, errors.New("the margins are damaged: their number is wrong")
	}
	for i, number := range numbers {
		*number = values[i]
	}
	return m, nil
}
