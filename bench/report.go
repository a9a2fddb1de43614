package bench

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuning"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/webpage"
)

// reportedRuns is how many of the latest runs a report has, unless some are named.
const reportedRuns = 20

var errNothingStored = usage.Mistake(errors.New("there are no runs to report on; make one with `yaki run`, or play a bot with `yaki game match`"))

// ReportOptions configures a report.
type ReportOptions struct {
	// Runs names the runs and benchmarks to show. The default is the last twenty runs, or a benchmark if nothing has ended after it.
	Runs []string
	// OnlyGames leaves out the runs and the tuning.
	OnlyGames bool
	// Match, League and Training are those of a bot's folder. Each may be nil.
	Match, League, Training *webpage.Topic
	// Games, which may be nil, reads its stored games. A benchmark's page has no need of them.
	Games func() *webpage.Topic
	observe.Observer
}

// Report returns one HTML page on a contest folder's runs. It loads nothing.
func Report(dir string, options ReportOptions) (page.Page, error) {
	past := openArchive(dir, options.Observer)
	folder, _ := filepath.Abs(dir)
	content := page.Content{Title: filepath.Base(folder), IsHistory: true}
	content.Topics = page.Topics{Match: options.Match, League: options.League, Training: options.Training}
	var runs []history.Run
	if !options.OnlyGames {
		content.Tuning = past.tuningTopic(dir, options.Observer)
		var err error
		if runs, err = past.reported(options, content.LastEnded()); err != nil {
			return page.Page{}, err
		}
	}
	content.Field = past.fieldFor(runs)
	if isOneBenchmark(runs) {
		noteMissingCurves(runs, options.Observer)
		return past.render(past.benchmarkPage(content.Field, runs))
	}
	if options.Games != nil {
		content.Games = options.Games()
	}
	if len(runs) > 0 {
		content.RunsEnded = past.store.Ended(runs[len(runs)-1].Name)
	} else if content.Topics == (page.Topics{}) {
		return page.Page{}, errNothingStored
	}
	if len(options.Runs) > 0 { // what is asked for by name comes first
		content.RunsEnded = time.Now()
	}
	return past.render(content, runs)
}

// tuningTopic is nil if there has been no tuning.
func (a *archive) tuningTopic(dir string, observer observe.Observer) *webpage.Topic {
	tuned, err := tuning.Last(dir)
	if err != nil {
		observer.Notice("warning: the last tuning is left out: %v", err)
	}
	if tuned == nil {
		return nil
	}
	topic := tuned.OnPage()
	topic.Ended = safefile.WrittenAt(a.folder.Own().LastTuning())
	return topic
}

// fieldFor returns the field in which some runs are ranked.
func (a *archive) fieldFor(runs []history.Run) *stats.Field {
	switch {
	case len(runs) == 0:
		return stats.NewField(false)
	case isOneBenchmark(runs):
		return a.fieldAmong(runs)
	}
	field := *a.field(runs[len(runs)-1].Header)
	field.Scale = a.scale(runs...)
	return &field
}

// Rank returns the ranking of the runs that a report would show.
func Rank(dir string, options ReportOptions) (Ranking, error) {
	past := openArchive(dir, options.Observer)
	runs, err := past.reported(options, time.Time{})
	if err != nil {
		return Ranking{}, err
	} else if len(runs) == 0 {
		return Ranking{}, usage.Mistake(errors.New("a table is of runs or a benchmark, and none is stored here"))
	}
	field := past.fieldFor(runs)
	return past.rank(field, runs, recordsOf(past.store, field, runs)), nil
}

// reported loads the runs of a report, as far as they compare with the last of them.
// A benchmark that is not named gives way to a topic that ended after it.
func (a *archive) reported(options ReportOptions, topicEnded time.Time) ([]history.Run, error) {
	names := a.expand(options.Runs)
	total := len(names)
	if total == 0 {
		names = a.lastBenchmark(topicEnded, options.Observer)
		total = len(names)
	}
	if total == 0 {
		names = namesOf(a.standalone())
		total, names = len(names), names[max(0, len(names)-reportedRuns):]
	}
	runs, err := a.load(names...)
	if err != nil || len(runs) == 0 {
		return nil, cmp.Or(err, a.requireObjective(history.Header{}))
	}
	a.refreshBests(runs, options.Observer)
	latest := runs[len(runs)-1].Header
	runs = slices.DeleteFunc(runs, func(run history.Run) bool { return run.Minimize != latest.Minimize || !run.ScoredLike(latest) })
	if len(runs) < total {
		options.Notice("%d runs are left out, being older, of the opposite objective or scored by other tools", total-len(runs))
	}
	return runs, a.requireObjective(latest)
}

// lastBenchmark names a benchmark's runs, if the last run is one of them and ended after a time.
func (a *archive) lastBenchmark(after time.Time, observer observe.Observer) []string {
	if len(a.Runs) == 0 || a.Runs[len(a.Runs)-1].Entrant == nil {
		return nil
	}
	last := a.Runs[len(a.Runs)-1]
	benchmark := last.Entrant.Benchmark
	if a.store.Ended(last.Name).Before(after) {
		observer.Notice("the benchmark %s has a page of its own; name it to see that", benchmark)
		return nil
	}
	names := a.expand([]string{benchmark})
	if len(names) < len(a.Runs) {
		observer.Notice("this is on the benchmark %s, which was made last; name other runs to see those", benchmark)
	}
	return names
}

// refreshBests gives some runs the best known scores of today's tables, where those have any.
func (a *archive) refreshBests(runs []history.Run, observer observe.Observer) {
	type source struct{ table, file, name string }
	found, readers := map[source]instances.Facts{}, map[string]*instances.Reader{}
	for _, run := range runs {
		table := resolved(a.folder.Config.Dir, run.Table)
		reader := cmp.Or(readers[table], &instances.Reader{Table: table})
		readers[table] = reader
		for i, listing := range run.Listed {
			from := source{table, resolved(a.folder.Config.Dir, listing.File), listing.Name}
			facts, isRead := found[from]
			if !isRead {
				var err error
				if facts, err = reader.Of(from.file, from.name); err != nil {
					observer.Notice("warning: the best known scores are those that the runs have stored: %v", err)
					return
				}
				found[from] = facts
			}
			if facts.HasBest {
				run.Listed[i].Best = &facts.Best
			}
		}
	}
}

// fieldAmong has only some runs' own scores, so that a benchmark's figures do not change with the rest of the history.
func (a *archive) fieldAmong(runs []history.Run) *stats.Field {
	field := stats.NewField(runs[0].Minimize, runs...)
	field.Scale = a.scale(runs...)
	return field
}

// render returns a page that has some runs, with their files.
func (a *archive) render(content page.Content, runs []history.Run) (page.Page, error) {
	content.Runs = titled(runs)
	content.Changes = func(before, after int) page.Changes { return a.changes(runs[before].Header, runs[after].Header) }
	content.Attachments = func(run int, c history.Case, room page.Room) page.Attachments {
		return a.attachments(runs[run], c, room)
	}
	return page.Render(content)
}

func (a *archive) attachments(run history.Run, c history.Case, room page.Room) page.Attachments {
	try := c.Foremost(run.Minimize)
	shelf := a.store.Shelf(run.Name, try)
	attached := page.Attachments{Log: shelf.Text(history.Log)}
	if len(c.Repeats) > 0 {
		attached.Repeat = &try.Repeat
	}
	if !room.ForPicture {
		return attached
	}
	attached.SVG, attached.HTML, attached.Output = shelf.Text(history.SVG), shelf.Text(history.Page), shelf.Text(history.Output)
	input, found := a.folder.StoredInput(a.store.Folder(run.Name), c)
	if !found {
		return attached
	}
	if info, err := os.Stat(input.Path); err == nil && info.Size() <= int64(room.ForCopies) {
		text, _ := os.ReadFile(input.Path) // it has just been read
		attached.Input = string(text)
	}
	if run.Problem != "" && try.Score != nil {
		drawing, err := subject.DrawBuiltIn(run.Problem, input.Path, []byte(attached.Output))
		if err != nil {
			attached.Log += fmt.Sprint("\nno picture: ", err)
		}
		attached.SVG = drawing.SVG
	}
	return attached
}
