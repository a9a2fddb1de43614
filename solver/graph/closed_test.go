package graph_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/graph"
)

func requireClosed[W container.Number](t *testing.T, closed W) {
	roads := graph.New[W](4)
	roads.AddEdge(0, 1, 5)
	roads.AddEdge(1, 2, closed)
	roads.AddEdge(0, 2, 20)
	roads.AddEdge(0, 3, closed)
	var paths graph.Paths[W]
	paths.Dijkstra(roads, graph.NoGoal, 0)
	copied := paths
	paths.Dijkstra(roads, graph.NoGoal, 2)
	copied.Dijkstra(roads, graph.NoGoal, 0)
	distance, _ := copied.Distance(2)
	_, reached := copied.Distance(3)
	_, weight := new(graph.Spanner[W]).Forest(roads, nil)
	require.Equal(t, []W{20, 25}, []W{distance, weight})
	require.False(t, reached)
}

func TestClosedRoadsAreNotTakenByPathsOrTheirCopies(t *testing.T) {
	requireClosed(t, math.MaxInt)
	requireClosed(t, int32(math.MaxInt32))
	requireClosed(t, math.Inf(1))
	requireClosed(t, float32(math.MaxFloat32))
}
