package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/problems"
)

func benchCommand() *cobra.Command {
	var options bench.AlgorithmOptions
	var budget searchFlags
	var cases caseFlags
	var html string
	cmd := &cobra.Command{
		Use:   "bench [PROBLEM]",
		Short: "Rank the algorithms of a built-in problem, or of your solver",
		Long: `Run algorithms on the same cases with the same budget, and rank them. Without a
problem, it uses the solver in this contest folder.`,
		Example:           "  yaki bench tsp\n  yaki bench qap --inputs qaplib --algos anneal,genetic --time 2s --html qap.html\n  yaki bench --vary start-temp=30,100,300 --repeats 3",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(budget.validate(), cases.validate(cmd)); err != nil {
				return err
			}
			options.Problem, options.Dir = problemOrFolder(args)
			noteTuned(cmd, options.Problem, options.Dir, budget.set)
			shown := newProgress(cmd)
			options.Seeds, options.Jobs, options.Page, options.Observer = cases.seeds.Seeds, cases.jobs, html != "", shown.observer()
			options.Budget, options.Set = budget.budget(), budget.set
			options.Repeats = cases.repeats
			ranking, err := bench.Algorithms(cmd.Context(), options)
			shown.clear()
			if err != nil {
				return failed(err)
			}
			if cases.json {
				err = printJSON(cmd.OutOrStdout(), ranking)
			} else {
				printRanking(cmd.OutOrStdout(), ranking)
			}
			if html != "" && err == nil {
				return savePage(cmd, html, ranking.Page)
			}
			return err
		},
	}
	budget.registerBudget(cmd, "budget for each case (default 300ms)")
	cases.register(cmd, "seeds of the cases (default 0..9)")
	cmd.Flags().StringSliceVar(&options.Algos, "algos", nil, "the algorithms, as `a,b` (default: all)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("algos", completeAlgo))
	cases.registerRepeats(cmd)
	cmd.Flags().StringArrayVar(&options.Vary, "vary", nil, "rank these values of a parameter, as `name=a,b`; repeat it for every combination")
	cmd.Flags().StringVar(&options.Inputs, "inputs", "", "use the files in this `folder` instead of seeds")
	cmd.Flags().StringVar(&options.Best, "best", "", "`file` of names and best known scores (default: optima.tsv or best.txt among the inputs)")
	cmd.Flags().StringVar(&html, "html", "", "also write a report to this `file`; its curves take half as long again")
	return cmd
}

func printRanking(out io.Writer, ranking bench.Ranking) {
	rows := table{{"#", "<algorithm", "mean", "relative", "95% interval", "gap", "wins", "failed", "moves/s"}}
	for i, s := range ranking.Algos {
		rows.add(fmt.Sprint(i+1), s.Name, scoreText(s.Mean), fmt.Sprintf("%.3f%%", s.Relative), optional("±%.3f", s.Margin),
			optional("%.3f%%", s.Gap), fmt.Sprint(s.Wins), nonZero(s.Failed), rounded(s.MovesPerSecond, 3))
	}
	rows.print(out)
	better := map[bool]string{false: "Higher", true: "Lower"}[ranking.Minimize]
	fmt.Fprintf(out, "%s, %s each. %s scores are better.\n", count(len(ranking.Algos[0].Cases), "case"), ranking.Budget, better)
	for _, s := range ranking.Algos {
		if s.Noise != nil {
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
	return rounded(float64(n), 1) + " " + noun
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
