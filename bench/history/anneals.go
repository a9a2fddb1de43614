package history

import (
	"slices"

	"github.com/yaki/yaki/solver/trace"
)

// Anneal sums up the temperatures of one anneal over a run's cases.
type Anneal struct {
	// Name is empty for an anneal whose temperatures are in the source.
	Name string
	// Starts and Ends are ascending.
	Starts, Ends []float64
	// Piloted counts the cases in which pilots chose, and Stale those in which they did so although there are tuned temperatures.
	Piloted, Stale int
	// Used has those of each case.
	Used []trace.Temperatures
}

// Anneals groups the cases' temperatures by anneal.
func Anneals(cases []Case) (anneals []Anneal) {
	for _, c := range cases {
		for _, used := range c.Temperatures {
			at := slices.IndexFunc(anneals, func(a Anneal) bool { return a.Name == used.Anneal })
			if at < 0 {
				at, anneals = len(anneals), append(anneals, Anneal{Name: used.Anneal})
			}
			anneals[at].add(used)
		}
	}
	for _, a := range anneals {
		slices.Sort(a.Starts)
		slices.Sort(a.Ends)
	}
	return anneals
}

func (a *Anneal) add(used trace.Temperatures) {
	a.Used, a.Starts, a.Ends = append(a.Used, used), append(a.Starts, used.Start), append(a.Ends, used.End)
	if used.Automatic {
		a.Piloted++
	}
	if used.Stale {
		a.Stale++
	}
}
