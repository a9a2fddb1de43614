package heuristics_test

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// exchangeReplicas walks a copy of the state at each temperature, coldest first, and lets
// neighbours trade places by the Metropolis rule.
func exchangeReplicas[M any, S solver.Local[M, S]](run *solver.Run, state S, temps []float64) (heuristics.Result, error) {
	const movesBetweenExchanges = 100
	replicas := []*heuristics.Walker[S]{heuristics.NewWalker(run, solver.Clone(state))}
	for len(replicas) < len(temps) {
		replicas = append(replicas, replicas[0].Clone())
	}
	for moving := true; moving; {
		for i, replica := range replicas {
			moving = replica.Walk(movesBetweenExchanges, temps[i])
		}
		cold := run.Rand.Intn(len(replicas) - 1)
		hot := cold + 1
		lead := replicas[hot].Score() - replicas[cold].Score()
		if run.Rand.Float64() < math.Exp(lead*(1/temps[cold]-1/temps[hot])) {
			replicas[cold], replicas[hot] = replicas[hot], replicas[cold]
		}
	}
	best := replicas[0]
	for _, replica := range replicas {
		if replica.Best().Score() > best.Best().Score() {
			best = replica
		}
	}
	state.CopyFrom(best.Best())
	return best.Finish()
}

// A search of your own, here replica exchange, is checked, profiled and bundled like yaki's.
func ExampleWalker() {
	result, err := exchangeReplicas[int](newRun(), &Load{}, []float64{1, 3, 9, 27})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}

func ExampleObserve() {
	observer := heuristics.Observe(4, func(now heuristics.Snapshot[*Load]) {
		fmt.Printf("%.2f %.0f\n", now.Progress, now.Temp)
	})
	_, err := heuristics.Anneal(newRun(), &Load{}, heuristics.AnnealOptions{StartTemp: 16, EndTemp: 1, Observer: observer})
	fmt.Println(err)
	// Output:
	// 0.00 16
	// 0.25 8
	// 0.50 4
	// 0.75 2
	// 1.00 0
	// <nil>
}

func ExampleRace() {
	result, err := heuristics.Race(newRun(), &Load{}, heuristics.RaceOptions{Starts: 8})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}

var (
	kinds  solver.Kinds
	_      = kinds.Add("flip", 9)
	repack = kinds.Add("repack", 1)
)

// MixedLoad is a solver.Mixed. It prices the flip of one item, and tries packing anew.
type MixedLoad struct{ now, before Load }

type Change struct {
	kind solver.Kind
	item int
}

func (m *MixedLoad) CopyFrom(src *MixedLoad)               { *m = *src }
func (m *MixedLoad) Score() float64                        { return m.now.Score() }
func (m *MixedLoad) Tried(c Change) bool                   { return c.kind == repack }
func (m *MixedLoad) Delta(c Change, floor float64) float64 { return m.now.Delta(c.item, floor) }
func (m *MixedLoad) Apply(c Change)                        { m.now.Apply(c.item) }
func (m *MixedLoad) Undo()                                 { m.now = m.before }

func (m *MixedLoad) Propose(r *solver.Rand) (Change, bool) {
	return Change{kinds.Pick(r), r.Intn(len(weight))}, true
}

func (m *MixedLoad) Try(_ Change, r *solver.Rand, _ float64) (float64, bool) {
	m.before = m.now
	m.now.Randomize(r)
	return m.now.Score() - m.before.Score(), true
}

func ExampleAnnealMixed() {
	result, err := heuristics.AnnealMixed(newRun(), &MixedLoad{}, heuristics.AnnealOptions{})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}
