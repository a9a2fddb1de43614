package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/tools/watch"
)

func watchCommand() *cobra.Command {
	var options watch.Options
	var flags searchFlags
	var page, outputs string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "watch [PROBLEM] [FILE]",
		Short: "Make a page that shows a search frame by frame",
		Long: `Solve one input, and make an offline page with about a hundred frames of the search. Without
a problem, it watches the Go solver in this contest folder. The state's Print method writes each
frame, and the folder's scorer draws and scores it.`,
		Example:           "  yaki watch\n  yaki watch ahc001 --time 2s -o ahc001.html\n  yaki watch tsp --algos anneal,climb\n  yaki watch --runs base,current --seed 3",
		Args:              arguments(0, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 {
				options.Input = args[1]
			}
			if err := flags.validate(); err != nil {
				return err
			}
			options.Problem, options.Dir = problemOrFolder(args)
			noteTuned(cmd, options.Problem, options.Dir, flags.assignments())
			options.Set, options.Budget, options.Tape = flags.assignments(), flags.budget(), flags.tape
			options.Observer = newProgress(cmd).observer()
			report, err := watch.Run(cmd.Context(), options)
			if err != nil {
				return failed(err)
			}
			html, err := report.Page()
			if err == nil {
				err = savePage(cmd, page, html)
			}
			if err == nil && outputs != "" {
				err = output.WritePlain(outputs, report.Outputs())
			}
			if err != nil || asJSON {
				return errors.Join(failed(err), printJSONIf(err == nil, cmd.OutOrStdout(), report))
			}
			fmt.Fprintln(cmd.OutOrStdout(), report.Headline())
			return nil
		},
	}
	flags.register(cmd, "budget (default: the solver's own)")
	cmd.Flags().StringVar(&options.Input, "input", "", "input `file` or instance (default: that of --seed)")
	withCase(cmd, &flags, &options.Input, true)
	cmd.Flags().StringSliceVar(&options.Algos, "algos", nil, "show two algorithms side by side, as `a,b`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("algos", completeAlgo))
	cmd.Flags().StringSliceVar(&options.Runs, "runs", nil, "show the solvers of stored runs side by side, as `a,b`; current is the code as it is now")
	cmd.Flags().StringVarP(&page, "output", "o", "watch.html", "the `file` to write")
	cmd.Flags().StringVar(&outputs, "solutions", "", "also write the frames to this `file` as one output, for AtCoder's web visualiser")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
