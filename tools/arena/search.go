package arena

import (
	"github.com/yaki/yaki/tools/internal/othellokit"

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

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
)

var searches = map[string]func(*solver.Run, position, game.Options) (game.Result[int], error){
	"minimax": game.Minimax[int, position], "negamax": game.Negamax[int, position],
	"alphabeta": game.AlphaBeta[int, position], "alphabeta-maxmin": game.AlphaBetaMaxMin[int, position],
	"negascout": game.NegaScout[int, position], "mtdf": game.MTDF[int, position], "mcts": game.MCTS[int, position],
}

// searchPlayer is an algorithm with its options.
type searchPlayer struct {
	Start
	algo      string
	options   game.Options
	budget    solver.Config
	evaluator othello.Evaluator
	ordering  othello.Ordering
}

func parseSearch(start Start, algo, details string, c clock) (s *searchPlayer, err error) {
	s = &searchPlayer{Start: start, algo: algo, ordering: othello.DefaultOrdering()}
	eval := "pattern"
	for option := range strings.FieldsFuncSeq(details, func(c rune) bool { return c == ',' }) {
		name, text, _ := strings.Cut(option, "=")
		whole := func(most float64) int {
			number, _ := strconv.ParseFloat(text, 64)
			if !(number >= 1 && number <= most) || number != math.Trunc(number) {
				err = fmt.Errorf("it must be a whole number from 1 to %g", most)
			}
			return int(number)
		}
		switch name = strings.TrimSpace(name); {
		case name == "depth" && algo != "mcts":
			s.options.Depth = whole(game.MaxDepth)
		case name == "iters":
			s.budget.Iters = int64(whole(1e15))
		case name == "time":
			var limit contest.Duration
			err = limit.UnmarshalText([]byte(text))
			s.budget.Time = limit.Duration
		case name == "plain" && text == "":
			s.options.Plain = true
		case name == "exploration" && algo == "mcts":
			if s.options.Exploration, _ = strconv.ParseFloat(text, 64); !(s.options.Exploration > 0 && s.options.Exploration < 1e6) {
				err = errors.New("it must be a positive number")
			}
		case name == "eval" && start.Game == reversi:
			eval = text
		case name == "threads" && algo == "engine":
			s.budget.Threads = whole(solver.MaxThreads)
		case name == "ordering" && algo == "engine":
			s.ordering, err = othellokit.LoadOrdering(text)
		default:
			err = errors.New("there is no such option here; there are depth, time, iters and plain, exploration for mcts, eval for othello, and threads and ordering for its engine")
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%s: %w", algo, option, err)
		}
	}
	if s.options.Depth > 0 {
		c.moveTime = c.timeout
	}
	if s.budget.Time = cmp.Or(s.budget.Time, c.moveTime); start.Game != reversi {
		return s, nil
	} else if algo == "engine" {
		s.evaluator, err = othellokit.LoadWeights(eval)
	} else {
		s.evaluator, err = othellokit.LoadEvaluator(eval)
	}
	return s, err
}

type thinker func(ctx context.Context, p position, seed uint64) (game.Result[int], error)

// thinker returns a search that remembers its earlier turns.
func (s *searchPlayer) thinker() thinker {
	entries := 1 << 20
	if s.Game == ticTacToe || 0 < s.options.Depth && s.options.Depth <= 6 {
		entries = 1 << 14
	}
	begin := func(ctx context.Context, seed uint64) *solver.Run {
		budget := s.budget
		budget.Seed, budget.Cancel = seed, ctx.Done()
		return solver.NewRun(budget)
	}
	if weights, ok := s.evaluator.(*othello.Weights); ok && s.algo == "engine" {
		engine := othello.NewEngine(weights, entries/32)
		engine.Ordering = s.ordering
		return func(ctx context.Context, p position, seed uint64) (game.Result[int], error) {
			board := p.(*othello.Position).Board
			r := engine.Search(begin(ctx, seed), board, s.options.Depth)
			return game.Result[int]{Move: r.Move, Value: r.Value, Line: engine.Line(board, r), Depth: r.Depth, Nodes: r.Nodes, Exact: r.Exact}, nil
		}
	}
	search, options := searches[s.algo], s.options
	if options.Memory = (&game.Memory{Entries: entries}); s.algo == "engine" {
		search = searches["negascout"]
	}
	return func(ctx context.Context, p position, seed uint64) (game.Result[int], error) {
		if board, ok := p.(*othello.Position); ok {
			board.Evaluator = s.evaluator
		}
		return search(begin(ctx, seed), p, options)
	}
}

func (s *searchPlayer) enter(context.Context) (player, error) {
	think := s.thinker()
	return player{choose: func(ctx context.Context, t turn) (int, error) {
		if moves := t.Moves(nil); len(moves) == 1 {
			return moves[0], nil
		}
		found, err := think(ctx, t.position, t.rand.Uint64())
		return found.Move, err
	}}, nil
}

// shown turns a search's value into the game's own terms: discs, for Othello's patterns.
func (s *searchPlayer) shown(value int) float64 {
	_, inDiscs := s.evaluator.(*othello.Weights)
	switch {
	case s.algo == "mcts":
		return float64(value) / 1000
	case s.Game == reversi && max(value, -value) >= othello.Won:
		return float64(value % othello.Won)
	case inDiscs:
		return math.Round(100*float64(value)/othello.Disc) / 100
	}
	return float64(value)
}

// SearchOptions configures one search.
type SearchOptions struct {
	// Player is an algorithm with any options, as in alphabeta:depth=3. Empty means engine.
	Player string
	// Time is the budget, unless the player has its own or a depth. Zero means a second.
	Time time.Duration
	Seed uint64
}

// Analysis is what a search found.
type Analysis struct {
	Move string `json:"move"`
	// Value is for the player to move.
	Value   float64  `json:"value"`
	Line    []string `json:"line"`
	Depth   int      `json:"depth"`
	Nodes   int64    `json:"nodes"`
	Leaves  int64    `json:"leaves,omitempty"`
	Exact   bool     `json:"exact"`
	Seconds float64  `json:"seconds"`
}

// Search finds a best move. If it is interrupted it gives the best so far.
func Search(ctx context.Context, start Start, options SearchOptions) (Analysis, error) {
	p, err := start.open()
	if err != nil {
		return Analysis{}, err
	} else if _, over := p.Outcome(); over {
		return Analysis{}, usage.Mistake(game.ErrOver)
	}
	algo, details, _ := strings.Cut(options.Player, ":")
	if algo = cmp.Or(algo, "engine"); algo != "engine" && searches[algo] == nil {
		return Analysis{}, usage.Unknown("algo", algo, searchNames())
	}
	s, err := parseSearch(start, algo, details, clock{cmp.Or(options.Time, time.Second), cmp.Or(options.Time, 1000*time.Hour)})
	if err != nil {
		return Analysis{}, usage.Mistake(err)
	}
	think, began := s.thinker(), time.Now()
	r, err := think(ctx, p, options.Seed)
	return Analysis{start.moveName(r.Move), s.shown(r.Value), start.moveNames(r.Line), r.Depth, r.Nodes, r.Leaves, r.Exact, time.Since(began).Seconds()}, err
}

func searchNames() []string { return append(slices.Sorted(maps.Keys(searches)), "engine") }
