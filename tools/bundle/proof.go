package bundle

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena/games"
)

// The budget of a comparison grows from firstIters until that has added enoughSeconds to the solver's own work.
const (
	firstIters, mostIters, growth = 100, 10_000_000, 10
	enoughSeconds                 = 0.08
	// A source that gives one output this many times repeats itself.
	repeats = 4
)

// proof runs a bundle and its source on one input.
type proof struct {
	*Result
	folder          *runner.Folder
	scratch         string
	source, bundled string
	single          runner.Single
}

func (p *proof) prove(ctx context.Context, options Options) (err error) {
	folder := p.folder
	if !folder.HasInput() {
		p.note("Not run, as the folder has no input.")
		return nil
	}
	folder.OnNotice = func(message string) { p.note("%s.", message) }
	if missing := cmp.Or(folder.BuildTools(ctx), folder.LearnTools(ctx, runner.Input{}), folder.FindTester(ctx)); missing != nil {
		p.note("Not run: %v", missing)
		return nil
	}
	if p.single.Input, err = folder.InputFor(ctx, "", folder.DefaultSeeds(1)[0]); err != nil {
		return err
	}
	p.bundled = filepath.Join(p.scratch, "bundle.exe")
	if err := p.Build(ctx, folder.Config.Dir, p.bundled); err != nil {
		return err
	}
	if err := p.buildSource(ctx); err != nil {
		return err
	}
	folder.Config.MemoryLimit.KiB = options.Memory >> 10
	if p.single.Order, err = folder.Order(ctx, runner.Settings{Set: options.Set, Isolated: true}); err != nil {
		return err
	}
	if err = p.compare(ctx); err == nil {
		err = p.time(ctx)
	}
	if usage.IsMistake(err) || errors.Is(err, runner.ErrDisturbed) {
		p.warn("the bundle is not proved: %v", err)
		return nil
	}
	return err
}

func (p *proof) note(format string, args ...any) {
	p.Proof = append(p.Proof, fmt.Sprintf(format, args...))
}
func (p *proof) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// buildSource makes the folder's Go source its solver, unless it is already.
func (p *proof) buildSource(ctx context.Context) error {
	if p.source != "" {
		return nil
	}
	p.source = filepath.Join(p.scratch, "solver.exe")
	if err := (gotool.Build{Dir: p.folder.Config.Dir, Output: p.source}).Run(ctx); err != nil {
		return err
	}
	p.folder.UseProgram(ctx, p.source)
	return nil
}

func (p *proof) run(ctx context.Context, program string) (runner.Judged, error) {
	p.single.Program = contest.Command{program}
	return p.folder.SolveOnce(ctx, p.single)
}

func alike(a, b runner.Judged) bool {
	return bytes.Equal(a.Output, b.Output) && a.ExitCode == b.ExitCode
}

// workOf leaves out the time of a tester.
func workOf(solved runner.Judged) (seconds float64) {
	if end, ended := solved.Log.End(); ended {
		return end.Seconds - end.Waited
	}
	return solved.Seconds
}

func coverage(log tracelog.Log) string {
	var searches []string
	for _, search := range log.Searches() {
		searches = append(searches, search.String())
		if search.Turns > 1 {
			searches[len(searches)-1] += fmt.Sprintf(" in %d turns", search.Turns)
		}
	}
	if len(searches) == 0 {
		return "No search of yaki was seen to run."
	}
	return "That covers " + strings.Join(searches, ", ") + "."
}

func (p *proof) compare(ctx context.Context) error {
	p.single.Iters, p.single.Unscored = firstIters, true
	want, err := p.run(ctx, p.source)
	for setUp := workOf(want); err == nil && workOf(want)-setUp < enoughSeconds && p.single.Iters < mostIters; {
		p.single.Iters *= growth
		want, err = p.run(ctx, p.source)
	}
	if err != nil {
		return err
	}
	got, err := p.run(ctx, p.bundled)
	if err != nil {
		return err
	}
	where := fmt.Sprintf("%s, in %d iterations", usage.ShortPath(p.single.Input.Path), p.single.Iters)
	if alike(want, got) {
		p.note("It prints what its source does on %s. %s", where, coverage(want.Log))
		return nil
	}
	for range repeats - 1 {
		if again, err := p.run(ctx, p.source); err != nil || !alike(want, again) {
			p.note("It cannot be compared with its source, which does not repeat itself on %s.", where)
			return err
		}
	}
	return fmt.Errorf("the bundle's output differs from its source's on %s, from line %d; code under solver.Submission or the tag purego may cause that, and --no-proof writes it anyway%s",
		where, firstDifference(want.Output, got.Output), strings.TrimSuffix("\n"+strings.TrimSpace(got.Solver), "\n"))
}

func firstDifference(a, b []byte) (line int) {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return 1 + bytes.Count(a[:same], []byte("\n"))
}

// time runs the bundle as the judge would.
func (p *proof) time(ctx context.Context) error {
	p.single.Iters = 0
	timing, late, err := games.TimeTurns(ctx, p.folder, contest.Command{p.source}, games.Bot{Words: []string{p.bundled}})
	if late != nil {
		return fmt.Errorf("%w; --no-proof writes it anyway", late)
	} else if err != nil {
		p.warn("the turns were not timed: %v", err)
	} else if timing != nil {
		p.note("In a game against itself its first turn takes %v, and the others at most %v.", timing.First.Round(time.Millisecond), timing.Longest.Round(time.Millisecond))
	}
	p.single.Unscored = p.folder.FindTools(ctx) != nil
	solved, err := p.run(ctx, p.bundled)
	if err != nil {
		return err
	}
	config, score := p.folder.Config, ""
	if solved.Score != nil {
		score = ", and scores " + strconv.FormatFloat(*solved.Score, 'f', -1, 64)
	}
	p.note("On the clock it takes %.3f s of %v and %d MiB of %d%s.", solved.Seconds, config.TimeLimit.Duration, solved.MemoryKiB>>10, config.MemoryLimit.KiB>>10, score)
	if solved.Verdict == history.TimeExceeded { // which a busy machine may have caused
		p.warn("the judge would give it %s: %s", solved.Verdict, solved.Message)
	} else if solved.Failed() {
		return fmt.Errorf("the judge would give the bundle %s on %s: %s; --no-proof writes it anyway", solved.Verdict, usage.ShortPath(p.single.Input.Path), solved.Message)
	}
	return nil
}
