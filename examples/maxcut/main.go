// Maxcut parts a graph's vertices in two, so that the edges between the parts weigh most. It reads the
// files of Gset: the numbers of vertices and edges, and then each edge's two ends and its weight.
package main

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

var algo = solver.Choice("algo", "anneal", "climb", "genetic")

type Edge struct{ to, weight int }

type Cut struct {
	edges [][]Edge // by vertex, and shared by all copies
	// side is 1 or -1 for each vertex, and gain what moving it would add to the cut.
	side, gain []int
}

func (c *Cut) CopyFrom(src *Cut) {
	c.edges = src.edges
	c.side = append(c.side[:0], src.side...)
	c.gain = append(c.gain[:0], src.gain...)
}

func (c *Cut) Score() float64 {
	weight := 0
	for from, edges := range c.edges {
		for _, e := range edges {
			if c.side[from] > c.side[e.to] {
				weight += e.weight
			}
		}
	}
	return float64(weight)
}

// A move is a vertex that changes sides.
func (c *Cut) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(c.side)), true }

func (c *Cut) Delta(vertex int, _ float64) float64 { return float64(c.gain[vertex]) }

func (c *Cut) Apply(vertex int) {
	c.side[vertex], c.gain[vertex] = -c.side[vertex], -c.gain[vertex]
	for _, e := range c.edges[vertex] {
		c.gain[e.to] += 2 * e.weight * c.side[vertex] * c.side[e.to]
	}
}

func (c *Cut) Randomize(r *solver.Rand) {
	for vertex := range c.side {
		flips := r.Bool()
		if flips {
			c.Apply(vertex)
		}
	}
}

// Cross keeps the sides that the parents agree on, and draws the others.
func (c *Cut) Cross(a, b *Cut, r *solver.Rand) {
	c.CopyFrom(a)
	for vertex := range c.side {
		if a.side[vertex] == b.side[vertex] {
			continue
		}
		followsB := r.Bool()
		if followsB {
			c.Apply(vertex)
		}
	}
}

// read puts all vertices on one side.
func read(in *solver.Reader) *Cut {
	vertices, edges := in.IntIn("the number of vertices", 1, 1e7), in.IntIn("the number of edges", 0, 1e8)
	c := &Cut{edges: make([][]Edge, vertices), side: make([]int, vertices), gain: make([]int, vertices)}
	for vertex := range c.side {
		c.side[vertex] = 1
	}
	for i := 0; i < edges && in.Err() == nil; i++ {
		a, b, weight := in.IntIn("a vertex", 1, vertices)-1, in.IntIn("a vertex", 1, vertices)-1, in.Int()
		if a != b {
			c.edges[a], c.edges[b] = append(c.edges[a], Edge{b, weight}), append(c.edges[b], Edge{a, weight})
			c.gain[a] += weight
			c.gain[b] += weight
		}
	}
	return c
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	cut := read(in)
	if in.Err() != nil {
		return 0, in.Err()
	}
	switch algo.Value() {
	case "anneal":
		_, err = heuristics.Anneal(run, cut, heuristics.AnnealOptions{})
	case "climb":
		_, err = heuristics.Climb(run, cut, heuristics.ClimbOptions{Stall: 20_000, Kick: 30})
	case "genetic":
		_, err = heuristics.Genetic(run, cut, heuristics.GeneticOptions{})
	}
	for _, side := range cut.side {
		fmt.Fprintln(out, (side+1)/2)
	}
	return cut.Score(), err
}

func main() { solver.Main(2*time.Second, solve) }
