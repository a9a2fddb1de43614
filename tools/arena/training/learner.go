package training

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
)

const (
	// The learner remembers this many positions, and studies this many for each new one.
	rememberedLessons, studiesPerLesson = 1 << 19, 3
	// Weights are kept within what 8 bits can hold.
	mostFirst, mostSecond = math.MaxInt8 / float32(net.HiddenScale), math.MaxInt8 / float32(net.OutputScale)
	// The first weights are spread by about this much.
	firstSpread = 0.1
)

// model is a network in real numbers, laid out as net.Weights is.
type model struct {
	Inputs, Hidden int
	Print          uint64
	First, Second  []float32
}

func newModel(inputs, hidden int, fingerprint uint64, r *solver.Rand) model {
	m := model{Hidden: hidden, Print: fingerprint, First: make([]float32, hidden), Second: make([]float32, hidden+1)}
	for unit := range hidden {
		m.Second[unit] = float32(firstSpread * r.Normal())
	}
	m.widen(inputs, r)
	return m
}

func modelOf(w net.Weights) model {
	m := model{Inputs: w.Inputs, Hidden: w.Hidden, Print: w.Print}
	for _, weight := range w.First {
		m.First = append(m.First, float32(weight)/net.HiddenScale)
	}
	for _, weight := range w.Second {
		m.Second = append(m.Second, float32(weight)/net.OutputScale)
	}
	return m
}

// widen adds rows for features that have not been met before.
func (m *model) widen(inputs int, r *solver.Rand) {
	if inputs <= m.Inputs {
		return
	}
	rows := make([]float32, (inputs-m.Inputs)*m.Hidden)
	for i := range rows {
		rows[i] = float32(firstSpread * r.Normal())
	}
	m.First, m.Inputs = slices.Insert(m.First, m.Inputs*m.Hidden, rows...), inputs
}

func (m *model) row(feature int32) []float32 { return m.First[int(feature)*m.Hidden:][:m.Hidden] }

// study takes one step down the gradient of the cross-entropy, and returns the error before it.
func (m *model) study(l lesson, rate float32, hidden []float32) float32 {
	biases := m.row(int32(m.Inputs))
	copy(hidden, biases)
	for _, feature := range l.features {
		add(hidden, m.row(feature))
	}
	sum := m.Second[m.Hidden]
	for unit, h := range hidden {
		hidden[unit] = max(h, 0)
		sum += hidden[unit] * m.Second[unit]
	}
	miss := l.worth - float32(math.Tanh(float64(sum)))
	step := rate * miss
	m.Second[m.Hidden] += step
	for unit, h := range hidden {
		if h > 0 {
			hidden[unit] = step * m.Second[unit]
			m.Second[unit] += step * h
		}
	}
	add(biases, hidden)
	for _, feature := range l.features {
		add(m.row(feature), hidden)
	}
	return miss
}

// add takes lengths that are a multiple of four.
func add(sum, row []float32) {
	for len(sum) >= 4 && len(row) >= 4 {
		sum[0] += row[0]
		sum[1] += row[1]
		sum[2] += row[2]
		sum[3] += row[3]
		sum, row = sum[4:], row[4:]
	}
}

// rounded clips the weights, and returns them as a bot takes them.
func (m *model) rounded() net.Weights {
	round := func(weights []float32, most, scale float32) (whole []int8) {
		for i, weight := range weights {
			weights[i] = max(-most, min(weight, most))
			whole = append(whole, int8(math.Round(float64(scale*weights[i]))))
		}
		return whole
	}
	return net.Weights{
		Inputs: m.Inputs, Hidden: m.Hidden, Print: m.Print,
		First: round(m.First, mostFirst, net.HiddenScale), Second: round(m.Second, mostSecond, net.OutputScale),
	}
}

// lesson is a position with its worth for the player to move, from -1 to 1.
type lesson struct {
	features []int32
	worth    float32
}

// memory holds the latest lessons.
type memory struct {
	lessons []lesson
	total   int
}

// add reads a PracticeReply's lessons, and returns their number.
func (m *memory) add(encoded []byte) (count int) {
	const thousandths = 1000
	next := func() int64 {
		value, size := binary.Varint(encoded)
		encoded = encoded[size:]
		return value
	}
	for ; len(encoded) > 0; count++ {
		if len(m.lessons) < rememberedLessons {
			m.lessons = append(m.lessons, lesson{})
		}
		l := &m.lessons[m.total%rememberedLessons]
		l.worth, l.features = float32(next())/thousandths, l.features[:0]
		for range next() {
			l.features = append(l.features, int32(next()))
		}
		m.total++
	}
	return count
}

// teach studies random lessons, and returns the root of their mean squared error.
func (m *memory) teach(pupil *model, fresh int, rate float64, r *solver.Rand) float64 {
	hidden, squares, studies := make([]float32, pupil.Hidden), 0.0, studiesPerLesson*fresh
	for range studies {
		miss := pupil.study(m.lessons[r.Intn(len(m.lessons))], float32(rate), hidden)
		squares += float64(miss * miss)
	}
	return math.Sqrt(squares / float64(max(studies, 1)))
}
