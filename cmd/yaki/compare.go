package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/layout"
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
			options.Selection, options.Jobs, options.Observer = cases.selection(), cases.jobs, shown.observer()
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
	cases.registerInputs(cmd)
	cases.registerMachines(cmd, &options.Machines)
	cmd.Flags().StringVar(&options.Scoring, "scoring", "", "raw, relative, rank or log (default: yaki.toml's, else raw; a benchmark's runs go by relative scores)")
	cmd.Flags().BoolVar(&options.Race, "race", false, "run both on more seeds until the answer is clear")
	return cmd
}

func printMovers(out io.Writer, title string, c stats.Comparison, movers []stats.Mover) {
	fmt.Fprintln(out, "\n"+title)
	rows := layout.Table{{"seed", " " + c.A, " " + c.B, "gain", "<verdict"}}
	for _, m := range movers {
		if m.Instance != "" {
			rows[0][0] = "<instance"
		}
		rows.Add(m.Name(), scoreText(m.A), scoreText(m.B), layout.Difference(c.Gain(m.Difference)), m.Verdict)
	}
	rows.Print(out)
}

func printGain(out io.Writer, c stats.Comparison) {
	better := "higher"
	if c.Minimize {
		better = "lower"
	}
	fmt.Fprintf(out, "  means         %s against %s (%s is better)\n", layout.Score(c.MeanB), layout.Score(c.MeanA), better)
	fmt.Fprintf(out, "  gain          %s\n", c.GainText())
}

func printComparison(out io.Writer, c stats.Comparison) {
	fmt.Fprintf(out, "%s against %s: %s\n", c.B, c.A, c.Verdict)
	printGain(out, c)
	fmt.Fprintf(out, "  cases         %d: %d won, %d lost, %d tied\n", c.Cases, c.Wins, c.Losses, c.Ties)
	if failures := c.FailureText(); failures != "" {
		fmt.Fprintf(out, "  failed        %s\n", failures)
	}
	if c.ByRepeats {
		fmt.Fprintln(out, "  The interval is from the repeats, so the verdict is on these inputs, and not on others of their kind.")
	}
	if c.Reason != "" {
		fmt.Fprintf(out, "  %s\n", c.Reason)
	}
	if c.MoreSeeds > 0 {
		unit := "more seed"
		if c.Movers[0].Instance != "" {
			unit = "more instance"
		}
		fmt.Fprintf(out, "  A difference of this size needs about %s.\n", count(c.MoreSeeds, unit))
	}
	if c.ByRepeats {
		printMovers(out, "By instance:", c, c.Instances)
	} else if len(c.Movers) > 0 {
		printMovers(out, "Moved most:", c, c.Movers)
	}
	for _, split := range c.Splits {
		fmt.Fprintf(out, "\nBy %s:\n", split.Feature)
		rows := layout.Table{{"<" + split.Feature, "cases", "gain", "95% interval"}}
		for _, group := range split.Groups {
			gain := c.GainOf(group.Estimate)
			rows.Add(group.Label, fmt.Sprint(group.Cases), layout.Difference(gain.Difference), gain.IntervalText())
		}
		rows.Print(out)
	}
}
