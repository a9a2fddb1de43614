package graph_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/undo"
)

func Example() {
	g := graph.New[int](4)
	for _, e := range [][3]int{{0, 1, 5}, {0, 3, 2}, {1, 3, 2}, {2, 3, 2}, {1, 2, 5}} {
		g.AddEdge(e[0], e[1], e[2])
	}
	var paths graph.Paths[int]
	paths.Dijkstra(g, 1, 0)
	distance, _ := paths.Distance(1)
	var steiner graph.Steiner[int]
	_, weight := steiner.Tree(graph.NewAllPairs(g), []int{0, 1, 2})
	fmt.Println(distance, paths.To(1), weight)
	// Output: 4 [{3 1} {1 2}] 6
}

const far = 1 << 30

// randomGraph returns a graph with the distances between all its vertices, by Floyd and Warshall.
func randomGraph(r *solver.Rand, least, most int, directed bool) (*graph.Graph[int], [][]int) {
	n := 1 + r.Intn(8)
	g, distances := graph.New[int](n), make([][]int, n)
	for i := range distances {
		distances[i] = slices.Repeat([]int{far}, n)
		distances[i][i] = 0
	}
	for range r.Intn(12) {
		a, b, weight := r.Intn(n), r.Intn(n), r.Range(least, most)
		distances[a][b] = min(distances[a][b], weight)
		if directed {
			g.AddArc(a, b, weight)
		} else {
			g.AddEdge(a, b, weight)
			distances[b][a] = distances[a][b]
		}
	}
	for i := range n * n * n {
		via, a, b := i/n/n, i/n%n, i%n
		distances[a][b] = min(distances[a][b], distances[a][via]+distances[via][b])
	}
	return g, distances
}

func seeded(t *testing.T, test func(t *rapid.T, r *solver.Rand)) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		for range 10 {
			test(t, r)
		}
	})
}

func TestShortestPathsMatchFloydWarshall(t *testing.T) {
	var paths graph.Paths[int]
	seeded(t, func(t *rapid.T, r *solver.Rand) {
		for _, c := range []struct {
			search      func(*graph.Graph[int], int, ...int)
			least, most int
		}{{paths.BFS, 1, 1}, {paths.ZeroOneBFS, 0, 1}, {paths.Dijkstra, 0, 9}, {paths.Dijkstra, 1, 60}, {paths.Dijkstra, 10, 25}} {
			g, want := randomGraph(r, c.least, c.most, r.Bool())
			all, sources, goal := graph.NewAllPairs(g), []int{r.Intn(g.Len()), r.Intn(g.Len())}, r.Range(graph.NoGoal, g.Len()-1)
			c.search(g, goal, sources...)
			for v := range g.Len() {
				require.Equal(t, want[0][v] < far, all.Reaches(0, v))
				for at, left := v, want[0][v]; left < far && at != 0; at = int(all.Back(0, at).To) {
					require.Equal(t, left, all.Distance(0, at))
					left -= g.Weights[all.Back(0, at).Edge]
				}
				if goal != graph.NoGoal && v != goal {
					continue
				}
				distance, reached := paths.Distance(v)
				nearest, length := min(want[sources[0]][v], want[sources[1]][v]), 0
				require.Equal(t, nearest < far, reached)
				for _, arc := range paths.To(v) {
					length += g.Weights[arc.Edge]
				}
				require.Equal(t, []int{nearest % far, nearest % far}, []int{distance, length})
			}
		}
	})
}

// lightest tries every set of edges for the lightest that joins what the whole graph joins of some vertices.
func lightest(g *graph.Graph[int], distances [][]int, vertices []int) int {
	best := far
	for set := range 1 << len(g.Weights) {
		var edges []int32
		for edge := range g.Weights {
			if set>>edge&1 == 1 {
				edges = append(edges, int32(edge))
			}
		}
		best = min(best, weightIfJoining(g, distances, vertices, edges))
	}
	return best
}

func weightIfJoining(g *graph.Graph[int], distances [][]int, vertices []int, edges []int32) (weight int) {
	var sets graph.UnionFind
	sets.Reset(g.Len())
	for _, edge := range edges {
		sets.Union(g.Ends(int(edge)))
		weight += g.Weights[edge]
	}
	for _, a := range vertices {
		for _, b := range vertices {
			if distances[a][b] < far && !sets.Same(a, b) {
				return far
			}
		}
	}
	return weight
}

func TestTreesMatchBruteForce(t *testing.T) {
	var spanner graph.Spanner[int]
	var steiner graph.Steiner[int]
	seeded(t, func(t *rapid.T, r *solver.Rand) {
		g, distances := randomGraph(r, 0, 9, false)
		all := r.Perm(g.Len())
		edges, weight := spanner.Forest(g, nil)
		require.Equal(t, []int{weight, weight}, []int{lightest(g, distances, all), weightIfJoining(g, distances, all, edges)})

		terminals := slices.DeleteFunc(all[:1+r.Intn(len(all))], func(v int) bool { return distances[0][v] == far })
		edges, weight = steiner.Tree(graph.NewAllPairs(g), terminals)
		require.Equal(t, weight, weightIfJoining(g, distances, terminals, edges))
		require.LessOrEqual(t, weight, 2*lightest(g, distances, terminals))
	})
}

func TestUnionFindMatchesLabelsAndRollsBack(t *testing.T) {
	seeded(t, func(t *rapid.T, r *solver.Rand) {
		var j undo.Journal
		var sets, before graph.UnionFind
		labels := r.Perm(9)
		sets.Reset(len(labels))
		for turn := range 12 {
			if turn == 4 {
				j.Mark()
				before.CopyFrom(&sets)
			}
			a, b := r.Two(9, 9)
			from, to, size := labels[a], labels[b], 0
			require.Equal(t, from != to, sets.UnionWith(&j, a, b))
			for v := range labels {
				if labels[v] == from || labels[v] == to {
					labels[v], size = to, size+1
				}
			}
			require.Equal(t, []int{size, len(slices.Compact(slices.Sorted(slices.Values(labels))))}, []int{sets.Size(a), sets.Sets()})
		}
		j.Undo()
		require.Equal(t, before, sets)
	})
}

func cheapestAssignment(costs [][]int, taken int) int {
	if len(costs) == 0 {
		return 0
	}
	best := far
	for column, cost := range costs[0] {
		if taken>>column&1 == 0 {
			best = min(best, cost+cheapestAssignment(costs[1:], taken|1<<column))
		}
	}
	return best
}

func TestAssignmentAndFlowMatchBruteForce(t *testing.T) {
	var assignment graph.Assignment[int]
	var network graph.Flow
	seeded(t, func(t *rapid.T, r *solver.Rand) {
		rows := r.Intn(6)
		costs, columns := make([][]int, rows), rows+r.Intn(3)
		source, sink := rows+columns, rows+columns+1
		network.Reset(rows + columns + 2)
		for row := range costs {
			for column := range columns {
				costs[row] = append(costs[row], r.Range(-9, 9))
				network.AddArc(row, rows+column, 5, costs[row][column])
			}
		}
		for vertex := range rows + columns {
			if vertex < rows {
				network.AddArc(source, vertex, 3, 0)
			} else {
				network.AddArc(vertex, sink, 3, 0)
			}
		}
		want := cheapestAssignment(costs, 0)
		columnOf, total := assignment.Solve(costs)
		require.Equal(t, want, total)
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(columnOf))), rows)

		someFlow, someCost := network.Send(source, sink, r.Intn(8))
		flow, cost := network.Send(source, sink, far)
		onArcs := 0
		for arc := range rows * columns {
			onArcs += network.On(arc) * costs[arc/columns][arc%columns]
		}
		require.Equal(t, []int{3 * rows, 3 * want, 3 * want}, []int{someFlow + flow, someCost + cost, onArcs})
	})
}
