package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena"
	"github.com/yaki/yaki/tools/arena/games"
)

func gameLearnCommand() *cobra.Command {
	var options arena.LearnOptions
	var asJSON bool
	var count countFlag
	var rewards []int
	var output string
	cmd := &cobra.Command{
		Use: "learn GAME", Short: "Train a matchbox player, which match and play can load",
		Example: "  yaki game learn tictactoe --against perfect --symmetry -o menace.json\n  yaki game match tictactoe matchbox:menace.json random",
	}
	cmd.Flags().Var(&count, "games", "games to learn from (default 20000)")
	cmd.Flags().StringVar(&options.Against, "against", "random", "the opponent: any `player` of a match, or self")
	cmd.Flags().StringVar(&options.Side, "side", "first", "the side to learn: first, second or both")
	cmd.Flags().BoolVar(&options.Symmetry, "symmetry", false, "let mirror images share a box")
	cmd.Flags().IntSliceVar(&rewards, "rewards", []int{10, 0, -10}, "beads for a `win,draw,loss`")
	cmd.Flags().StringVar(&options.From, "from", "", "go on with the player in this `file`")
	cmd.Flags().StringVarP(&output, "output", "o", "matchbox.json", "the `file` to write")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "random seed")
	return onGame(cmd, &asJSON, func(start games.Start, _ []string) error {
		if len(rewards) != 3 || max(slices.Max(rewards), -slices.Min(rewards)) > 1000 {
			return usage.Mistake(errors.New("--rewards takes three numbers from -1000 to 1000, as in 3,1,-1"))
		}
		options.Games, options.Rewards = int(count), [3]int(rewards)
		l, err := arena.Learn(cmd.Context(), start, options)
		if err == nil {
			err = safefile.Write(output, l.File)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s, with %s boxes.\n", output, whole(l.Boxes))
		if asJSON {
			return printJSON(cmd.OutOrStdout(), l)
		}
		const width = 50
		rows, played := layout.Table{{"games", "won", "drawn", "lost", "<█ won  ▒ drawn  · lost"}}, 0
		for _, t := range l.Curve {
			n := float64(t.Games())
			won, kept := width*t.Wins/t.Games(), width*(t.Wins+t.Draws)/t.Games()
			played += t.Games()
			rows.Add(whole(played), layout.Percent(float64(t.Wins)/n), layout.Percent(float64(t.Draws)/n), layout.Percent(float64(t.Losses)/n),
				strings.Repeat("█", won)+strings.Repeat("▒", kept-won)+strings.Repeat("·", width-kept))
		}
		rows.Print(cmd.OutOrStdout())
		return nil
	})
}

func gamePlayCommand() *cobra.Command {
	var options arena.PlayOptions
	var moveTime timeFlag
	var address string
	cmd := &cobra.Command{
		Use: "play GAME", Short: "Play in the browser",
		Long:    "Serve a clickable board, with hints, undo and a choice of opponent.\n\n" + playersHelp,
		Example: "  yaki game play othello\n  yaki game play tictactoe --opponent matchbox:menace.json",
	}
	cmd.Flags().StringArrayVar(&options.Opponents, "opponent", nil, "offer this `player` first; may be repeated")
	cmd.Flags().Var(&moveTime, "move-time", "budget for a move, and for hints (default 300ms)")
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:0", "the `address` to serve on; port 0 is any free one")
	return onGame(cmd, nil, func(start games.Start, _ []string) error {
		options.MoveTime = moveTime.value()
		handler, err := arena.Play(start, options)
		if err != nil {
			return err
		}
		defer handler.(io.Closer).Close()
		if strings.HasPrefix(address, ":") {
			address = "127.0.0.1" + address
		}
		listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", address)
		if err != nil {
			return usage.Mistake(err)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr())
		fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser. Ctrl-C stops.")
		server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
		context.AfterFunc(cmd.Context(), func() { _ = server.Close() })
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
}
