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
	"github.com/yaki/yaki/bench/tuning"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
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
	tuned, err := tuning.Last(dir)
	if err != nil {
		options.Notice("warning: the last tuning is left out: %v", err)
	}
	var latest history.Header
	switch {
	case total > 0:
		latest = runs[len(runs)-1].Header
	case tuned != nil:
		latest.Minimize = tuned.Minimize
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
	if tuned != nil {
		content.Tunings = tuned.OnPage()
	}
	return page.Render(content)
}

func (a *archive) attachments(run history.Run, c history.Case) page.Attachments {
	shelf := a.store.Shelf(run.Name, c.Seed)
	attached := page.Attachments{Log: shelf.Text(history.Log), SVG: shelf.Text(history.SVG), HTML: shelf.Text(history.Page), Output: shelf.Text(history.Output)}
	if a.folder != nil {
		if input, found := a.folder.StoredInput(a.store.Folder(run.Name), c); found {
			text, _ := os.ReadFile(input.Path) // it has just been read
			attached.Input = string(text)
		}
	}
	return attached
}
