// Package runner prepares a contest folder and judges a solver's cases in it.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/process"
	"github.com/yaki/yaki/internal/contest"
)

const scorerTimeout = time.Minute

// Job is one case of one run.
type Job struct {
	Run   *history.Header
	Input Input
	// Discard says that the output, log and picture are not wanted.
	Discard bool
	// Index is for the caller, to know the job when it comes back.
	Index int
}

// trial is a job being judged.
type trial struct {
	Job
	*Folder
	desk string
	// values fills the commands' placeholders.
	values             map[string]string
	solverLog, toolLog log
	result             history.Case
}

// Judge runs a job at a desk that Furnish made. The error is for what is not the solver's fault: such a
// case has no result.
func (f *Folder) Judge(ctx context.Context, job Job, desk string) (history.Case, error) {
	t := &trial{Job: job, Folder: f, desk: desk, values: contest.SeedValues(job.Input.Seed)}
	t.values["input"], t.values["output"] = job.Input.Path, t.artifact("out", ".txt")
	t.result = history.Case{Seed: job.Input.Seed, Input: job.Input.Hash, Label: job.Input.Label}
	err := t.solve(ctx)
	if err == nil && t.result.Verdict == "" {
		err = t.score(ctx)
	}
	if err != nil {
		return t.result, err
	}
	text := t.solverLog.String()
	if iters := itersLine.FindStringSubmatch(text); iters != nil {
		t.result.Iters, _ = strconv.ParseInt(iters[1], 10, 64)
	}
	if said := t.toolLog.String(); said != "" {
		text += "\n---- the judge's tools ----\n" + said
	}
	t.result.Features = features(text)
	return t.result, errors.Join(os.WriteFile(t.artifact("log", ".txt"), []byte(text), 0o644), t.keepPicture())
}

// OnDesk is where a job with Discard leaves a file, until the desk's next job.
func OnDesk(desk, kind, extension string) string { return filepath.Join(desk, ".yaki-"+kind+extension) }

func (t *trial) artifact(kind, extension string) string {
	if t.Discard {
		return OnDesk(t.desk, kind, extension)
	}
	return t.Store.Artifact(t.Run.Name, kind, t.Input.Seed, extension)
}

func (t *trial) fail(verdict, message string) { t.result.Verdict, t.result.Message = verdict, message }

// solve runs the solver, under the tester if there is one.
func (t *trial) solve(ctx context.Context) error {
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
	t.values["source"] = t.Store.Source(t.Run.Name)
	spec := process.Spec{
		Words: contest.Command(t.Run.Solver).Fill(t.values), Dir: t.Config.Dir, Env: t.Run.Env,
		Stdin: input, Stdout: &cappedFile{file: output}, Stderr: &t.solverLog,
		// A little longer than the limit shows by how much a solver is late.
		Timeout: limit + limit/4 + 200*time.Millisecond, MemoryKiB: t.Config.MemoryLimit.KiB,
	}
	spec.Env = append([]string{fmt.Sprint("YAKI_MEMORY=", spec.MemoryKiB<<10)}, spec.Env...)
	finish := func() {}
	if len(t.Config.Tester) > 0 {
		if spec.Words, finish, err = process.DivertStderr(spec.Words, t.desk, &t.solverLog); err != nil {
			return errors.Join(err, output.Close())
		}
		spec.Words, spec.Stderr = t.Config.Tester.Around(spec.Words, t.values), &t.toolLog
	}
	outcome, err := process.Run(ctx, spec)
	finish()
	flooded := errors.Is(outcome.WriteErr, errFlood)
	if err = errors.Join(err, output.Close()); err != nil || outcome.WriteErr != nil && !flooded {
		return cmp.Or(err, outcome.WriteErr)
	}
	t.result.Seconds, t.result.MemoryKiB = outcome.Elapsed.Round(time.Microsecond).Seconds(), outcome.MemoryKiB
	switch {
	case flooded:
		t.fail(history.WrongAnswer, errFlood.Error())
	case outcome.MemoryKiB > spec.MemoryKiB:
		t.fail(history.MemExceeded, fmt.Sprintf("used %d MiB; the limit is %d", outcome.MemoryKiB>>10, spec.MemoryKiB>>10))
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
func (t *trial) blame(failure string) {
	said := t.toolLog.String()
	reason := complaint(t.scorePattern, said)
	if _, err := lastScore(t.scorePattern, said); err == nil && !strings.Contains(reason, "exit") {
		t.fail(history.WrongAnswer, cmp.Or(reason, "the tester ended with "+failure))
	} else {
		t.fail(history.RuntimeError, strings.TrimSuffix(failure+": "+cmp.Or(gist(t.solverLog.String()), reason), ": "))
	}
}

// score takes the score from the scorer, else the tester, else the solver.
func (t *trial) score(ctx context.Context) error {
	source, said := "solver", t.solverLog.String()
	if len(t.Config.Tester) > 0 {
		source, said = "tester", t.toolLog.String()
	}
	if len(t.Config.Scorer) > 0 {
		if score, err := lastScore(t.scorePattern, said); source == "tester" && err == nil && score == 0 && complaint(t.scorePattern, said) != "" {
			t.fail(history.WrongAnswer, complaint(t.scorePattern, said))
			return nil
		}
		var stdout, stderr log
		outcome, err := process.Run(ctx, process.Spec{
			Words: t.anchor(t.Config.Scorer).Fill(t.values), Dir: t.desk, Stdout: &stdout, Stderr: &stderr, Timeout: scorerTimeout,
		})
		if err != nil {
			return err
		} else if outcome.TimedOut {
			t.fail(history.WrongAnswer, fmt.Sprint("the scorer did not end within ", scorerTimeout))
			return nil
		}
		source, said = "scorer", strings.TrimSpace(stderr.String()+"\n"+stdout.String())+"\n"
		fmt.Fprint(&t.toolLog, said)
		if strings.Contains(strings.ToLower(said), "no space left on device") {
			return errors.New("the scorer found no space left on the device")
		} else if outcome.Failure != "" {
			t.fail(history.WrongAnswer, cmp.Or(complaint(t.scorePattern, said), "the scorer ended with "+outcome.Failure))
			return nil
		}
	}
	score, err := lastScore(t.scorePattern, said)
	switch {
	case err == nil && (score != 0 || source == "solver" || complaint(t.scorePattern, said) == ""):
		t.result.Verdict, t.result.Score = history.Accepted, &score
	case source == "solver":
		t.fail(history.WrongAnswer, `the solver printed no "Score = N" on standard error, and there is no scorer or tester`)
	default:
		t.fail(history.WrongAnswer, cmp.Or(complaint(t.scorePattern, said), "the "+source+" printed no score"))
	}
	return nil
}

// pictureNames are the files that a scorer may draw into its working folder.
var pictureNames = []string{"vis.html", "vis.svg", "out.svg"}

// IsPicture reports whether a name is one that scorers draw into.
func IsPicture(name string) bool { return slices.Contains(pictureNames, name) }

func (t *trial) keepPicture() error {
	for i := 0; i < len(pictureNames) && len(t.Config.Scorer) > 0; i++ {
		name := pictureNames[i]
		if err := os.Rename(filepath.Join(t.desk, name), t.artifact("vis", filepath.Ext(name))); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}
