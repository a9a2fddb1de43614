// Package snippets holds the manual's examples, so that they are compiled. A test checks that every
// block of Go in the manual stands in the repository's code.
package snippets

import (
	"bufio"
	"fmt"
	"os"
	"testing"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/route"
)

// Tour stands for any state that is annealed.
type Tour struct {
	distances *route.Distances[int]
	stops     route.Route
	loads     []int
}

// Move stands for its move.
type Move struct {
	kind        solver.Kind
	first, last int
}

var (
	kinds   solver.Kinds
	reverse = kinds.Add("reverse", 6)
	rebuild = kinds.Add("rebuild", 0.01)
)

var penalty = solver.LogFloat("penalty", 40, 1, 500) // name, default, range
var algo = solver.Choice("algo", "anneal", "climb")  // the first is the default

// CopyFrom implements solver.Copier.
func (t *Tour) CopyFrom(src *Tour) {
	t.distances = src.distances
	t.stops.CopyFrom(&src.stops)
	t.loads = append(t.loads[:0], src.loads...)
}

// Score implements solver.Local.
func (t *Tour) Score() float64 { return -float64(t.distances.Length(&t.stops)) }

// Propose implements solver.Local.
func (t *Tour) Propose(r *solver.Rand) (Move, bool) {
	first, last := r.Two(t.stops.Len(), t.stops.Len())
	return Move{kinds.Pick(r), first, last}, first < last
}

// Delta implements solver.Local.
func (t *Tour) Delta(m Move, _ float64) float64 {
	return -float64(t.distances.Reverse(&t.stops, m.first, m.last))
}

// Apply implements solver.Local.
func (t *Tour) Apply(m Move) { t.stops.Reverse(m.first, m.last) }

// Tried shows a method of solver.Mixed.
func (t *Tour) Tried(m Move) bool { return m.kind == rebuild }

// Kind shows solver.Kinded.
func (t *Tour) Kind(m Move) string { return fmt.Sprint(m.kind == reverse) }

// Print implements solver.Printer.
func (t *Tour) Print(out *bufio.Writer) {
	for _, stop := range t.stops.Stops() {
		fmt.Fprintln(out, stop)
	}
}

// Parameters reads some.
func Parameters(run *solver.Run, in *solver.Reader) (float64, string) {
	n := in.IntIn("the number of cities", 1, 1000)
	run.Classify("N", float64(n))
	chosen := algo.Value()
	weight := penalty.Value()
	return weight, chosen
}

// Polishing shows a search with a name.
func Polishing(run *solver.Run, tour *Tour) error {
	_, err := heuristics.Anneal(run, tour, heuristics.AnnealOptions{Name: "polish"})
	return err
}

// Phases splits a budget.
func Phases(run *solver.Run, tour *Tour) error {
	_, err := heuristics.Climb(run.Phase(0.2), tour, heuristics.ClimbOptions{})
	if err == nil {
		_, err = heuristics.Anneal(run, tour, heuristics.AnnealOptions{})
	}
	return err
}

// Starts races several.
func Starts(run *solver.Run, tour *Tour) (heuristics.Result, error) {
	result, err := heuristics.Race(run, tour, heuristics.RaceOptions{Starts: 8})
	return result, err
}

// Threads anneals on each.
func Threads(run *solver.Run, tour *Tour) (heuristics.Result, error) {
	result, err := heuristics.Parallel(run, tour, func(run *solver.Run, own *Tour) (heuristics.Result, error) {
		return heuristics.Anneal(run, own, heuristics.AnnealOptions{})
	})
	return result, err
}

// Observing prints a search's progress.
func Observing(options *heuristics.AnnealOptions) {
	options.Observer = heuristics.Observe(100, func(now heuristics.Snapshot[*Tour]) {
		fmt.Fprintln(os.Stderr, now.Progress, now.Temp, now.Score, now.Best.Score())
	})
}

// OwnLoop is a search on a walker.
func OwnLoop(run *solver.Run, tour *Tour, hot, cold float64) (heuristics.Result, error) {
	w := heuristics.NewWalker(run, tour)
	for w.Walk(10_000, hot) && w.Walk(10_000, cold) {
		w.ReturnToBest()
	}
	result, err := w.Finish()
	return result, err
}

// Checking is the body of a test.
func Checking(t *testing.T, tour *Tour) {
	if err := check.Local(tour, check.Options{}); err != nil {
		t.Fatal(err)
	}
}

// Legalise ends its first search at zero conflicts, and improves the plan from there.
func Legalise(run *solver.Run, conflicts, plan *Tour) (err error) {
	repair := run.UntilScore(0)
	_, err = heuristics.Anneal(repair, conflicts, heuristics.AnnealOptions{})
	if repair.Reached() {
		_, err = heuristics.Anneal(run, plan, heuristics.AnnealOptions{})
	}
	return err
}

// Convert is for a search that climbs minus an error, where the judge gives a million less that error.
func Convert(run *solver.Run) {
	run.ConvertScores(func(score float64) float64 { return 1e6 + score })
}

// Metered spends a budget in a loop of its own.
func Metered(run *solver.Run, step func(progress float64)) {
	meter := run.Meter()
	for n := meter.Next(); n > 0; n = meter.Next() {
		for range n {
			step(meter.Progress)
		}
	}
}
