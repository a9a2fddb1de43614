package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

// matchFlags are shared by match and league.
type matchFlags struct {
	caseFlags
	games             countFlag
	moveTime, timeout timeFlag
	openings          string
	seed              uint64
}

func (f *matchFlags) register(cmd *cobra.Command, gamesUsage string) {
	cmd.Flags().Var(&f.games, "games", gamesUsage)
	cmd.Flags().Var(&f.moveTime, "move-time", "budget for a move of a player that is given none (default: your bot's own; 50ms for a search)")
	cmd.Flags().Var(&f.timeout, "timeout", "time after which a move loses (default 30s), or a referee's game is given up (default 10m)")
	cmd.Flags().StringVar(&f.openings, "openings", "", "`file` with the first moves of a game on each line (default: the game's own random ones)")
	cmd.Flags().IntVar(&f.jobs, "jobs", 0, "games at once (default: all cores but one)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "random seed")
	f.registerMachines(cmd, &cluster.Machines{})
}

func (f *matchFlags) options(cmd *cobra.Command, shown *progress) (arena.MatchOptions, error) {
	err := usage.Mistake(f.validate(cmd))
	return arena.MatchOptions{
		Games: int(f.games), MoveTime: f.moveTime.value(), Timeout: f.timeout.value(), Openings: f.openings, Jobs: f.jobs, Seed: f.seed,
		Machines: *f.machines, Observer: shown.observer(),
	}, err
}

func gameMatchCommand() *cobra.Command {
	var flags matchFlags
	var test []float64
	cmd := &cobra.Command{
		Use: "match GAME A B", Short: "Play two players against each other, from every seat",
		Long: "Play A against B, each seed from every seat. An illegal move, a crash or a time-out loses.\n\n" + playersHelp,
		Example: "  yaki game match . current v1 --sprt 0,20\n  yaki game match tictactoe mcts:iters=100 perfect\n" +
			"  yaki game match othello engine 'gtp:gtp-rhino -b 0 -l 3' --move-time 50ms --openings xot.txt",
	}
	flags.register(cmd, "games to play (default 100; with --sprt the most, by default 20000)")
	cmd.Flags().Float64SliceVar(&test, "sprt", nil, "stop once A's lead is shown to be nearer one of `ELO0,ELO1`")
	cmd.Flag("sprt").DefValue = ""
	return onGame(cmd, &flags.json, func(start games.Start, players []string) error {
		shown := newProgress(cmd)
		options, err := flags.options(cmd, shown)
		if err != nil {
			return err
		} else if len(test) == 2 {
			options.SPRT = (*[2]float64)(test)
		} else if cmd.Flags().Changed("sprt") {
			return usage.Mistake(errors.New("--sprt takes two Elos, as in 0,10"))
		}
		m, err := arena.Match(cmd.Context(), start, players[0], players[1], options)
		shown.clear()
		printForfeits(cmd.ErrOrStderr(), m.Forfeits)
		if m.Games() > 0 && !flags.json {
			printMatch(cmd.OutOrStdout(), m)
		}
		return errors.Join(err, printJSONIf(m.Games() > 0 && flags.json, cmd.OutOrStdout(), m))
	})
}

func printForfeits(out io.Writer, forfeits []arena.Forfeit) {
	for _, f := range first(forfeits, 10) {
		fmt.Fprintf(out, "game %d: %s forfeits: %s (seed %d)", f.Game, f.Player, f.Reason, f.Seed)
		if f.Moves != "" {
			fmt.Fprintf(out, " (after: %s)", f.Moves)
		}
		if f.LastWords != "" {
			fmt.Fprintf(out, "\n  its last words: %s", f.LastWords)
		}
		fmt.Fprintln(out)
	}
}

func printMatch(out io.Writer, m arena.MatchResult) {
	fmt.Fprintf(out, "%s against %s: %d won, %d drawn, %d lost\n", m.A, m.B, m.Wins, m.Draws, m.Losses)
	fmt.Fprintf(out, "  moving first  %d won, %d drawn, %d lost\n  points        %s\n", m.AsFirst.Wins, m.AsFirst.Draws, m.AsFirst.Losses, layout.Percent(m.Points))
	fmt.Fprintf(out, "  lead          %s\n", m.LeadText())
	for side, timing := range m.Timings {
		if timing.First > 0 {
			fmt.Fprintf(out, "  turns of %c    first %s, then at most %s%s\n", 'A'+side, layout.Millis(timing.First), layout.Millis(timing.Longest), lateTurns(timing.Late))
		}
	}
	if m.Name != "" {
		fmt.Fprintf(out, "  games         yaki report, or yaki replay %s:SEED\n", m.Name)
	}
	if m.Repeated > 0 {
		fmt.Fprintf(out, "  repeated      %s, which the interval leaves out\n", count(m.Repeated, "game"))
	}
	if m.PassedOver > 0 {
		fmt.Fprintf(out, "  passed over   %s, on which the referee failed\n", count(m.PassedOver, "seed"))
	}
	if len(m.Forfeits) > 0 {
		fmt.Fprintf(out, "  forfeits      %d\n", len(m.Forfeits))
	}
	fmt.Fprintln(out, m.Headline())
}

func lateTurns(late int) string {
	if late == 0 {
		return ""
	}
	return "; " + count(late, "late turn")
}

func printLeague(out io.Writer, table rating.Table) {
	table.Rows().Print(out)
	fmt.Fprintf(out, "%s. Elo is the lead over the mean of these players.\n%s\n", count(table.Games, "game"), table.Headline())
}

func gameLeagueCommand() *cobra.Command {
	var flags matchFlags
	var options arena.LeagueOptions
	cmd := &cobra.Command{
		Use: "league GAME [PLAYER…]", Short: "Rate all saved bots, and any further players",
		Long: `Rate the saved bots and the players named, by the games that tell most. A folder keeps the
games: the same command goes on after an interruption, and ` + "`yaki report`" + " shows the table.\n\n" + playersHelp,
		Example: "  yaki game league .\n  yaki game league . current current:algo=mcts random --games 600",
	}
	flags.register(cmd, "games to have on record in all (default: 100 for each player)")
	cmd.Flags().BoolVar(&options.Fresh, "fresh", false, "forget the games on record")
	return onGame(cmd, &flags.json, func(start games.Start, players []string) (err error) {
		shown := newProgress(cmd)
		if options.MatchOptions, err = flags.options(cmd, shown); err != nil {
			return err
		}
		ratings, err := arena.League(cmd.Context(), start, players, options)
		shown.clear()
		if ratings.Games > 0 && !flags.json {
			printLeague(cmd.OutOrStdout(), ratings)
		}
		return errors.Join(err, printJSONIf(ratings.Games > 0 && flags.json, cmd.OutOrStdout(), ratings))
	})
}

func gameSaveCommand() *cobra.Command {
	var options arena.SaveOptions
	cmd := &cobra.Command{
		Use: "save NAME", Short: "Freeze this folder's bot under a name, for matches and leagues",
		Example: "  yaki game save v1\n  yaki game save wide --set exploration=2",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Observer = newProgress(cmd).observer()
			if err := arena.Save(cmd.Context(), ".", args[0], options); err != nil {
				return failed(err)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Saved. After your next change: yaki game match . current %s\n", contest.Command(args))
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&options.Set, "set", nil, "parameters to save with it, as `name=value,…`")
	return cmd
}

// gameHostCommand is what a worker runs for a round.
func gameHostCommand() *cobra.Command {
	return &cobra.Command{
		Use: "host PLACES", Hidden: true, Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return failed(rounds.Host(cmd.Context(), args[0], cmd.InOrStdin(), cmd.OutOrStdout()))
		},
	}
}
