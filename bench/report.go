package bench

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

// reportedRuns is how many of the latest runs a report has, unless some are named.
const reportedRuns = 20

// ReportOptions configures a report.
type ReportOptions struct {
	// Runs names the runs to show. The default is the last twenty.
	Runs []string
	// League is the table of the folder's last league, if there is one.
	League json.RawMessage
	// Training is the learning curve of the folder's network, if there is one.
	Training json.RawMessage
	observe.Observer
}

// Report returns one HTML page on a contest folder's runs. It loads nothing.
func Report(dir string, options ReportOptions) ([]byte, error) {
	past, names := openArchive(dir, options.Observer), options.Runs
	total := len(names)
	if total == 0 {
		total, names = len(past.Runs), past.names()[max(0, len(past.Runs)-reportedRuns):]
	}
	runs, err := past.load(names...)
	if err = cmp.Or(err, past.requireObjective()); err != nil {
		return nil, err
	}
	tuning, err := lastTuning(dir)
	if err != nil {
		options.Notice("warning: the last tuning is left out: %v", err)
	}
	var latest history.Header
	switch {
	case total > 0:
		latest = runs[len(runs)-1].Header
	case tuning != nil:
		latest.Minimize = tuning.Minimize
	case options.League == nil && options.Training == nil:
		return nil, usage.Mistake(errors.New("there are no runs to report on; make one with `yaki run`"))
	}
	runs = slices.DeleteFunc(runs, func(run history.Run) bool { return run.Minimize != latest.Minimize || !run.ScoredLike(latest) })
	if len(runs) < total {
		options.Notice("%d runs are left out, being older, of the opposite objective or scored by other tools", total-len(runs))
	}
	folder, _ := filepath.Abs(dir)
	content := page.Content{
		Title: filepath.Base(folder), Field: past.field(latest), Runs: runs, Timed: runs, IsHistory: true,
		Attachments: past.attachments, League: options.League, Training: options.Training,
	}
	if tuning != nil {
		content.Tunings = tuning.onPage()
	}
	return page.Render(content)
}

// lastTuning returns nil if there has been none.
func lastTuning(dir string) (outcome *Tuning, err error) {
	outcome, _, err = yakidir.Read[*Tuning](yakidir.Of(dir).LastTuning(), tuner.Format)
	return outcome, err
}

func (a *archive) attachments(run history.Run, c history.Case) page.Attachments {
	read := func(kind, extension string) string {
		content, _ := os.ReadFile(a.store.Artifact(run.Name, kind, c.Seed, extension)) // most cases have no picture
		return string(content)
	}
	attached := page.Attachments{Log: read("log", ".txt"), SVG: read("vis", ".svg"), HTML: read("vis", ".html"), Output: read("out", ".txt")}
	if a.config != nil {
		// The file may have changed since, and is then not this case's.
		if input, err := os.ReadFile(a.config.Input(c.Seed)); err == nil && history.Hash(input) == c.Input {
			attached.Input = string(input)
		}
	}
	return attached
}
