// Package watch takes frames of a search, and makes a page of them.
package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/scaffold"
)

// current names the folder's code as it is now, among stored runs.
const current = "current"

// Options configures Run.
type Options struct {
	// Problem names a built-in problem. Empty means the Go solver in Dir.
	Problem, Dir string
	// Input is a file. Empty means the input for Seed.
	Input string
	// Time or Iters replaces the solver's own budget.
	trace.Budget
	// Set holds parameters, as name=value.
	Set []string
	// Tape, if it has a file, makes the solver repeat a timed case.
	Tape trace.Tape
	// Algos names one or two algorithms to show, or Runs one or two stored runs or "current".
	Algos, Runs []string
	observe.Observer
}

// Frame is a moment of a search.
type Frame struct {
	// Progress is the share of the budget that was spent.
	Progress float64 `json:"progress"`
	// Turn counts from 1. It is left out unless the solver answers in turns.
	Turn int `json:"turn,omitempty"`
	// Score is the scorer's if Judged is set. Otherwise it is the search's own, negated where lower is better.
	Score  float64 `json:"score"`
	Judged bool    `json:"judged"`
	// Unscored says that nothing gave the frame a score. Score is then that of the frame before, or 0.
	Unscored bool `json:"unscored,omitempty"`
	// Temperature is that of a local search. Depth and Width are a beam's.
	Temperature float64 `json:"temperature,omitempty"`
	Depth       int     `json:"depth,omitempty"`
	Width       int     `json:"width,omitempty"`
	// Phase names the search, and says if it is finding its temperatures.
	Phase string `json:"phase,omitempty"`
	// Name is that of a frame which the solver has added.
	Name       string `json:"name,omitempty"`
	Infeasible bool   `json:"infeasible,omitempty"`
	// Refused says that the contest's tools call the answer illegal. It is then Unscored, and Remark has their reason.
	Refused bool `json:"refused,omitempty"`
	// Remark says why the frame has no picture, or no score from the scorer.
	Remark string `json:"remark,omitempty"`

	output, picture string
	// own is the search's score, negated where lower is better. It is nil for a frame of no search.
	own         *float64
	search      string
	calibrating bool
	// partial says that the output is only what the solver had written so far.
	partial bool
}

// Film is the frames of one search. The last is its answer.
type Film struct {
	Name   string  `json:"name"`
	Frames []Frame `json:"frames"`
}

// Report has one or two films of one input.
type Report struct {
	Title string `json:"title"`
	Film
	// Other is nil unless two searches were asked for.
	Other *Film `json:"other,omitempty"`

	minimize bool
}

// take is a search to film.
type take struct {
	name string
	set  []string
	// run is a stored run, or empty.
	run string
}

func (o Options) takes() (takes []take, err error) {
	switch {
	case len(o.Algos) > 0 && len(o.Runs) > 0, len(o.Algos) > 2, len(o.Runs) > 2:
		return nil, usage.Mistake(errors.New("a page shows at most two algorithms, or two runs"))
	case len(o.Runs) > 0 && o.Problem != "":
		return nil, usage.Mistake(errors.New("only a contest folder has stored runs"))
	}
	for _, algo := range o.Algos {
		takes = append(takes, take{name: algo, set: append(slices.Clone(o.Set), "algo="+algo)})
	}
	for _, run := range o.Runs {
		takes = append(takes, take{name: run, set: o.Set, run: run})
	}
	if len(takes) == 0 {
		takes = []take{{name: strings.Join(o.Set, " "), set: o.Set}}
	}
	return takes, nil
}

// studio films a subject on one input.
type studio struct {
	subject.Subject
	Options
	input runner.Input
}

// Run solves an input while it takes about a hundred frames, and has the contest's tools score and draw them.
func Run(ctx context.Context, options Options) (*Report, error) {
	takes, err := options.takes()
	if err != nil {
		return nil, err
	}
	s := studio{Options: options}
	if s.Subject, err = subject.Open(ctx, subject.Options{Problem: s.Problem, Dir: s.Dir, FromSource: true, Observer: s.Observer}); err != nil {
		return nil, err
	}
	defer s.Close()
	if s.input, err = s.Subject.Input(ctx, options.Input, s.Seed); err != nil {
		return nil, err
	}
	facts := s.Facts()
	if facts.Folder != nil {
		if missing := facts.Folder.FindTools(ctx); missing != nil {
			s.Notice("warning: the frames are not scored or drawn: %v", missing)
			facts.Folder.Config.Scorer = nil
		} else if err := facts.Folder.LearnTools(ctx, s.input); err != nil {
			return nil, err
		}
	}
	r := &Report{Title: s.Title(s.input), minimize: facts.Minimize}
	r.Film, err = s.film(ctx, takes[0])
	if err != nil || len(takes) == 1 {
		return r, err
	}
	other, err := s.film(ctx, takes[1])
	r.Other = &other
	return r, err
}

func (s studio) film(ctx context.Context, t take) (Film, error) {
	solved, err := s.observe(ctx, t)
	if err != nil {
		return Film{}, err
	}
	taken := solved.Log.Frames()
	byTurn := isByTurn(taken)
	taken = withoutIdleAnswers(taken, byTurn)
	film := Film{Name: t.name, Frames: make([]Frame, len(taken))}
	last := len(taken) - 1
	err = runner.Each(ctx, len(taken), runtime.GOMAXPROCS(0), func(ctx context.Context, i, _ int) (err error) {
		film.Frames[i], err = s.develop(ctx, taken[i], i == last)
		if byTurn {
			film.Frames[i].Turn = min(taken[i].Turn, taken[last-1].Turn) + 1 // the end belongs to the last turn
		}
		return err
	})
	film.Frames[last].takeVerdict(solved, s.hasTester())
	for i := 1; i <= last; i++ {
		if film.Frames[i].Unscored {
			film.Frames[i].Score = film.Frames[i-1].Score
		}
	}
	if last == 0 {
		s.Notice("warning: there is only the last frame, as the solver ran no search of yaki")
	} else if !slices.ContainsFunc(film.Frames[:last], func(f Frame) bool { return f.output+f.picture != "" }) {
		s.Notice("the frames have only curves; give the state a method Print(out *bufio.Writer), or a beam's PrintPath")
	}
	return film, err
}

func (s studio) hasTester() bool {
	folder := s.Facts().Folder
	return folder != nil && len(folder.Config.Tester) > 0
}

// takeVerdict gives the last frame what a tester has made of the answer, unless the scorer has judged it.
func (f *Frame) takeVerdict(solved runner.Judged, hasTester bool) {
	switch {
	case !hasTester || f.Judged || f.Refused:
	case solved.Failed():
		f.Refused, f.Unscored, f.Remark = true, true, "the tester says: "+solved.Message
	case solved.Score != nil:
		f.Score, f.Judged, f.Unscored = *solved.Score, true, false
	}
}

func (s studio) observe(ctx context.Context, t take) (runner.Judged, error) {
	attempt := subject.Attempt{Settings: runner.Settings{Set: t.set, Budget: s.Budget, Tape: s.Tape}, Input: s.input, Random: &s.Seed}
	if t.run == "" || t.run == current && !history.In(s.Facts().Folder.Config.Dir).Has(current) {
		return s.Observe(ctx, attempt, trace.Film)
	}
	folder, err := runner.Open(s.Facts().Folder.Config.Dir)
	if err != nil {
		return runner.Judged{}, err
	}
	folder.Observer = s.Observer
	run, stage, err := folder.StageOf(history.In(folder.Config.Dir), t.run)
	if err != nil {
		return runner.Judged{}, err
	}
	defer stage.Close()
	folder.Config.Tuned, folder.Config.Classes = nil, nil // the run has its own
	folder.Place = stage.Place
	folder.UseProgram(ctx, stage.Solver...)
	if folder.RequireTrace(ctx) != nil {
		program, err := s.rebuild(ctx, stage.Dir)
		if err != nil {
			return runner.Judged{}, fmt.Errorf("the run %q does not build with this yaki's library: %w", t.run, err)
		}
		folder.UseProgram(ctx, program)
	}
	if stage.Program.Unlisted { // it has no tester of its own
		stage.Tester = s.Facts().Folder.Config.Tester
	}
	attempt.Set = slices.Concat(run.Set, t.set)
	folder.Config.Tester = nil // so that today's is not looked for in the copy
	return subject.Observe(ctx, folder, runner.Single{Stage: stage, Program: folder.Config.Solver}, attempt, trace.Film)
}

// rebuild builds the copy of a stored source with today's library, which can take frames.
func (s studio) rebuild(ctx context.Context, dir string) (program string, err error) {
	if _, err := scaffold.Refresh(ctx, dir); err != nil {
		return "", err
	}
	s.Notice("warning: a stored run is from another version of yaki, so its source is shown with today's searches")
	program = filepath.Join(dir, "rebuilt.exe")
	return program, gotool.Build{Dir: dir, Output: program}.Run(ctx)
}

// develop scores and draws a frame.
func (s studio) develop(ctx context.Context, taken trace.Frame, isAnswer bool) (Frame, error) {
	f := Frame{
		Progress: taken.Progress, Score: taken.Score, Temperature: taken.Temp, Depth: taken.Depth, Width: taken.Width,
		Remark: taken.Fault, output: taken.Output, picture: taken.Picture, partial: taken.Partial, Unscored: taken.Unscored,
	}
	f.Phase, f.Name, f.Infeasible = taken.Phase, taken.Name, taken.Infeasible
	f.search, f.calibrating = taken.Phase, taken.Calibrating
	if taken.Calibrating {
		f.Phase += ", calibration"
	}
	if s.Facts().Minimize && !isAnswer {
		f.Score = 0 - f.Score
	}
	if !isAnswer && !f.Unscored {
		f.own = new(f.Score)
	}
	if f.output == "" {
		return f, nil
	}
	drawing, err := s.Draw(ctx, s.input, []byte(f.output))
	f.picture = cmp.Or(drawing.SVG, drawing.HTML, f.picture)
	if drawing.Score != nil && !f.partial && !f.Infeasible {
		f.Score = *drawing.Score
		f.Judged, f.Unscored = true, false
	} else if drawing.Complaint != "" && !f.partial {
		f.Remark = "the scorer says: " + drawing.Complaint
		f.Refused, f.Unscored = isAnswer, f.Unscored || isAnswer
	}
	return f, err
}

// Headline says how the films end.
func (r *Report) Headline() string {
	var endings []string
	for _, film := range r.films() {
		name, answer := cmp.Or(film.Name, "The solver"), film.Frames[len(film.Frames)-1]
		switch {
		case answer.Refused:
			endings = append(endings, fmt.Sprintf("%s ends with an illegal answer (%s)", name, answer.Remark))
		case answer.Unscored:
			endings = append(endings, name+" states no score")
		default:
			endings = append(endings, name+" ends with "+layout.Score(answer.Score))
		}
	}
	return strings.Join(endings, ", and ") + "."
}

func (r *Report) films() []Film {
	if r.Other == nil {
		return []Film{r.Film}
	}
	return []Film{r.Film, *r.Other}
}

// Outputs returns the film's whole solutions one after another, which AtCoder's web visualiser animates.
func (f Film) Outputs() []byte {
	var all []byte
	for _, frame := range f.Frames {
		if frame.output != "" && !frame.partial && frame.Remark == "" && !frame.Infeasible {
			all = append(all, strings.TrimSuffix(frame.output, "\n")+"\n"...)
		}
	}
	return all
}
