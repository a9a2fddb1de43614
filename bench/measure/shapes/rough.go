package main

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// stepped is a cut whose score moves in steps, so that most moves leave it as it is.
type stepped struct {
	cut
	weight, step float64
}

func newStepped(c *cut, step float64) *stepped { return &stepped{*c, c.Score(), step} }

func (s *stepped) CopyFrom(src *stepped) {
	s.cut.CopyFrom(&src.cut)
	s.weight, s.step = src.weight, src.step
}

func (s *stepped) Score() float64 { return math.Floor(s.weight / s.step) }

func (s *stepped) Delta(v int, floor float64) float64 {
	return math.Floor((s.weight+s.cut.Delta(v, floor))/s.step) - s.Score()
}

func (s *stepped) Apply(v int) {
	s.weight += s.cut.Delta(v, 0)
	s.cut.Apply(v)
}

// teams pays a prize for each team that is complete, and a wage for each member. The start is empty, and every first move loses.
type teams struct {
	wages, prizes []float64
	hired         []bool
	size          int
}

func newTeams(r *solver.Rand, count, size int) *teams {
	const wage, tinyWage = 1000, 0.5
	t := &teams{hired: make([]bool, count*size), size: size}
	for range count {
		t.prizes = append(t.prizes, float64(r.Range(1, 3*wage*size)))
	}
	for member := range t.hired {
		t.wages = append(t.wages, float64(r.Range(wage/2, 3*wage/2)))
		if member < size {
			t.wages[member] = tinyWage
		}
	}
	t.prizes[0] = 0
	return t
}

func (t *teams) CopyFrom(src *teams) {
	t.wages, t.prizes, t.size = src.wages, src.prizes, src.size
	t.hired = append(t.hired[:0], src.hired...)
}

func (t *teams) profit(team int) (profit float64) {
	complete := true
	for member := team * t.size; member < (team+1)*t.size; member++ {
		if t.hired[member] {
			profit -= t.wages[member]
		} else {
			complete = false
		}
	}
	if complete {
		profit += t.prizes[team]
	}
	return profit
}

func (t *teams) Score() (score float64) {
	for team := range t.prizes {
		score += t.profit(team)
	}
	return score
}

func (t *teams) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(t.hired)), true }

func (t *teams) Delta(member int, _ float64) float64 {
	before := t.profit(member / t.size)
	t.Apply(member)
	after := t.profit(member / t.size)
	t.Apply(member)
	return after - before
}

func (t *teams) Apply(member int) { t.hired[member] = !t.hired[member] }
