package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/usage"
)

func runCommand() *cobra.Command {
	var options bench.RunOptions
	var settings searchFlags
	var cases caseFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Build your solver, run it on many inputs and keep the results",
		Long: `Build the solver that yaki.toml describes and run it on seeds or named files. Outputs, logs and
the source are kept. Results are written as they finish, and repeating the command
goes on with a run that was cut short.`,
		Example: "  yaki run --name base --seeds 0..99\n  yaki run --name hotter --set start-temp=500\n  yaki run --inputs gset --repeats 5\n  yaki run --resume\n  yaki run --seeds 0..1999 --listen 0.0.0.0:4222 --join-file join.json",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(settings.validate(), cases.validate(cmd)); err != nil {
				return err
			}
			if !options.Resume && options.Solver == "" {
				noteTuned(cmd, "", ".", settings.assignments())
			}
			shown := newProgress(cmd)
			options.Selection, options.Conditions, options.Repeats = cases.selection(), settings.conditions(), cases.repeats
			options.Jobs, options.Observer = cases.jobs, shown.observer()
			summary, err := bench.Run(cmd.Context(), ".", options)
			shown.clear()
			switch {
			case summary.Name == "":
			case cases.json:
				err = errors.Join(err, printJSON(cmd.OutOrStdout(), summary))
			default:
				printSummary(cmd.OutOrStdout(), summary)
			}
			return failed(err)
		},
	}
	settings.registerBudget(cmd, "budget for a solver built on yaki (default: its own)")
	settings.registerAlgo(cmd)
	settings.registerClock(cmd)
	settings.registerTarget(cmd)
	cases.register(cmd, "seeds, as in 0..99 or a file of them (default: 0..99 with a generator, else the inputs that exist)")
	cases.registerInputs(cmd)
	cases.registerBest(cmd)
	cases.registerRepeats(cmd)
	cases.registerMachines(cmd, &options.Machines)
	cmd.Flags().StringVar(&options.Name, "name", "", "name of the run (default: run1, run2, …)")
	cmd.Flags().StringVar(&options.Solver, "solver", "", "run this `command` in place of the folder's solver, as to measure a rival")
	cmd.Flags().StringVar(&options.Note, "note", "", "`text` to keep with the run")
	cmd.Flags().BoolVar(&options.Resume, "resume", false, "go on with the last or the named run, using the solver that it stored")
	return cmd
}

func printAnneals(out io.Writer, anneals []history.Anneal) {
	for _, a := range anneals {
		cooling := fmt.Sprintf("from %s to %s", medianAndRange(a.Starts), medianAndRange(a.Ends))
		if slices.Max(a.Starts) == 0 {
			cooling = "only climbed"
		}
		fmt.Fprintf(out, "  anneal    %s  %s\n", cooling, a)
	}
	if slices.ContainsFunc(anneals, func(a history.Anneal) bool { return a.Piloted > a.Stale }) {
		fmt.Fprintln(out, "            each case chose its own temperatures; `yaki tune --apply` learns them from many")
	}
}

func printSummary(out io.Writer, s bench.Summary) {
	verdicts := map[string]int{}
	for _, c := range s.Cases {
		verdicts[c.Verdict]++
	}
	fmt.Fprintf(out, "%s: %s", s.Name, count(len(s.Cases), "case"))
	for _, verdict := range []string{"AC", "WA", "TLE", "MLE", "RE"} {
		if verdicts[verdict] > 0 {
			fmt.Fprintf(out, ", %d %s", verdicts[verdict], verdict)
		}
	}
	fmt.Fprintf(out, "\n  mean      %s\n  relative  %.3f%% of the best so far, which it has on %s\n", scoreText(s.Mean), s.Relative, count(s.Wins, "case"))
	if s.Gap != nil {
		fmt.Fprintf(out, "  gap       %.3f%% to the best known scores\n", *s.Gap)
	}
	fmt.Fprintf(out, "  slowest   %.3f s\n  memory    %.1f MiB\n", s.MaxSeconds, float64(s.MaxMemoryKiB)/1024)
	printAnneals(out, history.Anneals(s.Cases))
	if s.Noise != nil {
		fmt.Fprintf(out, "  noise     %s\n", noiseText(*s.Noise))
	}
	printSolversWarnings(out, s.Warnings, "case")
	if s.Note != "" {
		fmt.Fprintf(out, "  note      %s\n", s.Note)
	}
	fmt.Fprintf(out, "  files     %s\n", usage.ShortPath(s.Folder))
}

// printSolversWarnings gives each kind once, with its count in some unit.
func printSolversWarnings(out io.Writer, warnings []history.Warning, unit string) {
	const mostShown = 5
	for _, w := range first(warnings, mostShown) {
		fmt.Fprintf(out, "  warning   in %s, first on %s: %s\n", count(w.Cases, unit), w.First, w.Message)
	}
	if more := len(warnings) - mostShown; more > 0 {
		fmt.Fprintf(out, "  warning   and %s, which --json lists\n", count(more, "other"))
	}
}

// medianAndRange gives the median of ascending values, with their range if they differ.
func medianAndRange(values []float64) string {
	if least, most := values[0], values[len(values)-1]; least < most {
		return fmt.Sprintf("%.3g (%.3g..%.3g)", stats.Median(values), least, most)
	}
	return fmt.Sprintf("%.3g", values[0])
}

func noiseText(noise stats.Noise) string {
	text := fmt.Sprintf("±%.2f%% from the solver's seed, ±%.2f%% from the input", noise.Solver, noise.Inputs)
	for _, c := range noise.Collapsed {
		text += fmt.Sprintf("\n            %s collapsed in repeat %d: %s against %s", c.Title(), c.Repeat, scoreText(&c.Score), scoreText(&c.Usual))
	}
	return text
}
