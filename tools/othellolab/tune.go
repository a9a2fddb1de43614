package othellolab

import (
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/othellolab/kit"

	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
)

// TuneOptions configures the tuning of weights.
type TuneOptions struct {
	// Target is "squares" or "ordering". Empty means squares.
	Target string
	// Algo is "anneal", "climb" or "genetic". Empty means anneal.
	Algo string
	// Time is the budget, a minute if zero, unless Iters gives one in settings tried.
	trace.Budget
	// Cases is how many openings, each played twice, or endgames a setting is tried on.
	// Zero means 200 openings, or 40 endgames.
	Cases int
	// Depth is that of the games' searches, 2 if zero. Empties is the endgames', 17 if zero.
	Depth, Empties int
	observe.Observer
}

// Tuning is tuned weights.
type Tuning struct {
	Names   []string `json:"names"`
	Before  []int    `json:"before"`
	Weights []int    `json:"weights"`
	// Measure says what Tuned and Unseen are. Unseen is on cases that the search never met.
	Measure string  `json:"measure"`
	Tuned   float64 `json:"tuned"`
	Unseen  float64 `json:"unseen"`
	Tried   int     `json:"tried"`
	// File is the weights as players load them.
	File []byte `json:"-"`
}

// weightSpace is a problem whose solutions are lists of weights.
type weightSpace struct {
	start []int
	least int
	// measure is slow, so scores remembers it.
	measure func(weights []int) float64
	scores  map[string]float64
}

// weights is a solver.Local and a solver.Genome.
type weights struct {
	*weightSpace
	values []int
}

type nudge struct{ at, to int }

const mostWeight = 500

func (w *weights) CopyFrom(src *weights) {
	w.weightSpace, w.values = src.weightSpace, append(w.values[:0], src.values...)
}

func (w *weights) Score() float64 {
	key := fmt.Sprint(w.values)
	if _, known := w.scores[key]; !known {
		w.scores[key] = w.measure(w.values)
	}
	return w.scores[key]
}

func (w *weights) Propose(r *solver.Rand) (nudge, bool) {
	at := r.Intn(len(w.values))
	to := w.values[at] + int(math.Round(r.Normal()*(4+0.3*math.Abs(float64(w.values[at])))))
	return nudge{at, to}, to != w.values[at] && w.least <= to && to <= mostWeight
}

func (w *weights) Delta(n nudge, _ float64) float64 {
	before, old := w.Score(), w.values[n.at]
	w.Apply(n)
	defer w.Apply(nudge{n.at, old})
	return w.Score() - before
}

func (w *weights) Apply(n nudge) { w.values[n.at] = n.to }

// Randomize stays near the start, since most lists of weights are worthless.
func (w *weights) Randomize(r *solver.Rand) {
	copy(w.values, w.start)
	for range w.values {
		if n, ok := w.Propose(r); ok {
			w.Apply(n)
		}
	}
}

func (w *weights) Cross(a, b *weights, r *solver.Rand) {
	for i := range w.values {
		w.values[i] = [...]int{a.values[i], b.values[i]}[r.Intn(2)]
	}
}

// Tune searches for weights with the framework's own algorithms. If it is interrupted, it
// returns the best so far.
func Tune(ctx context.Context, options TuneOptions) (t Tuning, err error) {
	options.Depth, options.Empties = cmp.Or(options.Depth, 2), cmp.Or(options.Empties, 17)
	if options.Cases < 0 || options.Cases > 100_000 || options.Depth < 1 || options.Depth > 8 || options.Empties < 8 || options.Empties > 24 {
		return t, usage.Mistake(errors.New("cases must be from 1 to 100000, depth from 1 to 8, and empties from 8 to 24"))
	}
	space := &weightSpace{scores: map[string]float64{}}
	var measureOn func(seed uint64) func([]int) float64
	switch cmp.Or(options.Target, "squares") {
	case "squares":
		t.Names, t.Measure, space.least = strings.Fields("a1 b1 c1 d1 b2 c2 d2 c3 d3 d4"), "% of the points against classic", -mostWeight
		for _, weight := range othello.Classic() {
			space.start = append(space.start, int(weight))
		}
		measureOn = func(seed uint64) func([]int) float64 {
			return pointsAgainstClassic(cmp.Or(options.Cases, 200), options.Depth, seed)
		}
	case "ordering":
		t.Names, t.Measure = termNames[1:], "% fewer nodes than the default ordering"
		for _, term := range terms(new(othello.DefaultOrdering()))[1:] {
			space.start = append(space.start, *term)
		}
		measureOn = func(seed uint64) func([]int) float64 {
			return nodesSaved(Endgames(cmp.Or(options.Cases, 40), options.Empties, seed))
		}
	default:
		return t, usage.Unknown("target", options.Target, []string{"squares", "ordering"})
	}
	measure, best := measureOn(2*options.Seed), math.Inf(-1)
	run := solver.NewRun(solver.Config{Seed: options.Seed, Time: cmp.Or(options.Time, time.Minute), Iters: options.Iters, Cancel: ctx.Done()})
	space.measure = func(values []int) float64 {
		score := measure(values)
		best = max(best, score)
		options.Advance(int(99*run.Progress()), 100, "%d settings, best %.1f%s", len(space.scores)+1, best, t.Measure)
		return score
	}
	state := &weights{space, slices.Clone(space.start)}
	const hot, cold = 1.0, 0.1 // in percent, about the noise of a measurement
	switch cmp.Or(options.Algo, "anneal") {
	case "anneal":
		_, err = heuristics.Anneal[nudge](run, state, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
	case "climb":
		_, err = heuristics.Climb[nudge](run, state, heuristics.ClimbOptions{})
	case "genetic":
		_, err = heuristics.Genetic[nudge](run, state, heuristics.GeneticOptions{Population: 6, Children: 30, StartTemp: hot, EndTemp: cold})
	default:
		return t, usage.Unknown("algo", options.Algo, []string{"anneal", "climb", "genetic"})
	}
	t.Before, t.Weights, t.Tuned, t.Unseen, t.Tried = space.start, state.values, state.Score(), measureOn(2*options.Seed+1)(state.values), len(space.scores)
	t.File = orderingOf(t.Weights).File()
	if options.Target != "ordering" {
		t.File = squaresOf(t.Weights).File()
	}
	return t, err
}

func squaresOf(values []int) *othello.Squares {
	var squares othello.Squares
	for i, value := range values {
		squares[i] = int16(value)
	}
	return &squares
}

func orderingOf(values []int) othello.Ordering {
	ordering := othello.DefaultOrdering()
	for i, term := range terms(&ordering)[1:] {
		*term = values[i]
	}
	return ordering
}

func pointsAgainstClassic(count, depth int, seed uint64) func([]int) float64 {
	r, openings := solver.NewRand(seed), make([][]int, count)
	for i := range openings {
		openings[i] = kit.LevelOpening(r)
	}
	return func(values []int) (points float64) {
		tuned, classic := squaresOf(values), new(othello.Classic())
		for _, pair := range iter.Map(openings, func(opening *[]int) float64 {
			return blackPoints(*opening, [2]othello.Evaluator{tuned, classic}, depth) + 1 - blackPoints(*opening, [2]othello.Evaluator{classic, tuned}, depth)
		}) {
			points += 50 * pair / float64(count)
		}
		return points
	}
}

func blackPoints(opening []int, players [2]othello.Evaluator, depth int) float64 {
	p, run := &othello.Position{Board: othello.Start()}, unlimited()
	for _, move := range opening {
		p.Play(move)
	}
	for !p.Over() {
		p.Evaluator = players[p.Turn()]
		found, _ := game.AlphaBeta[int](run, p, game.Options{Depth: depth, Plain: true}) // the game is not over
		p.Play(found.Move)
	}
	return float64(1+cmp.Compare(p.Score()*(1-2*p.Turn()), 0)) / 2
}

func nodesSaved(puzzles []Puzzle) func([]int) float64 {
	nodes := func(ordering othello.Ordering) (logSum float64) {
		for _, count := range iter.Map(puzzles, func(p *Puzzle) int64 {
			engine := othello.NewEngine(othello.Pattern(), 1024)
			engine.Ordering = ordering
			return engine.Search(unlimited(), p.Board, 0).Nodes
		}) {
			logSum += math.Log(float64(count))
		}
		return math.Exp(logSum / float64(len(puzzles)))
	}
	usual := nodes(othello.DefaultOrdering())
	return func(values []int) float64 { return 100 * (1 - nodes(orderingOf(values))/usual) }
}
