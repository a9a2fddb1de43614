package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena"
	"github.com/yaki/yaki/tools/arena/games"
)

const playersHelp = `A player is random, perfect, engine, matchbox:FILE, gtp:COMMAND, codingame:COMMAND, or
one of minimax, negamax, alphabeta, alphabeta-maxmin, negascout, mtdf and mcts. The engine
and the algorithms take options, as in alphabeta:depth=4,eval=classic or mcts:iters=1000.

The game "." is this folder's. There a player is also current, a saved name, either with
settings as in current:algo=mcts,time=20ms, or cmd:COMMAND.`

// group holds subcommands, and answers an unknown one with a suggestion.
func group(use, short, example string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Example: example, SuggestionsMinimumDistance: 2}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		var names []string
		for _, sub := range commands {
			if !sub.Hidden {
				names = append(names, sub.Name())
			}
		}
		return usage.Unknown("command", args[0], names)
	}
	cmd.AddCommand(commands...)
	return cmd
}

func gameCommand() *cobra.Command {
	return group("game", "Match, rate, search, analyse, draw and play your own game, tic-tac-toe and Othello",
		"  yaki game save v1\n  yaki game match . current v1 --sprt 0,20\n  yaki game play othello\n  yaki game match tictactoe mcts perfect\n  yaki game tree tictactoe -o tree.html",
		gameCountCommand(), gameSearchCommand(), gameAnalyseCommand(), gameTreeCommand(), gameLearnCommand(), gameMatchCommand(), gamePlayCommand(),
		gameSaveCommand(), gameLeagueCommand(), gameTrainCommand(), gameHostCommand())
}

// onGame completes a command whose first argument is a game. asJSON may be nil.
func onGame(cmd *cobra.Command, asJSON *bool, run func(start games.Start, args []string) error) *cobra.Command {
	var start games.Start
	words := strings.Count(cmd.Use, " ")
	cmd.Args = arguments(words, words)
	if strings.HasSuffix(cmd.Use, "…]") {
		cmd.Args = arguments(words-1, math.MaxInt)
	}
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return append(arena.Games(), "."), cobra.ShellCompDirectiveNoFileComp
		}
		return strings.Fields("current random perfect engine minimax negamax alphabeta negascout mtdf mcts"), cobra.ShellCompDirectiveDefault
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		start.Game = args[0]
		return failed(run(start, args[1:]))
	}
	cmd.Flags().StringVar(&start.Position, "position", "", "start from this `board`, or after these moves, such as f5d6")
	cmd.Flags().BoolVar(&start.PlayOn, "play-on", false, "in tictactoe, go on after a line is made")
	if asJSON != nil {
		cmd.Flags().BoolVar(asJSON, "json", false, "print JSON")
	}
	return cmd
}

func whole[N int | int64](n N) string { return layout.Rounded(float64(n), 1) }

func gameCountCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "count GAME", Short: "Count a game's nodes, games and positions, or its leaves at a depth",
		Example: "  yaki game count tictactoe\n  yaki game count othello --depth 11",
	}
	depth := cmd.Flags().Int("depth", 0, "count the lines of this length; a pass is a move, and a finished game one leaf")
	return onGame(cmd, &asJSON, func(start games.Start, _ []string) error {
		out := cmd.OutOrStdout()
		if cmd.Flags().Changed("depth") {
			leaves, err := arena.Leaves(cmd.Context(), start, *depth)
			if err != nil || asJSON {
				return errors.Join(err, printJSONIf(err == nil, out, map[string]int64{"leaves": leaves}))
			}
			fmt.Fprintln(out, "leaves", whole(leaves))
			return nil
		}
		c, err := arena.Count(start)
		if err != nil || asJSON {
			return errors.Join(err, printJSONIf(err == nil, out, c))
		}
		layout.Table{
			{"<nodes", whole(c.Nodes)}, {"games", whole(c.Games)}, {"  won by the first player", whole(c.Wins)}, {"  lost", whole(c.Losses)}, {"  drawn", whole(c.Draws)},
			{"positions", whole(c.Positions)}, {"  up to symmetry", whole(c.PositionsUpToSymmetry)}, {"    where the first player has a choice", whole(c.Choices)},
			{"value for the first player", [...]string{"loss", "draw", "win"}[1+cmp.Compare(c.Value, 0)]},
		}.Print(out)
		return nil
	})
}

func gameTreeCommand() *cobra.Command {
	var options arena.TreeOptions
	var output, save string
	cmd := &cobra.Command{
		Use: "tree GAME", Short: "Write an offline page that animates building or scoring the tree",
		Example: "  yaki game tree tictactoe -o tree.html\n  yaki game tree othello --position f5d6 --depth 4 --order alphabeta --save f5d6.tree",
	}
	cmd.Flags().StringVarP(&output, "output", "o", "tree.html", "the `file` to write")
	cmd.Flags().IntVar(&options.Depth, "depth", 0, "cut the tree off (default: all of tictactoe, 4 for othello, 3 for a folder)")
	cmd.Flags().StringVar(&options.Merge, "merge", "none", "which positions are one node: none, equal or symmetric")
	cmd.Flags().StringVar(&options.Order, "order", "depth", "what the page shows first: depth, breadth or alphabeta")
	cmd.Flags().BoolVar(&options.Build, "build", false, "show the building first, not the scoring")
	cmd.Flags().StringVar(&save, "save", "", "also save the scored tree to this `file`")
	cmd.Flags().StringVar(&options.Load, "load", "", "draw a saved tree from this `file`")
	return onGame(cmd, nil, func(start games.Start, _ []string) error {
		drawing, err := arena.DrawTree(start, options)
		if err == nil && save != "" {
			err = safefile.Write(save, drawing.File)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s; value %s for the first player\n", count(drawing.Nodes, "node"), layout.Difference(float64(drawing.Value)))
		return savePage(cmd, output, drawing.Page)
	})
}
