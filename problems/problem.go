// Package problems is the catalogue of built-in problems.
package problems

import (
	"bufio"
	"io"
	"time"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

const importPath = "github.com/yaki/yaki/problems"

// Problem is a built-in problem with its solver and tools.
type Problem struct {
	Name, Summary string
	TimeLimit     time.Duration
	// Minimize is set when the score is a cost.
	Minimize bool
	// Interactive is set when the solver reads and answers in turns.
	Interactive bool
	Solve       solver.Solve
	// Read reads a whole input, for judging outputs.
	Read func(in *solver.Reader) (Case, error)

	generate func(r *solver.Rand, out *bufio.Writer)
}

// Case is an input that has been read.
type Case interface {
	// Score returns an output's score, or the rule that it breaks.
	Score(output *solver.Reader) (float64, error)
	// Draw writes a picture of an output as SVG.
	Draw(output *solver.Reader, svg *bufio.Writer) error
}

func reader[C Case](read func(*solver.Reader) (C, error)) func(*solver.Reader) (Case, error) {
	return func(in *solver.Reader) (Case, error) {
		c, err := read(in)
		if err != nil {
			return nil, err
		}
		return c, nil
	}
}

// Generate writes the input for a seed.
func (p Problem) Generate(seed uint64, out io.Writer) error {
	buffered := bufio.NewWriter(out)
	// A solver with the same seed must not draw the numbers that made its input.
	p.generate(solver.NewRand(^seed), buffered)
	return buffered.Flush()
}

func (p Problem) pkg() string { return importPath + "/" + p.Name }

// Params returns the solver's parameters, the choice "algo" among them.
func (p Problem) Params() []trace.Param { return settings.Params(p.pkg()) }

// Set gives the solver's parameters these values, as name=value, for the whole process.
func (p Problem) Set(assignments ...string) error { return settings.Assign(p.pkg(), assignments...) }

// Main runs the solver as the main function of a program of its own would.
func (p Problem) Main() {
	settings.Restrict(p.pkg())
	solver.Main(p.TimeLimit, p.Solve)
}

// Algorithms returns the algorithms that apply, the default first.
func (p Problem) Algorithms() []string {
	for _, param := range p.Params() {
		if param.Name == "algo" {
			return param.Choices
		}
	}
	return nil
}
