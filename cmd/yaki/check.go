package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/tools/verify"
)

func checkCommand() *cobra.Command {
	var flags searchFlags
	var input string
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Run your solver with every delta, undo, copy and hash verified",
		Long: `Run the folder's Go solver with every delta, undo, copy and hash verified, and have the
folder's scorer or tester judge its output. The first fault is printed with the command that repeats it,
and the exit status is 1.`,
		Example: "  yaki check\n  yaki check --algo genetic --input in/0003.txt --time 20s",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.validate(); err != nil {
				return err
			}
			noteTuned(cmd, "", folderOf(args), flags.assignments())
			report, err := verify.Run(cmd.Context(), folderOf(args), verify.Options{
				Input: input, Budget: flags.budget(), Set: flags.assignments(), Observer: newProgress(cmd).observer(),
				Tape: flags.tape, TapedTime: flags.caseTime,
			})
			if err != nil {
				return failed(err)
			}
			if report.Fault == "" {
				printPassed(cmd, report)
				return nil
			}
			repeat := append(contest.Command{"yaki", "check"}, args...)
			repeat = append(repeat, "--input", report.Input, "--seed", fmt.Sprint(flags.seed))
			if report.OnTheTape {
				repeat = append(contest.Command{"yaki", "check"}, slices.Concat(args, []string{"--case", cmd.Flag("case").Value.String()})...)
				repeat, report.Set = append(repeat, "--time", cmp.Or(flags.budget().Time, verify.DefaultTime).String()), nil
			} else if !report.OnTheClock {
				repeat = append(repeat, "--iters", fmt.Sprint(report.Iters))
			}
			for _, assignment := range report.Set {
				repeat = append(repeat, "--set", assignment)
			}
			printWarnings(cmd, report.Warnings)
			fmt.Fprintf(cmd.OutOrStdout(), "%s\nrepeat with: %s\n", report.Fault, repeat)
			return failure{errors.New("the check failed")}
		},
	}
	flags.register(cmd, "about how long to check (default 3s)")
	cmd.Flags().StringVar(&input, "input", "", "input `file` or instance (default: the folder's first)")
	withCase(cmd, &flags, &input, false)
	return cmd
}

func printPassed(cmd *cobra.Command, report verify.Report) {
	out := cmd.OutOrStdout()
	if len(report.Unseen) > 0 {
		fmt.Fprintf(out, "no fault in %d moves on %s, but not verified: %s\n", report.Checked, report.Input, strings.Join(report.Unseen, ", "))
	} else if report.Checked > 0 {
		fmt.Fprintf(out, "ok: no fault in %d moves on %s\n", report.Checked, report.Input)
	} else {
		fmt.Fprintf(out, "ok: no fault in the output on %s; no move was verified\n", report.Input)
	}
	if len(report.Searches) > 1 {
		searches := layout.Table{{"<search", "turns", "verified"}}
		for _, search := range report.Searches {
			searches.Add(search.String(), whole(search.Turns), whole(search.Verified))
		}
		searches.Print(out)
	}
	rows := layout.Table{{"<kind", "verified"}}
	for _, kind := range report.Kinds {
		rows.Add(process.Printable(kind.Name), whole(kind.Verified))
	}
	if len(report.Kinds) > 0 {
		rows.Print(out)
	}
	if timing := report.Timing; timing != nil {
		fmt.Fprintf(out, "in a game against itself the first turn took %s, and the others at most %s\n", layout.Millis(timing.First), layout.Millis(timing.Longest))
	}
	remedy := "that needs a scorer or a tester in " + contest.FileName
	if report.IsBot {
		remedy = "`yaki game match . current random` shows whether the bot's moves are legal"
	}
	fmt.Fprintln(out, cmp.Or(report.Scored, "the output was not judged; "+remedy))
	if report.Unsolved {
		report.Warnings = append(report.Warnings, fmt.Sprintf("%d iterations found no complete, feasible solution; a longer --time checks further", report.Iters))
	}
	printWarnings(cmd, report.Warnings)
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
	}
}
