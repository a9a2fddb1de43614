package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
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

// orphanedTunings names the anneals that a run has temperatures for, but never made.
func orphanedTunings(run history.Run) (names []string) {
	made := history.Anneals(run.Cases)
	for _, assignment := range run.Request().Set {
		name, field, ok := trace.CutTunedName(contest.NameOf(assignment))
		if ok && field == "start" && !slices.ContainsFunc(made, func(a history.Anneal) bool { return a.Name == name }) {
			names = append(names, name)
		}
	}
	return names
}

// noteTemperatures says where pilots have served the run badly. others holds the other runs.
func noteTemperatures(run history.Run, others *stats.Field, observer observe.Observer) {
	remedy := ""
	for _, a := range history.Anneals(run.Cases) {
		coldest, hottest := a.Starts[0], a.Starts[len(a.Starts)-1]
		if a.Piloted > 0 {
			remedy = "; " + tuningsCommand + " finds temperatures for all cases"
		}
		if a.Piloted == len(a.Starts) && hottest > scatterFactor*coldest {
			observer.Notice("the pilots of %s chose starts from %.3g to %.3g%s", cmp.Or(a.String(), "an anneal"), coldest, hottest, remedy)
		}
	}
	if orphans := orphanedTunings(run); remedy != "" && len(orphans) > 0 {
		observer.Notice("warning: no anneal of this run is named %s, whose temperatures are in tuned.toml; if it was renamed, repeat %s",
			strings.Join(orphans, " or "), tuningsCommand)
	}
	var low []string
	for _, c := range others.BelowUsual(run.Cases) {
		low = append(low, fmt.Sprintf("%s (%.7g against %.7g)", c.Title(), c.Score, c.Usual))
	}
	if len(low) > 0 {
		observer.Notice("far worse than usual on %d of the cases, as %s%s", len(low), strings.Join(low[:min(len(low), failuresNoticed)], ", "), remedy)
	}
}
