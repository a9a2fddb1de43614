package snippets

import (
	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/assign"
)

// Breed runs a genetic search that sizes itself.
func Breed(run *solver.Run, state *assign.State) (float64, error) {
	result, err := heuristics.Genetic(run, state, heuristics.GeneticOptions{})
	return result.Score, err
}
