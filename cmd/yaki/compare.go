package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/stats"
)

func compareCommand() *cobra.Command {
	var options bench.CompareOptions
	var cases caseFlags
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Say whether run B is better than run A",
		Long: `Pair two runs' cases by input, and judge B against A: better, worse or unclear.
With --race, the two stored solvers take turns on further seeds until the answer is
clear, by a rule that allows for looking after every seed.`,
		Example:           "  yaki compare base hotter\n  yaki compare base hotter --scoring relative\n  yaki compare base hotter --race --seeds 0..499",
		Args:              arguments(2, 2),
		ValidArgsFunction: completeRun,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cases.validate(cmd); err != nil {
				return err
			}
			shown := newProgress(cmd)
			options.Seeds, options.Jobs, options.Observer = cases.seeds.Seeds, cases.jobs, shown.observer()
			comparison, err := bench.Compare(cmd.Context(), ".", args[0], args[1], options)
			shown.clear()
			if err != nil {
				return failed(err)
			}
			if cases.json {
				return printJSON(cmd.OutOrStdout(), comparison)
			}
			printComparison(cmd.OutOrStdout(), comparison)
			return nil
		},
	}
	cases.register(cmd, "seeds that a race may use (default: 0..999 with a generator, else the inputs that exist)")
	cases.registerMachines(cmd, &options.Machines)
	cmd.Flags().StringVar(&options.Scoring, "scoring", "", "raw, relative or rank (default: the folder's scoring, else raw)")
	cmd.Flags().BoolVar(&options.Race, "race", false, "run both on more seeds until the answer is clear")
	return cmd
}

func intervalText(low, high *float64) string {
	if low == nil {
		return "too few cases"
	}
	return signed(*low) + " to " + signed(*high)
}

func printComparison(out io.Writer, c stats.Comparison) {
	fmt.Fprintf(out, "%s against %s: %s\n", c.B, c.A, c.Verdict)
	fmt.Fprintf(out, "  means         %s against %s (%s; %s is better)\n", rounded(c.MeanB, 7), rounded(c.MeanA, 7), c.Scoring,
		map[bool]string{false: "higher", true: "lower"}[c.Minimize])
	fmt.Fprintf(out, "  difference    %s\n  95%% interval  %s\n", signed(c.Difference), intervalText(c.Low, c.High))
	fmt.Fprintf(out, "  cases         %d: %d won, %d lost, %d tied\n", c.Cases, c.Wins, c.Losses, c.Ties)
	if c.FailedA+c.FailedB > 0 {
		fmt.Fprintf(out, "  failed        %d against %d; a failure counts as worse than any score\n", c.FailedB, c.FailedA)
	}
	if c.Reason != "" {
		fmt.Fprintf(out, "  %s\n", c.Reason)
	}
	if c.MoreSeeds > 0 {
		fmt.Fprintf(out, "  A difference of this size needs about %s.\n", count(c.MoreSeeds, "more seed"))
	}
	if len(c.Movers) > 0 {
		fmt.Fprintln(out, "\nMoved most:")
		rows := table{{"seed", " " + c.A, " " + c.B, "difference"}}
		for _, m := range c.Movers {
			rows.add(fmt.Sprint(m.Seed), scoreText(m.A), scoreText(m.B), signed(m.Difference))
		}
		rows.print(out)
	}
	for _, split := range c.Splits {
		fmt.Fprintf(out, "\nBy %s:\n", split.Feature)
		rows := table{{"<" + split.Feature, "cases", "difference", "95% interval"}}
		for _, group := range split.Groups {
			rows.add(group.Label, fmt.Sprint(group.Cases), signed(group.Difference), intervalText(group.Low, group.High))
		}
		rows.print(out)
	}
}
