package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/observe"
)

func runsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "runs",
		Short:   "List, show or remove stored runs",
		Example: "  yaki runs\n  yaki runs show base --csv > base.csv\n  yaki runs rm run3",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			list := bench.Overview
			if asJSON {
				list = func(dir string, observer observe.Observer) ([]bench.Summary, error) { return bench.Runs(dir, observer) }
			}
			runs, err := list(".", newProgress(cmd).observer())
			switch {
			case err != nil:
				return failed(err)
			case asJSON:
				return printJSON(cmd.OutOrStdout(), runs)
			case len(runs) == 0:
				fmt.Fprintln(cmd.ErrOrStderr(), "There are no runs here yet; make one with `yaki run`.")
			default:
				printRuns(cmd.OutOrStdout(), runs)
			}
			return nil
		},
	}
	cmd.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.AddCommand(showCommand(&asJSON), removeCommand())
	return cmd
}

func printRuns(out io.Writer, runs []bench.Summary) {
	rows := layout.Table{{"<run", "<started", "cases", "failed", "mean", "relative", "slowest", "<commit", "<parameters", "<note"}}
	for _, s := range runs {
		cases, commit := fmt.Sprint(s.Finished), s.Commit[:min(len(s.Commit), 8)]
		if s.Finished < s.Planned {
			cases += fmt.Sprint(" of ", s.Planned)
		}
		if s.Dirty {
			commit += "+"
		}
		rows.Add(s.Name, s.Started.Local().Format("2006-01-02 15:04"), cases, layout.NonZero(s.Failed), scoreText(s.Mean),
			fmt.Sprintf("%.3f%%", s.Relative), fmt.Sprintf("%.3f s", s.MaxSeconds), commit, strings.Join(s.Set, " "), s.Note)
	}
	rows.Print(out)
}

func showCommand(asJSON *bool) *cobra.Command {
	var asCSV bool
	cmd := &cobra.Command{
		Use:               "show NAME",
		Short:             "Print a run's cases",
		Example:           "  yaki runs show base",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRun,
		RunE: func(cmd *cobra.Command, args []string) error {
			runs, err := bench.Runs(".", newProgress(cmd).observer(), args[0])
			switch {
			case err != nil:
				return failed(err)
			case *asJSON:
				return printJSON(cmd.OutOrStdout(), runs[0])
			case asCSV:
				return failed(printCSV(cmd.OutOrStdout(), runs[0]))
			}
			rows := layout.Table{{caseHeading(runs[0].Cases), "<verdict", "score", "seconds", "MiB", "<host", "<message"}}
			for _, c := range runs[0].Cases {
				rows.Add(c.Name(), c.Verdict, scoreText(c.Score), fmt.Sprintf("%.3f", c.Seconds), fmt.Sprintf("%.1f", float64(c.MemoryKiB)/1024), c.Host, c.Message)
			}
			rows.Print(cmd.OutOrStdout())
			printSummary(cmd.OutOrStdout(), runs[0])
			return nil
		},
	}
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV")
	return cmd
}

func caseHeading(cases []history.Case) string {
	if slices.ContainsFunc(cases, func(c history.Case) bool { return c.Instance != "" }) {
		return "<instance"
	}
	return "seed"
}

func printCSV(out io.Writer, run bench.Summary) error {
	rows := [][]string{{"run", "seed", "verdict", "score", "seconds", "memory_kib", "message", "host", "instance"}}
	for _, c := range run.Cases {
		score := ""
		if c.Score != nil {
			score = layout.Exact(*c.Score)
		}
		rows = append(rows, []string{
			layout.Inert(run.Name), fmt.Sprint(c.Seed), c.Verdict, score, layout.Exact(c.Seconds), fmt.Sprint(c.MemoryKiB),
			layout.Inert(c.Message), layout.Inert(c.Host), layout.Inert(c.Instance),
		})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func removeCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rm NAME...",
		Aliases:           []string{"remove"},
		Short:             "Delete runs or benchmarks, with their outputs",
		Example:           "  yaki runs rm run3 run4",
		Args:              arguments(1, 1<<16),
		ValidArgsFunction: completeRun,
		RunE: func(cmd *cobra.Command, names []string) error {
			return failed(bench.Remove(cmd.Context(), ".", names...))
		},
	}
}

func completeRun(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return history.In(".").Names(), cobra.ShellCompDirectiveNoFileComp
}
