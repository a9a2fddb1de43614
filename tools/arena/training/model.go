package training

import (
	"math"
	"slices"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
)

const (
	// Weights are kept within what 8 bits can hold.
	mostFirst, mostSecond = math.MaxInt8 / float32(net.HiddenScale), math.MaxInt8 / float32(net.OutputScale)
	// The weights of a new network are spread by about this much. The first layer then starts nearly blank, and learns fast.
	firstSpread, secondSpread = 0.02, 0.3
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
		m.Second[unit] = float32(secondSpread * r.Normal())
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

// isWhole reports whether a stored model has all its weights.
func (m *model) isWhole() bool {
	return m.Hidden > 0 && m.Hidden%net.Block == 0 && m.Inputs > 0 && len(m.First) == (m.Inputs+1)*m.Hidden && len(m.Second) == m.Hidden+1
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

// study takes one step down the gradient of the cross-entropy, and returns the error before it. hidden is scratch space.
func (m *model) study(l lesson, rate float32, hidden []float32) (miss float32) {
	sum := forward(hidden, m.First, m.Second, l.features) + m.Second[m.Hidden]
	miss = l.worth - float32(math.Tanh(float64(sum)))
	step := float32(rate * miss)
	m.Second[m.Hidden] += step
	backward(hidden, m.First, m.Second, l.features, step)
	return miss
}

// rounded clips the weights, and returns them as a bot takes them.
func (m *model) rounded() net.Weights {
	round := func(weights []float32, most, scale float32) []int8 {
		whole := make([]int8, len(weights))
		for i, weight := range weights {
			weights[i] = max(-most, min(weight, most))
			whole[i] = int8(math.RoundToEven(float64(scale * weights[i])))
		}
		return whole
	}
	return net.Weights{
		Inputs: m.Inputs, Hidden: m.Hidden, Print: m.Print,
		First: round(m.First, mostFirst, net.HiddenScale), Second: round(m.Second, mostSecond, net.OutputScale),
	}
}
