package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

func (othelloGame) Engine(s Search) (e Engine, err error) {
	if s.Algo == engineName {
		e, err = othelloEngine(s)
	} else {
		e, err = generalEngine(s)
	}
	return e, cmp.Or(err, s.refuseExtras())
}

// entriesFor is the size of a search's table.
func entriesFor(s Search) int {
	const shallow = 6
	if 0 < s.Options.Depth && s.Options.Depth <= shallow {
		return smallTable
	}
	return largeTable
}

// withOutcomes shows a finished game's value as its lead in discs, and any other as an estimate.
func withOutcomes(estimate func(value int) float64) func(value int) float64 {
	return func(value int) float64 {
		if max(value, -value) >= othello.Won {
			return float64(value % othello.Won)
		}
		return estimate(value)
	}
}

var inDiscs = withOutcomes(func(value int) float64 { return math.Round(100*float64(value)/othello.Disc) / 100 })

// generalEngine runs one of package game's searches on Othello.
func generalEngine(s Search) (e Engine, err error) {
	var evaluator othello.Evaluator
	if s.Algo != mctsName { // which only plays out
		evaluator, err = kit.LoadEvaluator(s.take("eval"))
	}
	e.Shown = withOutcomes(s.shown)
	_, e.hasTwoUnits = evaluator.(*othello.Squares)
	if _, isPatterns := evaluator.(*othello.Weights); isPatterns {
		e.Shown = inDiscs
	}
	e.Thinker = func() Thinker {
		memory := &game.Memory{Entries: entriesFor(s)}
		return func(ctx context.Context, p Position, s Search) (Found, error) {
			own := p.(othelloPosition).own
			own.Evaluator = evaluator
			return s.run(ctx, own, memory)
		}
	}
	return e, err
}

func othelloEngine(s Search) (e Engine, err error) {
	const entriesPerKiB = 32
	weights, weightsErr := kit.LoadWeights(s.take("eval"))
	ordering, orderingErr := kit.LoadOrdering(s.take("ordering"))
	threads, threadsErr := wholeNumber(cmp.Or(s.take("threads"), "1"), trace.MaxThreads)
	if threadsErr != nil {
		threadsErr = fmt.Errorf("%s:threads: %w", s.Algo, threadsErr)
	}
	var margins *othello.Margins
	path := s.take("margins")
	if path != "" && s.Options.Plain {
		err = errors.New("a plain search cuts nothing by a guess, so it takes no margins")
	} else if path != "" {
		margins, err = kit.LoadMargins(path)
	}
	e.Shown = inDiscs
	e.Thinker = func() Thinker {
		engine := othello.NewEngine(weights, entriesFor(s)/entriesPerKiB)
		engine.Ordering, engine.Margins = ordering, cmp.Or(margins, engine.Margins)
		if s.Options.Plain {
			engine.Margins = nil
		}
		return othelloThinker(engine, threads)
	}
	return e, cmp.Or(weightsErr, orderingErr, threadsErr, err)
}

func othelloThinker(engine *othello.Engine, threads int) Thinker {
	return func(ctx context.Context, p Position, s Search) (Found, error) {
		b, query := p.(othelloPosition).own.Board, othello.Query{Depth: s.Options.Depth, Rival: s.Rival}
		for _, square := range s.Without {
			query.Without |= 1 << square
		}
		if b.Empties() <= s.solvedEmpties {
			query.Depth = 0
		}
		s.Budget.Threads = threads
		r := engine.Ask(s.begin(ctx), b, query)
		found := Found{Result: game.Result[int]{Move: r.Move, Value: r.Value, Depth: r.Depth, Nodes: r.Nodes, Exact: r.Exact}, doubt: 100 - r.Confidence}
		if s.needsLine {
			found.Line = engine.Line(b, r)
		}
		return found, nil
	}
}

// OthelloAdviser asks an engine that has been set up already. AtLevel gives it a budget.
func OthelloAdviser(engine *othello.Engine, threads int) *Adviser {
	return &Adviser{Engine: Engine{Shown: inDiscs}, search: Search{Algo: engineName}, think: othelloThinker(engine, threads), Close: func() {}}
}

// AtLevel returns the same Othello adviser with a depth, the empty squares from which it solves instead, and a time unless that is zero.
func (a *Adviser) AtLevel(depth, solvedEmpties int, limit time.Duration) *Adviser {
	capped := *a
	capped.search.Options.Depth, capped.search.solvedEmpties, capped.search.Budget.Time = depth, solvedEmpties, cmp.Or(limit, unlimited)
	return &capped
}
