package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/tools/arena"
	"github.com/yaki/yaki/tools/arena/training"
)

const defaultReport = "report.html"

func reportCommand() *cobra.Command {
	var output string
	var format tableFlag
	cmd := &cobra.Command{
		Use:               "report [NAME...]",
		Short:             "Write an offline HTML report on stored runs, a benchmark or a bot's games",
		Example:           "  yaki report\n  yaki report base hotter -o two.html\n  yaki report match3\n  yaki report gset --table markdown",
		ValidArgsFunction: completeRun,
		RunE: func(cmd *cobra.Command, names []string) error {
			observer := newProgress(cmd).observer()
			contests, runs, err := arena.OpenContests(".", names, observer)
			if err != nil {
				return failed(err)
			}
			if format.Format != "" && contests.AreNamed() {
				return failed(usage.Mistake(errors.New("a table is of runs or a benchmark; leave --table out for a page on a match or a league")))
			} else if format.Format != "" {
				ranking, err := bench.Rank(".", bench.ReportOptions{Runs: names, Observer: observer})
				if err != nil {
					return failed(err)
				}
				return writeTable(cmd, output, format.Format, ranking)
			}
			output = cmp.Or(output, defaultReport)
			if err := guardOutput(cmd, output); err != nil {
				return err
			}
			page, err := bench.Report(".", reportOptions(contests, runs, observer))
			if err != nil {
				return failed(err)
			}
			for _, line := range append([]string{page.Headline}, page.Caveats...) {
				fmt.Fprintln(cmd.OutOrStdout(), line)
			}
			return savePage(cmd, output, page.HTML)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write (default: "+defaultReport+", or standard output for a --table)")
	format.register(cmd)
	return cmd
}

// reportOptions gathers the topics of a bot's folder.
func reportOptions(contests arena.Contests, runs []string, observer observe.Observer) bench.ReportOptions {
	options := bench.ReportOptions{
		Runs: runs, OnlyGames: contests.AreNamed() && len(runs) == 0,
		Match: contests.Matches(), League: contests.League(), Games: contests.Games, Observer: observer,
	}
	if options.OnlyGames {
		return options
	}
	var err error
	if options.Training, err = training.Topic("."); err != nil {
		observer.Notice("warning: the training is left out: %v", err)
	}
	return options
}

func savePage(cmd *cobra.Command, path string, page []byte) error {
	page = webpage.Stamp(page, time.Now(), commandLine(cmd).String())
	if err := safefile.Write(path, page); err != nil {
		return failure{err}
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s, %s KB.\n", path, whole(len(page)/1000))
	return nil
}

// commandLine leaves out a server's address, which may hold a password.
func commandLine(cmd *cobra.Command) contest.Command {
	words := contest.Command(slices.Concat(strings.Fields(cmd.CommandPath()), cmd.Flags().Args()))
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			if flag.Name != "nats" {
				words = append(words, "--"+flag.Name+"="+value)
			}
		}
	})
	return words
}
