package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/tuning"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/tools/arena"
)

func tuneCommand() *cobra.Command {
	var options tuning.Options
	var settings searchFlags
	var cases caseFlags
	var trials countFlag
	var limit timeFlag
	var html string
	var applyLast bool
	cmd := &cobra.Command{
		Use:   "tune [PROBLEM]",
		Short: "Search for good values of the parameters",
		Long: `Race settings of the parameters on the same seeds, and confirm the winner against the
defaults on other seeds. Without a problem, it tunes the solver in this contest folder.
--set and --algo hold a parameter fixed, or start it if --params names it. Repeating
the command goes on with a tuning that was cut short. A bot is tuned by games
against itself, and the winner must then beat the defaults in a match.`,
		Example:           "  yaki tune --limit 10m --apply\n  yaki tune --params temperatures --limit 3m --apply\n  yaki tune --params start-temp,end-temp --trials 100 --seeds 0..49\n  yaki tune ahc002 --algo anneal --time 200ms --html tuning.html",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(settings.validate(), cases.validate(cmd)); err != nil {
				return err
			}
			if applyLast {
				return applyLastTuning(cmd, folderOf(args))
			}
			shown := newProgress(cmd)
			options.Problem, options.Dir = problemOrFolder(args)
			noteTuned(cmd, options.Problem, options.Dir, settings.assignments())
			options.Selection, options.Jobs, options.Observer = cases.selection(), cases.jobs, shown.observer()
			options.Set, options.Budget, options.Clock = settings.assignments(), settings.budget(), settings.clock.Clock
			options.Trials, options.Limit = int(trials), limit.value()
			result, err := tune(cmd.Context(), options)
			shown.clear()
			if err != nil {
				return failed(err)
			}
			if cases.json {
				err = printJSON(cmd.OutOrStdout(), result)
			} else {
				printTunings(cmd.OutOrStdout(), result)
			}
			if options.Apply && !result.HasValuesToStore() {
				fmt.Fprintln(cmd.ErrOrStderr(), "No gain is confirmed, so nothing is stored.")
			} else if options.Apply {
				fmt.Fprintln(cmd.ErrOrStderr(), storedNotice)
			} else if options.Problem == "" && result.HasValuesToStore() {
				fmt.Fprintln(cmd.ErrOrStderr(), "`yaki tune --apply-last` stores these values.")
			}
			if html != "" && err == nil {
				return savePage(cmd, html, result.Page)
			}
			return err
		},
	}
	settings.registerBudget(cmd, "budget of each run (default: your solver's own; 300ms for a built-in problem)")
	settings.registerAlgo(cmd)
	cases.register(cmd, "seeds to tune on (default: the first 20)")
	settings.registerClock(cmd)
	cases.registerInputs(cmd)
	cases.registerBest(cmd)
	cases.registerMachines(cmd, &options.Machines)
	cmd.Flags().Var(&trials, "trials", "settings to try, or a bot's rounds of games (default 60 or 400, or as many as --limit allows)")
	cmd.Flags().Var(&limit, "limit", "time for the whole tuning, such as 10m")
	cmd.Flags().IntVar(&options.Round, "round", 8, "new settings to race at once; raise it to keep many cores busy")
	cmd.Flags().StringSliceVar(&options.Params, "params", nil, "the parameters to search, as `a,b`, or temperatures for those of every anneal (default: the temperatures, and then all that are not set)")
	cmd.Flags().StringVar(&options.By, "by", "", "find values for each class of input, by this `feature` that the solver states with run.Classify")
	cmd.Flags().BoolVar(&options.Apply, "apply", false, "store the best values in "+contest.TunedFile+", if their gain is confirmed or they only replace pilots")
	cmd.Flags().BoolVar(&applyLast, "apply-last", false, "store the best values of the last tuning, and run nothing")
	cmd.Flags().BoolVar(&options.Fresh, "fresh", false, "forget the runs of an earlier tuning of this solver")
	cmd.Flags().StringVar(&html, "html", "", "also write the score against each parameter to this `file`")
	return cmd
}

const storedNotice = "Stored in " + contest.TunedFile + ", where run and bundle find them."

func applyLastTuning(cmd *cobra.Command, dir string) error {
	if err := tuning.ApplyLast(dir); err != nil {
		return failed(err)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), storedNotice)
	return nil
}

func tune(ctx context.Context, options tuning.Options) (tuning.Result, error) {
	tuner, err := tuning.Open(ctx, options)
	if err != nil {
		return tuning.Result{}, err
	}
	defer tuner.Close()
	search := tuning.Tune
	if tuner.IsBot(ctx) {
		search = arena.Tune
	}
	result, err := search(ctx, tuner)
	return tuner.Finish(ctx, result, err)
}

func printTunings(out io.Writer, t tuning.Result) {
	if len(t.Classes) == 0 {
		printTuning(out, t)
	}
	for _, class := range t.Classes {
		fmt.Fprintf(out, "== %s, %s\n", class.Label, count(class.Inputs, "input"))
		printTuning(out, tuning.Result{Outcome: class.Outcome})
		fmt.Fprintln(out)
	}
	printSolversWarnings(out, t.Warnings, "run")
}

func printTuning(out io.Writer, t tuning.Result) {
	fmt.Fprintln(out, t.Summary)
	if t.Confirmation.Cases > 0 {
		printGain(out, t.Confirmation)
	}
	bad := 0
	for _, trial := range t.Trials {
		if trial.Failed {
			bad++
		}
	}
	if len(t.Path) > 0 {
		fmt.Fprintf(out, "  played        %s\n\n", count(t.Runs, "game"))
	} else {
		fmt.Fprintf(out, "  searched      %s (%d failed) in %s\n\n", count(len(t.Trials), "trial"), bad, count(t.Runs, "run"))
	}
	rows := layout.Table{{"<parameter", "present", "winner", "to use"}}
	for _, p := range t.Params {
		rows.Add(p.Name, p.Format(p.Default), strings.Trim(string(t.Winner[p.Name]), `"`), strings.Trim(string(t.ToUse()[p.Name]), `"`))
	}
	rows.Print(out)
	if len(t.Set) == 0 {
		return
	}
	fmt.Fprintln(out)
	if !reflect.DeepEqual(t.Best, t.ToUse()) {
		fmt.Fprintln(out, "To try the winner all the same:")
	}
	fmt.Fprintln(out, contest.Command{"--set", strings.Join(t.Set, ",")})
}
