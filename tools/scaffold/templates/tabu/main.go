// This example gives each vertex of a graph one of a few colours, so that most
// edges join different ones. Replace the parts marked EDIT with your own problem,
// and run `yaki check` as you go.
package main

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// A tenure of zero is steered by the search.
var tenure = solver.Int("tenure", 0, 0, 200)

// EDIT: a solution, and a small change to it.

type Colouring struct {
	neighbours [][]int // shared by all copies
	colours    int
	colour     []int
	// around[vertex][colour] counts the neighbours with that colour.
	around [][]int
}

// Move gives a vertex another colour.
type Move struct{ Vertex, Colour int }

func (c *Colouring) CopyFrom(src *Colouring) {
	c.neighbours, c.colours = src.neighbours, src.colours
	c.colour = append(c.colour[:0], src.colour...)
	c.around = solver.CopyRows(c.around, src.around)
}

// EDIT: the score from scratch. Higher is better, so a cost counts as minus.

func (c *Colouring) Score() (score float64) {
	for vertex, neighbours := range c.neighbours {
		for _, other := range neighbours {
			if c.colour[vertex] < c.colour[other] {
				score++
			}
		}
	}
	return score
}

// EDIT: the moves that are worth a look, what each replaces, and making one.

// List runs at every step, so it reads its gains from a table.
func (c *Colouring) List(_ *solver.Rand, out *solver.Moves[Move]) {
	for vertex, own := range c.colour {
		conflicts := c.around[vertex][own]
		if conflicts == 0 {
			continue
		}
		for colour, others := range c.around[vertex] {
			if colour != own {
				out.Add(Move{vertex, colour}, float64(conflicts-others))
			}
		}
	}
}

// An attribute is a vertex with a colour. One that is replaced may not come back for a while.
func (c *Colouring) Attributes(m Move, out *solver.Attributes) {
	out.Replace(m.Vertex*c.colours+c.colour[m.Vertex], m.Vertex*c.colours+m.Colour)
}

func (c *Colouring) Apply(m Move) {
	for _, other := range c.neighbours[m.Vertex] {
		c.around[other][c.colour[m.Vertex]]--
		c.around[other][m.Colour]++
	}
	c.colour[m.Vertex] = m.Colour
}

// EDIT: input, output and the time limit.

// read gives all vertices the first colour.
func read(in *solver.Reader) *Colouring {
	n := in.IntIn("the number of vertices", 1, 100_000)
	m := in.IntIn("the number of edges", 0, 10_000_000)
	c := &Colouring{neighbours: make([][]int, n), colours: in.IntIn("the number of colours", 2, 100), colour: make([]int, n)}
	for i := 0; i < m && in.Err() == nil; i++ {
		a := in.IntIn("a vertex", 1, n) - 1
		b := in.IntIn("a vertex", 1, n) - 1
		if a != b {
			c.neighbours[a] = append(c.neighbours[a], b)
			c.neighbours[b] = append(c.neighbours[b], a)
		}
	}
	for vertex, neighbours := range c.neighbours {
		c.around = append(c.around, make([]int, c.colours))
		c.around[vertex][0] = len(neighbours)
	}
	return c
}

// Print writes the answer. `yaki watch` calls it too, for each frame.
func (c *Colouring) Print(out *bufio.Writer) {
	for _, colour := range c.colour {
		fmt.Fprintln(out, colour+1)
	}
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	colouring := read(in)
	if in.Err() != nil {
		return 0, in.Err()
	}
	result, err := heuristics.Tabu(run, colouring, heuristics.TabuOptions{Tenure: tenure.Value()})
	colouring.Print(out)
	return result.Score, err
}

func main() { solver.Main(2*time.Second, solve) }
