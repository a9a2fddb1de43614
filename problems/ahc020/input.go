// Package ahc020 solves AtCoder Heuristic Contest 020, "Broadcasting": reach every home
// from stations that are wired to the first, at the least cost in power and cable.
package ahc020

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
)

const (
	maxStations, maxCables, maxHomes = 100, 300, 5000
	maxCoordinate, maxRadius         = 10_000, 5000
)

type point struct{ x, y int }

func (a point) squaredTo(b point) int { return (a.x-b.x)*(a.x-b.x) + (a.y-b.y)*(a.y-b.y) }

// Input is one case.
type Input struct {
	stations, homes []point
	cables          *graph.Graph[int]
}

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	n, m, k := in.IntIn("the number of stations", 1, maxStations), in.IntIn("the number of cables", 0, maxCables), in.IntIn("the number of homes", 1, maxHomes)
	p := &Input{stations: readPoints(in, n), cables: graph.New[int](n)}
	var wired graph.UnionFind
	wired.Reset(n)
	for range m {
		a, b := in.IntIn("a station", 1, n)-1, in.IntIn("a station", 1, n)-1
		p.cables.AddEdge(a, b, in.IntIn("a cable's cost", 1, 100_000_000))
		wired.Union(a, b)
	}
	if wired.Sets() > 1 {
		return nil, in.Failf("the cables do not join all the stations")
	}
	for len(p.homes) < k && in.Err() == nil {
		p.homes = append(p.homes, readPoints(in, 1)...)
		if !anyWithin(p.stations, p.homes[len(p.homes)-1], maxRadius*maxRadius) {
			return nil, in.Failf("home %d has no station within %d", len(p.homes), maxRadius)
		}
	}
	return p, in.End()
}

func readPoints(in *solver.Reader, n int) []point {
	points := make([]point, n)
	for i := range points {
		points[i] = point{in.IntIn("an x", -maxCoordinate, maxCoordinate), in.IntIn("a y", -maxCoordinate, maxCoordinate)}
	}
	return points
}

func anyWithin(points []point, of point, squared int) bool {
	for _, p := range points {
		if p.squaredTo(of) <= squared {
			return true
		}
	}
	return false
}

// judgeScore is for an answer that serves every home.
func judgeScore(cost float64) float64 { return math.Floor(1e6*(1+1e8/(cost+1e7)) + 0.5) }
