package heuristics

import (
	"fmt"
	"math"
	"sync"

	"github.com/yaki/yaki/solver"
)

// noFloor asks for an exact gain, yet still lies above solver.Rejected.
const noFloor = -1e300

var (
	// logUniform is ln(u) for evenly spread u in (0, 1), shuffled. A gain of at
	// least temp × ln(u) is the Metropolis rule, with no Exp in the loop.
	logUniform     []float64
	logUniformOnce sync.Once
)

func newThresholds(n int, value float64) []float64 {
	thresholds := make([]float64, n)
	for i := range thresholds {
		thresholds[i] = value
	}
	return thresholds
}

func metropolisThresholds() []float64 {
	logUniformOnce.Do(func() {
		logUniform = make([]float64, 8*solver.MaxBatch)
		for i := range logUniform {
			logUniform[i] = math.Log((float64(i) + 0.5) / float64(len(logUniform)))
		}
		solver.Shuffle(solver.NewRand(1), logUniform)
	})
	return logUniform
}

func badTemperature(temp float64) error {
	return fmt.Errorf("a temperature is %v; none may be negative or infinite", temp)
}
