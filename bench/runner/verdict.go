package runner

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver/trace"
)

// This file decides verdicts. It starts no program and opens no file.

const (
	// A budget in iterations has no time limit, but a solver that takes this many limits, and at least this long, hangs.
	hangingLimits, leastHang = 100, time.Minute
	// A delay of less than the limit divided by this is ordinary.
	busyShare = 2
)

// ErrDisturbed says that the machine kept a case from being timed.
var ErrDisturbed = errors.New("the machine is too busy, or was suspended")

// CrashLine starts the report of a Go program's crash.
var CrashLine = regexp.MustCompile(`(?m)^(panic|fatal error): `)

// ruling is what is found of a case. An empty verdict leaves it to the score.
type ruling struct {
	verdict, message, remark string
	score, ownScore          *float64
	// marked, unscored and dismissed are as in history.Case and Judged.
	marked, unscored, dismissed bool
}

func failure(verdict, format string, args ...any) ruling {
	return ruling{verdict: verdict, message: fmt.Sprintf(format, args...)}
}

// limits are those on a case's time.
type limits struct {
	whole time.Duration
	// timesTurns is false under a budget in iterations or in processor time.
	timesTurns bool
	// processor is zero unless the budget is in processor time.
	processor time.Duration
}

func limitsOf(job Job) limits {
	hanging := max(hangingLimits*job.TimeLimit, leastHang)
	switch request := job.request(); {
	case request.Iters > 0:
		return limits{whole: hanging}
	case request.Clock == trace.ProcessorClock:
		return limits{whole: hanging, processor: job.TimeLimit}
	}
	return limits{whole: job.TimeLimit, timesTurns: true}
}

// killAfter is a little longer than a limit, which shows by how much a solver is late.
func killAfter(limit time.Duration) time.Duration {
	if limit == 0 {
		return 0
	}
	return limit + limit/4 + 200*time.Millisecond
}

// ending is how a case's solver ended, and its tester if it had one.
type ending struct {
	solver, tester       process.Outcome
	solverLog, testerLog string
	turns                process.Timing
	// abandoned says that the tester had closed the solver's input or output.
	abandoned bool
}

func (e ending) seconds(clock trace.Clock) float64 {
	if clock == trace.ProcessorClock {
		return e.solver.ProcessorTime.Round(time.Microsecond).Seconds()
	}
	return e.solver.Elapsed.Round(time.Microsecond).Seconds()
}

// ruling gives a verdict if the solver passed a limit, or it or the tester ended badly.
func (e ending) ruling(limits limits, rules Rules) (ruling, error) {
	solver, limit := e.solver, limits.whole
	switch {
	case errors.Is(solver.WriteErr, errFlood):
		return failure(history.WrongAnswer, "%v", errFlood), nil
	case solver.WriteErr != nil:
		return ruling{}, solver.WriteErr
	case solver.MemoryKiB > rules.MemoryKiB:
		return failure(history.MemExceeded, "used %d MiB; the limit is %d", solver.MemoryKiB>>10, rules.MemoryKiB>>10), nil
	case limits.processor > 0 && solver.ProcessorTime > limits.processor:
		return failure(history.TimeExceeded, "used %.3f s of processor time; the limit is %v", solver.ProcessorTime.Seconds(), limits.processor), nil
	case solver.Elapsed > limit && solver.Elapsed-solver.Delayed < limit && solver.Delayed > limit/busyShare:
		return ruling{}, fmt.Errorf("%w: a case stood still for %.1f s; give fewer --jobs, or stop other work", ErrDisturbed, solver.Delayed.Seconds())
	case solver.TimedOut:
		return failure(history.TimeExceeded, "killed after %.2f s; the limit is %v", solver.Elapsed.Seconds(), limit), nil
	case solver.Elapsed > limit:
		return failure(history.TimeExceeded, "took %.3f s; the limit is %v", solver.Elapsed.Seconds(), limit), nil
	case limits.timesTurns && e.turns.Overrun > solver.Delayed:
		return failure(history.TimeExceeded, "%d turns were late, by up to %v", e.turns.Late, e.turns.Overrun.Round(time.Microsecond)), nil
	case e.tester.TimedOut:
		return failure(history.TimeExceeded, "the tester did not end"), nil
	case solver.Failure != "" || e.tester.Failure != "":
		return e.blame(rules), nil
	}
	return ruling{}, nil
}

// blame explains a bad exit. A solver whose tester has ruled its answer out and left may fail for want of input, which is no crash.
func (e ending) blame(rules Rules) ruling {
	said := readStatement(e.testerLog, rules.Verdicts, true)
	objection := said.objection(rules)
	if e.tester.Failure != "" {
		objection = cmp.Or(objection, said.remark, "the tester ended with "+e.tester.Failure)
	}
	crashed := e.solver.Failure != "" && (objection == "" || !e.abandoned || CrashLine.MatchString(e.solverLog))
	if crashed {
		return failure(history.RuntimeError, "%s", strings.TrimSuffix(e.solver.Failure+": "+cmp.Or(process.Gist(e.solverLog), objection), ": "))
	}
	found := failure(history.WrongAnswer, "%s", objection)
	if e.tester.Failure != "" && !said.scored {
		found = failure(history.RuntimeError, "%s: %s", e.tester.Failure, objection)
	}
	found.dismissed = true
	return found
}

// statements are what the programs said of a case that ended well. A tool that did not run has none.
type statements struct {
	solver         statement
	tester, scorer *statement
}

// testersStatement takes it for a complaint if the tester has spoken, and withheld its score.
func testersStatement(text string, rules Rules) statement {
	said := readStatement(text, rules.Verdicts, true)
	if !said.scored && rules.ComplaintPattern == nil {
		said.complaint = said.remark
	}
	return said
}

func (s statements) mayBeLegal(rules Rules) bool {
	return s.tester == nil || s.tester.objection(rules) == ""
}

// deciding returns the scorer's statement, else the tester's, else the solver's.
func (s statements) deciding() (source string, said statement) {
	// Some visualisers only draw.
	onlyDraws := s.scorer != nil && !s.scorer.scored && s.scorer.complaint == "" && s.tester != nil && s.tester.scored
	switch {
	case s.scorer != nil && !onlyDraws:
		return "scorer", *s.scorer
	case s.tester != nil:
		return "tester", *s.tester
	}
	return "solver", s.solver
}

// ruling gives the verdict. output is asked for only if the score may stand in it.
func (s statements) ruling(rules Rules, output func() string) (found ruling) {
	source, said := s.deciding()
	if !said.scored && s.scorer == nil && rules.ScorePattern != nil { // pahcer looks there too
		said.score, said.scored = lastScore(output(), rules.ScorePattern)
	}
	switch objection := said.objection(rules); {
	case objection != "":
		found = failure(history.WrongAnswer, "%s", objection)
	case said.scored:
		found = ruling{verdict: history.Accepted, score: &said.score, remark: said.remark}
	case said.nearScore != "":
		found = failure(history.WrongAnswer, "the %s printed no \"Score = N\"; if %q is the score, set score_pattern", source, said.nearScore)
	case source == "solver":
		found = failure(history.WrongAnswer, `the solver printed no "Score = N" on standard error, and there is no scorer or tester`)
	default:
		found = failure(history.WrongAnswer, "%s", cmp.Or(said.remark, "the "+source+" printed no score"))
	}
	if source == "solver" {
		found.unscored = !said.scored
		return found
	}
	if s.solver.scored {
		found.ownScore = &s.solver.score
	}
	found.marked = said.scored && said.complaint == "" && rules.isUndecided(said.score)
	return found
}
