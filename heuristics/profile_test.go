package heuristics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func counted(t *testing.T, work func()) tracelog.Log {
	return testtrace.Record(t, trace.Count, func() float64 { return 0 }, work)
}

// dial has a move that gains 2, one that loses 1, one that changes nothing, one that loses far too much, and an illegal one.
type dial struct {
	level float64
	last  turning
	books *dialBooks
}

type turning struct{ Kind int }

type dialBooks struct {
	drawn [5]int64
	kept  int64
}

const illegalTurning = 4

var turningGains = [...]float64{2, -1, 0, -1e12}

func newDial() *dial                               { return &dial{books: &dialBooks{}} }
func (d *dial) CopyFrom(src *dial)                 { *d = *src }
func (d *dial) Score() float64                     { return d.level }
func (d *dial) Delta(m turning, _ float64) float64 { return turningGains[m.Kind] }
func (d *dial) Apply(m turning)                    { d.level += turningGains[m.Kind] }

func (d *dial) Propose(r *solver.Rand) (turning, bool) {
	d.last.Kind = r.Intn(len(d.books.drawn))
	d.books.drawn[d.last.Kind]++
	return d.last, d.last.Kind != illegalTurning
}

type triedDial struct{ dial }

func (d *triedDial) CopyFrom(src *triedDial) { *d = *src }
func (d *triedDial) Undo()                   { d.level -= turningGains[d.last.Kind] }
func (d *triedDial) Kept()                   { d.books.kept++ }
func (d *triedDial) Kind() string            { return fmt.Sprint("Kind ", d.last.Kind) }

func (d *triedDial) Try(r *solver.Rand, _ float64) (float64, bool) {
	move, ok := d.Propose(r)
	if !ok {
		return 0, false
	}
	d.Apply(move)
	return turningGains[move.Kind], true
}

type mixedDial struct{ dial }

func (d *mixedDial) CopyFrom(src *mixedDial) { *d = *src }
func (d *mixedDial) Tried(m turning) bool    { return m.Kind%2 == 1 }
func (d *mixedDial) Undo()                   { d.level -= turningGains[d.last.Kind] }

func (d *mixedDial) Try(m turning, _ *solver.Rand, _ float64) (float64, bool) {
	d.Apply(m)
	return turningGains[m.Kind], true
}

func TestAProfileCountsEveryMoveOfEveryForm(t *testing.T) {
	const moves = 5000
	options := heuristics.AnnealOptions{StartTemp: 1e6, EndTemp: 1e6}
	for form, search := range map[string]func(*dial) (heuristics.Result, error){
		"priced": func(d *dial) (heuristics.Result, error) { return heuristics.Anneal(iters(1, moves), d, options) },
		"tried": func(d *dial) (heuristics.Result, error) {
			return heuristics.AnnealTrial(iters(1, moves), &triedDial{*d}, options)
		},
		"mixed": func(d *dial) (heuristics.Result, error) {
			return heuristics.AnnealMixed(iters(1, moves), &mixedDial{*d}, options)
		},
	} {
		plain, err := search(newDial())
		require.NoError(t, err)
		d := newDial()
		totals := counted(t, func() {
			result, err := search(d)
			require.NoError(t, err)
			assert.Equal(t, plain, result, form)
		}).Totals()

		drawn, timed := d.books.drawn, int64(0)
		for i := range totals.Moves.Kinds {
			kind := &totals.Moves.Kinds[i]
			timed += kind.Timed
			kind.Timed, kind.Nanos = 0, 0
		}
		assert.ElementsMatch(t, []trace.Kind{
			{Name: "Kind 0", Proposed: drawn[0], Accepted: drawn[0], Better: drawn[0], Gained: 2 * float64(drawn[0])},
			{Name: "Kind 1", Proposed: drawn[1], Accepted: drawn[1], Worse: drawn[1], Lost: float64(drawn[1])},
			{Name: "Kind 2", Proposed: drawn[2], Accepted: drawn[2]},
			{Name: "Kind 3", Proposed: drawn[3]},
		}, totals.Moves.Kinds, form)
		assert.Equal(t, drawn[illegalTurning], totals.Moves.Illegal, form)
		assert.InEpsilon(t, (moves-drawn[illegalTurning])/13, timed, 0.1, form)

		var all trace.Moment
		for _, moment := range totals.Cooling {
			all.Moves, all.Accepted, all.Worse = all.Moves+moment.Moves, all.Accepted+moment.Accepted, all.Worse+moment.Worse
		}
		assert.Equal(t, trace.Moment{Moves: moves, Accepted: drawn[0] + drawn[1] + drawn[2], Worse: drawn[1]}, all, form)
		if form == "tried" {
			assert.Equal(t, all.Accepted, d.books.kept)
		}
	}
}

func TestARaceIsProfiledAsOneCooling(t *testing.T) {
	cooling := counted(t, func() {
		_, _ = heuristics.Race(iters(1, 50_000), newSpins(1, 20), heuristics.RaceOptions{Starts: 4, StartTemp: 100, EndTemp: 1})
	}).Totals().Cooling
	first, last := cooling[0], cooling[len(cooling)-2]
	assert.InDelta(t, 100, first.Temp/float64(first.Batches), 5)
	assert.InDelta(t, 1, last.Temp/float64(last.Batches), 0.3)
}

func TestAProfileKeepsPilotsApartAndNotesWhatWasChosen(t *testing.T) {
	var result heuristics.Result
	log := counted(t, func() {
		result, _ = heuristics.Genetic(iters(1, 100_000), newSpins(1, 20), heuristics.GeneticOptions{Children: 30})
	})
	options := log.Totals().Options
	assert.Equal(t, []int{4, 30}, []int{options.Population, options.Children})
	assert.Equal(t, []any{result.StartTemp, result.EndTemp, true}, []any{options.Temperatures.Start, options.Temperatures.End, options.Temperatures.Automatic})
	search := log.Searches()[0]
	assert.Equal(t, "move", search.Moves.Kinds[0].Name)
	assert.InDelta(t, 12_000, search.Pilots.Kinds[0].Proposed, 10_000)
}

type kindedMaze struct{ maze }

func (m *kindedMaze) CopyFrom(src *kindedMaze) { *m = *src }
func (*kindedMaze) Kind(e edge) string         { return fmt.Sprint("to ", e.to) }

func TestAProfileShowsWhatEachDepthKept(t *testing.T) {
	fork := maze{hashed: true, edges: [][]edge{
		{{0, 1, 1}, {0, 2, 2}, {0, 3, 3}}, {{1, 4, 0}}, {{2, 4, 5}, {2, 5, 4}}, {{3, 4, 0}}, {{4, -1, 0}}, {{5, -1, 0}},
	}}
	totals := counted(t, func() { _, _ = heuristics.Beam(iters(1, 100), &kindedMaze{fork}, heuristics.BeamOptions{Width: 2}) }).Totals()
	assert.Equal(t, 2, totals.Options.Width)
	assert.Equal(t, []trace.Depth{{Width: 2, Offered: 3, Parents: 1}, {Width: 2, Offered: 3, Duplicates: 1, Parents: 1}}, totals.Depths[:2])
	assert.Equal(t, trace.Kind{Name: "to 1", Proposed: 1}, *totals.Moves.Kind("to 1"))
	assert.Equal(t, trace.Kind{Name: "to 4", Proposed: 2, Accepted: 1}, *totals.Moves.Kind("to 4"))

	totals = counted(t, func() { _, _ = heuristics.Greedy(iters(1, 100), &fork, heuristics.GreedyOptions{}) }).Totals()
	assert.Equal(t, []trace.Kind{{Name: "step", Proposed: 5, Accepted: 3}}, totals.Moves.Kinds)
}

func TestEverySearchGoesByTheNameThatItIsGiven(t *testing.T) {
	log := counted(t, func() {
		_, _ = heuristics.Anneal(iters(1, 50), newSpins(1, 5), heuristics.AnnealOptions{Name: "a"})
		_, _ = heuristics.AnnealTrial(iters(1, 50), &triedSpins{spins: *newSpins(1, 5)}, heuristics.AnnealOptions{Name: "b"})
		_, _ = heuristics.AnnealMixed(iters(1, 50), newMixedSpins(newSpins(1, 5)), heuristics.AnnealOptions{Name: "c"})
		_, _ = heuristics.Climb(iters(1, 50), newSpins(1, 5), heuristics.ClimbOptions{Name: "d"})
		_, _ = heuristics.Race(iters(1, 50), newSpins(1, 5), heuristics.RaceOptions{Name: "e"})
		_, _ = heuristics.Genetic(iters(1, 50), newSpins(1, 5), heuristics.GeneticOptions{Name: "f"})
		_, _ = heuristics.Beam(iters(1, 50), newMaze(1, 3, 3), heuristics.BeamOptions{Name: "g"})
		_, _ = heuristics.Chokudai(iters(1, 50), newMaze(1, 3, 3), heuristics.ChokudaiOptions{Name: "h"})
		_, _ = heuristics.Greedy(iters(1, 50), newMaze(1, 3, 3), heuristics.GreedyOptions{Name: "i"})
		_, _ = heuristics.Combine(iters(1, 50), []*spins{newSpins(1, 5)}, heuristics.CombineOptions{Name: "j"})
		_, _ = heuristics.Rollout(iters(1, 50), []int{0, 1}, func(int, *solver.Rand) float64 { return 0 }, heuristics.RolloutOptions{Name: "k"})
		heuristics.NewWalker(iters(1, 50).Named("l"), newSpins(1, 5))
		_, _ = heuristics.ClimbTrial(iters(1, 50), &triedSpins{spins: *newSpins(1, 5)}, heuristics.ClimbOptions{Name: "m"})
		_, _ = heuristics.ClimbMixed(iters(1, 50), newMixedSpins(newSpins(1, 5)), heuristics.ClimbOptions{Name: "n"})
		_, _ = heuristics.RaceTrial(iters(1, 50), &triedSpins{spins: *newSpins(1, 5)}, heuristics.RaceOptions{Name: "o"})
		_, _ = heuristics.RaceMixed(iters(1, 50), newMixedSpins(newSpins(1, 5)), heuristics.RaceOptions{Name: "p"})
		_, _ = heuristics.GeneticTrial(iters(1, 50), &triedSpins{spins: *newSpins(1, 5)}, heuristics.GeneticOptions{Name: "q"})
		_, _ = heuristics.GeneticMixed(iters(1, 50), newMixedSpins(newSpins(1, 5)), heuristics.GeneticOptions{Name: "r"})
	})
	var names string
	for _, search := range log.Searches() {
		names += search.Given + ","
	}
	assert.Equal(t, "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,", names)
	_, err := heuristics.Climb(iters(1, 50), newSpins(1, 5), heuristics.ClimbOptions{Name: "a=b"})
	assert.ErrorContains(t, err, "a name may have only")
}
