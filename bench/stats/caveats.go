package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
)

// Caveats says in sentences what makes some runs less alike than their figures suggest.
func Caveats(runs ...history.Run) []string {
	caveats := []string{}
	for _, run := range runs {
		caveats = append(caveats, overrun(run), shortfall(run))
	}
	caveats = append(caveats, unlikeTerms(runs), outdatedTarget(runs))
	return slices.DeleteFunc(caveats, func(caveat string) bool { return caveat == "" })
}

// overrun finds a solver that takes no heed of its budget. One slow try may be the machine's doing.
func overrun(run history.Run) string {
	const factor, startUp = 1.25, 0.1
	request := run.Request()
	late, all := 0, 0
	var longest, itsBudget float64
	for _, c := range run.Cases {
		for _, try := range c.Tries() {
			all++
			budget := cmp.Or(try.Terms.Seconds, request.Time.Seconds())
			if request.Iters > 0 || budget == 0 || try.Score == nil || try.Seconds <= factor*budget+startUp {
				continue
			}
			late++
			if try.Seconds > longest {
				longest, itsBudget = try.Seconds, budget
			}
		}
	}
	if late == 0 {
		return ""
	}
	return fmt.Sprintf("%s took more than its budget in %d of %d runs, up to %.2f s for %g s.", run.Name, late, all, longest, itsBudget)
}

func shortfall(run history.Run) string {
	tries := 0
	for _, c := range run.Cases {
		tries += len(c.Tries())
	}
	planned := run.PlannedCases() * run.TriesEach()
	if run.Entrant == nil || tries >= planned {
		return ""
	}
	return fmt.Sprintf("%s is unfinished, with %d of its %d results.", run.Name, tries, planned)
}

// outdatedTarget finds an input whose searches ended on a best known score that has since been replaced.
func outdatedTarget(runs []history.Run) string {
	for _, run := range runs {
		for _, listing := range run.Listed {
			if target, best := listing.Terms.Target, listing.Best; target != nil && best != nil && *target != best.Reaching(run.Minimize) {
				return fmt.Sprintf("On %s the searches end at %.10g, which was the best known score when they were begun, and hits count that.", listing.Name, *target)
			}
		}
	}
	return ""
}

// unlikeTerms finds an input for which a table has given two runs different values of one setting.
func unlikeTerms(runs []history.Run) string {
	type setting struct{ input, name string }
	type giving struct{ value, run string }
	given := map[setting]giving{}
	for _, run := range runs {
		for _, listing := range run.Listed {
			for _, assignment := range listing.Terms.Assignments() {
				name, value, _ := strings.Cut(assignment, "=")
				earlier, isGiven := given[setting{listing.Name, name}]
				if isGiven && earlier.value != value {
					return fmt.Sprintf("The runs have other settings from the table: on %s, %s is %s for %s and %s for %s.",
						listing.Name, name, earlier.value, earlier.run, value, run.Name)
				}
				given[setting{listing.Name, name}] = giving{value, run.Name}
			}
		}
	}
	return ""
}
