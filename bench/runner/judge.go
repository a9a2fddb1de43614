// Package runner prepares a contest folder and judges a solver's cases in it.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	// A tester gets this long beyond the solver's time, for its own work.
	testerTimeout = time.Minute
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
	values    map[string]string
	solverLog string
	toolLog   process.Log
	// outcome is the solver's, and tester how the tester ended if there is one.
	outcome process.Outcome
	tester  process.Outcome
	// supervised is empty without a tester.
	supervised process.Report
	log        trace.Log
	unscored   bool
	result     history.Case
}

// Transcript is what the programs of a case said.
type Transcript struct {
	Solver, Tools string
	Log           trace.Log
	// ExitCode is the solver's.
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
		return t.result, Transcript{t.solverLog, t.toolLog.String(), t.log, t.outcome.ExitCode, t.unscored}, err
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
	text := t.solverLog
	if t.log, err = trace.Read(t.traceFile()); err != nil {
		return err
	}
	end, _ := t.log.End()
	t.result.Iters, t.result.SearchScore, t.result.Unread = end.Iters, end.Reached, end.Unread
	t.result.Temperatures = t.log.Temperatures()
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

func (t *judging) limit() time.Duration {
	limit := time.Duration(t.Run.TimeLimit * float64(time.Second))
	if t.Run.CountsIterations() {
		return max(hangingLimits*limit, leastHang)
	}
	return limit
}

// solve runs the solver, under the tester if there is one.
func (t *judging) solve(ctx context.Context) error {
	dir, err := t.workplace(t.Run.Name)
	if err != nil {
		return err
	}
	input, err := os.Open(t.Input.Path)
	if err != nil {
		return err
	}
	defer input.Close()
	output, err := os.Create(t.values["output"])
	if err != nil {
		return err
	}
	t.values["source"] = t.Store.Source(t.Run.Name)
	request := trace.Request{Memory: int(t.Config.MemoryLimit.KiB << 10), File: t.traceFile(), Mode: t.Mode}
	spec := process.Spec{
		Words: contest.Command(t.Run.Solver).Fill(t.values), Dir: dir, Env: append(request.Environ(), t.Run.Env...),
		Stdin: input, Stdout: &cappedFile{file: output}, MemoryKiB: t.Config.MemoryLimit.KiB,
		// A little longer than the limit shows by how much a solver is late.
		Timeout: t.limit() + t.limit()/4 + 200*time.Millisecond,
	}
	if len(t.Config.Tester) > 0 {
		err = t.solveUnderTester(ctx, spec)
	} else {
		var log process.Log
		spec.Stderr = &log
		t.outcome, err = process.Run(ctx, spec)
		t.solverLog = log.String()
	}
	if err = errors.Join(err, output.Close()); err != nil {
		return err
	}
	return t.judgeEnding()
}

func (t *judging) solveUnderTester(ctx context.Context, solver process.Spec) error {
	supervised, err := process.Supervise(solver, InWorkDir(t.workDir, "solver", ""))
	if err != nil {
		return err
	}
	t.tester, err = process.Run(ctx, process.Spec{
		Words: t.Config.Tester.Around(supervised.Words, t.values), Dir: t.Config.Dir, Timeout: solver.Timeout + testerTimeout,
		Stdin: solver.Stdin, Stdout: solver.Stdout, Stderr: &t.toolLog, Linger: supervised.Await,
	})
	t.supervised = supervised.Report()
	t.outcome, t.solverLog = t.supervised.Outcome, t.supervised.Stderr
	t.outcome.WriteErr = t.tester.WriteErr
	if !t.supervised.Ended {
		t.outcome.MemoryKiB = t.tester.MemoryKiB
	}
	if !t.Discard {
		err = errors.Join(err, supervised.KeepDialogue(t.Store.Dialogue(t.Run.Name, t.Input.Seed)))
	}
	if t.supervised.StartErr != "" {
		return errors.New(t.supervised.StartErr)
	}
	return err
}

// judgeEnding gives a verdict if the solver passed a limit, or it or the tester ended badly.
func (t *judging) judgeEnding() error {
	outcome, limit, memory := t.outcome, t.limit(), t.Config.MemoryLimit.KiB
	t.result.Seconds, t.result.MemoryKiB = outcome.Elapsed.Round(time.Microsecond).Seconds(), outcome.MemoryKiB
	timing := t.Config.TurnLimits().Time(t.supervised.Dialogue)
	switch {
	case errors.Is(outcome.WriteErr, errFlood):
		t.fail(history.WrongAnswer, errFlood.Error())
	case outcome.WriteErr != nil:
		return outcome.WriteErr
	case outcome.MemoryKiB > memory:
		t.fail(history.MemExceeded, fmt.Sprintf("used %d MiB; the limit is %d", outcome.MemoryKiB>>10, memory>>10))
	case outcome.Elapsed > limit && outcome.Elapsed-outcome.Delayed < limit && outcome.Delayed > limit/busyShare:
		return fmt.Errorf("%w: seed %d stood still for %.1f s; give fewer --jobs, or stop other work", ErrDisturbed, t.Input.Seed, outcome.Delayed.Seconds())
	case outcome.TimedOut:
		t.fail(history.TimeExceeded, fmt.Sprintf("killed after %.2f s; the limit is %v", t.result.Seconds, limit))
	case outcome.Elapsed > limit:
		t.fail(history.TimeExceeded, fmt.Sprintf("took %.3f s; the limit is %v", t.result.Seconds, limit))
	case timing.Overrun > outcome.Delayed && !t.Run.CountsIterations():
		t.fail(history.TimeExceeded, fmt.Sprintf("%d turns were late, by up to %v", timing.Late, timing.Overrun.Round(time.Microsecond)))
	case t.tester.TimedOut:
		t.fail(history.TimeExceeded, "the tester did not end")
	case outcome.Failure != "" || t.tester.Failure != "":
		t.blame()
	}
	return nil
}

// blame explains a bad exit. A solver whose tester has ruled its answer out and left may fail for want of input, which is no crash.
func (t *judging) blame() {
	rules := t.Config.Verdicts
	said := readStatement(t.toolLog.String(), rules, true)
	objection := said.objection(rules)
	if t.tester.Failure != "" {
		objection = cmp.Or(objection, said.remark, "the tester ended with "+t.tester.Failure)
	}
	crashed := t.outcome.Failure != "" && (objection == "" || !t.supervised.Abandoned || CrashLine.MatchString(t.solverLog))
	switch {
	case crashed:
		t.fail(history.RuntimeError, strings.TrimSuffix(t.outcome.Failure+": "+cmp.Or(process.Gist(t.solverLog), objection), ": "))
	case t.tester.Failure != "" && !said.scored:
		t.fail(history.RuntimeError, t.tester.Failure+": "+objection)
	default:
		t.fail(history.WrongAnswer, objection)
	}
}

// score takes the score from the scorer, else the tester, else the solver. Either tool may rule the answer out.
func (t *judging) score(ctx context.Context) error {
	rules := t.Config.Verdicts
	own := readStatement(t.solverLog, rules, false)
	source, said := "solver", own
	if len(t.Config.Tester) > 0 {
		source, said = "tester", readStatement(t.toolLog.String(), rules, true)
		if !said.scored && rules.ComplaintPattern == nil { // it has spoken, and withheld its score
			said.complaint = said.remark
		}
	}
	if len(t.Config.Scorer) > 0 && (source == "solver" || said.objection(rules) == "") {
		scorer, err := t.runScorer(ctx, t.workDir, t.values, &t.toolLog)
		if err != nil {
			return err
		}
		// Some visualisers only draw.
		if scorer.scored || scorer.complaint != "" || source != "tester" || !said.scored {
			source, said = "scorer", scorer
		}
	} else if !said.scored && rules.ScorePattern != nil { // pahcer looks there too
		output, _ := os.ReadFile(t.values["output"]) // it has just been written
		said.score, said.scored = lastScore(string(output), rules.ScorePattern)
	}
	if source != "solver" && own.scored {
		t.result.OwnScore = &own.score
	}
	t.conclude(source, said)
	return nil
}

func (t *judging) conclude(source string, said statement) {
	t.unscored = source == "solver" && !said.scored
	switch objection := said.objection(t.Config.Verdicts); {
	case objection != "":
		t.fail(history.WrongAnswer, objection)
	case said.scored:
		t.result.Verdict, t.result.Score, t.result.Remark = history.Accepted, &said.score, said.remark
	case said.nearScore != "":
		t.fail(history.WrongAnswer, fmt.Sprintf("the %s printed no \"Score = N\"; if %q is the score, set score_pattern", source, said.nearScore))
	case source == "solver":
		t.fail(history.WrongAnswer, `the solver printed no "Score = N" on standard error, and there is no scorer or tester`)
	default:
		t.fail(history.WrongAnswer, cmp.Or(said.remark, "the "+source+" printed no score"))
	}
}
