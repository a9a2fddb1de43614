// This example finds a short round trip through points. Replace the parts
// marked EDIT with your own problem, and run `yaki check` as you go.
package main

import (
	"bufio"
	"fmt"
	"math"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/svg"
)

var (
	// The first name is the algorithm that runs.
	algo = solver.Choice("algo", "anneal", "climb", "anneal", "genetic")
	// A temperature of zero is found automatically.
	startTemp = solver.LogFloat("start-temp", 0, 1e-6, 1e12)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-6, 1e12)
)

// EDIT: a solution, and a small change to it.

type Point struct{ x, y float64 }

type Tour struct {
	n        int
	points   []Point // shared by all copies
	distance []int32 // likewise
	order    []int   // with the first point repeated at the end
}

// Move reverses the points after I, up to J.
type Move struct{ I, J int }

func (t *Tour) between(i, j int) int32 { return t.distance[t.order[i]*t.n+t.order[j]] }

func (t *Tour) CopyFrom(src *Tour) {
	t.n = src.n
	t.points = src.points
	t.distance = src.distance
	t.order = append(t.order[:0], src.order...)
}

// EDIT: the score from scratch. Higher is better, so a cost counts as minus.

func (t *Tour) Score() (score float64) {
	for i := 0; i < t.n; i++ {
		score -= float64(t.between(i, i+1))
	}
	return score
}

// EDIT: drawing a move, pricing it and making it.

func (t *Tour) Propose(r *solver.Rand) (Move, bool) {
	i, j := r.Two(t.n, t.n)
	return Move{i, j}, i != j
}

// Delta may give up with solver.Rejected once the gain is sure to be below floor.
func (t *Tour) Delta(m Move, _ float64) float64 {
	return float64(t.between(m.I, m.I+1) + t.between(m.J, m.J+1) - t.between(m.I, m.J) - t.between(m.I+1, m.J+1))
}

func (t *Tour) Apply(m Move) {
	if m.I > m.J {
		m.I, m.J = m.J, m.I
	}
	for i, j := m.I+1, m.J; i < j; i, j = i+1, j-1 {
		t.order[i], t.order[j] = t.order[j], t.order[i]
	}
}

// EDIT: only genetic needs these two. Without it, delete them and its case below.

func (t *Tour) Randomize(r *solver.Rand) { solver.Shuffle(r, t.order[1:t.n]) }

func (t *Tour) Cross(a, b *Tour, r *solver.Rand) {
	heuristics.OrderCrossover(t.order[:t.n], a.order[:t.n], b.order[:t.n], r)
	t.order[t.n] = t.order[0]
}

// EDIT: input, output and the time limit.

func read(in *solver.Reader) *Tour {
	t := &Tour{n: in.IntIn("the number of points", 1, 2000)}
	for i := 0; i < t.n; i++ {
		t.points = append(t.points, Point{float64(in.Int()), float64(in.Int())})
		t.order = append(t.order, i)
	}
	t.order = append(t.order, 0)
	for _, a := range t.points {
		for _, b := range t.points {
			t.distance = append(t.distance, int32(math.Round(math.Hypot(a.x-b.x, a.y-b.y))))
		}
	}
	return t
}

// Print writes the answer. `yaki watch` calls it too, for each frame.
func (t *Tour) Print(out *bufio.Writer) {
	for _, point := range t.order[:t.n] {
		fmt.Fprintln(out, point+1)
	}
}

// Draw is for `yaki watch`. Delete it if the contest has a visualiser.
func (t *Tour) Draw(out *bufio.Writer) {
	size := 1.0
	for _, p := range t.points {
		size = max(size, max(p.x, p.y))
	}
	picture := svg.Begin(out, size, size)
	defer picture.End()
	for i := 0; i < t.n; i++ {
		from, to := t.points[t.order[i]], t.points[t.order[i+1]]
		picture.Line(from.x, from.y, to.x, to.y, "steelblue")
	}
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	tour := read(in)
	if in.Err() != nil {
		return 0, in.Err()
	}
	switch algo.Value() {
	case "climb":
		_, err = heuristics.Climb(run, tour, heuristics.ClimbOptions{Stall: 100_000, Kick: 3})
	case "anneal":
		_, err = heuristics.Anneal(run, tour, heuristics.AnnealOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
	case "genetic":
		_, err = heuristics.Genetic(run, tour, heuristics.GeneticOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
	}
	tour.Print(out)
	return -tour.Score(), err
}

func main() { solver.Main(2*time.Second, solve) }
