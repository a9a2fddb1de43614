package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

const (
	// The engine is a game's strongest search: its own, or else NegaScout.
	engineName, mctsName = "engine", "mcts"
	// The entries of a transposition table.
	smallTable, largeTable = 1 << 14, 1 << 20
)

var searches = map[string]func(*solver.Run, board, game.Options) (game.Result[int], error){
	"minimax": game.Minimax[int, board], "negamax": game.Negamax[int, board],
	"alphabeta": game.AlphaBeta[int, board], "alphabeta-maxmin": game.AlphaBetaMaxMin[int, board],
	"negascout": game.NegaScout[int, board], "mtdf": game.MTDF[int, board], mctsName: game.MCTS[int, board],
}

// SearchNames lists the algorithms.
func SearchNames() []string { return append(slices.Sorted(maps.Keys(searches)), engineName) }

// Search is an algorithm with its options.
type Search struct {
	Algo    string
	Options game.Options
	Budget  solver.Config
	Question
	// solvedEmpties lets Othello's engine pass its depth, to solve a board with so few empty squares.
	solvedEmpties int
	// extras are the options that only a game can know.
	extras map[string]string
}

// Engine is a game's way to run a Search.
type Engine struct {
	Thinker func() Thinker
	// Shown turns a value into the game's own terms, such as discs.
	Shown func(value int) float64
	// hasTwoUnits says that Shown gives estimates in another unit than outcomes.
	hasTwoUnits bool
}

// Worth puts all values on one scale, so that they can be compared and subtracted.
func (e Engine) Worth(value int) float64 {
	if e.hasTwoUnits {
		return float64(value)
	}
	return e.Shown(value)
}

// Thinker is a search that remembers its earlier turns.
type Thinker func(ctx context.Context, p Position, s Search) (Found, error)

// Found is what a search found.
type Found struct {
	game.Result[int]
	// HasQuickWins says that the value counts the moves to a win.
	HasQuickWins bool
	// doubt is the percentage of confidence that a selective search lacks.
	doubt    int
	warnings []string
}

// Confidence says in percent how sure the search had to be of a line's fate to skip it. At 100 it skipped none.
func (f Found) Confidence() int { return 100 - f.doubt }

// MovesToWin is negative for a loss, and zero unless the value counts the moves to either.
func (f Found) MovesToWin() int {
	moves := game.Win - max(f.Value, -f.Value)
	if !f.HasQuickWins || moves >= longestGame {
		return 0
	}
	return moves * cmp.Compare(f.Value, 0)
}

// Before returns the worth of the move that led to the position, for the player who made it.
func (f Found) Before(move int, isSamePlayer bool) Found {
	f.Value -= cmp.Compare(f.MovesToWin(), 0)
	if !isSamePlayer {
		f.Value = -f.Value
	}
	f.Move, f.Line = move, nil
	return f
}

// ParseSearch reads a description such as alphabeta:depth=3.
func ParseSearch(g Game, description string, c Clock) (s Search, e Engine, err error) {
	algo, details, _ := strings.Cut(description, ":")
	s = Search{Algo: algo, extras: map[string]string{}}
	for _, option := range splitOptions(details) {
		name, text, _ := strings.Cut(option, "=")
		if err := s.set(strings.TrimSpace(name), text); err != nil {
			return s, e, fmt.Errorf("%s:%s: %w", algo, option, err)
		}
	}
	if s.Budget.Time > 0 && s.Budget.Iters > 0 {
		return s, e, fmt.Errorf("%s: %w", description, errTwoBudgets)
	} else if s.Options.Depth > 0 {
		s.Budget.Time = cmp.Or(s.Budget.Time, c.timeout())
	}
	s.Budget.Time = cmp.Or(s.Budget.Time, c.moveTime())
	e, err = g.Engine(s)
	return s, e, err
}

var errTwoBudgets = errors.New("a budget is either a time or a number of iterations")

func splitOptions(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c == ',' })
}

const mostIters = 1e15

func wholeNumber(text string, most float64) (int, error) {
	number, _ := strconv.ParseFloat(text, 64)
	if !(number >= 1 && number <= most) || number != math.Trunc(number) {
		return 0, fmt.Errorf("it must be a whole number from 1 to %g", most)
	}
	return int(number), nil
}

func parseTime(text string) (time.Duration, error) {
	var limit contest.Duration
	err := limit.UnmarshalText([]byte(text))
	return limit.Duration, err
}

func (s *Search) set(name, text string) (err error) {
	switch {
	case name == "depth" && s.Algo != mctsName:
		s.Options.Depth, err = wholeNumber(text, game.MaxDepth)
	case name == "iters":
		var iters int
		iters, err = wholeNumber(text, mostIters)
		s.Budget.Iters = int64(iters)
	case name == "time":
		s.Budget.Time, err = parseTime(text)
	case name == "plain" && text == "" && s.Algo != mctsName:
		s.Options.Plain = true
	case name == "exploration" && s.Algo == mctsName:
		s.Options.Exploration, _ = strconv.ParseFloat(text, 64)
		if !(s.Options.Exploration > 0 && s.Options.Exploration < 1e6) {
			err = errors.New("it must be a positive number")
		}
	default:
		s.extras[name] = text
	}
	return err
}

// take leaves an option with no value, so that it is refused.
func (s Search) take(extra string) string {
	value := s.extras[extra]
	if value != "" {
		delete(s.extras, extra)
	}
	return value
}

func (s Search) refuseExtras() error {
	if len(s.extras) == 0 {
		return nil
	}
	name := slices.Min(slices.Collect(maps.Keys(s.extras)))
	return fmt.Errorf("%s:%s: there is no such option here; there are time and iters, exploration for mcts, depth and plain for the others, eval for those in othello, and threads, ordering and margins for its engine",
		s.Algo, strings.TrimSuffix(name+"="+s.extras[name], "="))
}

func (s Search) generalAlgo() string {
	if s.Algo == engineName {
		return "negascout"
	}
	return s.Algo
}

func (s Search) begin(ctx context.Context) *solver.Run {
	s.Budget.Cancel = ctx.Done()
	return solver.NewRun(s.Budget)
}

func (s Search) run(ctx context.Context, b board, memory *game.Memory) (Found, error) {
	var skip game.Places
	for _, move := range s.Without {
		skip = append(skip, slices.Index(b.Moves(nil), move))
	}
	s.Options.Memory, s.Options.Skip = memory, &skip
	result, err := searches[s.generalAlgo()](s.begin(ctx), b, s.Options)
	return Found{Result: result}, err
}

func (s Search) shown(value int) float64 {
	if s.Algo == mctsName {
		return float64(value) / 1000
	}
	return float64(value)
}

func (s Search) entrant(e Engine) *Entrant {
	return &Entrant{Join: func(context.Context, uint64) (Player, error) {
		think := e.Thinker()
		return Player{choose: func(ctx context.Context, t Turn) (int, error) {
			if moves := t.Moves(nil); len(moves) == 1 {
				return moves[0], nil
			}
			seeded := s
			seeded.Budget.Seed = t.Rand.Uint64()
			found, err := think(ctx, t.Position, seeded)
			return found.Move, err
		}}, nil
	}}
}
