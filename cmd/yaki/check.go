package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/tools/verify"
)

func checkCommand() *cobra.Command {
	var flags searchFlags
	var input string
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Run your solver with every delta, undo, copy and hash verified",
		Long: `Run the folder's Go solver with every delta, undo, copy and hash verified. The first
fault is printed with the command that repeats it, and the exit status is 1.`,
		Example: "  yaki check\n  yaki check --algo genetic --input in/0003.txt --time 20s",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.validate(); err != nil {
				return err
			}
			if err := makeInput(cmd, folderOf(args), input, 0); err != nil {
				return err
			}
			report, err := verify.Run(cmd.Context(), folderOf(args), verify.Options{
				Input: input, Seed: flags.seed, Iters: int64(flags.iters), Time: flags.time.value(), Set: flags.assignments(),
			})
			if err != nil {
				return failed(err)
			}
			if report.Fault == "" {
				fmt.Fprintf(cmd.OutOrStdout(), "ok: no fault in %d moves on %s\n", report.Checked, report.Input)
				if report.Unsolved {
					fmt.Fprintf(cmd.ErrOrStderr(), "warning: %d iterations found no complete, feasible solution; a longer --time checks further\n", report.Iters)
				}
				return nil
			}
			repeat := append(contest.Command{"yaki", "check"}, args...)
			repeat = append(repeat, "--input", report.Input, "--seed", fmt.Sprint(flags.seed), "--iters", fmt.Sprint(report.Iters))
			for _, assignment := range flags.assignments() {
				repeat = append(repeat, "--set", assignment)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s\nrepeat with: %s\n", report.Fault, repeat)
			return failure{errors.New("the check failed")}
		},
	}
	flags.register(cmd, "about how long to check (default 3s)")
	cmd.Flags().StringVar(&input, "input", "", "input `file` (default: the folder's first)")
	return cmd
}
