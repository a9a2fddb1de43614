package othellolab

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/tools/arena/analysis"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

const (
	defaultBoardDepth, mostBoardDepth = 12, 60
	// The engine solves from twice its depth in empty squares, but from no more than these unless the depth is more.
	mostSolvedEmpties = 24
	// Hints are sent at every so many moves of depth.
	hintStep = 4
)

// boardCommand is a line from NBoard. Its context ends once a later ping or quit has been read.
type boardCommand struct {
	ctx   context.Context
	words []string
}

type boardSession struct {
	out     io.Writer
	adviser *games.Adviser
	depth   int
	game    kit.Transcript
	// gameErr is set from a game that was refused until the next, so that no answer is of another position.
	gameErr error
}

// NBoard answers the commands of NBoard's protocol until quit, or the end of the input.
func NBoard(ctx context.Context, in io.Reader, out io.Writer, options EngineOptions) error {
	engine, err := options.engine(mostSolvedEmpties)
	if err != nil {
		return err
	}
	s := &boardSession{out: out, adviser: games.OthelloAdviser(engine, options.Threads), depth: defaultBoardDepth}
	const mostQueued = 1024
	commands, lines := make(chan boardCommand, mostQueued), bufio.NewScanner(in)
	go readCommands(ctx, lines, commands)
	for command := range commands {
		if err := s.obey(command); err != nil && !errors.Is(err, context.Canceled) {
			s.say("status %s: %v", command.words[0], err)
		}
	}
	return lines.Err()
}

// readCommands runs beside the search, as a ping must stop that.
func readCommands(ctx context.Context, lines *bufio.Scanner, commands chan<- boardCommand) {
	defer close(commands)
	var stops []context.CancelFunc
	for lines.Scan() {
		words := strings.Fields(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if len(words) == 0 {
			continue
		}
		if words[0] == "ping" || words[0] == "quit" {
			for _, stop := range stops {
				stop()
			}
			stops = nil
		}
		if words[0] == "quit" {
			return
		}
		own, stop := context.WithCancel(ctx)
		stops = append(stops, stop)
		commands <- boardCommand{own, append(words, "", "")} // a missing argument is an empty one
	}
}

// say drops a failed write, since the input ends too when the board has gone.
func (s *boardSession) say(format string, args ...any) {
	_, _ = fmt.Fprintf(s.out, format+"\n", args...)
}

// obey passes over what it does not know, as the protocol asks. Contempt and learning are for a book, which the engine has not.
func (s *boardSession) obey(c boardCommand) error {
	switch command, argument := c.words[0], c.words[1]; {
	case command == "nboard":
		s.say("set myname yaki")
	case command == "set" && argument == "depth":
		return s.setDepth(c.words[2])
	case command == "set" && argument == "game":
		s.gameErr = s.setGame(strings.Join(c.words[2:], " "))
		return s.gameErr
	case command == "move":
		s.gameErr = s.move(c.ctx, argument)
		return s.gameErr
	case command == "ping":
		s.say("pong %s", argument)
	case command == "learn":
		s.say("learned")
	case command == "hint":
		return s.hint(c.ctx, argument)
	case command == "go":
		return s.choose(c.ctx)
	case command == "analyze":
		return s.analyse(c.ctx)
	}
	return nil
}

func (s *boardSession) setDepth(text string) error {
	depth, err := strconv.Atoi(text)
	if err != nil || depth < 1 {
		return fmt.Errorf("the depth must be a positive number, not %.20q", text)
	}
	s.depth = min(depth, mostBoardDepth)
	s.say("set myname yaki%d", s.depth)
	return nil
}

func (s *boardSession) setGame(ggf string) error {
	transcripts := kit.ReadGGF(ggf)
	if len(transcripts) != 1 {
		return errors.New("it needs one game in GGF")
	}
	s.game = transcripts[0]
	return s.game.Flaw
}

func (s *boardSession) move(ctx context.Context, text string) error {
	t, err := s.turn(ctx)
	if err != nil {
		return err
	}
	p, err := othello.Parse(t.Cells() + [2]string{"X", "O"}[t.Turn()])
	if err != nil {
		return err
	}
	return s.game.AddMove(p, t.Turn(), text)
}

// turn returns the position at the end of the game so far.
func (s *boardSession) turn(ctx context.Context) (t games.Turn, err error) {
	if s.gameErr != nil {
		return t, s.gameErr
	}
	g, err := games.Open(ctx, games.Start{Game: games.Othello, Position: s.game.Position}, observe.Observer{})
	if err != nil {
		return t, err
	}
	if t.Position, err = g.Open(ctx, 0); err != nil {
		return t, err
	}
	t.Played, err = g.ParseMoves(t.Position, s.game.Moves)
	return t, err
}

// at returns the adviser at a depth, which may be below the session's.
func (s *boardSession) at(depth int, limit time.Duration) *games.Adviser {
	if depth < s.depth {
		return s.adviser.AtLevel(depth, 0, limit)
	}
	return s.adviser.AtLevel(depth, min(2*depth, mostSolvedEmpties), limit)
}

// openTurn is turn for a command that needs a move.
func (s *boardSession) openTurn(ctx context.Context) (games.Turn, error) {
	t, err := s.turn(ctx)
	if err != nil {
		return t, err
	} else if _, over := t.Outcome(); over {
		return t, errors.New("the game is over")
	}
	return t, nil
}

// hint ranks the best moves at rising depths. The first depth is sent even after a ping, as it takes no time.
func (s *boardSession) hint(ctx context.Context, countText string) error {
	count, err := strconv.Atoi(countText)
	if err != nil || count < 1 {
		return fmt.Errorf("it needs a number of moves, not %.20q", countText)
	}
	t, err := s.openTurn(ctx)
	if err != nil {
		return err
	}
	s.say("status thinking")
	defer s.say("status")
	began, nodes, passCtx := time.Now(), int64(0), context.WithoutCancel(ctx)
	for depth := 1 + (s.depth-1)%hintStep; depth <= s.depth; depth += hintStep {
		top, err := s.at(depth, 0).Top(passCtx, t, count)
		if err = cmp.Or(err, passCtx.Err()); err != nil {
			return err
		}
		for _, found := range top {
			s.sayHint(found)
			nodes += found.Nodes
		}
		s.say("nodestats %d %.3f", nodes, time.Since(began).Seconds())
		passCtx = ctx
	}
	return nil
}

func (s *boardSession) sayHint(found games.Found) {
	var line string
	for _, move := range found.Line {
		line += boardName(move)
	}
	// NBoard takes a depth with a percent sign for a solve, so the confidence goes into the free text.
	depth := fmt.Sprintf("%d at %d%% confidence", found.Depth, found.Confidence())
	if found.Exact {
		depth = "100%"
	}
	s.say("search %s %.2f 0 %s", line, s.adviser.Shown(found.Value), depth)
}

func boardName(move int) string { return strings.ToUpper(othello.SquareName(move)[:2]) }

// choose answers with a move, and does not play it.
func (s *boardSession) choose(ctx context.Context) error {
	t, err := s.openTurn(ctx)
	if err != nil {
		return err
	}
	began, limit := time.Now(), shareOf(s.game.Clocks[t.Turn()].Seconds(), 0, strings.Count(t.Cells(), "-"))
	top, err := s.at(s.depth, limit).Top(ctx, t, 1)
	if err != nil {
		return err
	}
	seconds := time.Since(began).Seconds()
	s.sayHint(top[0])
	s.say("nodestats %d %.3f", top[0].Nodes, seconds)
	s.say("=== %s/%.2f/%.3f", boardName(top[0].Move), s.adviser.Shown(top[0].Value), seconds)
	return nil
}

// analyse sends Black's value of each position of the game, the last first.
func (s *boardSession) analyse(ctx context.Context) error {
	t, err := s.turn(ctx)
	if err != nil {
		return err
	}
	for i := len(t.Played) - 1; i >= 0; i-- {
		t.Undo(t.Played[i])
	}
	s.say("status analysing")
	defer s.say("status")
	return analysis.Backward(ctx, s.at(s.depth, 0), t.Position, t.Played, 0, func(v analysis.Verdict) {
		forBlack := 1 - 2*v.Mover
		if v.Index == len(t.Played)-1 {
			s.say("analysis %d %.2f", len(t.Played), s.adviser.Shown(forBlack*v.Played.Value))
		}
		s.say("analysis %d %.2f", v.Index, s.adviser.Shown(forBlack*v.Best.Value))
	})
}
