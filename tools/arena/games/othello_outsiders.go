package games

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/problems/othello"
)

// CodinGame's limits for Othello.
const botFirstTurn, botTurn = 2 * time.Second, 150 * time.Millisecond

// OwnPlayer enters another program.
func (o othelloGame) OwnPlayer(_ context.Context, description string, _ Clock) (*Entrant, error) {
	protocol, command, _ := strings.Cut(description, ":")
	if protocol != "gtp" && protocol != "codingame" {
		return nil, nil
	}
	start := &othello.Position{Board: othello.Start()}
	before, notMoves := parseSquares(grid{start, 8}, o.Position)
	if protocol == "gtp" && notMoves != nil {
		return nil, errors.New("a gtp player needs the moves that lead to a position, and not its board")
	}
	words, err := splitCommand(protocol, command)
	if err != nil {
		return nil, err
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		// Debian keeps engines in a folder that is often not on the PATH.
		if program, err = exec.LookPath(filepath.Join("/usr/games", words[0])); err != nil {
			return nil, fmt.Errorf("the program %s was not found", words[0])
		}
	}
	if words[0], err = filepath.Abs(program); err != nil {
		return nil, err
	}
	bot := &Bot{Words: words}
	if protocol == "gtp" {
		return bot.entrant("quit\n", func(d *process.Dialogue) chooser { return (&outsider{Dialogue: d, before: before}).gtp }), nil
	}
	return bot.entrant("", func(d *process.Dialogue) chooser { return (&outsider{Dialogue: d}).codinGame }), nil
}

func splitCommand(kind, command string) (words contest.Command, err error) {
	if err := words.UnmarshalText([]byte(command)); err != nil || len(words) == 0 {
		return nil, errors.Join(fmt.Errorf("%s: needs a command after it", kind), err)
	}
	return words, nil
}

// outsider is a running Othello program.
type outsider struct {
	*process.Dialogue
	// before has the moves that lead to the first position.
	before []int
	// told counts the moves that it has heard of.
	told   int
	expert bool
}

func parseAnswer(word string) (int, error) {
	square, ok := othello.ParseSquare(word)
	if !ok {
		return 0, fmt.Errorf("illegal move %.40q", word)
	}
	return square, nil
}

// command returns a GTP command's answer. Other lines are chatter.
func (o *outsider) command(ctx context.Context, command string) (string, error) {
	o.Send(ctx, command+"\n")
	for {
		line, err := o.Receive(ctx)
		switch {
		case err != nil:
			return "", err
		case strings.HasPrefix(line, "?"):
			return "", fmt.Errorf("it answered %q with %.60q", command, line)
		case strings.HasPrefix(line, "="):
			return strings.TrimSpace(line[1:]), nil
		}
	}
}

// gtp never sends a pass, nor asks for one, since engines disagree on them.
func (o *outsider) gtp(ctx context.Context, t Turn) (int, error) {
	if t.Moves(nil)[0] == othello.Pass {
		return othello.Pass, nil
	}
	colours := [2]string{"black", "white"}
	for played := slices.Concat(o.before, t.Played); o.told < len(played); o.told++ {
		if move := played[o.told]; move != othello.Pass {
			if _, err := o.command(ctx, "play "+colours[o.told%2]+" "+othello.SquareName(move)); err != nil {
				return 0, err
			}
		}
	}
	answer, err := o.command(ctx, "genmove "+colours[t.Turn()])
	if err != nil {
		return 0, err
	}
	o.told++
	return parseAnswer(answer)
}

// codinGame rules as CodinGame's referee does: all before "MSG" is the move.
func (o *outsider) codinGame(ctx context.Context, t Turn) (int, error) {
	if t.Moves(nil)[0] == othello.Pass {
		return othello.Pass, nil
	}
	limit := botTurn
	if o.told == 0 {
		limit = botFirstTurn
	}
	ctx, stop := withinLimit(ctx, limit)
	defer stop()
	o.Send(ctx, o.message(t))
	reply, err := o.Receive(ctx)
	if err != nil {
		return 0, err
	}
	answer, _, _ := strings.Cut(reply, "MSG")
	answer, expert := strings.CutPrefix(answer, "EXPERT")
	o.told, o.expert = len(t.Played)+1, o.expert || expert
	return parseAnswer(strings.TrimSpace(answer))
}

func (o *outsider) message(t Turn) string {
	var text strings.Builder
	if o.told == 0 {
		fmt.Fprintf(&text, "%d\n8\n", t.Turn())
	}
	cells := strings.NewReplacer("X", "0", "O", "1", "-", ".").Replace(t.Cells())
	for row := range 8 {
		fmt.Fprintln(&text, cells[8*row:][:8])
	}
	if o.expert {
		for ply := o.told; ply < len(t.Played); ply += 2 {
			fmt.Fprint(&text, othello.SquareName(t.Played[ply]), ";")
		}
		fmt.Fprintln(&text)
	}
	moves := t.Moves(nil)
	fmt.Fprintln(&text, len(moves))
	for _, move := range moves {
		fmt.Fprintln(&text, othello.SquareName(move))
	}
	return text.String()
}
