package games

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"strings"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

const othelloName = "othello"

type othelloGame struct{ Start }

type othelloPosition struct {
	grid
	own *othello.Position
}

func (othelloGame) Facts() Facts {
	return Facts{
		Name: othelloName, Sides: [2]string{"Black", "White"}, Seats: 2, Look: "discs", TreeDepth: 4,
		Opponents:  []string{"engine", "engine:depth=4", "engine:depth=1", "alphabeta:depth=3,eval=classic", "mcts", "random"},
		OwnPlayers: []string{"gtp:COMMAND", "codingame:COMMAND"},
	}
}

func (o othelloGame) Open(context.Context, uint64) (Position, error) {
	text, _, _ := strings.Cut(o.Position, ";")
	p, err := othello.Parse(text)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	return othelloPosition{grid{p, 8}, p}, nil
}

func (o othelloGame) Opening(_ Position, r *solver.Rand) []int {
	if o.Position != "" {
		return nil
	}
	return kit.LevelOpening(r)
}

func (othelloGame) ParseMoves(p Position, text string) ([]int, error) { return parseSquares(p, text) }

func (othelloGame) Close() {}

func (othelloGame) Engine(s Search) (e Engine, err error) {
	eval, ordering := cmp.Or(s.take("eval"), "pattern"), othello.DefaultOrdering()
	var evaluator othello.Evaluator
	var margins *othello.Margins
	if s.Algo != engineName {
		evaluator, err = kit.LoadEvaluator(eval)
	} else if evaluator, err = kit.LoadWeights(eval); err == nil {
		if path := s.take("ordering"); path != "" {
			ordering, err = kit.LoadOrdering(path)
		}
		if path := s.take("margins"); path != "" && err == nil {
			margins, err = kit.LoadMargins(path)
		}
	}
	weights, inDiscs := evaluator.(*othello.Weights)
	e.Shown = func(value int) float64 {
		switch {
		case s.Algo == mctsName:
		case max(value, -value) >= othello.Won:
			return float64(value % othello.Won)
		case inDiscs:
			return math.Round(100*float64(value)/othello.Disc) / 100
		}
		return s.shown(value)
	}
	const shallow = 6
	entries := largeTable
	if 0 < s.Options.Depth && s.Options.Depth <= shallow {
		entries = smallTable
	}
	e.Thinker = func() Thinker {
		if s.Algo == engineName {
			engine := othello.NewEngine(weights, entries/32)
			engine.Ordering, engine.Margins = ordering, cmp.Or(margins, engine.Margins)
			return othelloThinker(engine)
		}
		memory := &game.Memory{Entries: entries}
		return func(ctx context.Context, p Position, s Search) (game.Result[int], error) {
			own := p.(othelloPosition).own
			own.Evaluator = evaluator
			return s.run(ctx, own, memory)
		}
	}
	return e, cmp.Or(err, s.refuseExtras())
}

func othelloThinker(engine *othello.Engine) Thinker {
	return func(ctx context.Context, p Position, s Search) (game.Result[int], error) {
		b := p.(othelloPosition).own.Board
		r := engine.Search(s.begin(ctx), b, s.Options.Depth)
		return game.Result[int]{Move: r.Move, Value: r.Value, Line: engine.Line(b, r), Depth: r.Depth, Nodes: r.Nodes, Exact: r.Exact}, nil
	}
}

func (p othelloPosition) Leaves(ctx context.Context, depth int) int64 {
	if depth == 0 {
		return 1
	}
	return othelloLeaves(ctx, p.own.Board, depth)
}

func othelloLeaves(ctx context.Context, b othello.Board, depth int) (count int64) {
	const worthAsking = 5
	moves := b.Moves()
	switch {
	case depth == 1:
		return int64(max(1, bits.OnesCount64(moves)))
	case moves == 0 && b.Over(), depth > worthAsking && ctx.Err() != nil:
		return 1
	case moves == 0:
		return othelloLeaves(ctx, b.Play(othello.Pass), depth-1)
	}
	for ; moves != 0; moves &= moves - 1 {
		count += othelloLeaves(ctx, b.Play(bits.TrailingZeros64(moves)), depth-1)
	}
	return count
}
