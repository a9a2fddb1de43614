package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// Automatic starts scatter if the hottest is this many times the coldest.
	scatterFactor  = 5
	tuningsCommand = "`yaki tune --params temperatures --apply`"
)

// Anneal sums up the temperatures of one anneal over a run's cases.
type Anneal struct {
	// Name is empty for an anneal whose temperatures are in the source.
	Name string
	// Starts and Ends are ascending.
	Starts, Ends []float64
	// Piloted counts the cases in which pilots chose, and Stale those in which they did so although there are tuned temperatures.
	Piloted, Stale int
	used           []trace.Temperatures
}

// Anneals groups the cases' temperatures by anneal.
func Anneals(cases []history.Case) (anneals []Anneal) {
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
	a.used, a.Starts, a.Ends = append(a.used, used), append(a.Starts, used.Start), append(a.Ends, used.End)
	if used.Automatic {
		a.Piloted++
	}
	if used.Stale {
		a.Stale++
	}
}

// noteTemperatures says where pilots have served the run badly. others holds the other runs.
func noteTemperatures(run history.Run, others *stats.Field, observer observe.Observer) {
	remedy := ""
	for _, a := range Anneals(run.Cases) {
		coldest, hottest := a.Starts[0], a.Starts[len(a.Starts)-1]
		if a.Piloted > 0 {
			remedy = "; " + tuningsCommand + " finds temperatures for all cases"
		}
		if a.Stale > 0 {
			observer.Notice("warning: the tuned temperatures of %s were not used on %d cases, whose moves are of another size than in the tuning; "+
				"if the score has changed, repeat %s", a.Name, a.Stale, tuningsCommand)
		} else if a.Piloted == len(a.Starts) && hottest > scatterFactor*coldest {
			observer.Notice("the pilots of %s chose starts from %.3g to %.3g%s", cmp.Or(a.Name, "an anneal"), coldest, hottest, remedy)
		}
	}
	var low []string
	for _, c := range others.BelowUsual(run.Cases) {
		low = append(low, fmt.Sprintf("seed %d (%.7g against %.7g)", c.Seed, c.Score, c.Usual))
	}
	if len(low) > 0 {
		observer.Notice("%d cases are far worse than usual, as %s%s", len(low), strings.Join(low[:min(len(low), failuresNoticed)], ", "), remedy)
	}
}
