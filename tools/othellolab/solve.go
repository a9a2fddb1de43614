package othellolab

import (
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/othellolab/kit"

	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
)

const (
	maxTableMiB = 16 << 10
	// With more than mostEmpties a solve could take years. It still gets hopefulNodes, as
	// the game may end early.
	mostEmpties, hopefulNodes = 36, 10_000_000
)

// EngineOptions configures the engine.
type EngineOptions struct {
	// Weights and Ordering name files. Empty means the built-in ones.
	Weights, Ordering string
	// Margins names a file from FitMargins. Empty means the weights' own, which only the built-in ones have.
	Margins string
	// Threads defaults to one.
	Threads int
	// TableMiB is the size of the hash table. Zero means one that suits the position.
	TableMiB int
}

func (o EngineOptions) engine(empties int) (*othello.Engine, error) {
	if o.Threads < 0 || o.Threads > trace.MaxThreads || o.TableMiB < 0 || o.TableMiB > maxTableMiB {
		return nil, usage.Mistake(fmt.Errorf("threads must be from 1 to %d, and the table from 1 to %d MiB", trace.MaxThreads, maxTableMiB))
	}
	weights, err := kit.LoadWeights(o.Weights)
	if err != nil {
		return nil, err
	}
	engine := othello.NewEngine(weights, cmp.Or(o.TableMiB<<10, 1<<max(8, min(empties-9, 19))))
	if o.Margins != "" {
		if engine.Margins, err = kit.LoadMargins(o.Margins); err != nil {
			return nil, err
		}
	}
	engine.Ordering, err = kit.LoadOrdering(o.Ordering)
	return engine, err
}

// Solution is a solved position.
type Solution struct {
	Line    int `json:"line"`
	Empties int `json:"empties"`
	// Score is the mover's final lead. Move is as in OBF, with PS for a pass, and is "--" if
	// the game is over.
	Score   int     `json:"score"`
	Move    string  `json:"move"`
	Nodes   int64   `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// Mismatch says how the result differs from what the file lists.
	Mismatch string `json:"mismatch,omitempty"`

	effort othello.Effort
}

// Solve solves positions exactly, each with an empty table, and reports each as it ends.
func Solve(ctx context.Context, puzzles []Puzzle, options EngineOptions, report func(Solution)) error {
	return solveWith(ctx, puzzles, options, nil, report)
}

func solveWith(ctx context.Context, puzzles []Puzzle, options EngineOptions, ordering *othello.Ordering, report func(Solution)) (err error) {
	var engine *othello.Engine
	for i, p := range puzzles {
		if i > 0 && p.Empties() == puzzles[i-1].Empties() {
			engine.Forget()
		} else if engine, err = options.engine(p.Empties()); err != nil {
			return err
		}
		engine.Ordering = *cmp.Or(ordering, &engine.Ordering)
		began := time.Now()
		budget := solver.Config{Iters: math.MaxInt64, Threads: options.Threads, Cancel: ctx.Done()}
		if p.Empties() > mostEmpties {
			budget.Iters = hopefulNodes
		}
		r := engine.Search(solver.NewRun(budget), p.Board, 0)
		if ctx.Err() != nil {
			return errInterrupted
		} else if !r.Exact {
			return usage.Mistake(fmt.Errorf("line %d has %d empty squares, and no quick end; at most %d can be solved, so use `yaki game search othello`", p.Line, p.Empties(), mostEmpties))
		}
		s := Solution{p.Line, p.Empties(), r.Value / othello.Disc, strings.ToUpper(othello.SquareName(r.Move)), r.Nodes, time.Since(began).Round(time.Microsecond).Seconds(), "", r.Effort}
		if p.Over() {
			s.Move = "--"
		} else if r.Move == othello.Pass {
			s.Move = "PS"
		}
		// A file may list only some of the moves.
		if listed, ok := p.Scores[r.Move]; ok && listed != s.Score {
			s.Mismatch = fmt.Sprintf("the file gives %s %+d", s.Move, listed)
		} else if p.Stated != nil && *p.Stated != s.Score {
			s.Mismatch = fmt.Sprintf("the file gives %+d", *p.Stated)
		} else if len(p.Scores) > 0 && slices.Max(slices.Collect(maps.Values(p.Scores))) > s.Score {
			s.Mismatch = "the file has a higher score"
		}
		report(s)
	}
	return nil
}

// Cost is the work of solving a set of positions with one ordering.
type Cost struct {
	Ordering string  `json:"ordering"`
	Nodes    int64   `json:"nodes"`
	Seconds  float64 `json:"seconds"`
	// FirstCuts is the share of cut-offs that the first move made, above the last seven squares.
	FirstCuts float64 `json:"first_cuts"`
}

var termNames = []string{"hash", "history", "square", "mobility", "parity", "shallow"}

func terms(o *othello.Ordering) []*int {
	return []*int{&o.Hash, &o.History, &o.Square, &o.Mobility, &o.Parity, &o.Shallow}
}

func costOf(ctx context.Context, puzzles []Puzzle, options EngineOptions, ordering othello.Ordering) (c Cost, err error) {
	var cuts, first int64
	err = solveWith(ctx, puzzles, options, &ordering, func(s Solution) {
		c.Nodes, c.Seconds, cuts, first = c.Nodes+s.Nodes, c.Seconds+s.Seconds, cuts+s.effort.Cuts, first+s.effort.FirstCuts
	})
	c.FirstCuts = float64(first) / float64(max(1, cuts))
	return c, err
}

// OrderingCosts solves positions with no ordering, with each term alone, with all but each,
// and with all.
func OrderingCosts(ctx context.Context, puzzles []Puzzle, options EngineOptions) (costs []Cost, err error) {
	full, err := kit.LoadOrdering(options.Ordering)
	measure := func(name string, ordering othello.Ordering) {
		if err == nil {
			var c Cost
			c, err = costOf(ctx, puzzles, options, ordering)
			c.Ordering = name
			costs = append(costs, c)
		}
	}
	measure("none", othello.Ordering{})
	for i, name := range termNames {
		var only othello.Ordering
		*terms(&only)[i] = *terms(&full)[i]
		measure("only "+name, only)
	}
	for i, name := range termNames {
		without := full
		*terms(&without)[i] = 0
		measure("all but "+name, without)
	}
	measure("all", full)
	return costs, err
}
