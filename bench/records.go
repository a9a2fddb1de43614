package bench

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

// Record is a score that beats the best known one.
type Record struct {
	Instance  string  `json:"instance"`
	Algorithm string  `json:"algorithm"`
	Score     float64 `json:"score"`
	BestKnown float64 `json:"best_known"`
	// Solution is a copy of the output, which outlives the run.
	Solution string `json:"solution"`
}

// recordsOf returns the best record on each input, with the run's own file as its solution.
func recordsOf(store history.Store, field *stats.Field, runs []history.Run) []Record {
	records := []Record{}
	for _, run := range runs {
		for i, row := range field.Rows(run) {
			if !row.IsRecord {
				continue
			}
			record := Record{row.Instance, run.Title(), *row.Best, *row.BestKnown, solutionOf(store, run, run.Cases[i])}
			at := slices.IndexFunc(records, func(other Record) bool { return other.Instance == record.Instance })
			if at < 0 {
				records = append(records, record)
			} else if math.Abs(record.Score-record.BestKnown) > math.Abs(records[at].Score-record.BestKnown) {
				records[at] = record
			}
		}
	}
	return records
}

// solutionOf returns the file of a case's best output, or "" if it has none.
func solutionOf(store history.Store, run history.Run, c history.Case) string {
	best, found := c.BestTry(run.Minimize)
	if !found {
		return ""
	}
	return store.Shelf(run.Name, best).Path(history.Output)
}

// keepRecords copies their solutions into a folder, and points them out.
func keepRecords(records []Record, own yakidir.Dir, observer observe.Observer) error {
	for i, record := range records {
		score := layout.Exact(record.Score)
		solution, err := os.ReadFile(record.Solution)
		if err != nil {
			return fmt.Errorf("the solution of a record has gone: %w", err)
		}
		records[i].Solution = filepath.Join(own.Records(), record.Instance+"_"+score+".txt")
		if err := errors.Join(own.Make(), safefile.Write(records[i].Solution, solution)); err != nil {
			return err
		}
		observer.Notice("%s scores %s on %s, which beats the best known %s. That is a record, or a fault in the input's reader, the score or the objective; the solution is %s",
			record.Algorithm, score, record.Instance, layout.Exact(record.BestKnown), usage.ShortPath(records[i].Solution))
	}
	return nil
}

// warnOfOddBests finds a best known score that cannot be meant, as when a spreadsheet wrote 7542 as 7.542.
func warnOfOddBests(field *stats.Field, runs []history.Run, observer observe.Observer) {
	const unlikelyRatio = 100
	isPlausible, odd := map[string]bool{}, map[string]string{}
	var names []string
	for _, run := range runs {
		for _, row := range field.Rows(run) {
			if row.BestKnown == nil || row.Best == nil {
				continue
			}
			known, score := *row.BestKnown, *row.Best
			onlyKnownIsFractional := known != math.Trunc(known) && score == math.Trunc(score)
			isFarOff := math.Abs(score) > unlikelyRatio*math.Abs(known) || math.Abs(known) > unlikelyRatio*math.Abs(score)
			if known == 0 || !onlyKnownIsFractional && !isFarOff {
				isPlausible[row.Instance] = true
			} else if odd[row.Instance] == "" {
				names = append(names, row.Instance)
				odd[row.Instance] = fmt.Sprintf("the best known score of %s is read as %v, but %s scores %v", row.Instance, known, run.Title(), score)
			}
		}
	}
	if at := slices.IndexFunc(names, func(name string) bool { return !isPlausible[name] }); at >= 0 {
		observer.Notice("warning: %s; write it with no separator of thousands", odd[names[at]])
	}
}
