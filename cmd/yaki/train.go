package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/tools/othellolab"
)

func othelloTrainCommand() *cobra.Command {
	var options othellolab.TrainOptions
	var games countFlag
	var output string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "train [WTHOR...]",
		Short: "Fit pattern weights, from self-play or from WTHOR files",
		Long: `Fit pattern weights to games of self-play, or to the WTHOR files and folders given. Games of
self-play are kept, so the same command goes on after an interruption, and a larger
--games goes on from a finished training.`,
		Example: "  yaki othello train --games 50000 -o weights.txt --test wthor\n  yaki othello train wthor -o human.txt",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				if err := refuseFlags(cmd, "a training from WTHOR files", "games", "depth", "state", "jobs"); err != nil {
					return err
				}
			}
			shown := newProgress(cmd)
			options.WTHOR = args
			options.Games, options.State, options.Observer = int(games), cmp.Or(options.State, output+".games"), shown.observer()
			training, err := othellolab.Train(cmd.Context(), options)
			shown.clear()
			if err == nil {
				err = safefile.Write(output, training.Weights.File())
			}
			if err != nil {
				return failed(err)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s.\n", output)
			if asJSON {
				return printJSON(cmd.OutOrStdout(), training)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s, %s: held-out error %.2f discs\n", count(training.Games, "game"), count(training.Samples, "position"), training.HeldOutError)
			if len(options.Test) > 0 {
				fmt.Fprintf(cmd.OutOrStdout(), "error against the test files' perfect scores: %.2f discs\n", training.TestError)
			}
			m := training.Match
			fmt.Fprintf(cmd.OutOrStdout(), "They take %.1f%% of %d games against the built-in weights (95%% interval: %.1f%% to %.1f%%).\n", 100*m.Points, m.Games, 100*m.Low, 100*m.High)
			return nil
		},
	}
	cmd.Flags().Var(&games, "games", "games of self-play (default 20000)")
	cmd.Flags().IntVar(&options.Depth, "depth", 4, "how far self-play searches")
	cmd.Flags().StringArrayVar(&options.Test, "test", nil, "measure the error on this WTHOR `file` or folder")
	cmd.Flags().BoolVar(&options.Compact, "compact", false, "fit the small model that a bot's source can hold")
	cmd.Flags().StringVar(&options.State, "state", "", "`folder` for the games of self-play (default: the output's name with .games)")
	cmd.Flags().IntVar(&options.Jobs, "jobs", 0, "games at once (default: one for each core)")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "random seed")
	cmd.Flags().StringVarP(&output, "output", "o", "weights.txt", "the `file` to write")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// refuseFlags names the first of some flags that was given, although the work has no use for it.
func refuseFlags(cmd *cobra.Command, work string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s does not apply to %s", name, work)
		}
	}
	return nil
}

func othelloTuneCommand() *cobra.Command {
	var options othellolab.TuneOptions
	var limit timeFlag
	var iters countFlag
	var output string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "tune [squares|ordering]",
		Short: "Tune the square weights, or the ordering weights, with yaki's own searches",
		Long: `Square weights are scored by their points against classic, and ordering weights by the
nodes that they save in solving endgames. The result is measured again on unseen cases.`,
		Example:   "  yaki othello tune squares --time 2m -o squares.txt\n  yaki game match othello alphabeta:depth=4,eval=squares.txt alphabeta:depth=4,eval=classic\n  yaki othello tune ordering --algo climb",
		Args:      arguments(0, 1),
		ValidArgs: []string{"squares", "ordering"},
		RunE: func(cmd *cobra.Command, args []string) error {
			shown := newProgress(cmd)
			options.Target, options.Time, options.Iters, options.Observer = append(args, "squares")[0], limit.value(), int64(iters), shown.observer()
			output = cmp.Or(output, options.Target+".txt")
			unused := "empties"
			if options.Target == "ordering" {
				unused = "depth"
			}
			if err := cmp.Or(refuseFlags(cmd, "tuning "+options.Target, unused), guardOutput(cmd, output)); err != nil {
				return err
			}
			t, err := othellolab.Tune(cmd.Context(), options)
			shown.clear()
			if err == nil {
				err = safefile.Write(output, t.File)
			}
			if err != nil {
				return failed(err)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s.\n", output)
			if asJSON {
				return printJSON(cmd.OutOrStdout(), t)
			}
			rows := layout.Table{{"<weight", "before", "tuned"}}
			for i, name := range t.Names {
				rows.Add(name, fmt.Sprint(t.Before[i]), fmt.Sprint(t.Weights[i]))
			}
			rows.Print(cmd.OutOrStdout())
			fmt.Fprintf(cmd.OutOrStdout(), "%.1f%s on unseen cases (%.1f%% on those tuned on), after %s.\n", t.Unseen, t.Measure, t.Tuned, count(t.Tried, "setting"))
			return nil
		},
	}
	cmd.Flags().StringVar(&options.Algo, "algo", "anneal", "anneal, climb or genetic")
	cmd.Flags().Var(&limit, "time", "budget (default 1m)")
	cmd.Flags().Var(&iters, "iters", "budget in moves instead of time; repeats exactly")
	cmd.Flags().IntVar(&options.Cases, "cases", 0, "openings or endgames that score a setting (default 200 or 40)")
	cmd.Flags().IntVar(&options.Depth, "depth", 2, "depth of the games that score square weights")
	cmd.Flags().IntVar(&options.Empties, "empties", 17, "empty squares of the endgames that score ordering weights")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "random seed")
	cmd.MarkFlagsMutuallyExclusive("time", "iters")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write (default squares.txt or ordering.txt)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func othelloMarginsCommand() *cobra.Command {
	var options othellolab.MarginOptions
	var boards countFlag
	var output string
	cmd := &cobra.Command{
		Use:     "margins",
		Short:   "Fit the selective search's margins to a set of weights",
		Long:    "Measure how well shallow searches predict deep ones, for each depth and stage of the game.\nThe default takes about half a minute on two cores.",
		Example: "  yaki othello margins --weights weights.txt -o margins.txt\n  yaki othello gtp --weights weights.txt --margins margins.txt",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Boards = int(boards)
			file, err := othellolab.FitMargins(cmd.Context(), options)
			if err == nil {
				err = safefile.Write(output, file)
			}
			if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s.\n", output)
			}
			return failed(err)
		},
	}
	cmd.Flags().StringVar(&options.Weights, "weights", "", "`file` of pattern or square weights, or compact or classic (default: the built-in ones)")
	cmd.Flags().Var(&boards, "boards", "boards to search (default 2000)")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "random seed")
	cmd.Flags().StringVarP(&output, "output", "o", "margins.txt", "the `file` to write")
	return cmd
}
