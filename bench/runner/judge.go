package runner

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// A case that is late through the machine's fault is run up to this many times.
	mostTries = 3
	// A tester gets this long beyond the solver's time, for its own work.
	testerTimeout = time.Minute
	// HostGrace is added to the time limit of a built-in problem, as yaki is slower to start and end than a solver alone.
	HostGrace = 250 * time.Millisecond
)

// PeersPlaceholder in a solver's command stands for the places of its stage's peers, as JSON.
const PeersPlaceholder = "{peers}"

// Job is one case.
type Job struct {
	Stage *Stage
	// Solver, if not nil, takes the place of the stage's.
	Solver    contest.Command
	Env       []string
	TimeLimit time.Duration
	Input     Input
	// Repeat and Terms say which try of a run it is. Env has what they mean for the solver.
	Repeat int
	Terms  history.Terms
	// Shelf gets the output, the log and the picture.
	Shelf   history.Shelf
	Judging Judging
	// Mode is what a solver built on yaki is to record.
	Mode trace.Mode
	// Index is for the caller, to know the job when it comes back.
	Index int

	// captures asks for Judged.Output and Judged.Profile.
	captures bool
}

// Judging says how far a job is judged.
type Judging int

// The degrees.
const (
	InFull Judging = iota
	WithoutScorer
	// EndingOnly accepts a program that ends well, with no score.
	EndingOnly
)

// JobOf returns one try of a stored run.
func (s *Stage) JobOf(store history.Store, run history.Header, input Input, terms history.Terms, repeat int) Job {
	job := Job{Stage: s, TimeLimit: seconds(max(run.TimeLimit, terms.Seconds)), Input: input, Repeat: repeat, Terms: terms}
	if run.Problem != "" {
		job.TimeLimit += HostGrace
	}
	try := job.Identify(history.Case{})
	job.Env, job.Shelf = EnvOf(run, try), store.Shelf(run.Name, try)
	return job
}

// Identify makes a result that of the job's input and try.
func (j Job) Identify(c history.Case) history.Case {
	c.Seed, c.Instance, c.File, c.Input = j.Input.Seed, j.Input.Instance, j.Input.File, j.Input.Hash
	c.Repeat, c.Terms = j.Repeat, j.Terms
	return c
}

func (j Job) request() trace.Request { return orderIn(j.Env).Request }

func (j Job) aim() trace.Aim {
	return trace.Aim{Minimize: j.Stage.Minimize, Target: j.request().Target}
}

// Judged is a case with all that its programs said.
type Judged struct {
	history.Case
	// Solver and Tools are their standard errors.
	Solver, Tools string
	Log           tracelog.Log
	// ExitCode is the solver's.
	ExitCode int
	// Unscored says that the case failed only for want of a score.
	Unscored bool
	// Dismissed says that the tester has objected and left. A solver that then lacks input is not at fault for that.
	Dismissed bool
	// Output, and the runtime's Profile in a mode that makes one, are there for SolveOnce.
	Output, Profile []byte
}

// Failed reports whether the verdict is against the solver, and does not only say that no score was given.
func (j Judged) Failed() bool { return j.Verdict != history.Accepted && !j.Unscored }

// Judge runs the job. The error is for what is not the solver's fault: such a case has no result.
func (j Job) Judge(ctx context.Context) (Judged, error) {
	judged, err := j.judgeUndisturbed(ctx)
	if err == nil && j.stoppedShort(judged) {
		j.Env = withoutTarget(j.Env)
		judged, err = j.judgeUndisturbed(ctx)
		judged.Untargeted = true
	}
	return judged, err
}

// stoppedShort reports whether a search has ended on the target, although the answer does not have that score. Its score then means something else.
func (j Job) stoppedShort(judged Judged) bool {
	aim := j.aim()
	if end, _ := judged.Log.End(); !end.OnTarget || aim.Target == nil || j.Judging != InFull {
		return false
	}
	return judged.Score == nil || aim.Merit(*judged.Score) < aim.Merit(*aim.Target)
}

func (j Job) judgeUndisturbed(ctx context.Context) (Judged, error) {
	taken, err := j.Stage.takeSeat()
	if err != nil {
		return Judged{}, err
	}
	defer j.Stage.leaveSeat(taken)
	if j.Shelf.Folder == "" {
		j.Shelf = history.Shelf{Folder: taken.dir}
	}
	for try := 1; ; try++ {
		if j.Input.isChanged() {
			if j.Input, err = taken.restore(j.Input); err != nil {
				return Judged{}, err
			}
		}
		h := &hearing{Job: j, seat: taken}
		err := h.hold(ctx)
		mustRepeat := errors.Is(err, ErrDisturbed) && try < mostTries || j.Input.isChanged() && ctx.Err() == nil
		if !mustRepeat {
			return h.judged, err
		}
	}
}

// restore returns a private copy of an input as it was pinned.
func (s *seat) restore(in Input) (Input, error) {
	dir := filepath.Join(s.dir, "input")
	stored := in.Stored
	in.Path, in.Stored = filepath.Join(dir, filepath.Base(in.Path)), ""
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o777)); err != nil {
		return in, err
	}
	return in, program.CopyFile(stored, in.Path, 0o600)
}

func (s *seat) traceFile() string { return filepath.Join(s.dir, "trace.jsonl") }

func (s *seat) tapeFile() string { return filepath.Join(s.dir, "tape") }

// hearing is a job being judged.
type hearing struct {
	Job
	seat *seat
	// values fills the commands' placeholders.
	values  map[string]string
	toolLog process.Log
	ending  ending
	judged  Judged
}

func (h *hearing) hold(ctx context.Context) error {
	h.values = Placeholders(h.Input, h.request().Seed, h.Shelf)
	h.judged.Case = h.Identify(history.Case{})
	if err := errors.Join(os.RemoveAll(h.seat.traceFile()), os.RemoveAll(h.seat.tapeFile()), h.Shelf.Prepare()); err != nil {
		return err
	}
	if err := h.solve(ctx); err != nil {
		return err
	}
	limits := limitsOf(h.Job)
	found, err := h.ending.ruling(limits, h.Stage.Rules)
	if err == nil && found.verdict == "" {
		found, err = h.score(ctx)
	}
	if err != nil {
		return err
	}
	return h.conclude(found)
}

// Placeholders returns the values for a case's commands. An instance has no seed, so there {seed} is the solver's.
func Placeholders(input Input, solverSeed uint64, shelf history.Shelf) map[string]string {
	values := contest.SeedValues(input.Seed)
	if input.Instance != "" {
		values = contest.SeedValues(solverSeed)
	}
	values["instance"] = input.Case().Name()
	values["input"], values["output"] = input.Path, shelf.Path(history.Output)
	return values
}

func (h *hearing) solverSpec() process.Spec {
	command := h.Solver
	if command == nil {
		command = h.Stage.Solver
	}
	var peers []program.Place
	for _, peer := range h.Stage.Peers {
		peers = append(peers, peer.Place)
	}
	if text, err := json.Marshal(peers); err == nil && peers != nil {
		h.values["peers"] = string(text)
	}
	spec := h.Stage.Spec(command.Fill(h.values))
	request := trace.Request{Memory: int(h.Stage.MemoryKiB << 10), File: h.seat.traceFile(), Mode: h.Mode}
	request.Minimize = h.Stage.Minimize
	if isKept := h.Shelf.Folder != h.seat.dir; isKept {
		request.Tape.File = h.seat.tapeFile()
	}
	spec.Env, spec.MemoryKiB = append(request.Environ(), h.Env...), h.Stage.MemoryKiB
	limits := limitsOf(h.Job)
	spec.Timeout, spec.ProcessorLimit = killAfter(limits.whole), killAfter(limits.processor)
	return spec
}

// solve runs the solver, under the tester if there is one.
func (h *hearing) solve(ctx context.Context) error {
	input, err := os.Open(h.Input.Path)
	if err != nil {
		return err
	}
	defer input.Close()
	output, err := os.Create(h.Shelf.Path(history.Output))
	if err != nil {
		return err
	}
	spec := h.solverSpec()
	spec.Stdin, spec.Stdout = input, &cappedFile{file: output}
	if len(h.Stage.Tester) > 0 {
		err = h.solveUnderTester(ctx, spec)
	} else {
		var log process.Log
		spec.Stderr = &log
		h.ending.solver, err = process.Run(ctx, spec)
		h.ending.solverLog = log.String()
	}
	return errors.Join(err, output.Close())
}

func (h *hearing) solveUnderTester(ctx context.Context, solver process.Spec) error {
	supervised, err := process.Supervise(solver, filepath.Join(h.seat.dir, "supervised"))
	if err != nil {
		return err
	}
	spec := h.Stage.Spec(h.Stage.Tester.Around(supervised.Words, h.values))
	spec.Stdin, spec.Stdout, spec.Stderr = solver.Stdin, solver.Stdout, &h.toolLog
	spec.Timeout, spec.Linger = solver.Timeout+testerTimeout, supervised.Await
	tester, err := process.Run(ctx, spec)
	report := supervised.Report()
	if report.StartErr != "" {
		return errors.New(report.StartErr)
	}
	h.ending = ending{solver: report.Outcome, solverLog: report.Stderr, tester: tester, testerLog: h.toolLog.String(), abandoned: report.Abandoned}
	h.ending.solver.WriteErr = tester.WriteErr
	if !report.Ended {
		h.ending.solver.MemoryKiB = tester.MemoryKiB
	}
	if h.Stage.Turns != (process.TurnLimits{}) {
		h.ending.turns = h.Stage.Turns.Time(supervised.Dialogue())
	}
	return errors.Join(err, supervised.KeepDialogue(h.Shelf.Path(history.Dialogue)))
}

// score hears the solver and the tools, of a case that ended well.
func (h *hearing) score(ctx context.Context) (found ruling, err error) {
	if h.Judging == EndingOnly {
		return ruling{verdict: history.Accepted}, nil
	}
	rules := h.Stage.Rules
	said := statements{solver: readStatement(h.ending.solverLog, rules.Verdicts, false)}
	if len(h.Stage.Tester) > 0 {
		said.tester = new(testersStatement(h.ending.testerLog, rules))
	}
	if len(h.Stage.Scorer) > 0 && h.Judging == InFull && said.mayBeLegal(rules) {
		scorer, err := h.Stage.runScorer(ctx, h.seat, h.Stage.Scorer, h.values, &h.toolLog)
		if err != nil {
			return found, err
		}
		said.scorer = &scorer
		if err := keepPictures(h.seat.desk, h.Shelf); err != nil {
			return found, err
		}
	}
	return said.ruling(rules, func() string { return h.Shelf.Text(history.Output) }), nil
}

func (h *hearing) conclude(found ruling) (err error) {
	j := &h.judged
	j.Verdict, j.Message, j.Remark, j.Marked, j.Unscored = found.verdict, found.message, found.remark, found.marked, found.unscored
	j.Score, j.OwnScore, j.Dismissed = found.score, found.ownScore, found.dismissed
	j.Seconds, j.MemoryKiB, j.ExitCode = h.ending.seconds(h.request().Clock), h.ending.solver.MemoryKiB, h.ending.solver.ExitCode
	j.Solver, j.Tools = h.ending.solverLog, h.toolLog.String()
	if j.Log, err = tracelog.Read(h.seat.traceFile()); err != nil {
		return err
	}
	end, _ := j.Log.End()
	j.Iters, j.SearchScore, j.Unread, j.Temperatures = end.Iters, end.Reached, end.Unread, j.Log.Temperatures()
	j.Curve = curveOf(*j, h.aim())

	text := j.Solver
	if j.Tools != "" {
		text += "\n---- the judge's tools ----\n" + j.Tools
	}
	j.Features, j.Warnings = features(text), Warnings(j.Solver)
	if h.captures {
		j.Profile, _ = os.ReadFile(trace.ProfileOf(h.seat.traceFile())) // most modes make none
		j.Output = []byte(h.Shelf.Text(history.Output))
	}
	return errors.Join(h.Shelf.KeepTape(h.seat.tapeFile()), os.WriteFile(h.Shelf.Path(history.Log), []byte(text), 0o666))
}
