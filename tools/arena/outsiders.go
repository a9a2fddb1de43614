package arena

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/problems/othello"
)

// CodinGame's limits for Othello.
const botFirstTurn, botTurn = 2 * time.Second, 150 * time.Millisecond

// outsider enters another program that plays Othello.
func outsider(start Start, protocol, command string) (entrant, error) {
	var words contest.Command
	if start.Game != reversi || start.Position != "" && protocol == "gtp" {
		return nil, fmt.Errorf("a %s player plays only %s, and gtp only from the opening position", protocol, reversi)
	} else if err := words.UnmarshalText([]byte(command)); err != nil || len(words) == 0 {
		return nil, errors.Join(fmt.Errorf("%s: needs a command after it", protocol), err)
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		// Debian keeps engines in a folder that is often not on the PATH.
		if program, err = exec.LookPath(filepath.Join("/usr/games", words[0])); err != nil {
			return nil, fmt.Errorf("the program %s was not found", words[0])
		}
	}
	return func(ctx context.Context) (player, error) {
		d, err := startDialogue(ctx, program, words[1:])
		if err != nil {
			return player{}, err
		} else if protocol == "gtp" {
			return player{d.gtp, d.end}, nil
		}
		return player{d.bot, d.end}, nil
	}, nil
}

// dialogue is a running program.
type dialogue struct {
	in    io.Writer
	lines chan string
	end   func()
	// told counts the moves, or for a bot the turns, that it has heard of.
	told   int
	expert bool
}

func startDialogue(ctx context.Context, program string, args []string) (*dialogue, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, args...)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill()
		return nil, err
	}
	d := &dialogue{in: in, lines: make(chan string), end: func() {
		kill()
		_ = cmd.Wait() // it was killed
	}}
	go func() {
		defer close(d.lines)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			select {
			case d.lines <- strings.TrimSpace(lines.Text()):
			case <-ctx.Done():
				return
			}
		}
	}()
	return d, nil
}

// ask sends text, and returns the next line that starts with one of some characters, or
// with any if there are none.
func (d *dialogue) ask(ctx context.Context, text, starts string) (string, error) {
	_, _ = io.WriteString(d.in, text) // a program that has gone is found out below
	for {
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case line, open := <-d.lines:
			if !open {
				return "", errors.New("crash: the program ended")
			} else if line != "" && (starts == "" || strings.Contains(starts, line[:1])) {
				return line, nil
			}
		}
	}
}

func parseAnswer(word string) (int, error) {
	square, ok := othello.ParseSquare(word)
	if !ok {
		return 0, fmt.Errorf("illegal move %.40q", word)
	}
	return square, nil
}

// gtp never sends a pass, nor asks for one, since engines disagree on them.
func (d *dialogue) gtp(ctx context.Context, t turn) (move int, err error) {
	if t.Moves(nil)[0] == othello.Pass {
		return othello.Pass, nil
	}
	colours := [2]string{"black", "white"}
	var commands []string
	for ; d.told < len(t.played); d.told++ {
		if move := t.played[d.told]; move != othello.Pass {
			commands = append(commands, "play "+colours[d.told%2]+" "+othello.SquareName(move))
		}
	}
	var reply string
	for _, command := range append(commands, "genmove "+colours[t.Turn()]) {
		if reply, err = d.ask(ctx, command+"\n", "=?"); err != nil {
			return 0, err
		} else if reply[0] == '?' {
			return 0, fmt.Errorf("it answered %q with %.60q", command, reply)
		}
	}
	d.told++
	return parseAnswer(strings.TrimSpace(reply[1:]))
}

// bot is CodinGame's referee, with its limits on time.
func (d *dialogue) bot(ctx context.Context, t turn) (int, error) {
	moves := t.Moves(nil)
	if moves[0] == othello.Pass {
		return othello.Pass, nil
	}
	var text strings.Builder
	limit, cells := botTurn, strings.NewReplacer("X", "0", "O", "1", "-", ".").Replace(t.Cells())
	if d.told == 0 {
		limit = botFirstTurn
		fmt.Fprintf(&text, "%d\n8\n", t.Turn())
	}
	for row := range 8 {
		fmt.Fprintln(&text, cells[8*row:][:8])
	}
	if d.expert {
		for ply := d.told; ply < len(t.played); ply += 2 {
			fmt.Fprint(&text, othello.SquareName(t.played[ply]), ";")
		}
		fmt.Fprintln(&text)
	}
	fmt.Fprintln(&text, len(moves))
	for _, move := range moves {
		fmt.Fprintln(&text, othello.SquareName(move))
	}
	ctx, stop := context.WithTimeoutCause(ctx, limit, fmt.Errorf("time-out: no move within %v", limit))
	defer stop()
	reply, err := d.ask(ctx, text.String(), "")
	if err != nil {
		return 0, err
	}
	d.told, d.expert = len(t.played)+1, d.expert || strings.Contains(reply, "EXPERT")
	word, _, _ := strings.Cut(strings.TrimSpace(strings.Replace(reply, "EXPERT", "", 1)), " ")
	return parseAnswer(word)
}
