package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/tools/arena"
	"github.com/yaki/yaki/tools/arena/rounds"
	"github.com/yaki/yaki/tools/arena/training"
)

const defaultReport = "report.html"

func reportCommand() *cobra.Command {
	var output string
	var format tableFlag
	cmd := &cobra.Command{
		Use:               "report [NAME...]",
		Short:             "Write an offline HTML report on stored runs, a benchmark or a bot's games",
		Example:           "  yaki report\n  yaki report base hotter -o two.html\n  yaki report gset --table markdown",
		ValidArgsFunction: completeRun,
		RunE: func(cmd *cobra.Command, names []string) error {
			observer := newProgress(cmd).observer()
			if format.Format != "" {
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
			topic := func(name string, read func(dir string) (*webpage.Topic, error)) *webpage.Topic {
				found, err := read(".")
				if err != nil {
					observer.Notice("warning: %s is left out: %v", name, err)
				}
				return found
			}
			page, err := bench.Report(".", bench.ReportOptions{
				Runs: names, Match: topic("the match", arena.MatchTopic), League: topic("the league", arena.LeagueTopic),
				Games: topic("a stored game", arena.GamesTopic), Training: topic("the training", training.Topic), Observer: observer,
			})
			if err != nil {
				return failed(explainArchives(err, names))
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

// explainArchives replaces the error about an unknown run, if its name is that of a match or a league.
func explainArchives(err error, names []string) error {
	for _, archive := range rounds.AllArchives(".") {
		if slices.Contains(names, archive) {
			return usage.Mistake(fmt.Errorf("%s is no run; a plain `yaki report` shows all matches and leagues, with their games", archive))
		}
	}
	return err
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
