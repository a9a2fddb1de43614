// Package colour colours the graphs of the DIMACS challenge: neighbours must differ, and the fewer colours the better.
package colour

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
)

const maxVertices, maxEdges = 20_000, 5_000_000

// Input is a graph.
type Input struct {
	// neighbours has those of each vertex, once each and in order.
	neighbours [][]int32
}

// Read reads a DIMACS .col file. Loops and vertex weights are passed over, and an edge may be listed in both directions.
func Read(in *solver.Reader) (*Input, error) {
	g, stated, listed := &Input{}, 0, 0
	for in.More() {
		line := in.Line()
		kind, words := line[0], strings.Fields(line)
		switch {
		case kind == 'c' || words[0] == "n":
		case words[0] == "p" && g.neighbours == nil && len(words) == 4:
			g.neighbours = make([][]int32, number(in, words[2], "the number of vertices", 1, maxVertices))
			stated = number(in, words[3], "the number of edges", 0, maxEdges)
		case g.neighbours == nil:
			return nil, in.Failf(`expected a line such as "p edge 250 15668", found %.24q`, line)
		case words[0] != "e" || len(words) < 3 || len(words) > 4:
			return nil, in.Failf(`expected a line such as "e 3 1", found %.24q`, line)
		case listed == 2*stated:
			return nil, in.Failf("there are more edges than the %d that the line p states", stated)
		default:
			g.join(number(in, words[1], "a vertex", 1, len(g.neighbours))-1, number(in, words[2], "a vertex", 1, len(g.neighbours))-1)
			listed++
		}
	}
	if g.neighbours == nil {
		return nil, in.Failf(`expected a DIMACS graph, with a line such as "p edge 250 15668"`)
	}
	// Some of the challenge's files count each edge twice, and list it once.
	if listed < stated && 2*listed != stated {
		return nil, in.Failf("the file ends after %d edges, and the line p states %d", listed, stated)
	}
	g.dropRepeats()
	return g, in.Err()
}

// number returns least if the word is at fault.
func number(in *solver.Reader, word, what string, least, most int) int {
	value, err := strconv.Atoi(word)
	if err != nil || value < least || value > most {
		_ = in.Failf("%s is %.24q; it must be from %d to %d", what, word, least, most)
		return least
	}
	return value
}

func (g *Input) join(a, b int) {
	if a != b {
		g.neighbours[a] = append(g.neighbours[a], int32(b))
		g.neighbours[b] = append(g.neighbours[b], int32(a))
	}
}

func (g *Input) dropRepeats() {
	for vertex, listed := range g.neighbours {
		slices.Sort(listed)
		g.neighbours[vertex] = slices.Compact(listed)
	}
}

// eachEdge visits every edge once.
func (g *Input) eachEdge(visit func(a, b int)) {
	for a, neighbours := range g.neighbours {
		for _, b := range neighbours {
			if a < int(b) {
				visit(a, int(b))
			}
		}
	}
}
