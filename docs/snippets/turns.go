package snippets

import (
	"bufio"
	"fmt"
	"os"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

const horizon, actions = 10, 4

// Plan is the next actions of a rocket that is to stay near a height.
type Plan struct {
	height, speed int
	thrusts       [horizon]int
	// For Undo.
	changed, was int
}

// CopyFrom implements solver.Copier.
func (p *Plan) CopyFrom(src *Plan) { *p = *src }

// Score simulates the plan.
func (p *Plan) Score() (score float64) {
	height, speed := p.height, p.speed
	for _, thrust := range p.thrusts {
		speed += thrust - 1
		height += speed
		score -= float64(height * height)
	}
	return score
}

// Try implements solver.Trial.
func (p *Plan) Try(r *solver.Rand, _ float64) (float64, bool) {
	before := p.Score()
	p.changed = r.Intn(horizon)
	p.was = p.thrusts[p.changed]
	p.thrusts[p.changed] = r.Intn(actions)
	return p.Score() - before, true
}

// Undo implements solver.Trial.
func (p *Plan) Undo() { p.thrusts[p.changed] = p.was }

// RollingHorizon is a solver.Solve.
func RollingHorizon(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	run.SetTurnMargin(2 * time.Millisecond)
	plan := &Plan{}
	for in.More() {
		turn := run.Turn(1)
		plan.height, plan.speed = in.Int(), in.Int()
		if _, err := heuristics.AnnealTrial(turn, plan, heuristics.AnnealOptions{}); err != nil {
			return 0, err
		}
		fmt.Fprintln(out, plan.thrusts[0])
		if err := out.Flush(); err != nil {
			return 0, err
		}
		copy(plan.thrusts[:], plan.thrusts[1:])
	}
	return solver.NoScore, nil
}

// Step stands for the step of any solver.Builder.
type Step struct{ Length, Cell int }

// Walk stands for that builder.
type Walk struct{ turn, end int }

// CopyFrom implements solver.Copier.
func (w *Walk) CopyFrom(src *Walk) { *w = *src }

// Apply implements solver.Builder.
func (w *Walk) Apply(step Step) { w.turn += step.Length }

// Expand implements solver.Builder.
func (w *Walk) Expand(out *solver.Candidates[Step]) {
	out.Finish(Step{Length: w.end - w.turn}, 0)
}

// Turns implements solver.Lengthy.
func (w *Walk) Turns(step Step) int { return step.Length }

// Group implements solver.Grouped.
func (w *Walk) Group(step Step) uint64 { return uint64(step.Cell) }

// Beams shows two calls.
func Beams(run *solver.Run, walk *Walk) (heuristics.Path[Step], heuristics.Path[Step], error) {
	ahead, err := heuristics.LookAhead(run.Turn(1), walk, 8, heuristics.BeamOptions{})
	if err != nil {
		return ahead, ahead, err
	}
	path, err := heuristics.Beam(run, walk, heuristics.BeamOptions{PerGroup: 5})
	return ahead, path, err
}

// Guessing runs MCTS with an evaluation.
func Guessing(turn *solver.Run, position game.Game[int]) error {
	result, err := game.MCTS(turn, position, game.Options{EvalScale: 300, PlayoutMoves: 4})
	for _, root := range result.RootMoves {
		fmt.Fprintln(os.Stderr, root.Move, root.Visits, root.Value)
	}
	return err
}

// AtOnce finds a move in a game whose players move together.
func AtOnce[S game.Simultaneous[int, S]](turn *solver.Run, position S, me int) (int, error) {
	result, err := game.DecoupledUCT(turn, position, me, game.Options{})
	return result.Move, err
}
