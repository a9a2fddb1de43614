package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

const seeds = 8

// againstClimbing returns the scores of automatic annealing and of climbing on one seed.
func againstClimbing[M any, S solver.Local[M, S]](t *testing.T, start S, seed uint64, moves int64) (annealed, climbed float64) {
	config := solver.Config{Seed: seed, Iters: moves}
	anneal, err := heuristics.Anneal(solver.NewRun(config), solver.Clone(start), heuristics.AnnealOptions{})
	require.NoError(t, err)
	climb, err := heuristics.Climb(solver.NewRun(config), solver.Clone(start), heuristics.ClimbOptions{})
	require.NoError(t, err)
	return anneal.Score, climb.Score
}

func TestADescentThatFillsTheBudgetIsNotMelted(t *testing.T) {
	for seed := range uint64(seeds) {
		annealed, climbed := againstClimbing[twoOpt](t, newTour(solver.NewRand(seed), 2000), seed, 4_000_000)
		assert.Greater(t, annealed, 1.05*climbed, "seed %d", seed)
	}
}

func TestPenaltiesOfTheStartDoNotHideTheObjective(t *testing.T) {
	for seed := range uint64(seeds) {
		annealed, climbed := againstClimbing[int](t, newPacking(solver.NewRand(seed), 2000, 10, 1e12), seed, 100_000)
		assert.Greater(t, annealed, climbed, "seed %d", seed)
	}
}
