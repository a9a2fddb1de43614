package assign_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/assign"
	"github.com/yaki/yaki/solver/container"
)

// byHand is a colouring as an expert writes it, with a table of how many neighbours have each colour. It has the moves of a declared one.
type byHand struct {
	neighbours    [][]int32
	colours       int
	colour, table []int32
	conflicted    container.IndexSet
}

type recolour struct{ vertex, colour int32 }

func (h *byHand) CopyFrom(src *byHand) {
	h.neighbours, h.colours = src.neighbours, src.colours
	h.colour, h.table = append(h.colour[:0], src.colour...), append(h.table[:0], src.table...)
	h.conflicted.CopyFrom(&src.conflicted)
}

func (h *byHand) Score() (score float64) {
	for vertex, colour := range h.colour {
		score -= float64(h.table[vertex*h.colours+int(colour)]) / 2
	}
	return score
}

func (h *byHand) Propose(r *solver.Rand) (recolour, bool) {
	vertex, colour := r.Two(len(h.colour)+h.conflicted.Len(), h.colours-1)
	if vertex >= len(h.colour) {
		vertex = int(h.conflicted.Items()[vertex-len(h.colour)])
	}
	if colour == int(h.colour[vertex]) {
		colour = h.colours - 1
	}
	return recolour{int32(vertex), int32(colour)}, true
}

func (h *byHand) Delta(m recolour, _ float64) float64 {
	row := int(m.vertex) * h.colours
	return float64(h.table[row+int(h.colour[m.vertex])] - h.table[row+int(m.colour)])
}

func (h *byHand) Apply(m recolour) {
	from, colours, colour, table := h.colour[m.vertex], h.colours, h.colour, h.table
	colour[m.vertex] = m.colour
	for _, other := range h.neighbours[m.vertex] {
		row := int(other) * colours
		table[row+int(from)]--
		table[row+int(m.colour)]++
		if own := colour[other]; own == from || own == m.colour {
			h.review(int(other))
		}
	}
	h.review(int(m.vertex))
}

func (h *byHand) review(vertex int) {
	has, had := h.table[vertex*h.colours+int(h.colour[vertex])] > 0, h.conflicted.Has(vertex)
	if has && !had {
		h.conflicted.Add(vertex)
	} else if had && !has {
		h.conflicted.Remove(vertex)
	}
}

func (h *byHand) List(_ *solver.Rand, out *solver.Moves[recolour]) {
	for _, vertex := range h.conflicted.Items() {
		row, own := h.table[int(vertex)*h.colours:][:h.colours], h.colour[vertex]
		limit := row[own] - int32(max(out.Floor, -1e9))
		for colour, conflicts := range row {
			if conflicts <= limit && int32(colour) != own {
				out.Add(recolour{vertex, int32(colour)}, float64(row[own]-conflicts))
				limit = row[own] - int32(max(out.Floor, -1e9))
			}
		}
	}
}

func (h *byHand) Attributes(m recolour, out *solver.Attributes) {
	row := int(m.vertex) * h.colours
	out.Replace(row+int(h.colour[m.vertex]), row+int(m.colour))
}

// colourings returns a random graph in both forms, with one colour for all vertices.
func colourings(vertices, colours int, density float64) (*assign.State, *byHand) {
	r, costs := solver.NewRand(1), assign.NewCosts(vertices, colours)
	h := &byHand{make([][]int32, vertices), colours, make([]int32, vertices), make([]int32, vertices*colours), container.NewIndexSet(vertices)}
	for a := range vertices {
		for b := range a {
			if r.Float64() < density {
				costs.Equal(a, b, 1)
				h.neighbours[a], h.neighbours[b] = append(h.neighbours[a], int32(b)), append(h.neighbours[b], int32(a))
			}
		}
	}
	for vertex, neighbours := range h.neighbours {
		h.table[vertex*colours] = int32(len(neighbours))
		h.review(vertex)
	}
	return costs.State(make([]int, vertices)), h
}

func BenchmarkColouring(b *testing.B) {
	cooling := heuristics.AnnealOptions{StartTemp: 0.4, EndTemp: 0.15}
	for _, graph := range []struct {
		name              string
		vertices, colours int
		density           float64
	}{{"dense", 500, 47, 0.5}, {"sparse", 1000, 19, 0.1}} {
		declared, hand := colourings(graph.vertices, graph.colours, graph.density)
		measure := func(name string, search func(run *solver.Run) (heuristics.Result, error)) {
			b.Run(graph.name+"/"+name, func(b *testing.B) {
				_, err := search(solver.NewRun(solver.Config{Iters: int64(b.N)}))
				require.NoError(b, err)
			})
		}
		measure("anneal/declared", func(run *solver.Run) (heuristics.Result, error) {
			return heuristics.Anneal(run, solver.Clone(declared), cooling)
		})
		measure("anneal/hand", func(run *solver.Run) (heuristics.Result, error) {
			return heuristics.Anneal(run, solver.Clone(hand), cooling)
		})
		measure("tabu/declared", func(run *solver.Run) (heuristics.Result, error) {
			return heuristics.Tabu(run, solver.Clone(declared), heuristics.TabuOptions{})
		})
		measure("tabu/hand", func(run *solver.Run) (heuristics.Result, error) {
			return heuristics.Tabu(run, solver.Clone(hand), heuristics.TabuOptions{})
		})
	}
}
