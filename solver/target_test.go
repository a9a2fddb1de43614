package solver_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func TestATargetEndsItsOwnPhaseAndThoseWithinIt(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 100})
	outer := run.UntilScore(10)
	inner, part := outer.UntilScore(0), outer.Phase(0.5)
	inner.Found(-1)
	assert.False(t, inner.Done())
	inner.Found(50)
	assert.Equal(t, []bool{true, false}, []bool{inner.Done(), outer.Done()}, "the inner score may mean something else")

	inner = outer.UntilScore(0)
	part.Found(10 - 1e-6)
	assert.False(t, outer.Reached())
	part.Found(10 - 1e-14)
	assert.Equal(t, []bool{true, true, true, false}, []bool{outer.Reached(), part.Done(), inner.Done(), run.Done()})
}

func TestABoundLeavesTheRunsTargetInForce(t *testing.T) {
	for score, want := range map[float64][2]bool{4: {false, false}, 5: {true, true}} {
		run := solver.NewRun(solver.Config{Iters: 100}).UntilScore(5)
		bounded := run.UntilBound(9)
		bounded.Found(score)
		assert.Equal(t, want, [2]bool{bounded.Done(), run.Done()})
	}
	run := solver.NewRun(solver.Config{Iters: 100})
	bounded := run.UntilBound(9)
	bounded.Found(9)
	assert.Equal(t, [2]bool{true, false}, [2]bool{bounded.Done(), run.Done()})
}

func TestThreadsShareATargetOnlyUnderTheClock(t *testing.T) {
	for _, config := range []solver.Config{{Iters: 100, Threads: 2}, {Time: time.Hour, Threads: 2}} {
		run := solver.NewRun(config).UntilScore(1)
		found, otherEnded := make(chan bool), false
		run.OnThreads(func(thread int, run *solver.Run) {
			if thread == 0 {
				run.Found(1)
				close(found)
				return
			}
			<-found
			otherEnded = run.Done()
		})
		assert.Equal(t, run.Timed(), otherEnded)
		assert.True(t, run.Reached())
	}
}

func TestAToolsTargetIsInTheScoreThatTheSolverStates(t *testing.T) {
	for name, c := range map[string]struct {
		aim             trace.Aim
		convert         func(float64) float64
		short, reaching float64
	}{
		"a gain":           {trace.Aim{Target: new(7.0)}, nil, 6, 7},
		"a cost":           {trace.Aim{Target: new(7.0), Minimize: true}, nil, -8, -7},
		"a converted gain": {trace.Aim{Target: new(990.0)}, func(score float64) float64 { return 1000 + score }, -11, -10},
		"a converted cost": {trace.Aim{Target: new(7.0), Minimize: true}, func(score float64) float64 { return -score / 10 }, -71, -70},
	} {
		run := solver.NewRun(solver.Config{Iters: 100})
		run.Pursue(c.aim)
		run.ConvertScores(c.convert)
		log := testtrace.Record(t, trace.Plain, nil, func() {
			run.Found(c.short)
			require.False(t, run.Done(), name)
			run.Found(c.reaching)
			run.Found(c.short)
		})
		assert.True(t, run.Done(), name)
		assert.Len(t, log.Curve(c.aim.Merit(*c.aim.Target)), 2, name)
	}
}

func TestAnOwnTargetIsInTheSearchsScore(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 100})
	run.ConvertScores(func(score float64) float64 { return 1000 + score })
	aimed := run.UntilScore(0)
	aimed.Found(-1)
	assert.False(t, aimed.Reached())
}
