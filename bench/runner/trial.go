package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

// trialTime is what a tool gets to show what it does.
const trialTime = 20 * time.Second

const nonsense = "?! ?! ?!\n?! ?!\n"

// trial tries a folder's tools on one input, with an answer that is nonsense.
type trial struct {
	*Folder
	ctx      context.Context
	input    Input
	workDir  string
	findings []string
}

// TryTools learns what the scorer and the tester do, unless yaki.toml says so already, and writes it there.
// It waits for another time if a tool or the input is missing.
func (f *Folder) TryTools(ctx context.Context) (findings []string, err error) {
	config := f.Config
	if config.IllegalScore != nil || len(config.Scorer)+len(config.Tester) == 0 || !config.Exists() {
		return nil, nil
	}
	t := &trial{Folder: f, ctx: ctx}
	written := slices.Clone(config.Tester)
	if t.input, err = f.InputFor(ctx, "", f.DefaultSeeds(1)[0]); err != nil || f.FindTools(ctx) != nil {
		return nil, ctx.Err()
	}
	if t.workDir, err = os.MkdirTemp("", "yaki-trial"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(t.workDir)
	if err := f.MakeWorkDir(t.workDir); err != nil {
		return nil, err
	}
	var said statement
	if len(config.Tester) > 0 {
		if said, err = t.tester(written); err != nil {
			return t.findings, err
		}
	}
	if len(config.Scorer) > 0 && !said.scored {
		if said, err = t.scorer(config.Scorer); err != nil {
			return t.findings, err
		}
	}
	err = t.learnIllegalScore(said)
	return t.findings, err
}

func (t *trial) write(key, line, finding string) error {
	t.findings = append(t.findings, finding)
	return t.Config.Rewrite(key, line)
}

func (t *trial) values() map[string]string {
	values := contest.SeedValues(t.input.Seed)
	values["input"], values["output"] = t.input.Path, InWorkDir(t.workDir, "out", ".txt")
	return values
}

// tester finds out how the tester is called. written is its command as yaki.toml has it.
func (t *trial) tester(written contest.Command) (statement, error) {
	config := t.Config
	said, started, err := t.interact(config.Tester)
	if err != nil || started {
		return said, err
	}
	if last := len(written) - 1; written[last] == "{solver}" && !slices.Contains(written, "{input}") {
		calledWith := func(tool contest.Command, words ...string) contest.Command {
			return slices.Concat(tool[:len(tool)-1], words)
		}
		other, started, err := t.interact(calledWith(config.Tester, "{input}", "{solver}"))
		if err != nil || started {
			config.Tester = calledWith(config.Tester, "{input}", "{solver}")
			line := "tester     = " + strconv.Quote(calledWith(written, "{input}", "{solver}").String())
			return other, errors.Join(err, t.write("tester", line, "the tester takes the input file, and then the solver's command"))
		}
		if len(config.Scorer) > 0 {
			config.Tester = nil
			line := "# tester = " + strconv.Quote(written.String()) + " # it starts no solver"
			return statement{}, t.write("tester", line, "the tester starts no solver, so the problem is not interactive, and the scorer judges it")
		}
		if other, err = t.scorer(calledWith(config.Tester, "{input}", "{output}")); err != nil || other.scored || other.remark != said.remark {
			config.Scorer, config.Tester = calledWith(config.Tester, "{input}", "{output}"), nil
			line := "scorer     = " + strconv.Quote(calledWith(written, "{input}", "{output}").String())
			return other, errors.Join(err, t.write("tester", line, "the tester starts no solver, but judges an input and an output, so it is the scorer"))
		}
	}
	return said, usage.Mistake(config.Errorf("tester", "the tester did not start the solver; it said: %s", cmp.Or(said.remark, "nothing")))
}

// interact gives a tester a solver that prints nonsense.
func (t *trial) interact(tester contest.Command) (said statement, started bool, err error) {
	babbler, err := process.Puppet(InWorkDir(t.workDir, "script", ""), []process.Message{{Out: nonsense}})
	if err != nil {
		return said, false, err
	}
	solver, err := process.Supervise(process.Spec{Words: babbler}, InWorkDir(t.workDir, "solver", ""))
	if err != nil {
		return said, false, err
	}
	input, err := os.Open(t.input.Path)
	if err != nil {
		return said, false, err
	}
	defer input.Close()
	var log process.Log
	outcome, err := process.Run(t.ctx, process.Spec{
		Words: tester.Around(solver.Words, t.values()), Dir: t.Config.Dir, Stdin: input, Stderr: &log, Timeout: trialTime, Linger: solver.Await,
	})
	said = readStatement(log.String(), t.Config.Verdicts, true)
	said.complaint = cmp.Or(said.complaint, outcome.Failure)
	return said, solver.Report().Started, err
}

func (t *trial) scorer(scorer contest.Command) (statement, error) {
	config, values := *t.Config, t.values()
	config.Scorer = scorer
	if err := os.WriteFile(values["output"], []byte(nonsense), 0o644); err != nil {
		return statement{}, err
	}
	return At(&config, t.Store).runScorer(t.ctx, t.workDir, values, io.Discard)
}

func (t *trial) learnIllegalScore(said statement) error {
	config, illegal := t.Config, 0.0
	passes, minimizes := said.scored && said.complaint == "", config.Objective == "min" && config.RequireObjective() == nil
	switch {
	case passes && said.score < 0:
		illegal = said.score
	case passes && said.score == 0 && said.remark == "" && minimizes && !config.ZeroFails:
		config.ZeroFails = true
		if err := t.write("zero_fails", "zero_fails = true", "the tools give nonsense the score 0 with no reason, so that score always fails"); err != nil {
			return err
		}
	case passes && said.score > 0 && said.remark != "" && config.ComplaintPattern == nil && minimizes && len(config.Tester) == 0:
		// A cost so far would pass for a record.
		return usage.Mistake(config.Errorf("scorer", "of an answer that is nonsense the scorer says %q, but exits with 0 and gives the score %v; "+
			"set complaint_pattern to match its complaints, or illegal_score = %[2]v if it always gives them that", said.remark, said.score))
	}
	config.IllegalScore = &illegal
	line := fmt.Sprintf("illegal_score = %v # found by trying the tools; delete the line to try them again", illegal)
	return t.write("illegal_score", line, fmt.Sprintf("a score of %v from the tools marks an illegal answer", illegal))
}

// LearnTools is TryTools with its findings as notices.
func (f *Folder) LearnTools(ctx context.Context) error {
	findings, err := f.TryTools(ctx)
	for _, finding := range findings {
		f.Notice("%s now says that %s", contest.FileName, finding)
	}
	return err
}
