package heuristics

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

// token makes the move that a test sets, by any of the three kinds of walker. It is infeasible at heights below zero.
type token struct {
	height, before, progress float64
	*tokenScript
}

type tokenScript struct {
	gain           float64
	illegal, tried bool
	// bonus times the progress is added to the score.
	bonus          float64
	copies, begins int
	now, copyCost  time.Duration
}

func newToken(height float64) *token { return &token{height: height, tokenScript: &tokenScript{}} }

func (s *token) Score() float64                   { return s.height + s.bonus*s.progress }
func (s *token) Propose(*solver.Rand) (int, bool) { return 0, s.tried || !s.illegal }
func (s *token) Delta(int, float64) float64       { return s.gain }
func (s *token) Apply(int)                        { s.height += s.gain }
func (s *token) Tried(int) bool                   { return s.tried }
func (s *token) Undo()                            { s.height = s.before }
func (s *token) BeginMoves()                      { s.begins++ }

func (s *token) CopyFrom(src *token) {
	*s = *src
	s.copies++
	s.now += s.copyCost
}

func (s *token) Try(int, *solver.Rand, float64) (float64, bool) {
	if s.illegal {
		return 0, false
	}
	s.before = s.height
	s.Apply(0)
	return s.gain, true
}

type triedToken struct{ token }

func (s *triedToken) CopyFrom(src *triedToken) { s.token.CopyFrom(&src.token) }
func (s *triedToken) Try(r *solver.Rand, floor float64) (float64, bool) {
	return s.token.Try(0, r, floor)
}

type adaptiveToken struct{ token }

func (s *adaptiveToken) CopyFrom(src *adaptiveToken) { s.token.CopyFrom(&src.token) }
func (s *adaptiveToken) Adapt(progress float64)      { s.progress = progress }

type judgedToken struct{ token }

func (s *judgedToken) CopyFrom(src *judgedToken) { s.token.CopyFrom(&src.token) }
func (s *judgedToken) Judge() (float64, bool)    { return math.Floor(s.height), s.height >= 0 }

func budgetOf(moves int64) *solver.Run { return solver.NewRun(solver.Config{Seed: 1, Iters: moves}) }

const scalding = 1e30

// anyWalker is what the tests need of a walker, whatever its state.
type anyWalker struct {
	walk   func(moves int, temp float64) bool
	finish func() (Result, error)
	probe  func() float64
	counts func() Counts
}

func handleOf[S solver.State[S]](w *Walker[S]) anyWalker {
	return anyWalker{w.Walk, w.Finish, w.probe, w.Counts}
}

// withEachKindOfMove runs a test on a priced, a tried and both sorts of mixed move.
func withEachKindOfMove(t *testing.T, test func(t *testing.T, s *token, w anyWalker)) {
	t.Run("priced", func(t *testing.T) {
		s := newToken(10)
		test(t, s, handleOf(NewWalker(budgetOf(1000), s)))
	})
	t.Run("tried", func(t *testing.T) {
		s := &triedToken{*newToken(10)}
		test(t, &s.token, handleOf(NewTrialWalker(budgetOf(1000), s)))
	})
	for name, tried := range map[string]bool{"mixed and priced": false, "mixed and tried": true} {
		t.Run(name, func(t *testing.T) {
			s := newToken(10)
			s.tried = tried
			test(t, s, handleOf(NewMixedWalker(budgetOf(1000), s)))
		})
	}
}

func TestAProbePricesAMoveAndKeepsNothing(t *testing.T) {
	withEachKindOfMove(t, func(t *testing.T, s *token, w anyWalker) {
		s.gain = -3
		assert.Equal(t, -3.0, w.probe())
		assert.Equal(t, 10.0, s.height)
		s.illegal = true
		assert.Equal(t, float64(solver.Rejected), w.probe())
		assert.Equal(t, 10.0, s.height)
	})
}

func TestThePeakOfAWalkIsKeptAndItsMovesAreCounted(t *testing.T) {
	withEachKindOfMove(t, func(t *testing.T, s *token, w anyWalker) {
		for _, s.gain = range []float64{2, 0, -5} {
			w.walk(3, scalding)
		}
		w.walk(4, 0)
		s.illegal = true
		w.walk(5, 0)
		w.walk(2, 0)
		assert.Equal(t, Counts{Moves: 20, Illegal: 7, Better: 3, Equal: 3, Worse: 3}, w.counts())
		assert.GreaterOrEqual(t, s.begins, 6, "each batch begins the journal anew")
		result, err := w.finish()
		require.NoError(t, err)
		assert.Equal(t, 16.0, result.Score)
	})
}

func TestAGainThatIsNoNumberFailsEveryWalk(t *testing.T) {
	withEachKindOfMove(t, func(t *testing.T, s *token, w anyWalker) {
		s.gain = math.NaN()
		assert.False(t, w.walk(1, 1))
		_, err := w.finish()
		assert.ErrorContains(t, err, "a move's gain is NaN")
	})
	for _, gain := range []float64{math.NaN(), math.Inf(1)} {
		s := newToken(0)
		s.gain = gain
		w := NewWalker(budgetOf(1000), s)
		w.sampleLosses()
		assert.ErrorContains(t, w.run.Err(), "a move's gain is")
	}
}

func TestBothInnerLoopsMakeTheSameMoves(t *testing.T) {
	thresholds := metropolisThresholds()[:40]
	for seed := range uint64(200) {
		asleepFor, temp := int(seed%5), float64(seed)/100
		moves := &sluggish{*newSwitches(30, 29), new(asleepFor)}
		var byCalls, inlined lastDraw[int]
		wantLeft, wantGain := skipRejectedByCalls(solver.NewRand(seed), thresholds, moves, temp, &byCalls)
		*moves.asleepFor = asleepFor
		left, gain := skipRejected(0, solver.NewRand(seed), thresholds, moves, temp, &inlined)
		require.Equal(t, []any{wantLeft, wantGain, byCalls.illegal}, []any{left, gain, inlined.illegal})
		if left >= 0 {
			require.Equal(t, byCalls.move, inlined.move)
		}
	}
}

func TestAWalkerIsStuckOnlyAfterALongRunOfIllegalMoves(t *testing.T) {
	s := newToken(0)
	w := NewWalker(budgetOf(1000), s)
	s.illegal = true
	w.illegalInARow = stuckAfter - 15
	assert.True(t, w.Walk(10, 0))
	s.illegal = false
	assert.True(t, w.Walk(1, 0))
	assert.Zero(t, w.illegalInARow)

	s.illegal = true
	w.illegalInARow = stuckAfter - 1
	assert.False(t, w.Walk(1, 0))
	result, err := w.conclude()
	require.NoError(t, err)
	assert.Contains(t, result.Warning, "no legal move")
}

func TestAnAdaptiveStateAndItsBestCopyHearOfTheProgress(t *testing.T) {
	s := &adaptiveToken{*newToken(10)}
	s.progress, s.bonus = 0.7, 100
	w := NewWalker(budgetOf(1000), s)
	assert.Equal(t, 10.0, w.Score())

	s.gain = 1
	w.Walk(5, 0)
	assert.Zero(t, s.progress, "it hears only of whole hundredths")
	w.Walk(5, 0)
	assert.Equal(t, []float64{0.01, 21, 20}, []float64{s.progress, w.Score(), w.best.height})

	s.gain = -1
	w.Walk(490, scalding)
	assert.InDelta(t, 0.5, s.progress, adaptStep)
	assert.Equal(t, s.progress, w.best.progress)
	assert.InDelta(t, s.Score(), w.Score(), 1e-9)
	assert.Equal(t, w.best.Score(), w.record.level.value())

	heard := s.progress
	w.load(&adaptiveToken{*newToken(1)})
	assert.Equal(t, heard, s.progress)
	w.coolUnadapted(w.share(0.2), []float64{0})
	assert.Equal(t, heard, s.progress, "pilots see one score")
	w.Walk(1000, 0)
	assert.InDelta(t, 0.99, s.progress, adaptStep)
	assert.Less(t, s.progress, 1.0)
}

func TestCopiesOfTheBestStateAreEarnedByTime(t *testing.T) {
	s := newToken(0)
	s.copyCost = time.Millisecond
	w := NewWalker(solver.NewRun(solver.Config{Time: time.Second, Clock: func() time.Duration { return s.now }}), s)
	assert.InDelta(t, 0.001, w.copyCost, 1e-9)
	assert.InDelta(t, freeCopies*0.001, w.copyCredit, 1e-9)

	copiesOfPeaks := func() int {
		before := s.copies
		for range 20 {
			for _, s.gain = range []float64{2, -1} {
				w.Walk(1, scalding)
			}
		}
		return s.copies - before
	}
	assert.Equal(t, freeCopies+1, copiesOfPeaks())
	s.now += 200 * time.Millisecond
	assert.Zero(t, copiesOfPeaks(), "a pause earns none")
	s.now += 200 * time.Millisecond
	w.keepUp()
	assert.Equal(t, 4, copiesOfPeaks())
}

func TestChangeForgetsTheBestStateAndRestartKeepsIt(t *testing.T) {
	s := newToken(10)
	w := NewWalker(budgetOf(100), s)
	w.Restart(func(s *token) { s.height = 4 })
	assert.Equal(t, []float64{4, 10}, []float64{w.Score(), w.Best().height})
	w.Restart(func(s *token) { s.height = 12 })
	assert.Same(t, s, w.Best())
	w.Restart(func(s *token) { s.height = 4 })

	clone := w.Clone()
	w.Change(func(s *token) { s.height = 3 })
	assert.Equal(t, []float64{3, 3}, []float64{w.Score(), w.Best().height})
	w.save()
	w.CopyFrom(clone)
	assert.Equal(t, []float64{4, 12}, []float64{w.Score(), w.Best().height})

	w.Best().height = math.NaN()
	_, err := w.Finish()
	assert.ErrorContains(t, err, "the state's score is NaN")
}

func TestAHugePenaltyThatHasGoneDoesNotBlurTheScore(t *testing.T) {
	s := newToken(0.5)
	w := NewWalker(budgetOf(100), s)
	for _, s.gain = range []float64{-1e17, 1e17} {
		w.Walk(1, scalding)
	}
	assert.Equal(t, s.height, w.Score())

	s = newToken(1e6)
	w = NewWalker(budgetOf(100), s)
	s.gain = 1
	w.Walk(1, 0)
	s.height = 0
	assert.Equal(t, 1e6+1, w.Score(), "otherwise the state is not asked")
}

func TestRoundingIsSmallBesideBothTheScoreAndTheLargestGain(t *testing.T) {
	for height, want := range map[float64]float64{1e3: 1.1e3 * scoreRounding, 1e12: 100 * gainRounding} {
		s := newToken(height)
		w := NewWalker(budgetOf(100), s)
		s.gain = 100
		w.Walk(1, 0)
		assert.InEpsilon(t, want, w.noise, 1e-9)
	}
}

func TestOnlyAClearLeadIsARecord(t *testing.T) {
	s := &judgedToken{*newToken(-1)}
	w := NewWalker(budgetOf(100), s)
	assert.Same(t, s, w.Best(), "with nothing feasible, the state itself is all there is")
	var records []int64
	for _, s.gain = range []float64{1.25, 0.25, 1} {
		w.tie = 5
		w.Walk(1, 0)
		w.save()
		records = append(records, w.records)
	}
	assert.Equal(t, []int64{1, 1, 2}, records)
}

func TestWarningsAreJoinedAndNotRepeated(t *testing.T) {
	var result Result
	for _, warning := range []string{"late", "narrow", "late"} {
		result.warn(budgetOf(1), warning)
	}
	assert.Equal(t, "late; narrow", result.Warning)
}

func TestAnAnnealThatIsBehindItsPilotsGoesOnGentlyFromTheBestState(t *testing.T) {
	s := newSwitches(200, 190)
	w := NewWalker(budgetOf(100_000), s)
	c := &cooling{calibration: calibration{start: 50, end: 40, gentle: 0.2}, schedule: Geometric, temps: make([]float64, tableSize)}
	c.fill()
	watch, unpiloted := w.watchCourse(true), w.watchCourse(false)
	assert.False(t, watch.hasGoneWrong(0) || unpiloted.hasGoneWrong(0))
	w.Walk(81_000, 50)
	assert.False(t, watch.hasGoneWrong(0.7))
	assert.False(t, unpiloted.hasGoneWrong(0.81), "the user's temperatures are left alone")
	require.True(t, watch.hasGoneWrong(0.81))

	var temps, scores []float64
	w.observe = func(w *Walker[*switches], temp float64, _ bool) {
		temps, scores = append(temps, temp), append(scores, w.Score())
	}
	watch.recover(c, 0.81)
	assert.InDelta(t, 42, temps[0], 1)
	gentle := slices.Index(temps, 0.2)
	require.Positive(t, gentle)
	assert.Greater(t, scores[gentle], 185.0)
	assert.InDelta(t, 0.05, temps[len(temps)-1], 0.002)
	assert.Equal(t, 200.0, s.Score())
}

func TestAFalseAlarmOnlyHurriesTheCooling(t *testing.T) {
	w := NewWalker(budgetOf(20_000), newSwitches(200, 190))
	c := &cooling{calibration: calibration{start: 0.2, end: 0.1}, schedule: Geometric, temps: make([]float64, tableSize)}
	c.fill()
	w.watchCourse(true).recover(c, 0.8)
	assert.True(t, w.run.Done())
	assert.Equal(t, 0.2, c.start)
}

func TestAFeasibleCoolingTakesBackOnlyTheMovesThatLeave(t *testing.T) {
	s := &judgedToken{*newToken(2.5)}
	w := NewWalker(budgetOf(10), s)
	s.gain = -1
	var temps []float64
	w.observe = func(_ *Walker[*judgedToken], temp float64, _ bool) { temps = append(temps, temp) }
	w.coolFeasibly([]float64{2 * scalding, scalding})
	assert.Equal(t, []float64{0.5, 0.5}, []float64{s.height, w.Score()})
	assert.Equal(t, []float64{2 * scalding, scalding}, temps[4:6])
}

func TestAGivenEndIsKeptAndBoundsTheStart(t *testing.T) {
	for end, wantStart := range map[float64]float64{0.01: 0.4, 30: 30} {
		result, err := Anneal(budgetOf(200_000), newSwitches(200, 0), AnnealOptions{EndTemp: end})
		require.NoError(t, err)
		assert.Equal(t, end, result.EndTemp)
		assert.InEpsilon(t, wantStart, result.StartTemp, 0.4)
	}
	for _, temp := range []float64{-1, math.Inf(1)} {
		schedule := func(_, _, _ float64) float64 { return temp }
		_, err := Anneal(budgetOf(10), newToken(0), AnnealOptions{StartTemp: 2, EndTemp: 1, Schedule: schedule})
		assert.ErrorContains(t, err, "none may be negative or infinite")
	}
}

func TestAStallPoolHoldsTheLatestTiesOfTheBest(t *testing.T) {
	s := newToken(5)
	w := NewWalker(budgetOf(100), s)
	g := &stallGuard[*token]{walker: w, limit: 10, size: 2}
	w.save()
	for mark := range 4 {
		s.before = float64(mark)
		g.collect()
	}
	assert.Equal(t, []float64{2, 3}, []float64{g.pool[0].before, g.pool[1].before})

	s.gain = 1
	w.Walk(1, 0)
	g.collect()
	assert.Equal(t, []float64{1, 6}, []float64{float64(g.filled), g.pool[0].height})

	g.afterBatch(4)
	g.afterBatch(6)
	assert.Equal(t, int64(6), g.idle, "the first batch had a record")
	g.afterBatch(4)
	assert.Equal(t, 6.0, w.best.height)
}

func TestAClimbRestartsOnlyWhileItIsIdle(t *testing.T) {
	s := newToken(0)
	s.gain = 1
	result, err := Climb(budgetOf(1000), s, ClimbOptions{Stall: 20})
	require.NoError(t, err)
	assert.Equal(t, 1000.0, result.Score)
	assert.Less(t, s.copies, 5)

	s.gain = -1
	w := NewWalker(budgetOf(1000), s)
	w.restart(3)
	assert.Equal(t, []float64{997, 1000, 3}, []float64{s.height, w.Best().height, float64(w.run.Iters())})
}

func TestASampleBurnsInAndThenDrawsAtItsTemperature(t *testing.T) {
	for options, want := range map[SampleOptions]struct{ firstAt, on float64 }{
		{}:                       {0.208, 1 / (1 + math.Exp(-1))},
		{BurnIn: -1, Temp: 0.5}:  {0.01, 1 / (1 + math.Exp(-2))},
		{BurnIn: 0.5, Draws: 50}: {0.51, 1 / (1 + math.Exp(-1))},
	} {
		run := budgetOf(50_000)
		var progresses []float64
		on := 0.0
		require.NoError(t, Sample(run, NewWalker(run, newSwitches(100, 70)), options, func(s *switches) {
			progresses, on = append(progresses, run.Progress()), on+s.Score()/100
		}))
		assert.InDelta(t, want.firstAt, progresses[0], 1e-3)
		assert.InDelta(t, want.on, on/float64(len(progresses)), 0.02)
	}
	for _, temp := range []float64{-1, math.Inf(1)} {
		run := budgetOf(10)
		assert.ErrorContains(t, Sample(run, NewWalker(run, newToken(0)), SampleOptions{Temp: temp}, func(*token) {}), "a temperature is")
	}
}

func TestARacersFormIsItsMeanScoreInTheSecondHalf(t *testing.T) {
	s := newToken(0)
	s.gain = 1
	e := &entrant[*token]{Walker: NewWalker(budgetOf(160), s)}
	e.runLeg(e.run, make([]float64, 16))
	assert.Equal(t, 125.0, e.form.value())

	adaptive := &adaptiveToken{*newToken(1)}
	adaptive.bonus = 10
	late := &entrant[*adaptiveToken]{Walker: NewWalker(budgetOf(100), adaptive)}
	late.run.Spend(50)
	levelField([]*entrant[*adaptiveToken]{late})
	assert.Equal(t, 6.0, late.form.value())
}
