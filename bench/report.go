package bench

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/internal/stats"
	"github.com/yaki/yaki/bench/internal/tuner"
	"github.com/yaki/yaki/internal/usage"
)

// reportedRuns is how many of the latest runs a report has, unless some are named.
const reportedRuns = 20

// ReportOptions configures a report.
type ReportOptions struct {
	// Runs names the runs to show. The default is the last twenty.
	Runs []string
	Observer
}

// Report returns one HTML page on a contest folder's runs. It loads nothing.
func Report(dir string, options ReportOptions) ([]byte, error) {
	store := history.In(dir)
	runs, all, err := loadRuns(store, options.Observer, options.Runs)
	if err != nil {
		return nil, err
	}
	tuning, err := lastTuning(dir)
	if err != nil {
		options.notice("warning: the last tuning is left out: %v", err)
	}
	var minimize bool
	total := len(runs)
	switch {
	case total > 0:
		minimize = runs[total-1].Minimize
	case tuning != nil:
		minimize = tuning.Minimize
	default:
		return nil, usage.Mistake(errors.New("there are no runs to report on; make one with `yaki run`"))
	}
	runs = slices.DeleteFunc(slices.Clone(runs), func(run history.Run) bool { return run.Minimize != minimize })
	if len(options.Runs) == 0 {
		runs = runs[max(0, len(runs)-reportedRuns):]
	}
	if len(runs) < total {
		options.notice("%d runs are left out, being older or of the opposite objective", total-len(runs))
	}
	folder, _ := filepath.Abs(dir)
	return page.Render(page.Content{
		Title: filepath.Base(folder), Field: stats.NewField(minimize, all...), Runs: runs, Timed: runs, IsHistory: true, Tuning: tuning,
		Attachments: func(run history.Run, c Case) page.Attachments { return storedAttachments(store, run, c) },
	})
}

// lastTuning returns nil if there has been none.
func lastTuning(dir string) (outcome *tuner.Outcome, err error) {
	text, err := os.ReadFile(lastTuningFile(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err = errors.Join(err, json.Unmarshal(text, &outcome)); err != nil || outcome == nil || outcome.Format > tuner.Format {
		return nil, cmp.Or(err, errors.New("it is from a newer yaki"))
	}
	return outcome, nil
}

func storedAttachments(store history.Store, run history.Run, c Case) page.Attachments {
	read := func(kind, extension string) string {
		content, _ := os.ReadFile(store.Artifact(run.Name, kind, c.Seed, extension)) // most cases have no picture
		return string(content)
	}
	return page.Attachments{Log: read("log", ".txt"), SVG: read("vis", ".svg"), HTML: read("vis", ".html")}
}
