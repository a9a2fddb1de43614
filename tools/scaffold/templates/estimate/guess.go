package main

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// EDIT: a guess at what is hidden, with what has been observed.

type Guess struct {
	wet []bool
	// unexplained is each test's answer less the count that this guess gives.
	unexplained []float64
	answers     []float64
	testsOf     [][]int // the tests that each well took part in
}

func (g *Guess) CopyFrom(src *Guess) {
	g.wet = append(g.wet[:0], src.wet...)
	g.unexplained = append(g.unexplained[:0], src.unexplained...)
	g.answers, g.testsOf = src.answers, solver.CopyRows(g.testsOf, src.testsOf)
}

func (g *Guess) Observe(wells []int, answer float64) {
	unexplained := answer
	for _, well := range wells {
		g.testsOf[well] = append(g.testsOf[well], len(g.answers))
		if g.wet[well] {
			unexplained--
		}
	}
	g.answers, g.unexplained = append(g.answers, answer), append(g.unexplained, unexplained)
}

// EDIT: the score is the log of the guess's probability, up to a constant.

var logOdds = math.Log(wetChance / (1 - wetChance))

func logLikelihood(unexplained float64) float64 {
	return -unexplained * unexplained / (2 * noise * noise)
}

func (g *Guess) Score() (score float64) {
	unexplained := append([]float64{}, g.answers...)
	for well, wet := range g.wet {
		if wet {
			score += logOdds
			for _, test := range g.testsOf[well] {
				unexplained[test]--
			}
		}
	}
	for _, u := range unexplained {
		score += logLikelihood(u)
	}
	return score
}

// EDIT: the moves. Each must be as likely to be drawn as its reverse.

func (g *Guess) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(g.wet)), true }

// change is what flipping a well adds to the count of a test.
func (g *Guess) change(well int) float64 {
	if g.wet[well] {
		return -1
	}
	return 1
}

func (g *Guess) Delta(well int, _ float64) float64 {
	change := g.change(well)
	gain := change * logOdds
	for _, test := range g.testsOf[well] {
		gain += logLikelihood(g.unexplained[test]-change) - logLikelihood(g.unexplained[test])
	}
	return gain
}

func (g *Guess) Apply(well int) {
	for _, test := range g.testsOf[well] {
		g.unexplained[test] -= g.change(well)
	}
	g.wet[well] = !g.wet[well]
}
