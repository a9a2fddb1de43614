// Package runner prepares a contest folder and judges a solver's cases in it.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver/trace"
)

const (
	scorerTimeout = time.Minute
	// A budget in iterations has no time limit, but a solver that takes this many limits, and at least this long, hangs.
	hangingLimits, leastHang = 100, time.Minute
	// A case that is late through the machine's fault is run up to this many times.
	mostTries = 3
	// A delay of less than the limit divided by this is ordinary.
	busyShare = 2
)

// ErrDisturbed says that the machine kept a case from being timed.
var ErrDisturbed = errors.New("the machine is too busy, or was suspended")

// Job is one case of one run.
type Job struct {
	Run   *history.Header
	Input Input
	// Discard says that the output, log and picture are not wanted.
	Discard bool
	// Mode is what a solver built on yaki is to record.
	Mode trace.Mode
	// Index is for the caller, to know the job when it comes back.
	Index int
	// WorkDir is set in a job that a Pool has finished. It holds the files of one with Discard.
	WorkDir string
}

// judging is a job being judged.
type judging struct {
	Job
	*Folder
	workDir string
	// values fills the commands' placeholders.
	values             map[string]string
	solverLog, toolLog process.Log
	outcome            process.Outcome
	log                trace.Log
	unscored           bool
	result             history.Case
}

// Transcript is what the programs of a case said.
type Transcript struct {
	Solver, Tools string
	Log           trace.Log
	// ExitCode is the solver's, or the tester's if there is one.
	ExitCode int
	// Unscored says that the case failed only for want of a score.
	Unscored bool
}

// Judge runs a job in a folder that MakeWorkDir made. The error is for what is not the solver's
// fault: such a case has no result.
func (f *Folder) Judge(ctx context.Context, job Job, workDir string) (history.Case, Transcript, error) {
	for try := 1; ; try++ {
		t := &judging{Job: job, Folder: f, workDir: workDir, values: contest.SeedValues(job.Input.Seed)}
		err := t.run(ctx)
		if errors.Is(err, ErrDisturbed) && try < mostTries {
			continue
		}
		return t.result, Transcript{t.solverLog.String(), t.toolLog.String(), t.log, t.outcome.ExitCode, t.unscored}, err
	}
}

func (t *judging) run(ctx context.Context) error {
	t.values["input"], t.values["output"] = t.Input.Path, t.artifact("out", ".txt")
	t.result = history.Case{Seed: t.Input.Seed, Input: t.Input.Hash, Label: t.Input.Label}
	if err := os.RemoveAll(t.traceFile()); err != nil {
		return err
	}
	err := t.solve(ctx)
	if err == nil && t.result.Verdict == "" {
		err = t.score(ctx)
	}
	if err != nil {
		return err
	}
	text := t.solverLog.String()
	if t.log, err = trace.Read(t.traceFile()); err != nil {
		return err
	}
	end, _ := t.log.End()
	t.result.Iters = end.Iters
	if said := t.toolLog.String(); said != "" {
		text += "\n---- the judge's tools ----\n" + said
	}
	t.result.Features = features(text)
	return errors.Join(os.WriteFile(t.artifact("log", ".txt"), []byte(text), 0o644), t.keepPicture())
}

// InWorkDir is where a job with Discard leaves a file, until the workDir's next job.
func InWorkDir(workDir, kind, extension string) string {
	return filepath.Join(workDir, ".yaki-"+kind+extension)
}

func (t *judging) traceFile() string { return traceFileIn(t.workDir) }

func traceFileIn(workDir string) string { return InWorkDir(workDir, "trace", ".jsonl") }

func (t *judging) artifact(kind, extension string) string {
	if t.Discard {
		return InWorkDir(t.workDir, kind, extension)
	}
	return t.Store.Artifact(t.Run.Name, kind, t.Input.Seed, extension)
}

func (t *judging) fail(verdict, message string) {
	t.result.Verdict, t.result.Message = verdict, message
}

// solve runs the solver, under the tester if there is one.
func (t *judging) solve(ctx context.Context) error {
	input, err := os.Open(t.Input.Path)
	if err != nil {
		return err
	}
	defer input.Close()
	output, err := os.Create(t.values["output"])
	if err != nil {
		return err
	}
	limit := time.Duration(t.Run.TimeLimit * float64(time.Second))
	if t.Run.CountsIterations() {
		limit = max(hangingLimits*limit, leastHang)
	}
	t.values["source"] = t.Store.Source(t.Run.Name)
	spec := process.Spec{
		Words: contest.Command(t.Run.Solver).Fill(t.values), Dir: t.Config.Dir, Env: t.Run.Env,
		Stdin: input, Stdout: &cappedFile{file: output}, Stderr: &t.solverLog,
		// A little longer than the limit shows by how much a solver is late.
		Timeout: limit + limit/4 + 200*time.Millisecond, MemoryKiB: t.Config.MemoryLimit.KiB,
	}
	request := trace.Request{Memory: int(spec.MemoryKiB << 10), File: t.traceFile(), Mode: t.Mode}
	spec.Env = append(request.Environ(), spec.Env...)
	finish := func() {}
	if len(t.Config.Tester) > 0 {
		if spec.Words, spec.Env, finish, err = process.Wrap(spec.Words, spec.Env, t.workDir, &t.solverLog); err != nil {
			return errors.Join(err, output.Close())
		}
		spec.Words, spec.Stderr = t.Config.Tester.Around(spec.Words, t.values), &t.toolLog
	}
	outcome, err := process.Run(ctx, spec)
	finish()
	t.outcome = outcome
	flooded := errors.Is(outcome.WriteErr, errFlood)
	err = errors.Join(err, output.Close())
	if err != nil || outcome.WriteErr != nil && !flooded {
		return cmp.Or(err, outcome.WriteErr)
	}
	t.result.Seconds, t.result.MemoryKiB = outcome.Elapsed.Round(time.Microsecond).Seconds(), outcome.MemoryKiB
	switch {
	case flooded:
		t.fail(history.WrongAnswer, errFlood.Error())
	case outcome.MemoryKiB > spec.MemoryKiB:
		t.fail(history.MemExceeded, fmt.Sprintf("used %d MiB; the limit is %d", outcome.MemoryKiB>>10, spec.MemoryKiB>>10))
	case outcome.Elapsed > limit && outcome.Elapsed-outcome.Delayed < limit && outcome.Delayed > limit/busyShare:
		return fmt.Errorf("%w: seed %d stood still for %.1f s; give fewer --jobs, or stop other work", ErrDisturbed, t.Input.Seed, outcome.Delayed.Seconds())
	case outcome.TimedOut:
		t.fail(history.TimeExceeded, fmt.Sprintf("killed after %.2f s; the limit is %v", t.result.Seconds, limit))
	case outcome.Elapsed > limit:
		t.fail(history.TimeExceeded, fmt.Sprintf("took %.3f s; the limit is %v", t.result.Seconds, limit))
	case outcome.Failure != "":
		t.blame(outcome.Failure)
	}
	return nil
}

// blame explains a bad exit. A tester that still gave a score has judged the
// answer; without one, something crashed.
func (t *judging) blame(failure string) {
	tester := t.readStatement(t.toolLog.String(), true)
	reason := cmp.Or(tester.complaint, tester.remark)
	if tester.scored && !strings.Contains(reason, "exit") {
		t.fail(history.WrongAnswer, cmp.Or(reason, "the tester ended with "+failure))
	} else {
		t.fail(history.RuntimeError, strings.TrimSuffix(failure+": "+cmp.Or(process.Gist(t.solverLog.String()), reason), ": "))
	}
}

// score takes the score from the scorer, else the tester, else the solver. A complaint of either tool rules it out.
func (t *judging) score(ctx context.Context) error {
	source, said := "solver", t.readStatement(t.solverLog.String(), false)
	if len(t.Config.Tester) > 0 {
		source, said = "tester", t.readStatement(t.toolLog.String(), true)
	}
	if len(t.Config.Scorer) > 0 && said.objection() == "" {
		scorer, err := t.runScorer(ctx, t.workDir, t.values, &t.toolLog)
		if err != nil {
			return err
		}
		// Some visualisers only draw.
		if scorer.scored || scorer.complaint != "" || source != "tester" || !said.scored {
			source, said = "scorer", scorer
		}
	} else if !said.scored && t.Config.ScorePattern != nil { // pahcer looks there too
		output, _ := os.ReadFile(t.values["output"]) // it has just been written
		said.score, said.scored = lastScore(string(output), t.Config.ScorePattern)
	}
	t.unscored = source == "solver" && !said.scored
	switch {
	case said.objection() != "":
		t.fail(history.WrongAnswer, said.objection())
	case said.scored && said.score == 0 && t.Config.ZeroFails:
		t.fail(history.WrongAnswer, "the score is 0, which zero_fails makes a failure")
	case said.scored:
		t.result.Verdict, t.result.Score = history.Accepted, &said.score
	case said.nearScore != "":
		t.fail(history.WrongAnswer, fmt.Sprintf("the %s printed no \"Score = N\"; if %q is the score, set score_pattern", source, said.nearScore))
	case source == "solver":
		t.fail(history.WrongAnswer, `the solver printed no "Score = N" on standard error, and there is no scorer or tester`)
	default:
		t.fail(history.WrongAnswer, cmp.Or(said.remark, "the "+source+" printed no score"))
	}
	return nil
}

// runScorer turns a bad exit into a complaint.
func (f *Folder) runScorer(ctx context.Context, workDir string, values map[string]string, log io.Writer) (statement, error) {
	var stdout, stderr process.Log
	outcome, err := process.Run(ctx, process.Spec{
		Words: f.anchor(f.Config.Scorer).Fill(values), Dir: workDir, Stdout: &stdout, Stderr: &stderr, Timeout: scorerTimeout,
	})
	if err != nil {
		return statement{}, err
	}
	text := strings.TrimSpace(stderr.String()+"\n"+stdout.String()) + "\n"
	fmt.Fprint(log, text)
	said := f.readStatement(text, true)
	switch {
	case strings.Contains(strings.ToLower(text), "no space left on device"):
		return said, errors.New("the scorer found no space left on the device")
	case outcome.TimedOut && outcome.Delayed > scorerTimeout/busyShare:
		return said, ErrDisturbed
	case outcome.TimedOut:
		said.complaint = fmt.Sprint("the scorer did not end within ", scorerTimeout)
	case outcome.Failure != "":
		said.complaint = cmp.Or(said.complaint, said.remark, "the scorer ended with "+outcome.Failure)
	}
	return said, nil
}

// Drawing is what a scorer makes of an output.
type Drawing struct {
	SVG, HTML string
	// Score is nil if it gave none, and then Complaint may say why.
	Score     *float64
	Complaint string
}

// Draw gives an output to the scorer, in a folder that MakeWorkDir made.
func (f *Folder) Draw(ctx context.Context, input Input, output []byte, workDir string) (d Drawing, err error) {
	values := contest.SeedValues(input.Seed)
	values["input"], values["output"] = input.Path, InWorkDir(workDir, "out", ".txt")
	if err := os.WriteFile(values["output"], output, 0o644); err != nil {
		return d, err
	}
	said, err := f.runScorer(ctx, workDir, values, io.Discard)
	d.Complaint = said.objection()
	if said.scored && d.Complaint == "" {
		d.Score = &said.score
	}
	for _, name := range pictureNames {
		content, _ := os.ReadFile(filepath.Join(workDir, name)) // it draws into one at most
		if filepath.Ext(name) == ".svg" {
			d.SVG += string(content)
		} else {
			d.HTML += string(content)
		}
		_ = os.Remove(filepath.Join(workDir, name))
	}
	return d, err
}

// pictureNames are the files that a scorer may draw into its working folder.
var pictureNames = []string{"vis.html", "vis.svg", "out.svg"}

// IsPicture reports whether a name is one that scorers draw into.
func IsPicture(name string) bool { return slices.Contains(pictureNames, name) }

func (t *judging) keepPicture() error {
	for i := 0; i < len(pictureNames) && len(t.Config.Scorer) > 0; i++ {
		name := pictureNames[i]
		if err := os.Rename(filepath.Join(t.workDir, name), t.artifact("vis", filepath.Ext(name))); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}
