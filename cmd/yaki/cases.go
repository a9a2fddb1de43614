package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/solver/trace"
)

type seedsFlag struct{ contest.Seeds }

func (f *seedsFlag) Type() string { return "range" }

// Set takes ranges, or a file of seeds such as AtCoder's seeds.txt.
func (f *seedsFlag) Set(text string) (err error) {
	if err = f.UnmarshalText([]byte(text)); err != nil {
		if _, missing := os.Stat(text); missing == nil {
			f.Seeds, err = contest.ReadSeeds(text)
		}
	}
	return err
}

// caseFlags are shared by the commands that run many cases.
type caseFlags struct {
	seeds   seedsFlag
	inputs  []string
	best    string
	jobs    int
	json    bool
	repeats int
	// machines is nil for a command that runs only here.
	machines *cluster.Machines
}

func (f *caseFlags) register(cmd *cobra.Command, seedsUsage string) {
	cmd.Flags().Var(&f.seeds, "seeds", seedsUsage)
	cmd.Flags().IntVar(&f.jobs, "jobs", 0, "cases to run at once (default: all cores but one)")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
}

// registerInputs must come after the command's Args and RunE are set. The shell turns a pattern without quotes
// into many words, so after --inputs the arguments that are files are inputs too.
func (f *caseFlags) registerInputs(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.inputs, "inputs", nil, "a file, folder or `pattern` of instances, in place of seeds; may be repeated")
	isInput := func(arg string) bool {
		info, err := os.Stat(arg)
		return len(f.inputs) > 0 && err == nil && !info.IsDir()
	}
	check, run := cmd.Args, cmd.RunE
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		return check(cmd, slices.DeleteFunc(slices.Clone(args), isInput))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var others []string
		for _, arg := range args {
			if isInput(arg) {
				f.inputs = append(f.inputs, arg)
			} else {
				others = append(others, arg)
			}
		}
		return run(cmd, others)
	}
}

func (f *caseFlags) registerBest(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.best, "best", "", "`file` of names and best known scores (default: best.txt or optima.tsv among the inputs)")
}

func (f *caseFlags) registerRepeats(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.repeats, "repeats", 0, "solver seeds for each input, to tell the solver's noise from the inputs' (default: 1, or as stored)")
}

func (f *caseFlags) selection() runner.Selection {
	return runner.Selection{Seeds: f.seeds.Seeds, Files: f.inputs, Best: f.best}
}

func (f *caseFlags) validate(cmd *cobra.Command) error {
	const mostRepeats = 1000
	if cmd.Flags().Changed("repeats") && (f.repeats < 1 || f.repeats > mostRepeats) {
		return fmt.Errorf("--repeats must be from 1 to %d, not %d", mostRepeats, f.repeats)
	}
	if slices.Contains(f.inputs, "") {
		return errors.New("--inputs needs a file, a folder or a pattern")
	}
	if cmd.Flags().Changed("jobs") && f.jobs == 0 && f.machines != nil {
		f.machines.RemoteOnly = true
	} else if cmd.Flags().Changed("jobs") && f.jobs < 1 {
		return fmt.Errorf("--jobs must be at least 1, not %d", f.jobs)
	}
	return nil
}

// clockFlag is "wall" or "cpu".
type clockFlag struct{ trace.Clock }

func (f *clockFlag) Type() string { return "clock" }

func (f *clockFlag) String() string { return string(f.Clock) }

func (f *clockFlag) Set(text string) (err error) {
	f.Clock, err = trace.ParseClock(text)
	return err
}

// targetFlag is a score, or "best".
type targetFlag struct {
	score  *float64
	isBest bool
}

func (f *targetFlag) Type() string { return "score" }

func (f *targetFlag) String() string {
	if f.isBest {
		return "best"
	} else if f.score == nil {
		return ""
	}
	return layout.Exact(*f.score)
}

func (f *targetFlag) Set(text string) error {
	*f = targetFlag{isBest: text == "best"}
	if f.isBest {
		return nil
	}
	score, isNumber := rounding.Parse(text)
	if !isNumber {
		return errors.New(`it must be a score, or "best"`)
	}
	f.score = &score.Value
	return nil
}
