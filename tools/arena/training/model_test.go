package training

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func randomLesson(r *solver.Rand, inputs, active int) (l lesson) {
	for range active {
		l.features = append(l.features, uint16(r.Intn(inputs)))
	}
	return l
}

func TestThePassesInAssemblyMatchTheirTwinsBitForBit(t *testing.T) {
	for seed := range uint64(50) {
		r := solver.NewRand(seed)
		fast := newModel(r.Range(1, 40), net.Block*r.Range(1, 4), 0, r)
		first, second := slices.Clone(fast.First), slices.Clone(fast.Second)
		hidden, plainHidden := make([]float32, fast.Hidden), make([]float32, fast.Hidden)
		for range 20 {
			features, step := randomLesson(r, fast.Inputs, r.Intn(30)).features, float32(0.1*r.Normal())
			require.Equal(t, plainForward(plainHidden, first, second, features), forward(hidden, fast.First, fast.Second, features))
			plainBackward(plainHidden, first, second, features, step)
			backward(hidden, fast.First, fast.Second, features, step)
			require.True(t, slices.Equal(first, fast.First) && slices.Equal(second, fast.Second))
		}
	}
}

func encoded(lessons ...lesson) (file []byte) {
	for _, l := range lessons {
		file, _ = binary.Append(file, binary.LittleEndian, append([]uint16{uint16(int16(l.worth * trace.WholeWorth)), uint16(len(l.features))}, l.features...))
	}
	return file
}

// A network with no hidden layer cannot learn this: the worth is good where two dice are both even or both odd.
func TestTheLearnerFitsAKnownFunctionAsABotWillReadIt(t *testing.T) {
	const sides, good, bad = 6, 0.7, -0.3
	var all []lesson
	for a := range uint16(sides) {
		for b := range uint16(sides) {
			all = append(all, lesson{[]uint16{a, sides + b}, []float32{good, bad}[(a+b)%2]})
		}
	}
	r, m := solver.NewRand(1), &memory{}
	require.NoError(t, m.add(encoded(all...)))
	pupil := newModel(1, net.Block, 0, r)
	assert.InDelta(t, 0.54, m.teach(&pupil, 100, 0, r), 0.1)
	for range 200 {
		m.teach(&pupil, 200, firstRate, r)
		pupil.rounded() // as after each batch
	}
	assert.Less(t, m.teach(&pupil, 100, 0, r), 0.01)

	weights := pupil.rounded()
	reread := modelOf(weights)
	assert.Equal(t, weights, reread.rounded())
	for _, l := range all {
		value := net.New(weights).Evaluate([]int32{int32(l.features[0]), int32(l.features[1])})
		assert.InDelta(t, l.worth, math.Tanh(float64(value)/net.Scale), 0.05)
	}
}

func TestAModelLearnsItsBiasAndKeepsItsWeightsWhenItWidens(t *testing.T) {
	r := solver.NewRand(1)
	m, hidden := newModel(2, net.Block, 0, r), make([]float32, net.Block)
	for range 500 {
		m.study(lesson{worth: 0.5}, firstRate, hidden)
	}
	assert.InDelta(t, 0, m.study(lesson{worth: 0.5}, 0, hidden), 0.01, "with no feature, only the last bias can learn at first")
	known := lesson{features: []uint16{0, 1}}
	for range 50 {
		m.study(known, firstRate, hidden)
	}
	before := m.study(known, 0, hidden)
	m.widen(9, r)
	assert.Equal(t, before, m.study(known, 0, hidden))
	assert.True(t, m.isWhole())

	m.First[0], m.Second[0] = 99, -99
	weights := m.rounded()
	assert.Equal(t, []int8{127, -127}, []int8{weights.First[0], weights.Second[0]})
	assert.Equal(t, mostFirst, m.First[0])
}

func TestTheMemoryKeepsTheLatestLessons(t *testing.T) {
	old, latest := lesson{[]uint16{7}, -1}, lesson{[]uint16{1, 2}, 0.5}
	var m memory
	require.NoError(t, m.add(encoded(slices.Repeat([]lesson{old}, rememberedLessons+1)...)))
	require.NoError(t, m.add(encoded(latest, latest)))
	assert.Equal(t, []lesson{old, latest, latest, old}, m.lessons[:4])
	assert.Equal(t, []int{rememberedLessons, rememberedLessons + 3, 8}, []int{len(m.lessons), m.total, m.inputs})
	for _, length := range []int{2, 6} {
		assert.ErrorContains(t, m.add(encoded(latest)[:length]), "cut short")
	}
}
