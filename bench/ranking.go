package bench

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/solver/trace"
)

// Ranking is a benchmark's algorithms or some runs, the best first.
type Ranking struct {
	// Name is that of a stored benchmark.
	Name string `json:"name,omitempty"`
	stats.Ranking
	// Budget is the budget of a case, in words.
	Budget  string   `json:"budget"`
	Records []Record `json:"records"`
	// HasInstances says that the inputs have names or best known scores, and so are worth a table of their own.
	HasInstances bool `json:"-"`
	// Page is the HTML report, if it was asked for.
	Page []byte `json:"-"`
}

// isOneBenchmark reports whether some runs are all algorithms of the same benchmark.
func isOneBenchmark(runs []history.Run) bool {
	if len(runs) == 0 || runs[0].Entrant == nil {
		return false
	}
	return !slices.ContainsFunc(runs, func(run history.Run) bool { return !run.IsOf(runs[0].Entrant.Benchmark) })
}

// titled returns a benchmark's runs under the names of their algorithms, and any others as they are.
func titled(runs []history.Run) []history.Run {
	if !isOneBenchmark(runs) {
		return runs
	}
	runs = slices.Clone(runs)
	for i := range runs {
		runs[i].Name = runs[i].Title()
	}
	return runs
}

func (a *archive) rank(field *stats.Field, runs []history.Run, records []Record) Ranking {
	shown := titled(runs)
	ranking := Ranking{Ranking: field.Ranking(shown), Budget: budgetOf(runs[0].Header), Records: records}
	ranking.HasInstances = slices.ContainsFunc(runs, func(run history.Run) bool { return len(run.Listed) > 0 })
	if isOneBenchmark(runs) {
		ranking.Name = runs[0].Entrant.Benchmark
	}
	isStored := !isOneBenchmark(runs) || ranking.Name != ""
	for _, place := range ranking.Algos {
		run := runs[slices.IndexFunc(shown, func(run history.Run) bool { return run.Name == place.Name })]
		for i, c := range run.Cases {
			place.Cases[i].Label = c.Instance
			if isStored {
				place.Instances[i].Solution = solutionOf(a.store, run, c)
			}
		}
	}
	return ranking
}

// budgetOf says in words what a case of a run may take.
func budgetOf(run history.Header) string {
	request := run.Request()
	if request.Iters > 0 {
		return fmt.Sprint(request.Iters, " iterations")
	}
	budget := request.Time.String()
	if request.Time == 0 {
		budget = "the solver's own time"
	}
	withOwn := slices.DeleteFunc(slices.Clone(run.Listed), func(listing history.Listing) bool { return listing.Terms.Seconds == 0 })
	if len(withOwn) > 0 && len(withOwn) == run.PlannedCases() {
		budget = "the table's time"
	} else if len(withOwn) > 0 {
		budget += " or the table's time"
	}
	if request.Clock == trace.ProcessorClock {
		budget += " on the processor"
	}
	return budget
}

func sizeOf(algorithms, cases int) string {
	counted := func(count int, noun string) string {
		if count != 1 {
			noun += "s"
		}
		return fmt.Sprint(count, " ", noun)
	}
	return counted(algorithms, "algorithm") + ", " + counted(cases, "case")
}

func (a *archive) benchmarkPage(field *stats.Field, runs []history.Run) (page.Content, []history.Run) {
	first := runs[0].Header
	name := cmp.Or(first.Entrant.Benchmark, first.Problem, "Your solver")
	title := fmt.Sprintf("%s: %s, %s each", name, sizeOf(len(runs), first.PlannedCases()), budgetOf(first))
	return page.Content{Title: title, Field: field}, runs
}
