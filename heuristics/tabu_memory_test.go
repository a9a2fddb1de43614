package heuristics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

func flip(attribute int) solver.Attributes {
	return solver.Attributes{{Old: attribute, New: attribute}}
}

func TestABanLastsAboutATenureOrUntilAllIsForgotten(t *testing.T) {
	m, r, lengths := newTabuMemory(20), solver.NewRand(1), map[int]bool{}
	for round := range 400 {
		m.note(r, solver.Attributes{{Old: -round, New: 1}})
		assert.False(t, m.forbids(flip(1)))
		length := 0
		for ; m.forbids(flip(-round)); length++ {
			m.note(r, flip(2))
		}
		assert.InDelta(t, 20.5, length, 10)
		lengths[length] = true
	}
	assert.Len(t, lengths, 20)
	m.forget()
	assert.False(t, m.forbids(flip(2)))
}

func TestTheTenureRisesWhileTooFewStepsAreNovel(t *testing.T) {
	tenureAfter := func(moves, novelOfTen int) float64 {
		m, r := newTabuMemory(0), solver.NewRand(1)
		m.moves = moves
		for step := range 3000 {
			if step%10 < novelOfTen {
				m.note(r, flip(step+1))
			} else {
				m.note(r, flip(0))
			}
		}
		return m.tenure
	}
	assert.Greater(t, tenureAfter(1e6, 2), 30.0)
	assert.Less(t, tenureAfter(1e6, 5), 4.0)
	assert.Equal(t, 1.0, tenureAfter(1e6, 10))
	assert.Equal(t, 30.0, tenureAfter(300, 0))
	assert.Equal(t, 10.0, tenureAfter(5, 0))
}

func TestEscapesThatFailGrowUpToTheNumberOfMoves(t *testing.T) {
	m, r := newTabuMemory(5), solver.NewRand(1)
	m.moves = 30
	lengthOfNext := func() int {
		for escapes := m.counts.Escapes; m.counts.Escapes == escapes; {
			m.note(r, flip(7))
		}
		return m.escapeLeft
	}
	assert.Equal(t, []int{6, 12, 24, 30}, []int{lengthOfNext(), lengthOfNext(), lengthOfNext(), lengthOfNext()})
	for novel := range 300 {
		m.note(r, flip(100+novel))
	}
	assert.Equal(t, 6, lengthOfNext())
}

func TestAnEscapeFollowsAHorizonWithNothingNovel(t *testing.T) {
	m, r := newTabuMemory(5), solver.NewRand(1)
	var escaping []int
	for step := range 200 {
		m.note(r, flip(7))
		if m.isEscaping() {
			escaping = append(escaping, step)
		}
	}
	assert.Equal(t, []int{116, 117, 118, 119, 120, 121}, escaping)
}
