package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena"
)

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the built-in problems with their algorithms and parameters",
		Example: "  yaki list",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for i, p := range problems.All() {
				if i > 0 {
					fmt.Fprintln(table)
				}
				goal := "maximise"
				if p.Minimize {
					goal = "minimise"
				}
				fmt.Fprintf(table, "%s: %s; %s, %v\n", p.Name, p.Summary, goal, p.TimeLimit)
				for _, param := range p.Params() {
					fmt.Fprintf(table, "  %s\t%s\n", param.Name, describeParam(param))
				}
			}
			fmt.Fprintf(table, "\ngames, for `yaki game`: %s\n", strings.Join(arena.Games(), ", "))
			return failed(table.Flush())
		},
	}
}

func describeParam(p trace.Param) string {
	if p.Kind == "choice" {
		return p.Choices[0] + "\t" + strings.Join(p.Choices, ", ")
	}
	value := layout.Exact(p.Default)
	if p.Default == 0 && p.Kind == "log" {
		value = "auto"
	}
	if p.Kind == "int" {
		return fmt.Sprintf("%s\t%.0f to %.0f", value, p.Min, p.Max)
	}
	return fmt.Sprintf("%s\t%g to %g", value, p.Min, p.Max)
}

// completeProblem completes a problem's name, and files after it.
func completeProblem(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []string
	for _, p := range problems.All() {
		names = append(names, p.Name+"\t"+p.Summary)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeAlgo knows a built-in problem's algorithms, and for a folder offers the usual names.
func completeAlgo(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if problem, err := problems.Find(folderOf(args)); err == nil {
		return problem.Algorithms(), cobra.ShellCompDirectiveNoFileComp
	}
	return strings.Fields("greedy climb anneal tabu beam chokudai genetic combine rollout"), cobra.ShellCompDirectiveNoFileComp
}
