package bench

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
)

const (
	// Automatic starts scatter if the hottest is this many times the coldest.
	scatterFactor  = 5
	tuningsCommand = "`yaki tune --params temperatures --apply`"
)

// noteTemperatures says where pilots have served the run badly. others holds the other runs.
func noteTemperatures(run history.Run, others *stats.Field, observer observe.Observer) {
	remedy := ""
	for _, a := range history.Anneals(run.Cases) {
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
		observer.Notice("far worse than usual on %d of the cases, as %s%s", len(low), strings.Join(low[:min(len(low), failuresNoticed)], ", "), remedy)
	}
}
