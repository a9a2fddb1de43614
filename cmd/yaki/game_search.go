package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena"
	"github.com/yaki/yaki/tools/arena/games"
)

// adviserFlags choose who is asked about positions, and its budget.
type adviserFlags struct {
	player       string
	limit        timeFlag
	depth, iters countFlag
	seed         uint64
}

func (f *adviserFlags) register(cmd *cobra.Command, timeHelp string) {
	cmd.Flags().StringVar(&f.player, "algo", "engine", "any `player` of a match, such as mtdf:depth=8 or current:eval=net")
	cmd.Flags().Var(&f.limit, "time", timeHelp)
	cmd.Flags().Var(&f.iters, "iters", "budget in nodes, or playouts, instead of time")
	cmd.Flags().Var(&f.depth, "depth", "most moves to look ahead")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "random seed")
}

func (f *adviserFlags) options(shown *progress) games.AdviserOptions {
	budget := trace.Budget{Seed: f.seed, Time: f.limit.value(), Iters: int64(f.iters)}
	return games.AdviserOptions{Player: f.player, Depth: int(f.depth), Budget: budget, Observer: shown.observer()}
}

func gameSearchCommand() *cobra.Command {
	var flags adviserFlags
	var top countFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use: "search GAME", Short: "Find a best move, or the best few",
		Example: "  yaki game search tictactoe --position b2a2\n  yaki game search othello --position f5d6 --algo mtdf --depth 10\n  yaki game search . --algo current:eval=net --top 3",
	}
	flags.register(cmd, "budget (default 1s, or none with --depth)")
	cmd.Flags().Var(&top, "top", "list this many of the best moves, each with its value and line")
	return onGame(cmd, &asJSON, func(start games.Start, _ []string) error {
		result, err := arena.Search(cmd.Context(), start, arena.SearchOptions{AdviserOptions: flags.options(newProgress(cmd)), Top: int(top)})
		if err != nil || asJSON {
			return errors.Join(err, printJSONIf(err == nil, cmd.OutOrStdout(), result))
		}
		printSearch(cmd.OutOrStdout(), result)
		return nil
	})
}

func printSearch(out io.Writer, result arena.SearchResult) {
	switch {
	case result.Value == nil:
		fmt.Fprintf(out, "move   %s\n", result.Move)
		return
	case result.Top == nil:
		fmt.Fprintf(out, "move   %s\nvalue  %s\nline   %s\ndepth  %s\n", result.Move, rankedValue(result.RankedMove), strings.Join(result.Line, " "), rankedDepth(result.RankedMove))
	default:
		rows := layout.Table{{"<move", "<value", "<depth", "<line"}}
		for _, ranked := range result.Top {
			rows.Add(ranked.Move, rankedValue(ranked), rankedDepth(ranked), strings.Join(ranked.Line, " "))
		}
		rows.Print(out)
	}
	fmt.Fprintf(out, "nodes  %s in %.3f s\n", whole(result.Nodes), result.Seconds)
}

func rankedValue(m arena.RankedMove) string {
	if m.Exact {
		return m.ValueText + ", exact"
	}
	return m.ValueText
}

func rankedDepth(m arena.RankedMove) string {
	if m.Confidence < 100 && m.Depth > 0 {
		return fmt.Sprintf("%d, selective at %d%%", m.Depth, m.Confidence)
	}
	return fmt.Sprint(m.Depth)
}

func gameAnalyseCommand() *cobra.Command {
	var flags adviserFlags
	var from countFlag
	var html string
	var asJSON bool
	cmd := &cobra.Command{
		Use: "analyse GAME RECORD", Aliases: []string{"analyze"}, Short: "Find the move that lost a game",
		Long: `Give each move of a game its value, the best move and the loss. The record is a list of moves, a file
that holds one, or a stored game such as match3:17. For Othello it may be GGF or a WTHOR file too.
FILE:N takes the Nth game of a file. A value is that of the position before the move, for its player.`,
		Example: "  yaki game analyse . match3:17 --algo current:eval=net --html game.html\n  yaki game analyse othello WTH_2020.wtb:12 --time 2s\n  yaki game analyse tictactoe b2a2a1c3c1",
	}
	flags.register(cmd, "budget for each move (default 500ms, or none with --depth)")
	cmd.Flags().Var(&from, "from", "leave out the moves before the one with this number")
	cmd.Flags().StringVar(&html, "html", "", "also write a page with the board and the value over the game to this `file`")
	return onGame(cmd, &asJSON, func(start games.Start, args []string) error {
		shown := newProgress(cmd)
		a, err := arena.Analyse(cmd.Context(), start, args[0], arena.AnalyseOptions{AdviserOptions: flags.options(shown), From: int(from)})
		shown.clear()
		if len(a.Moves) == 0 {
			return err
		} else if asJSON {
			err = errors.Join(err, printJSON(cmd.OutOrStdout(), a))
		} else {
			printAnalysis(cmd.OutOrStdout(), a)
		}
		if html == "" {
			return err
		}
		page, drawErr := a.Page()
		if drawErr == nil {
			drawErr = savePage(cmd, html, page)
		}
		return errors.Join(err, drawErr)
	})
}

func printAnalysis(out io.Writer, a arena.Analysis) {
	rows := layout.Table{{"#", "<player", "<move", "<best", "value", "loss", "<"}}
	for _, m := range a.Moves {
		best, loss, exact := "", "", ""
		if m.Best != m.Move {
			best, loss = m.Best, m.LossText
		}
		if m.Exact {
			exact = "exact"
		}
		rows.Add(layout.NonZero(m.Number), a.Players[m.Player], m.Move, best, m.ValueText, loss, exact)
	}
	rows.Print(out)
	fmt.Fprintf(out, "\n%s\n", strings.Join(a.Findings, "\n"))
}
