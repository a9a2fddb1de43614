package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/solver/trace"
)

// timeFlag is a positive duration. A bare number is in seconds.
type timeFlag struct{ contest.Duration }

func (f *timeFlag) Type() string { return "time" }

func (f *timeFlag) String() string {
	if f.value() == 0 {
		return ""
	}
	return f.value().String()
}

func (f *timeFlag) Set(text string) error { return f.UnmarshalText([]byte(text)) }

func (f *timeFlag) value() time.Duration { return f.Duration.Duration }

// countFlag is a positive whole number, which may be written as 1e6.
type countFlag int64

func (f *countFlag) Type() string { return "count" }

func (f *countFlag) String() string { return fmt.Sprint(int64(*f)) }

func (f *countFlag) Set(text string) error {
	count, _ := strconv.ParseFloat(text, 64)
	if !(count >= 1 && count < math.MaxInt64) || count != math.Trunc(count) {
		return errors.New("it must be a positive whole number, such as 5000 or 1e6")
	}
	*f = countFlag(count)
	return nil
}

// searchFlags are the settings that any solver takes.
type searchFlags struct {
	time  timeFlag
	iters countFlag
	seed  uint64
	algo  string
	set   []string

	clock  clockFlag
	target targetFlag
	// tape is that of the case which --case names, unless another flag changes how it is solved.
	tape trace.Tape
	// caseTime is the time that the case was given, or zero for the solver's own.
	caseTime time.Duration
}

func (f *searchFlags) register(cmd *cobra.Command, timeUsage string) {
	f.registerBudget(cmd, timeUsage)
	f.registerAlgo(cmd)
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "random seed")
}

func (f *searchFlags) registerBudget(cmd *cobra.Command, timeUsage string) {
	cmd.Flags().Var(&f.time, "time", timeUsage)
	cmd.Flags().Var(&f.iters, "iters", "budget in iterations instead of time; repeats exactly")
	cmd.Flags().StringSliceVar(&f.set, "set", nil, "set a parameter, as `name=value`; may be repeated")
}

func (f *searchFlags) registerAlgo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.algo, "algo", "", "algorithm (default: the solver's own choice)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("algo", completeAlgo))
}

func (f *searchFlags) registerClock(cmd *cobra.Command) {
	cmd.Flags().Var(&f.clock, "clock", "cpu counts processor time in place of the wall clock's, so that a busy machine does no harm")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("clock", cobra.FixedCompletions([]string{"wall", "cpu"}, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *searchFlags) registerTarget(cmd *cobra.Command) {
	cmd.Flags().Var(&f.target, "target", "end each search once it has this score, or with best the best known one")
}

func (f *searchFlags) conditions() history.Conditions {
	return history.Conditions{Set: f.assignments(), Budget: f.budget(), Clock: f.clock.Clock, Target: f.target.score, AimsAtBest: f.target.isBest}
}

func (f *searchFlags) validate() error {
	if f.time.value() > 0 && f.iters > 0 {
		return errors.New("give --time or --iters, not both")
	}
	return nil
}

func (f *searchFlags) budget() trace.Budget {
	return trace.Budget{Seed: f.seed, Time: f.time.value(), Iters: int64(f.iters)}
}

func (f *searchFlags) assignments() []string {
	if f.algo == "" {
		return f.set
	}
	return append([]string{"algo=" + f.algo}, f.set...)
}
