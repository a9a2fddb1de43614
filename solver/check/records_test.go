package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

func TestWhatHasPassedIsCountedByKind(t *testing.T) {
	const moves = 300
	verified := func(work func() error) (all trace.Verified) {
		for _, record := range testtrace.Record(t, trace.Verify, nil, func() { require.NoError(t, work()) }) {
			if record.Verified != nil {
				all = *record.Verified
			}
		}
		return all
	}
	options := check.Options{Moves: moves}
	local := verified(func() error { return check.Local(newBins("", false), options) })
	assert.InDelta(t, 0.8*moves, local.Moves, 30, "one draw in five is illegal")
	assert.Equal(t, map[string]int64{"shift": local.Moves}, local.Kinds)
	assert.InDelta(t, 0.8*moves, verified(func() error { return check.Trial(newBins("", false), options) }).Moves, 30)
	assert.InDelta(t, 0.8*moves, verified(func() error { return check.Mixed(&mixedBins{bins: *newBins("", false)}, options) }).Moves, 30)
	assert.EqualValues(t, 4*moves, verified(func() error { return check.Builder(&lineUp{placed: make([]int, 6)}, options) }).Moves)
	assert.EqualValues(t, 4*moves, verified(func() error { return check.Builder(newTrek(""), options) }).Kinds["stride"])
	assert.EqualValues(t, raceTurns, verified(func() error { return playRace("") }).Moves)
	assert.EqualValues(t, 2, verified(func() error { return exploreGame(&pile{left: 9}, nil) }).Moves)
}

func TestAFaultReachesTheToolsAtOnce(t *testing.T) {
	log := testtrace.Record(t, trace.Verify, nil, func() { _ = check.Local(newBins("off by one", false), check.Options{}) })
	assert.Contains(t, log.Fault(), "Delta returned a wrong change")
}

func TestASearchThatGetsNoBudgetIsStillChecked(t *testing.T) {
	testtrace.Record(t, trace.Verify, nil, func() {
		run := checking(1)
		assert.Same(t, run, check.FairShare(run, recorder.Begin(run.Name(), nil)))
		run.Spend(5000)
		_, err := heuristics.Climb(run, newBins("off by one", false), heuristics.ClimbOptions{})
		assert.ErrorContains(t, err, "wrong change")

		unchecked := solver.NewRun(solver.Config{Iters: 1})
		unchecked.Spend(1)
		assert.Same(t, unchecked, check.FairShare(unchecked, recorder.Begin(run.Name(), nil)))
	})
}
