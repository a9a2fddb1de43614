package heuristics_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

type localSearch func(*solver.Run, *spins) (heuristics.Result, error)

func annealWith(options heuristics.AnnealOptions) localSearch {
	return func(run *solver.Run, s *spins) (heuristics.Result, error) {
		return heuristics.Anneal(run, s, options)
	}
}

func climbWith(options heuristics.ClimbOptions) localSearch {
	return func(run *solver.Run, s *spins) (heuristics.Result, error) {
		return heuristics.Climb(run, s, options)
	}
}

func geneticWith(options heuristics.GeneticOptions) localSearch {
	return func(run *solver.Run, s *spins) (heuristics.Result, error) {
		return heuristics.Genetic(run, s, options)
	}
}

var localSearches = map[string]localSearch{
	"anneal":        annealWith(heuristics.AnnealOptions{}),
	"linear":        annealWith(heuristics.AnnealOptions{StartTemp: 400, EndTemp: 1, Schedule: heuristics.Linear}),
	"start only":    annealWith(heuristics.AnnealOptions{StartTemp: 400}),
	"stall":         annealWith(heuristics.AnnealOptions{StartTemp: 400, EndTemp: 50, Stall: heuristics.ReturnToBest(2000)}),
	"pool":          annealWith(heuristics.AnnealOptions{StartTemp: 400, EndTemp: 50, Stall: heuristics.RotatePool(2000, 4)}),
	"restarts":      climbWith(heuristics.ClimbOptions{Stall: 100}),
	"kicks":         climbWith(heuristics.ClimbOptions{Stall: 100, Kick: 5, Strict: true}),
	"genetic":       geneticWith(heuristics.GeneticOptions{}),
	"parents too":   geneticWith(heuristics.GeneticOptions{ParentAnneal: 0.3}),
	"genetic alone": geneticWith(heuristics.GeneticOptions{NoAnneal: true}),
	"only child":    geneticWith(heuristics.GeneticOptions{Population: 1, StartTemp: 400, Children: 50}),
	"multistart": func(run *solver.Run, s *spins) (heuristics.Result, error) {
		return heuristics.MultiStart(run, s, 100, func(run *solver.Run, s *spins) (heuristics.Result, error) {
			s.Randomize(run.Rand)
			return heuristics.Climb(run, s, heuristics.ClimbOptions{})
		})
	},
}

func TestLocalSearchesReachTheOptimumAndRepeat(t *testing.T) {
	for name, search := range localSearches {
		for seed := range uint64(4) {
			s, twin := newSpins(seed, 10), newSpins(seed, 10)
			result, err := search(iters(seed, 60_000), s)
			require.NoError(t, err, name)
			require.Equal(t, s.optimum(), result.Score, "%s, seed %d", name, seed)
			require.Equal(t, result.Score, s.Score(), name)
			require.InDelta(t, 60_000, result.Iters, 4, name)

			again, err := search(iters(seed, 60_000), twin)
			require.NoError(t, err)
			require.Equal(t, []any{result, s.signs}, []any{again, twin.signs}, name)
		}
	}
}

func TestTinyBudgetsNeverLoseGround(t *testing.T) {
	for name, search := range localSearches {
		for budget := int64(0); budget < 40 && name != "multistart"; budget += 3 {
			s := newSpins(1, 12)
			before := s.Score()
			result, err := search(iters(1, budget), s)
			require.NoError(t, err, name)
			require.GreaterOrEqual(t, result.Score, before, "%s in %d", name, budget)
			require.Equal(t, result.Score, s.Score())
		}
	}
}

func TestAHotRunKeepsItsBestStateWithFewCopies(t *testing.T) {
	s := newSpins(3, 60).watched()
	result, err := heuristics.Anneal(iters(1, 5000), s, heuristics.AnnealOptions{StartTemp: 300, EndTemp: 300})
	require.NoError(t, err)
	require.Equal(t, s.tally.best, result.Score)
	require.Less(t, s.tally.copies, s.tally.gains)
}

func TestTrialMovesGiveTheSameRunAsPricedMoves(t *testing.T) {
	for seed := range uint64(10) {
		priced, tried := newSpins(seed, 30), &triedSpins{spins: *newSpins(seed, 30)}
		want, err := heuristics.Anneal(iters(seed, 5000), priced, heuristics.AnnealOptions{})
		require.NoError(t, err)
		got, err := heuristics.AnnealTrial(iters(seed, 5000), tried, heuristics.AnnealOptions{})
		require.NoError(t, err)
		require.Equal(t, []any{want, priced.signs}, []any{got, tried.signs})

		want, _ = heuristics.Genetic(iters(seed, 5000), priced, heuristics.GeneticOptions{})
		got, _ = heuristics.GeneticTrial(iters(seed, 5000), tried, heuristics.GeneticOptions{})
		require.Equal(t, want, got)
	}
}

func TestThresholdsFollowTheMetropolisRuleAndTheSchedule(t *testing.T) {
	s := newSpins(1, 5).watched()
	twoSteps := func(start, end, progress float64) float64 {
		if progress < 0.5 {
			return start
		}
		return end
	}
	_, err := heuristics.Anneal(iters(1, 100_000), s, heuristics.AnnealOptions{StartTemp: 80, EndTemp: 2, Schedule: twoSteps})
	require.NoError(t, err)
	for temp, floors := range map[float64][]float64{80: s.tally.floors[:49_000], 2: s.tally.floors[51_000:]} {
		for _, loss := range []float64{0.1, 1, 3} {
			accepted := 0.0
			for _, floor := range floors {
				if -loss*temp >= floor {
					accepted++
				}
			}
			require.InDelta(t, math.Exp(-loss), accepted/float64(len(floors)), 0.015)
		}
	}
}

func TestAutomaticTemperaturesIgnoreScaleAndSign(t *testing.T) {
	plain := newSpins(5, 40)
	_, err := heuristics.Anneal(iters(1, 50_000), plain, heuristics.AnnealOptions{})
	require.NoError(t, err)
	for _, scale := range []float64{0x1p-200, 0x1p-20, 0x1p40, 0x1p200} {
		s := newSpins(5, 40)
		s.scale, s.offset = scale, -1e9*scale
		_, err := heuristics.Anneal(iters(1, 50_000), s, heuristics.AnnealOptions{})
		require.NoError(t, err)
		require.Equal(t, plain.signs, s.signs, "scale %g", scale)
	}
}

func TestMovesAllocateNothing(t *testing.T) {
	allocations := func(moves int64) float64 {
		s := newSpins(1, 20)
		return testing.AllocsPerRun(3, func() {
			_, _ = heuristics.Anneal(iters(1, moves), s, heuristics.AnnealOptions{StartTemp: 300, EndTemp: 10})
		})
	}
	require.Equal(t, allocations(1000), allocations(200_000))
}

// slowSpins charges its moves, and its copies, to a fake clock.
type slowSpins struct {
	spins
	now                *time.Duration
	moveCost, copyCost time.Duration
}

func (s *slowSpins) CopyFrom(src *slowSpins) {
	s.spins.CopyFrom(&src.spins)
	s.now, s.moveCost, s.copyCost = src.now, src.moveCost, src.copyCost
	*s.now += s.copyCost
}

func (s *slowSpins) Propose(r *solver.Rand) (int, bool) {
	*s.now += s.moveCost
	return s.spins.Propose(r)
}

func TestCalibrationAndCopiesStayInsideTheBudget(t *testing.T) {
	for _, cost := range [][2]time.Duration{{5 * time.Millisecond, 0}, {20 * time.Microsecond, time.Millisecond}} {
		s := &slowSpins{spins: *newSpins(1, 200), now: new(time.Duration), moveCost: cost[0], copyCost: cost[1]}
		run := solver.NewRun(solver.Config{Time: 2 * time.Second, Clock: func() time.Duration { return *s.now }})
		result, err := heuristics.Anneal(run, s, heuristics.AnnealOptions{})
		require.NoError(t, err)
		require.InDelta(t, 2*time.Second, *s.now, float64(6*time.Millisecond))
		require.Greater(t, time.Duration(result.Iters)*s.moveCost, 1850*time.Millisecond)
		require.Greater(t, result.Score, 50_000.0)
	}
}

// scripted has whatever gain and score a test gives it.
type scripted struct {
	score, gain float64
	legal       bool
	applied     *int
}

func (s *scripted) Score() float64                   { return s.score }
func (s *scripted) CopyFrom(src *scripted)           { *s = *src }
func (s *scripted) Propose(*solver.Rand) (int, bool) { return 0, s.legal }
func (s *scripted) Delta(int, float64) float64       { return s.gain }
func (s *scripted) Apply(int)                        { *s.applied++ }

func TestBrokenStatesEndWithAMessageOrAResult(t *testing.T) {
	for want, state := range map[string]scripted{
		"the state's score is NaN; it must be a finite number": {score: math.NaN(), legal: true},
		"a move's gain is NaN; it must be a finite number":     {gain: math.NaN(), legal: true},
		"a move's gain is +Inf; it must be a finite number":    {gain: math.Inf(1), legal: true},
		"<nil>": {score: 7},
	} {
		state.applied = new(int)
		_, err := heuristics.Anneal(iters(1, 1e15), &state, heuristics.AnnealOptions{})
		require.Equal(t, want, fmt.Sprint(err))
		_, err = heuristics.Climb(iters(1, 1e15), &state, heuristics.ClimbOptions{})
		require.Equal(t, want, fmt.Sprint(err))
	}
	_, err := heuristics.Anneal(iters(1, 100), newSpins(1, 5), heuristics.AnnealOptions{StartTemp: -3, EndTemp: 1})
	require.ErrorContains(t, err, "none may be negative")
}

func TestOnlyAStrictClimbRefusesSidewaysMoves(t *testing.T) {
	for strict, want := range map[bool]int{false: 100, true: 0} {
		s := &scripted{legal: true, applied: new(int)}
		_, err := heuristics.Climb(iters(1, 100), s, heuristics.ClimbOptions{Strict: strict})
		require.NoError(t, err)
		require.Equal(t, want, *s.applied)
	}
}

// quota allows only so many spins to point down, and charges a rising penalty
// for more.
type quota struct {
	spins
	allowed int
	penalty float64
}

func (q *quota) excess() float64 {
	down := 0
	for _, sign := range q.signs {
		down += int(1-sign) / 2
	}
	return float64(max(0, down-q.allowed))
}

func (q *quota) CopyFrom(src *quota) {
	q.spins.CopyFrom(&src.spins)
	q.allowed, q.penalty = src.allowed, src.penalty
}

func (q *quota) Score() float64         { return q.spins.Score() - q.penalty*q.excess() }
func (q *quota) Judge() (float64, bool) { return q.spins.Score(), q.excess() == 0 }
func (q *quota) Adapt(progress float64) { q.penalty = math.Round(100 * progress) }

func (q *quota) Delta(i int, _ float64) float64 {
	before := q.Score()
	q.Apply(i)
	defer q.Apply(i)
	return q.Score() - before
}

func TestTheBestFeasibleStateIsKept(t *testing.T) {
	q := &quota{spins: *newSpins(2, 9), allowed: 1}
	want := q.spins.Score()
	for i := range q.signs {
		want = max(want, q.spins.Score()+q.spins.Delta(i, 0))
	}
	result, err := heuristics.Anneal(iters(1, 30_000), q, heuristics.AnnealOptions{StartTemp: 500, EndTemp: 50})
	require.NoError(t, err)
	require.Less(t, want, q.optimum(), "the limit must bind")
	require.Equal(t, want, result.Score)
	require.Zero(t, q.excess())

	q.allowed = -1
	_, err = heuristics.Anneal(iters(1, 1000), q, heuristics.AnnealOptions{})
	require.ErrorIs(t, err, heuristics.ErrNoSolution)
}

// ridge wanders along a line whose even points are all best, and notes where a
// search puts it back to.
type ridge struct {
	at      int
	returns map[int]int
}

func (r *ridge) Score() float64                        { return -float64(r.at & 1) }
func (r *ridge) Propose(rand *solver.Rand) (int, bool) { return 2*rand.Intn(2) - 1, true }
func (r *ridge) Delta(int, float64) float64            { return float64(2*(r.at&1) - 1) }
func (r *ridge) Apply(step int)                        { r.at += step }
func (r *ridge) Hash() uint64                          { return uint64(r.at) }

func (r *ridge) CopyFrom(src *ridge) {
	r.at = src.at
	if r.returns != nil {
		r.returns[r.at]++
	}
}

func TestAStallReturnsToTheBestOrRotatesThroughThePool(t *testing.T) {
	options := heuristics.AnnealOptions{StartTemp: 5, EndTemp: 5, Stall: heuristics.ReturnToBest(1000)}
	single, pooled := &ridge{returns: map[int]int{}}, &ridge{returns: map[int]int{}}
	_, err := heuristics.Anneal(iters(1, 20_000), single, options)
	require.NoError(t, err)
	require.Len(t, single.returns, 1)
	require.InDelta(t, 20, single.returns[0], 2)

	options.Stall = heuristics.RotatePool(1000, 4)
	_, err = heuristics.Anneal(iters(1, 20_000), pooled, options)
	require.NoError(t, err)
	require.Greater(t, len(pooled.returns), 3)
	for at := range pooled.returns {
		require.Zero(t, at&1)
	}
}

// cliff is a ridge that only leads on, and has three best points before it drops for good.
type cliff struct{ ridge }

func (c *cliff) CopyFrom(src *cliff)            { c.ridge.CopyFrom(&src.ridge) }
func (c *cliff) Score() float64                 { return -float64(max(c.at&1, min(c.at/5, 1))) }
func (*cliff) Propose(*solver.Rand) (int, bool) { return 1, true }
func (c *cliff) Delta(step int, _ float64) float64 {
	return (&cliff{ridge{at: c.at + step}}).Score() - c.Score()
}

func TestAPoolGivesEachTieItsTurn(t *testing.T) {
	c := &cliff{ridge{returns: map[int]int{}}}
	_, err := heuristics.Anneal(iters(1, 60_000), c, heuristics.AnnealOptions{StartTemp: 1e6, EndTemp: 1e6, Stall: heuristics.RotatePool(1000, 4)})
	require.NoError(t, err)
	require.Len(t, c.returns, 3)
	for _, returns := range c.returns {
		require.InDelta(t, 18, returns, 6)
	}
}

func TestParallelKeepsTheBestThreadAndRepeats(t *testing.T) {
	solve := func() (heuristics.Result, float64) {
		s, scores := newSpins(1, 40), make(chan float64, 4)
		run := solver.NewRun(solver.Config{Iters: 500, Threads: 4})
		result, err := heuristics.Parallel(run, s, func(run *solver.Run, s *spins) (heuristics.Result, error) {
			result, err := heuristics.Climb(run, s, heuristics.ClimbOptions{})
			scores <- result.Score
			return result, err
		})
		require.NoError(t, err)
		require.Equal(t, result.Score, s.Score())
		return result, max(<-scores, <-scores, <-scores, <-scores)
	}
	result, best := solve()
	again, _ := solve()
	require.Equal(t, heuristics.Result{Score: best, Iters: 2000}, result)
	require.Equal(t, result, again)
}

// fenced prices most of its moves as forbidden, and must never make one.
type fenced struct{ spins }

func (f *fenced) CopyFrom(src *fenced) { f.spins.CopyFrom(&src.spins) }
func (f *fenced) Propose(r *solver.Rand) (int, bool) {
	return r.Range(-2*len(f.signs), len(f.signs)-1), true
}

func (f *fenced) Delta(i int, floor float64) float64 {
	if i < 0 {
		return -1e15
	}
	return f.spins.Delta(i, floor)
}

// fined pays a penalty while its first spin points up, as it does at the start.
type fined struct{ spins }

const fine = 1e17

func (f *fined) CopyFrom(src *fined) { f.spins.CopyFrom(&src.spins) }
func (f *fined) Score() float64      { return f.spins.Score() - fine*float64(max(0, f.signs[0])) }

func (f *fined) Delta(i int, floor float64) float64 {
	if i == 0 {
		return f.spins.Delta(i, floor) + fine*float64(f.signs[0])
	}
	return f.spins.Delta(i, floor)
}

func TestAutomaticTemperaturesSeePastPenalties(t *testing.T) {
	var byHand, past [2]float64
	for seed := range uint64(4) {
		for i, search := range []func(heuristics.AnnealOptions) (heuristics.Result, error){
			func(o heuristics.AnnealOptions) (heuristics.Result, error) {
				return heuristics.Anneal(iters(seed, 200_000), &fenced{*newSpins(seed, 100)}, o)
			},
			func(o heuristics.AnnealOptions) (heuristics.Result, error) {
				return heuristics.Anneal(iters(seed, 200_000), &fined{*newSpins(seed, 100)}, o)
			},
		} {
			hand, _ := search(heuristics.AnnealOptions{StartTemp: 600, EndTemp: 60})
			automatic, err := search(heuristics.AnnealOptions{})
			require.NoError(t, err)
			byHand[i], past[i] = byHand[i]+hand.Score, past[i]+automatic.Score
		}
	}
	require.InEpsilonSlice(t, byHand[:], past[:], 0.02)
}

func TestAnAnnealThatIsNeverFeasibleAgainRecovers(t *testing.T) {
	q := &fixedQuota{quota{spins: *newSpins(2, 40), allowed: 3}}
	before := q.Score()
	result, err := heuristics.Anneal(iters(1, 100_000), q, heuristics.AnnealOptions{StartTemp: 100, EndTemp: 10})
	require.NoError(t, err)
	require.Zero(t, q.q.excess())
	require.Greater(t, result.Score, before)
	require.Empty(t, result.Warning)
	require.Equal(t, []float64{100, 10}, []float64{result.StartTemp, result.EndTemp})
}

// fixedQuota has no penalty at all.
type fixedQuota struct{ q quota }

func (f *fixedQuota) CopyFrom(src *fixedQuota)           { f.q.CopyFrom(&src.q) }
func (f *fixedQuota) Score() float64                     { return f.q.Score() }
func (f *fixedQuota) Judge() (float64, bool)             { return f.q.Judge() }
func (f *fixedQuota) Propose(r *solver.Rand) (int, bool) { return f.q.Propose(r) }
func (f *fixedQuota) Delta(i int, floor float64) float64 { return f.q.Delta(i, floor) }
func (f *fixedQuota) Apply(i int)                        { f.q.Apply(i) }
