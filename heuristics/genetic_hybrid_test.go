package heuristics_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

const dials, marks = 60, 16

// inheritance is how a child gets each dial.
type inheritance int

const (
	fromTheBetter inheritance = iota
	fromEither
	atRandom
)

// locks is a row of independent dials. A dial turns by one mark, and its heights are rugged, so each sticks somewhere.
type locks struct {
	heights  *[dials][marks]float64
	at       [dials]int
	inherits inheritance
}

type turn struct{ dial, to int }

func newLocks(inherits inheritance) *locks {
	l, r := &locks{heights: new([dials][marks]float64), inherits: inherits}, solver.NewRand(1)
	for dial := range dials {
		for mark := range marks {
			l.heights[dial][mark] = float64(r.Intn(10) - 40*(mark%2))
		}
	}
	return l
}

func (l *locks) CopyFrom(src *locks)     { *l = *src }
func (l *locks) height(dial int) float64 { return l.heights[dial][l.at[dial]] }
func (l *locks) Apply(m turn)            { l.at[m.dial] = m.to }

func (l *locks) Delta(m turn, _ float64) float64 { return l.heights[m.dial][m.to] - l.height(m.dial) }

func (l *locks) Propose(r *solver.Rand) (turn, bool) {
	dial := r.Intn(dials)
	return turn{dial, (l.at[dial] + marks + 2*r.Intn(2) - 1) % marks}, true
}

func (l *locks) Score() (score float64) {
	for dial := range dials {
		score += l.height(dial)
	}
	return score
}

func (l *locks) Randomize(r *solver.Rand) {
	for dial := range dials {
		l.at[dial] = r.Intn(marks)
	}
}

func (l *locks) Cross(a, b *locks, r *solver.Rand) {
	for dial := range dials {
		l.at[dial] = a.at[dial]
		if l.inherits == fromTheBetter && b.height(dial) > a.height(dial) || l.inherits == fromEither && r.Bool() {
			l.at[dial] = b.at[dial]
		}
	}
	if l.inherits == atRandom {
		l.Randomize(r)
	}
}

func (l *locks) Distance(other *locks) float64 { return heuristics.Differences(l.at[:], other.at[:]) }

// shortfall is how far a search ends below the optimum, as a mean of some seeds.
func shortfall(t *testing.T, inherits inheritance, budget int64, search func(*solver.Run, *locks) (heuristics.Result, error)) (mean float64) {
	const seeds = 4
	for seed := range uint64(seeds) {
		l := newLocks(inherits)
		result, err := search(iters(seed, budget), l)
		require.NoError(t, err)
		require.Equal(t, l.Score(), result.Score)
		for dial := range dials {
			mean += (slices.Max(l.heights[dial][:]) - l.height(dial)) / seeds
		}
	}
	return mean
}

func annealLocks(run *solver.Run, l *locks) (heuristics.Result, error) {
	return heuristics.Anneal(run, l, heuristics.AnnealOptions{})
}

func breedLocks(options heuristics.GeneticOptions) func(*solver.Run, *locks) (heuristics.Result, error) {
	return func(run *solver.Run, l *locks) (heuristics.Result, error) { return heuristics.Genetic(run, l, options) }
}

func TestACrossoverThatPicksTheBetterPartsBeatsAnnealingEvenWithOneMember(t *testing.T) {
	const budget = 300_000
	totals := breedingOf(t, func() { _, _ = breedLocks(heuristics.GeneticOptions{})(iters(1, budget), newLocks(fromTheBetter)) })
	require.Equal(t, 1, totals.Options.Population)
	bred := shortfall(t, fromTheBetter, budget, breedLocks(heuristics.GeneticOptions{}))
	assert.Less(t, bred, shortfall(t, fromTheBetter, budget, annealLocks)/3)
}

func TestChildrenKeepWhatTheirParentsHave(t *testing.T) {
	search := breedLocks(heuristics.GeneticOptions{Population: 12, Children: 600})
	assert.Less(t, shortfall(t, fromEither, 1_000_000, search), shortfall(t, atRandom, 1_000_000, search)/2)
}

func TestABudgetTooSmallForBreedingGoesToOneAnneal(t *testing.T) {
	const budget = 300_000
	totals := breedingOf(t, func() { _, _ = breedLocks(heuristics.GeneticOptions{})(iters(1, budget), newLocks(atRandom)) })
	assert.Zero(t, allBroods(totals).Children)
	assert.Less(t, *totals.Options.StoppedBreeding, 0.2)
	assert.Less(t, shortfall(t, atRandom, budget, breedLocks(heuristics.GeneticOptions{})), 1.2*shortfall(t, atRandom, budget, annealLocks))
}

func TestALargerBudgetBreedsMoreChildren(t *testing.T) {
	childrenIn := func(budget int64) int64 {
		return allBroods(breedingOf(t, func() { _, _ = breedLocks(heuristics.GeneticOptions{})(iters(1, budget), newLocks(fromEither)) })).Children
	}
	assert.LessOrEqual(t, childrenIn(5000), int64(6))
	assert.Greater(t, childrenIn(30_000_000), int64(30))
}

func TestBreedingEndsIfChildrenAreRandom(t *testing.T) {
	const budget, seeds = 8_000_000, 8
	stopsOf := func(inherits inheritance) (stops []float64) {
		for seed := range uint64(seeds) {
			totals := breedingOf(t, func() { _, _ = breedLocks(heuristics.GeneticOptions{})(iters(seed, budget), newLocks(inherits)) })
			require.Positive(t, allBroods(totals).Children)
			if stopped := totals.Options.StoppedBreeding; stopped != nil {
				stops = append(stops, *stopped)
			}
		}
		return stops
	}
	stops := stopsOf(atRandom)
	require.Len(t, stops, seeds)
	assert.InDelta(t, 0.7, stat.Mean(stops, nil), 0.1)
	assert.Empty(t, stopsOf(fromTheBetter))
}

func breedingOf(t *testing.T, search func()) tracelog.Totals {
	return testtrace.Record(t, trace.Count, nil, search).Totals()
}

func allBroods(totals tracelog.Totals) (all trace.Brood) {
	for _, brood := range totals.Breeding {
		all.Add(brood)
	}
	return all
}

func TestTheProfilersCurveLeavesOutTheMeasuringDescents(t *testing.T) {
	totals := breedingOf(t, func() { _, _ = breedLocks(heuristics.GeneticOptions{})(iters(1, 300_000), newLocks(atRandom)) })
	scoreAt := func(i int) float64 { return totals.Cooling[i].Score / float64(totals.Cooling[i].Batches) }
	last := len(totals.Cooling) - 1
	assert.InDelta(t, scoreAt(last-3), scoreAt(last), 15)
}

func TestTheProfilerHearsOfDistancesAndSurvivors(t *testing.T) {
	totals := breedingOf(t, func() {
		_, _ = breedLocks(heuristics.GeneticOptions{Population: 8, Children: 400})(iters(1, 500_000), newLocks(fromEither))
	})
	all, early, late := allBroods(totals), totals.Breeding[1], totals.Breeding[9]
	assert.Equal(t, []int64{all.Children, all.Children}, []int64{all.Annealed, all.Measured})
	assert.InDelta(t, 0.5, float64(all.Survivors)/float64(all.Children), 0.45)
	assert.Greater(t, early.Distance/float64(early.Measured), 2*late.Distance/float64(late.Measured))
}

// listedLocks can also jump to the next peak, but only when its moves are listed.
type listedLocks struct {
	locks
	stride int
}

func (l *listedLocks) CopyFrom(src *listedLocks)               { *l = *src }
func (l *listedLocks) Cross(a, b *listedLocks, r *solver.Rand) { l.locks.Cross(&a.locks, &b.locks, r) }
func (l *listedLocks) Distance(other *listedLocks) float64     { return l.locks.Distance(&other.locks) }
func (l *listedLocks) Attributes(m turn, out *solver.Attributes) {
	out.Replace(m.dial*marks+l.at[m.dial], m.dial*marks+m.to)
}

func (l *listedLocks) List(r *solver.Rand, out *solver.Moves[turn]) {
	dial := r.Intn(dials)
	for to := l.at[dial] % l.stride; to < marks; to += l.stride {
		out.Add(turn{dial, to}, l.Delta(turn{dial, to}, 0))
	}
}

func TestChildrenAreImprovedByTheBetterSearchThatIsAllowed(t *testing.T) {
	const anyMark, noUsefulMark = 1, marks / 2
	for _, c := range []struct {
		stride   int
		options  heuristics.GeneticOptions
		annealed bool
	}{
		{anyMark, heuristics.GeneticOptions{}, false},
		{noUsefulMark, heuristics.GeneticOptions{}, true},
		{anyMark, heuristics.GeneticOptions{NoTabu: true}, true},
		{noUsefulMark, heuristics.GeneticOptions{NoAnneal: true}, false},
	} {
		c.options.Population = 4
		totals := breedingOf(t, func() {
			_, err := heuristics.Genetic(iters(1, 100_000), &listedLocks{*newLocks(fromEither), c.stride}, c.options)
			require.NoError(t, err)
		})
		all := allBroods(totals)
		require.Positive(t, all.Children)
		assert.Equal(t, c.annealed, all.Annealed > 0, "%+v", c)
		assert.Equal(t, c.annealed, totals.Steps.Steps < 50_000, "%+v", c)
	}
}

func TestATargetThatIsReachedAtAnyStageIsReturned(t *testing.T) {
	for _, options := range []heuristics.GeneticOptions{{}, {NoTabu: true}, {NoAnneal: true}, {Children: 50}} {
		for target := 280.0; target < 500; target += 10 {
			l := &listedLocks{*newLocks(fromTheBetter), 1}
			run := iters(1, 200_000).UntilScore(target)
			_, err := heuristics.Genetic(run, l, options)
			require.NoError(t, err)
			require.Equal(t, run.Reached(), l.Score() >= target, "%v with %+v", target, options)
		}
	}
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	_, err := heuristics.Genetic(iters(1, 100), newLocks(fromEither), heuristics.GeneticOptions{Mutation: 7})
	assert.ErrorContains(t, err, "the chance of a mutation is 7")
	for _, options := range []heuristics.GeneticOptions{{Population: -3}, {Children: -5}} {
		_, err := heuristics.Genetic(iters(1, 100), newLocks(fromEither), options)
		assert.ErrorContains(t, err, "neither may be negative")
	}
}

func TestTheGivenStateIsNeverLost(t *testing.T) {
	for _, budget := range []int64{1, 10, 1000, 30_000, 200_000} {
		for _, options := range []heuristics.GeneticOptions{{}, {NoTabu: true}, {NoAnneal: true}, {Children: 50}} {
			l := &listedLocks{*newLocks(atRandom), marks / 2}
			for dial := range dials {
				l.at[dial] = slices.Index(l.heights[dial][:], slices.Max(l.heights[dial][:]))
			}
			optimum := l.Score()
			result, err := heuristics.Genetic(iters(1, budget), l, options)
			require.NoError(t, err)
			assert.Equal(t, []float64{optimum, optimum}, []float64{result.Score, l.Score()})
		}
	}
}

// meddlingLocks changes a parent.
type meddlingLocks struct{ locks }

func (l *meddlingLocks) CopyFrom(src *meddlingLocks)               { *l = *src }
func (l *meddlingLocks) Cross(a, _ *meddlingLocks, r *solver.Rand) { a.Randomize(r) }

func TestACheckedSearchVerifiesItsCrossoverAtAnyBudget(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 500, Check: true})
	_, err := heuristics.Genetic(run, &meddlingLocks{*newLocks(fromEither)}, heuristics.GeneticOptions{})
	assert.ErrorContains(t, err, "Cross alters a parent")
}
