package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/tables"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/problems"
)

func benchCommand() *cobra.Command {
	var options bench.AlgorithmOptions
	var budget searchFlags
	var cases caseFlags
	var html, tableFile string
	var format tableFlag
	cmd := &cobra.Command{
		Use:   "bench [PROBLEM]",
		Short: "Rank the algorithms of a built-in problem, or of your solver",
		Long: `Run algorithms on the same cases with the same budget, and rank them. Without a
problem, it uses the solver in this contest folder. With --name the benchmark is stored.
Repeating the command then goes on after a kill, and adds algorithms, inputs and repeats.`,
		Example: `  yaki bench tsp
  yaki bench qap --inputs qaplib --algos anneal,genetic --time 2s --html qap.html
  yaki bench --name gset --inputs gset --repeats 10 --time 2s --clock cpu --target best
  yaki bench --name gset --table latex -o gset.tex
  yaki bench --vary start-temp=30,100,300 --repeats 3`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(budget.validate(), cases.validate(cmd)); err != nil {
				return err
			} else if tableFile != "" && format.Format == "" {
				return errors.New("-o is for the table, so it needs --table; --html names the page")
			} else if tableFile == "" && format.Format != "" && cases.json {
				return errors.New("--json and --table both print; give the table a file with -o")
			}
			options.Problem, options.Dir = problemOrFolder(args)
			noteTuned(cmd, options.Problem, options.Dir, budget.set)
			shown := newProgress(cmd)
			options.Selection, options.Conditions, options.Repeats = cases.selection(), budget.conditions(), cases.repeats
			options.Jobs, options.Page, options.Observer = cases.jobs, html != "", shown.observer()
			ranking, err := bench.Algorithms(cmd.Context(), options)
			shown.clear()
			if err != nil {
				return failed(err)
			}
			switch {
			case cases.json:
				err = printJSON(cmd.OutOrStdout(), ranking)
			case format.Format == "" || tableFile != "":
				printRanking(cmd.OutOrStdout(), ranking)
			}
			if format.Format != "" && err == nil {
				err = writeTable(cmd, tableFile, format.Format, ranking)
			}
			if html != "" && err == nil {
				return savePage(cmd, html, ranking.Page)
			}
			return err
		},
	}
	budget.registerBudget(cmd, "budget for each case (default: the instance's time_limit, or 300ms)")
	budget.registerClock(cmd)
	budget.registerTarget(cmd)
	cases.register(cmd, "seeds of the cases (default 0..9)")
	cases.registerInputs(cmd)
	cases.registerBest(cmd)
	cases.registerRepeats(cmd)
	cases.registerMachines(cmd, &options.Machines)
	format.register(cmd)
	cmd.Flags().StringVar(&options.Name, "name", "", "store the benchmark under this name, or go on with it")
	cmd.Flags().BoolVar(&options.Resume, "resume", false, "go on with the stored programs, instances and settings, although they have changed")
	cmd.Flags().StringSliceVar(&options.Drop, "drop", nil, "leave these instances out of the stored benchmark, as `a,b`")
	cmd.Flags().StringSliceVar(&options.Algos, "algos", nil, "the algorithms, as `a,b` (default: all)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("algos", completeAlgo))
	cmd.Flags().StringArrayVar(&options.Vary, "vary", nil, "rank these values of a parameter, as `name=a,b`; repeat it for every combination")
	cmd.Flags().StringArrayVar(&options.Rivals, "solver", nil, "rank another program too, as `name=command`; may be repeated")
	cmd.Flags().StringVar(&html, "html", "", "also write a report to this `file`")
	cmd.Flags().StringVarP(&tableFile, "output", "o", "", "write the --table to this `file`")
	return cmd
}

func printRanking(out io.Writer, ranking bench.Ranking) {
	if ranking.HasInstances {
		_ = tables.Write(out, tables.Text, ranking.Ranking) // as with all that is printed
		fmt.Fprintln(out)
	}
	rows := layout.Table{{"#", "<algorithm", ranking.ValueHeading(), "mean", "relative", "95% interval", "gap", "wins", "failed", "moves/s"}}
	for _, s := range ranking.Algos {
		mean, speed := scoreText(s.Mean), layout.Rounded(s.MovesPerSecond, 3)
		if ranking.HasInstances && len(s.Cases) > 1 { // whose scores are too unlike for a mean
			mean = ""
		}
		if len(ranking.Algos) == 1 { // which is measured against itself
			s.Margin = nil
		}
		if s.MovesPerSecond == 0 {
			speed = ""
		}
		if s.Rank == 0 {
			rows.Add("", s.Name, "", "", "", "", "", "", layout.NonZero(s.Failed), speed)
			continue
		}
		value := ""
		if ranking.ValueHeading() != "" {
			value = layout.Score(s.Value)
		}
		rows.Add(fmt.Sprint(s.Rank), s.Name, value, mean, fmt.Sprintf("%.3f%%", s.Relative), optional("±%.3f", s.Margin),
			tables.GapText(s.Gap), fmt.Sprint(s.Wins), layout.NonZero(s.Failed), speed)
	}
	rows.Print(out)
	better := "Higher"
	if ranking.Minimize {
		better = "Lower"
	}
	fmt.Fprintf(out, "%s, %s each. %s scores are better.\n", count(len(ranking.Algos[0].Cases), "case"), ranking.Budget, better)
	if ranking.Verdict != "" {
		fmt.Fprintln(out, ranking.Verdict)
	}
	if !ranking.HasInstances { // or else the table has them
		for _, caveat := range ranking.Caveats {
			fmt.Fprintln(out, caveat)
		}
	}
	for _, s := range ranking.Algos {
		if s.Noise != nil && !ranking.HasInstances {
			fmt.Fprintf(out, "%s: %s\n", s.Name, noiseText(*s.Noise))
		}
		if len(s.Warnings) > 0 {
			fmt.Fprintf(out, "%s:\n", s.Name)
			printSolversWarnings(out, s.Warnings, "case")
		}
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return layout.Rounded(float64(n), 1) + " " + noun
}

// problemOrFolder reads an optional argument that names a built-in problem or a
// contest folder.
func problemOrFolder(args []string) (problem, dir string) {
	_, unknown := problems.Find(folderOf(args))
	if info, err := os.Stat(folderOf(args)); unknown != nil && err == nil && info.IsDir() {
		return "", folderOf(args)
	}
	return args[0], ""
}
