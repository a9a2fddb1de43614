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

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

// trialTime is what a tool gets to show what it does.
const trialTime = 20 * time.Second

// nonsense has answers that no contest allows. A tool that falls over on words may still mark numbers.
var nonsense = []string{"?! ?! ?!\n?! ?!\n", strings.Repeat("987654321 987654321 987654321 987654321\n", 64)}

// trial tries a folder's tools on one input, with answers that are nonsense.
type trial struct {
	*Folder
	ctx   context.Context
	stage *Stage
	seat  *seat
	input Input
	// rewrote says that yaki.toml has been changed.
	rewrote bool
}

// LearnTools finds out what the scorer and the tester make of nonsense, unless that is known. It tries them in the
// folder itself, on an input, or with a zero one on the folder's first. It waits for another time if a tool or the input is missing.
func (f *Folder) LearnTools(ctx context.Context, input Input) error {
	if f.FindTools(ctx) != nil {
		return ctx.Err()
	}
	_, err := f.learnTools(ctx, input, f.AtHome)
	return err
}

func (f *Folder) hashTools() string {
	return history.Hash(fmt.Appendln(nil, f.HashTool(f.Config.Scorer), f.HashTool(f.Config.Tester), f.hashRules()))
}

func (f *Folder) learnTools(ctx context.Context, input Input, stage func() (*Stage, error)) (rewrote bool, err error) {
	if f.Config.IllegalScore.Decided || !f.hasScoringTools() || !f.Config.Exists() {
		return false, nil
	}
	if f.recallTrial(); f.tried.Tools == f.hashTools() {
		return false, nil
	}
	return f.tryTools(ctx, input, stage)
}

func (f *Folder) tryTools(ctx context.Context, input Input, stage func() (*Stage, error)) (rewrote bool, err error) {
	earlier := f.tried
	f.tried = trialRecord{}
	if input.Path == "" {
		if input, err = f.InputFor(ctx, "", f.DefaultSeeds(1)[0]); err != nil {
			return false, ctx.Err()
		}
	}
	t := &trial{Folder: f, ctx: ctx, input: input}
	if t.stage, err = stage(); err != nil {
		return false, err
	}
	defer t.stage.Close()
	if t.seat, err = t.stage.takeSeat(); err != nil {
		return false, err
	}
	mark, err := t.findMark()
	if err != nil {
		return t.rewrote, err
	}
	f.tried = trialRecord{Tools: f.hashTools(), Mark: mark}
	f.keepTrial()
	if mark != nil && (earlier.Mark == nil || *earlier.Mark != *mark) {
		f.tellOfMark(*mark)
	}
	return t.rewrote, nil
}

func (f *Folder) tellOfMark(mark float64) {
	if mark == 0 && f.minimizes() && !f.Config.ZeroFails {
		f.Notice("the tools give nonsense the score 0, which would be the best cost, so yaki stops at the first answer that has it; %s", decidingLines(mark))
	} else {
		f.Notice("a score of %v from the tools marks an illegal answer, as they give it to nonsense", mark)
	}
}

func (t *trial) findMark() (*float64, error) {
	if len(t.stage.Tester) > 0 {
		if err := t.settleTester(); err != nil {
			return nil, err
		}
	}
	for _, answer := range nonsense {
		said, err := t.hear(answer)
		if err != nil {
			return nil, err
		}
		if said.scored && said.complaint == "" {
			return markOf(said), t.refuseCostSoFar(said)
		}
	}
	return nil, nil
}

// hear returns what the tools make of an answer.
func (t *trial) hear(answer string) (said statement, err error) {
	if len(t.stage.Tester) > 0 {
		said, _, err = t.interact(t.stage.Tester, answer)
	}
	if err == nil && len(t.stage.Scorer) > 0 && !said.scored {
		return t.score(t.stage.Scorer, answer)
	}
	return said, err
}

// refuseCostSoFar stops at a scorer whose cost for the first part of an answer would pass for a record.
func (t *trial) refuseCostSoFar(said statement) error {
	config := t.Config
	if said.score <= 0 || said.remark == "" || config.ComplaintPattern != nil || !t.minimizes() || len(config.Tester) > 0 {
		return nil
	}
	return usage.Mistake(config.Errorf("scorer", "of an answer that is nonsense the scorer says %q, but exits with 0 and gives the score %v; "+
		`set complaint_pattern to match its complaints, illegal_score = %[2]v if it always gives them that, or illegal_score = "none"`, said.remark, said.score))
}

// settleTester finds out how the tester is called, and corrects yaki.toml if need be.
func (t *trial) settleTester() error {
	tester := t.stage.Tester
	said, started, err := t.interact(tester, nonsense[0])
	if err != nil || started {
		return err
	}
	if tester[len(tester)-1] == "{solver}" && !slices.Contains(tester, "{input}") {
		if _, started, err := t.interact(calledWith(tester, "{input}", "{solver}"), nonsense[0]); err != nil || started {
			return cmp.Or(err, t.giveTesterTheInput())
		}
		if len(t.stage.Scorer) > 0 {
			return t.dropTester()
		}
		if other, err := t.score(calledWith(tester, "{input}", "{output}"), nonsense[0]); err != nil || other.scored || other.remark != said.remark {
			return cmp.Or(err, t.makeTesterTheScorer())
		}
	}
	return usage.Mistake(t.Config.Errorf("tester", "the tester did not start the solver; it said: %s", cmp.Or(said.remark, "nothing")))
}

// calledWith returns a tester's command with other words in place of its last.
func calledWith(tester contest.Command, words ...string) contest.Command {
	return slices.Concat(tester[:len(tester)-1], words)
}

func (t *trial) giveTesterTheInput() error {
	t.stage.Tester, t.Config.Tester = calledWith(t.stage.Tester, "{input}", "{solver}"), calledWith(t.Config.Tester, "{input}", "{solver}")
	return t.rewriteTester("tester     = %s", []string{"{input}", "{solver}"}, "the tester takes the input file, and then the solver's command")
}

func (t *trial) dropTester() error {
	t.stage.Tester, t.Config.Tester = nil, nil
	return t.rewriteTester("# tester = %s # it starts no solver", []string{"{solver}"},
		"the tester starts no solver, so the problem is not interactive, and the scorer judges it")
}

func (t *trial) makeTesterTheScorer() error {
	t.stage.Scorer, t.stage.Tester = calledWith(t.stage.Tester, "{input}", "{output}"), nil
	t.Config.Scorer, t.Config.Tester = calledWith(t.Config.Tester, "{input}", "{output}"), nil
	return t.rewriteTester("scorer     = %s", []string{"{input}", "{output}"},
		"the tester starts no solver, but judges an input and an output, so it is the scorer")
}

// rewriteTester puts a line in place of the tester's, with its command as the user wrote it but for the last word.
func (t *trial) rewriteTester(line string, last []string, finding string) error {
	written, err := contest.Load(t.Config.Dir)
	if err != nil || len(written.Tester) == 0 {
		return err
	}
	if err := t.Config.Rewrite("tester", fmt.Sprintf(line, strconv.Quote(calledWith(written.Tester, last...).String()))); err != nil {
		return err
	}
	t.rewrote = true
	t.Notice("%s now says that %s", contest.FileName, finding)
	return nil
}

// interact gives a tester a solver that prints an answer and ends.
func (t *trial) interact(tester contest.Command, answer string) (said statement, started bool, err error) {
	puppet, puppetErr := process.Puppet(filepath.Join(t.seat.dir, "script"), []process.Message{{Out: answer}})
	solver, err := process.Supervise(process.Spec{Words: puppet}, filepath.Join(t.seat.dir, "supervised"))
	if err = errors.Join(puppetErr, err); err != nil {
		return said, false, err
	}
	input, err := os.Open(t.input.Path)
	if err != nil {
		return said, false, err
	}
	defer input.Close()
	var log process.Log
	spec := t.stage.Spec(tester.Around(solver.Words, Placeholders(t.input, 0, history.Shelf{Folder: t.seat.dir})))
	spec.Stdin, spec.Stderr, spec.Timeout, spec.Linger = input, &log, trialTime, solver.Await
	outcome, err := process.Run(t.ctx, spec)
	said = readStatement(log.String(), t.Config.Verdicts, true)
	said.complaint = cmp.Or(said.complaint, outcome.Failure)
	return said, solver.Report().Started, err
}

func (t *trial) score(scorer contest.Command, answer string) (statement, error) {
	said, _, err := t.stage.scoreAnswer(t.ctx, t.seat, scorer, t.input, []byte(answer))
	return said, err
}
