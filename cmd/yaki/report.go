package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/tools/arena"
)

func reportCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:               "report [NAME...]",
		Short:             "Write an offline HTML report on the stored runs",
		Example:           "  yaki report\n  yaki report base hotter -o two.html",
		ValidArgsFunction: completeRun,
		RunE: func(cmd *cobra.Command, names []string) error {
			observer := newProgress(cmd).observer()
			league, err := arena.LastLeague(".")
			if err != nil {
				observer.Tell(fmt.Sprint("warning: the league is left out: ", err))
			}
			page, err := bench.Report(".", bench.ReportOptions{Runs: names, League: league, Observer: observer})
			if err != nil {
				return failed(err)
			}
			return savePage(cmd, output, page)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "report.html", "the `file` to write")
	return cmd
}

func savePage(cmd *cobra.Command, path string, page []byte) error {
	if err := safefile.Write(path, page); err != nil {
		return failure{err}
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s, %s KB.\n", path, whole(len(page)/1000))
	return nil
}
