package othellolab

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
)

// GTPOptions configures an engine that speaks GTP.
type GTPOptions struct {
	EngineOptions
	// MoveTime is the time for a move, 100 ms if zero. A clock from time_left replaces the
	// default, and caps any other.
	MoveTime time.Duration
	// Depth, if above zero, caps the search.
	Depth int
}

var (
	gtpCommands = strings.Fields(`protocol_version name version known_command list_commands quit boardsize clear_board komi
		play genmove reg_genmove undo final_score showboard time_settings time_left list_games set_game setboard grhino-setup_board`)
	errSyntax = errors.New("syntax error")
)

type gtpSession struct {
	GTPOptions
	engine *othello.Engine
	// history has the position after each command that moved, the present one last.
	history []othello.Position
	// clocks has each colour's time left, and the moves that it is for, or 0 for all.
	clocks [2]struct{ seconds, moves float64 }
}

// GTP answers commands until quit, or the end of the input.
func GTP(ctx context.Context, in io.Reader, out io.Writer, options GTPOptions) (err error) {
	s := &gtpSession{GTPOptions: options, history: []othello.Position{{Board: othello.Start()}}}
	if s.engine, err = options.engine(22); err != nil {
		return err
	}
	lines := bufio.NewScanner(in)
	for lines.Scan() && ctx.Err() == nil {
		line, _, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "\ufeff"), "#")
		words, id := strings.Fields(strings.ToLower(line)), ""
		if len(words) == 0 {
			continue
		} else if strings.Trim(words[0], "0123456789") == "" {
			id, words = words[0], words[1:]
		}
		words = append(words, "", "", "", "") // a missing argument is an empty one
		status := "="
		text, fault := s.answer(ctx, words[0], words[1:])
		if fault != nil {
			status, text = "?", fault.Error()
		}
		if _, err := fmt.Fprintf(out, "%s%s %s\n\n", status, id, text); err != nil || words[0] == "quit" {
			return err
		}
	}
	return lines.Err()
}

func (s *gtpSession) answer(ctx context.Context, command string, args []string) (string, error) {
	p := s.history[len(s.history)-1]
	colour, hasColour := map[string]int{"b": 0, "black": 0, "w": 1, "white": 1}[args[0]]
	if !hasColour && slices.Contains([]string{"play", "genmove", "reg_genmove", "time_left"}, command) {
		return "", errSyntax
	}
	switch command {
	case "protocol_version", "name", "version":
		return map[string]string{"protocol_version": "2", "name": "yaki", "version": version.String()}[command], nil
	case "known_command":
		return strconv.FormatBool(slices.Contains(gtpCommands, args[0])), nil
	case "list_commands":
		return strings.Join(gtpCommands, "\n"), nil
	case "list_games":
		return "Othello", nil
	case "set_game":
		if args[0] != "othello" && args[0] != "reversi" {
			return "", errors.New("unsupported game")
		}
	case "quit", "komi":
	case "boardsize", "clear_board":
		if command == "boardsize" && args[0] != "8" {
			return "", errors.New("unacceptable size")
		}
		s.history = []othello.Position{{Board: othello.Start()}}
	case "setboard", "grhino-setup_board":
		return "", s.setBoard(strings.Join(args, ""))
	case "undo":
		if len(s.history) == 1 {
			return "", errors.New("cannot undo")
		}
		s.history = s.history[:len(s.history)-1]
	case "play":
		return "", s.play(p, colour, args[1])
	case "genmove", "reg_genmove":
		return s.generate(ctx, p, colour, command == "genmove")
	case "final_score":
		return finalScore(p)
	case "showboard":
		text := "\n  a b c d e f g h"
		for row := range 8 {
			text += fmt.Sprint("\n", row+1, " ", strings.Join(strings.Split(p.Cells()[8*row:][:8], ""), " "))
		}
		return text, nil
	case "time_settings", "time_left":
		return "", s.setClock(command, colour, args)
	default:
		return "", errors.New("unknown command")
	}
	return "", nil
}

// setBoard takes a board and its mover as OBF has them, or the moves from the start.
func (s *gtpSession) setBoard(text string) error {
	p, err := othello.Parse(strings.TrimSuffix(text, ";"))
	if text == "" {
		return errSyntax
	} else if err == nil {
		s.history = []othello.Position{*p}
	}
	return err
}

// shareOf returns a move's part of the seconds that are left for some moves, or with 0 for the rest of the game.
func shareOf(seconds, moves float64, empties int) time.Duration {
	// The last moves cost nothing, as the game is solved by then.
	return time.Duration(0.9 * seconds / cmp.Or(moves, max(2, float64(empties-12)/2)) * float64(time.Second))
}

// turnTo makes any forced pass that was left out, and reports whether colour is to move.
func turnTo(p *othello.Position, colour int) bool {
	if p.Turn() != colour && p.Board.Moves() == 0 {
		p.Play(othello.Pass)
	}
	return p.Turn() == colour
}

func (s *gtpSession) play(p othello.Position, colour int, name string) error {
	move, ok := othello.ParseSquare(name)
	switch {
	case !ok:
		return errSyntax
	case !turnTo(&p, colour):
		return errors.New("illegal move: it is the other colour's turn")
	case !slices.Contains(p.Moves(nil), move):
		return errors.New("illegal move")
	}
	p.Play(move)
	s.history = append(s.history, p)
	return nil
}

func (s *gtpSession) generate(ctx context.Context, p othello.Position, colour int, plays bool) (string, error) {
	if !turnTo(&p, colour) {
		return "", errors.New("it is the other colour's turn")
	}
	limit := cmp.Or(s.MoveTime, 100*time.Millisecond)
	if clock := s.clocks[colour]; clock.seconds > 0 {
		share := shareOf(clock.seconds, clock.moves, p.Empties())
		limit = min(share, cmp.Or(s.MoveTime, share))
	} else if s.Depth > 0 && s.MoveTime == 0 {
		limit = time.Hour
	}
	move, began := p.Moves(nil)[0], time.Now()
	if len(p.Moves(nil)) > 1 {
		move = s.engine.Search(solver.NewRun(solver.Config{Time: limit, Threads: s.Threads, Cancel: ctx.Done()}), p.Board, s.Depth).Move
	}
	if clock := &s.clocks[colour]; clock.seconds > 0 && clock.moves == 0 {
		clock.seconds = max(0.001, clock.seconds-time.Since(began).Seconds())
	}
	p.Play(move)
	if plays {
		s.history = append(s.history, p)
	}
	return othello.SquareName(move), nil
}

func (s *gtpSession) setClock(command string, colour int, args []string) error {
	var numbers [3]float64
	for i := range numbers {
		if _, err := fmt.Sscan(args[i], &numbers[i]); (err != nil || !(numbers[i] >= 0 && numbers[i] < 1e9)) && (i > 0 || command == "time_settings") {
			return errSyntax
		}
	}
	for c := range s.clocks {
		switch clock := &s.clocks[c]; {
		case command == "time_left" && c == colour:
			clock.seconds, clock.moves = max(0.001, numbers[1]), numbers[2]
		case command == "time_left":
		case numbers[0] > 0:
			clock.seconds, clock.moves = numbers[0], 0
		case numbers[2] > 0:
			clock.seconds, clock.moves = numbers[1], numbers[2]
		default:
			clock.seconds = 0
		}
	}
	return nil
}

func finalScore(p othello.Position) (string, error) {
	switch black := p.Score() * (1 - 2*p.Turn()); {
	case !p.Over():
		return "", errors.New("cannot score")
	case black > 0:
		return fmt.Sprint("B+", black), nil
	case black < 0:
		return fmt.Sprint("W+", -black), nil
	}
	return "0", nil
}
