package problems_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func TestEveryAlgorithmHasACurveAndStopsOnlyOnItsTarget(t *testing.T) {
	for _, p := range problems.All() {
		if p.Interactive { // no search of it has a whole answer
			continue
		}
		input := generate(t, p, 5)
		for _, algo := range p.Algorithms() {
			aim, about := trace.Aim{Minimize: p.Minimize}, p.Name+" "+algo
			pursue := func() (run *solver.Run, merit float64) {
				run = solver.NewRun(solver.Config{Iters: 3000})
				run.Pursue(aim)
				_, score := solveIn(t, p, input, run, "algo="+algo)
				return run, aim.Merit(score)
			}
			var final float64
			log := testtrace.Record(t, trace.Plain, nil, func() { _, final = pursue() })
			curve := log.Curve(final)
			if !assert.NotEmpty(t, curve, about) {
				continue
			}
			halfway := curve[len(curve)/2].Merit
			aim.Target = new(aim.Merit(halfway))
			run, merit := pursue()
			assert.True(t, run.Reached(), about)
			assert.GreaterOrEqual(t, merit, halfway, about)
		}
	}
}
