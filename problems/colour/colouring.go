package colour

import (
	"bufio"
	"fmt"
	"sort"

	"github.com/yaki/yaki/solver/bitset"
)

// colouring gives each vertex a colour from 0 to count-1. The lower a colour, the larger its class.
type colouring struct {
	colours []int
	count   int
}

// newColouring renames any colours so.
func newColouring(colours []int) colouring {
	sizes, names := map[int]int{}, []int{}
	for _, colour := range colours {
		if sizes[colour] == 0 {
			names = append(names, colour)
		}
		sizes[colour]++
	}
	sort.SliceStable(names, func(i, j int) bool { return sizes[names[i]] > sizes[names[j]] })
	renamed := map[int]int{}
	for i, name := range names {
		renamed[name] = i
	}
	c := colouring{count: len(names)}
	for _, colour := range colours {
		c.colours = append(c.colours, renamed[colour])
	}
	return c
}

func (c colouring) classes() [][]int {
	classes := make([][]int, c.count)
	for vertex, colour := range c.colours {
		classes[colour] = append(classes[colour], vertex)
	}
	return classes
}

func printColours(out *bufio.Writer, colours []int) {
	for _, colour := range colours {
		fmt.Fprintln(out, colour+1)
	}
}

// saturate is Brélaz's DSATUR: the vertex whose neighbours have most colours goes next, and takes the lowest that is free.
func (g *Input) saturate() colouring {
	n := len(g.neighbours)
	colours, urgency, waiting := make([]int, n), make([]int, n), make([]int, n)
	taken := make([]bitset.Set, n)
	for vertex, neighbours := range g.neighbours {
		waiting[vertex], urgency[vertex], taken[vertex] = vertex, len(neighbours), bitset.New(n)
	}
	for len(waiting) > 0 {
		next := 0
		for i, vertex := range waiting {
			if urgency[vertex] > urgency[waiting[next]] {
				next = i
			}
		}
		vertex := waiting[next]
		waiting[next], waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		for taken[vertex].Has(colours[vertex]) {
			colours[vertex]++
		}
		for _, other := range g.neighbours[vertex] {
			urgency[other]--
			if !taken[other].Has(colours[vertex]) {
				taken[other].Add(colours[vertex])
				urgency[other] += n
			}
		}
	}
	return newColouring(colours)
}

// cliqueSize returns the size of a clique that is found greedily. No colouring has fewer colours.
func (g *Input) cliqueSize() (largest int) {
	const starts = 32
	byDegree := make([]int, len(g.neighbours))
	for vertex := range byDegree {
		byDegree[vertex] = vertex
	}
	sort.SliceStable(byDegree, func(i, j int) bool { return len(g.neighbours[byDegree[i]]) > len(g.neighbours[byDegree[j]]) })
	for _, start := range byDegree[:min(starts, len(byDegree))] {
		size, joined := 0, make([]int, len(byDegree))
		for _, vertex := range append([]int{start}, byDegree...) {
			if joined[vertex] == size {
				size++
				for _, other := range g.neighbours[vertex] {
					joined[other]++
				}
			}
		}
		largest = max(largest, size)
	}
	return largest
}
