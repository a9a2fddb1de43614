package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/tools/replay"
)

func replayCommand() *cobra.Command {
	var options replay.Options
	var side int
	var inputFile string
	cmd := &cobra.Command{
		Use:   "replay NAME:CASE",
		Short: "Run your solver or bot on a stored case or game, with no tester",
		Long: `Feed the recorded input of a run's case, or of a match's or league's game, to the folder's solver
with the same seed, settings and readings of the clock. Its output is printed, and the first turn that differs is named.`,
		Example: "  yaki replay run3:17\n  yaki replay gset.anneal:G14#3\n  yaki replay match2:5 --side 2 -o turns.txt",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := replay.Find(".", args[0], side)
			if err == nil && inputFile != "" {
				var heard []byte
				if heard, err = c.Heard(); err == nil {
					err = output.WritePlain(inputFile, heard)
				}
			}
			if err != nil {
				return failed(err)
			}
			options.Output, options.Log, options.Observer = cmd.OutOrStdout(), cmd.ErrOrStderr(), newProgress(cmd).observer()
			comparison, err := replay.Run(cmd.Context(), c, options)
			if said := strings.TrimSpace(c.About + " " + comparison); said != "" {
				fmt.Fprintln(cmd.ErrOrStderr(), said)
			}
			return failed(err)
		},
	}
	cmd.Flags().IntVar(&side, "side", 0, "which bot's side of the seed's games, counted from the one that fared worst (default 1)")
	cmd.Flags().BoolVar(&options.Stored, "stored", false, "run the run's stored solver, and not the code as it is now")
	cmd.Flags().StringVarP(&inputFile, "output", "o", "", "also write the recorded input to this `file`, as for a debugger")
	return cmd
}

// withCase gives a command the flag --case, which fills in its input, seed and settings. Other flags win.
func withCase(cmd *cobra.Command, flags *searchFlags, input *string, takesBudget bool) {
	var reference string
	cmd.Flags().StringVar(&reference, "case", "", "take the input, solver seed and settings of a stored case, as `NAME:CASE`")
	cmd.MarkFlagsMutuallyExclusive("case", "input")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if reference == "" {
			return nil
		}
		problem, dir := problemOrFolder(args)
		c, err := replay.Find(cmp.Or(dir, "."), reference, 0)
		if err != nil {
			return failed(err)
		} else if c.Problem != problem {
			return fmt.Errorf("%s is a case of %s", reference, cmp.Or(c.Problem, "the folder's solver"))
		}
		changes := []string{"set", "algo", "algos", "runs", "seed", "iters"}
		if takesBudget {
			changes = append(changes, "time")
		}
		if c.Threads > 1 {
			fmt.Fprintln(cmd.ErrOrStderr(), "warning: the case ran on several threads and this command uses one, so only `yaki replay` repeats its moves")
		} else if !slices.ContainsFunc(changes, cmd.Flags().Changed) {
			if flags.tape, err = c.Replaying(); err != nil {
				return failed(err)
			}
		}
		flags.set, flags.seed = slices.Concat(c.Set, flags.set), cmp.Or(flags.seed, c.Seed)
		flags.caseTime = c.Time
		if takesBudget && !cmd.Flags().Changed("time") && flags.iters == 0 {
			flags.iters = countFlag(c.Iters)
			if c.Time > 0 && c.Iters == 0 {
				err = flags.time.Set(c.Time.String())
			}
		}
		if err == nil {
			*input, err = c.InputFile()
		}
		return failed(err)
	}
}
