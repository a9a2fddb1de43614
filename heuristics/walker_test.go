package heuristics_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

func TestAWalkerPausesCopiesAndRestores(t *testing.T) {
	run, s := iters(1, 10_000), newSpins(1, 30)
	w := heuristics.NewWalker(run, s)
	require.True(t, w.Walk(3000, 200))
	counts, score, best := w.Counts(), w.Score(), w.Best().Score()
	require.Equal(t, []any{int64(3000), int64(3000), s.Score()}, []any{counts.Moves, run.Iters(), score})
	require.True(t, counts.Better > 0 && counts.Worse > 0 && counts.Better+counts.Equal+counts.Worse < counts.Moves)

	saved := w.Clone()
	w.Restart(func(s *spins) { s.Randomize(run.Rand) })
	require.Equal(t, []float64{s.Score(), best}, []float64{w.Score(), w.Best().Score()})
	require.True(t, w.Walk(1000, 1e6))
	require.Equal(t, score, saved.State().Score(), "a clone must not move with its original")

	w.CopyFrom(saved)
	require.Equal(t, []any{counts, score, score, best}, []any{w.Counts(), w.Score(), s.Score(), w.Best().Score()})
	require.False(t, w.Walk(1e6, 0), "the budget ends first")
	result, err := w.Finish()
	require.NoError(t, err)
	require.GreaterOrEqual(t, result.Score, best)
	require.Equal(t, heuristics.Result{Score: s.Score(), Iters: 10_000}, result)
}

func TestAWalkerGoesOnAfterALongPause(t *testing.T) {
	var now time.Duration
	w := heuristics.NewWalker(solver.NewRun(solver.Config{Time: time.Second, Clock: func() time.Duration { return now }}), newSpins(1, 5))
	require.True(t, w.Walk(1, 1))
	now = 900 * time.Millisecond
	require.True(t, w.Walk(1, 1))
	require.False(t, w.Walk(1, -1))
	_, err := w.Finish()
	require.ErrorContains(t, err, "a temperature is -1")
}

func TestASearchOfOnesOwnIsChecked(t *testing.T) {
	wrong := &scripted{gain: 1, legal: true, applied: new(int)}
	_, err := exchangeReplicas[int](solver.NewRun(solver.Config{Iters: 1000, Check: true}), wrong, []float64{1, 2})
	require.ErrorContains(t, err, "Delta returned a wrong change in score")
}

// cursorBits takes its moves in turn, by a cursor that all copies share, and counts
// its ones only when it hears that a move is kept.
type cursorBits struct {
	on          [500]bool
	count, last int
	open        bool
	cursor      *int
}

func (b *cursorBits) CopyFrom(src *cursorBits) { *b = *src }
func (b *cursorBits) Judge() (float64, bool)   { return b.Score(), true }

func (b *cursorBits) Score() float64 {
	if b.open {
		panic("scored between Try and its verdict")
	}
	return float64(b.count)
}

func (b *cursorBits) gain() int {
	if b.on[b.last] {
		return -1
	}
	return 1
}

func (b *cursorBits) Try(_ *solver.Rand, floor float64) (float64, bool) {
	b.last, b.open = *b.cursor%len(b.on), true
	*b.cursor++
	if float64(b.gain()) < floor {
		return solver.Rejected, true
	}
	return float64(b.gain()), true
}

func (b *cursorBits) Undo() {
	if !b.open {
		panic("Undo without a move to take back")
	}
	b.open = false
}

func (b *cursorBits) Kept() {
	b.Undo()
	b.count += b.gain()
	b.on[b.last] = !b.on[b.last]
}

func TestEachTryIsEitherKeptOrUndoneAndNeedNotRepeat(t *testing.T) {
	result, err := heuristics.ClimbTrial(iters(1, 500), &cursorBits{cursor: new(int)}, heuristics.ClimbOptions{})
	require.NoError(t, err)
	require.Equal(t, 500.0, result.Score)
	require.NoError(t, check.Trial(&cursorBits{cursor: new(int)}, check.Options{Moves: 20_000}))
	_, err = heuristics.AnnealTrial(solver.NewRun(solver.Config{Iters: 20_000, Check: true}), &cursorBits{cursor: new(int)}, heuristics.AnnealOptions{})
	require.NoError(t, err)
}

type boastfulLoad struct{ MixedLoad }

func (b *boastfulLoad) CopyFrom(src *boastfulLoad) { *b = *src }

func (b *boastfulLoad) Try(c Change, r *solver.Rand, floor float64) (float64, bool) {
	gain, ok := b.MixedLoad.Try(c, r, floor)
	return gain + 1, ok
}

func TestTheCheckerNamesAMixedStatesKind(t *testing.T) {
	require.NoError(t, check.Mixed(&MixedLoad{}, check.Options{}))
	require.Regexp(t, `(?s)wrong change.*kind: +repack`, check.Mixed(&boastfulLoad{}, check.Options{}).Error())
}

func TestAnObserverHearsOfTheBestAndChangesNothing(t *testing.T) {
	for name, search := range map[string]func(*solver.Run, *spins, heuristics.Observer) (heuristics.Result, error){
		"anneal": func(run *solver.Run, s *spins, o heuristics.Observer) (heuristics.Result, error) {
			return heuristics.Anneal(run, s, heuristics.AnnealOptions{Observer: o})
		},
		"climb": func(run *solver.Run, s *spins, o heuristics.Observer) (heuristics.Result, error) {
			return heuristics.Climb(run, s, heuristics.ClimbOptions{Stall: 200, Observer: o})
		},
		"race": func(run *solver.Run, s *spins, o heuristics.Observer) (heuristics.Result, error) {
			return heuristics.Race(run, s, heuristics.RaceOptions{Observer: o})
		},
		"genetic": func(run *solver.Run, s *spins, o heuristics.Observer) (heuristics.Result, error) {
			return heuristics.Genetic(run, s, heuristics.GeneticOptions{StartTemp: 300, EndTemp: 30, Observer: o})
		},
		"genetic alone": func(run *solver.Run, s *spins, o heuristics.Observer) (heuristics.Result, error) {
			return heuristics.Genetic(run, s, heuristics.GeneticOptions{NoAnneal: true, Observer: o})
		},
	} {
		var bests []float64
		watched, plain := newSpins(1, 40), newSpins(1, 40)
		result, err := search(iters(1, 30_000), watched, heuristics.Observe(20, func(now heuristics.Snapshot[*spins]) {
			require.Equal(t, now.State.Score(), now.Score, name)
			bests = append(bests, now.Best.Score())
		}))
		require.NoError(t, err)
		want, _ := search(iters(1, 30_000), plain, nil)
		require.Equal(t, []any{want, plain.signs}, []any{result, watched.signs}, name)
		require.Len(t, bests, 21, name)
		require.IsNonDecreasing(t, bests, name)
		require.Equal(t, result.Score, bests[20], name)
	}
}

func TestSamplesFollowTheBoltzmannDistribution(t *testing.T) {
	const draws, temp = 20_000, 80
	run, s, seen := iters(1, 500_000), newSpins(2, 3), map[float64]float64{}
	err := heuristics.Sample(run, heuristics.NewWalker(run, s), heuristics.SampleOptions{Draws: draws, Temp: temp}, func(s *spins) { seen[s.Score()]++ })
	require.NoError(t, err)
	require.Len(t, seen, 4) // each state ties with its mirror image
	total := 0.0
	for score := range seen {
		total += math.Exp(score / temp)
	}
	for score, count := range seen {
		require.InDelta(t, math.Exp(score/temp)/total, count/draws, 0.015)
	}
}

func TestTheBestStateHoldsAChange(t *testing.T) {
	run := iters(1, 10_000)
	w := heuristics.NewWalker(run, newSpins(1, 20))
	w.Walk(1000, 0)
	w.Change(func(s *spins) { s.offset = -1e6 })
	w.Walk(1000, 10)
	result, err := w.Finish()
	require.NoError(t, err)
	require.Less(t, result.Score, -9e5)
}
