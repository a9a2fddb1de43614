package ahc046

import (
	"bufio"
	"fmt"
	"strings"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/grid"
)

// TimeLimit is the contest's.
const TimeLimit = 2 * time.Second

var (
	algo          = solver.Choice("algo", "beam", "greedy")
	width         = solver.Int("width", 0, 0, 1_000_000)
	perGroup      = solver.Int("per-group", 0, 0, 1000)
	laidWorth     = solver.Float("laid-worth", 0.35, 0, 1)
	possibleWorth = solver.Float("possible-worth", 0.3, 0, 1)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(func(score float64) float64 { return judgeScore(int(-score)) })
	start := newSkater(newGuide(input, laidWorth.Value(), possibleWorth.Value()))
	options := heuristics.BeamOptions{Width: width.Value(), PerGroup: perGroup.Value(), Shortest: true, Refine: algo.Value() == "beam", MaxDepth: maxActions}
	if algo.Value() == "greedy" {
		options.Width = 1
	}
	path, err := heuristics.Beam(run.UntilSolved(), solver.Clone(start), options)
	if err != nil {
		return 0, err
	}
	lines := script(start, path.Moves)
	fmt.Fprintln(out, strings.Join(lines, "\n"))
	return judgeScore(len(lines)), nil
}

// script writes the actions out, with each change to a block at its moment.
func script(s *skater, actions []action) (lines []string) {
	type moment struct{ before, direction int }
	var lastBeside [cells]moment
	changes := make([][]string, len(actions))
	for i, a := range actions {
		for direction, step := range rink.Steps {
			lastBeside[s.at+step] = moment{i, direction}
		}
		held := s.holds
		s.Apply(a)
		for cell, m := range lastBeside {
			if (held[cell] == laid) != (s.holds[cell] == laid) {
				changes[m.before] = append(changes[m.before], "A "+grid.Letters[m.direction:m.direction+1])
			}
		}
	}
	for i, a := range actions {
		verb := "M "
		if a.slides {
			verb = "S "
		}
		lines = append(append(lines, changes[i]...), verb+grid.Letters[a.direction:a.direction+1])
	}
	return lines
}

// PrintPath implements solver.PathPrinter.
func (s *skater) PrintPath(out *bufio.Writer, actions []action) {
	fmt.Fprintln(out, strings.Join(script(s, actions), "\n"))
}
