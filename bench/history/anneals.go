package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yaki/yaki/solver/trace"
)

// Anneal sums up the temperatures of one anneal over a run's cases.
type Anneal struct {
	// Search is what the tools call it. Name is that of its tuned temperatures, and is empty if the source gives it some.
	Search, Name string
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
			at := slices.IndexFunc(anneals, func(a Anneal) bool { return a.Name == used.Anneal && a.Search == used.Search })
			if at < 0 {
				at, anneals = len(anneals), append(anneals, Anneal{Search: used.Search, Name: used.Anneal})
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

// String returns the search, with the name of its temperatures if that is another.
func (a Anneal) String() string {
	if a.Search == "" || a.Name == "" || strings.HasPrefix(a.Search, a.Name+" ") {
		return cmp.Or(a.Search, a.Name)
	}
	return a.Search + " (" + a.Name + ")"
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
