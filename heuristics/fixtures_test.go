package heuristics_test

import (
	"math"
	"slices"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

func iters(seed uint64, n int64) *solver.Run {
	return solver.NewRun(solver.Config{Seed: seed, Iters: n})
}

// timed is a run in which each iteration takes a microsecond.
func timed(iterations time.Duration) (run *solver.Run) {
	run = solver.NewRun(solver.Config{Time: iterations * time.Microsecond, Clock: func() time.Duration {
		if run == nil {
			return 0
		}
		return time.Duration(run.Iters()) * time.Microsecond
	}})
	return run
}

// tally is what a state and its copies report to a test.
type tally struct {
	best          float64
	copies, gains int
	floors        []float64
}

// spins is a spin glass: a rugged landscape that is small enough to enumerate.
type spins struct {
	bonds         [][]float64
	scale, offset float64
	signs         []int8
	tally         *tally
}

func newSpins(seed uint64, n int) *spins {
	r := solver.NewRand(seed)
	s := &spins{scale: 1, bonds: make([][]float64, n), signs: slices.Repeat([]int8{1}, n)}
	for i := range s.bonds {
		s.bonds[i] = make([]float64, n)
		for j := range i {
			s.bonds[i][j] = float64(r.Range(-99, 99))
			s.bonds[j][i] = s.bonds[i][j]
		}
	}
	return s
}

func (s *spins) watched() *spins {
	s.tally = &tally{best: s.Score()}
	return s
}

func (s *spins) Score() float64 {
	sum := 0.0
	for i, bonds := range s.bonds {
		for j := range i {
			sum += bonds[j] * float64(s.signs[i]*s.signs[j])
		}
	}
	return sum*s.scale + s.offset
}

func (s *spins) optimum() float64 {
	trial, best := solver.Clone(s), math.Inf(-1)
	for mask := range 1 << len(s.signs) {
		for i := range trial.signs {
			trial.signs[i] = int8(mask>>i&1*2 - 1)
		}
		best = max(best, trial.Score())
	}
	return best
}

func (s *spins) CopyFrom(src *spins) {
	signs := append(s.signs[:0], src.signs...)
	*s = *src
	s.signs = signs
	if s.tally != nil {
		s.tally.copies++
	}
}

func (s *spins) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(s.signs)), true }

func (s *spins) Delta(i int, floor float64) float64 {
	if s.tally != nil {
		s.tally.floors = append(s.tally.floors, floor)
	}
	field := 0.0
	for j, bond := range s.bonds[i] {
		field += bond * float64(s.signs[j])
	}
	return -2 * field * float64(s.signs[i]) * s.scale
}

func (s *spins) Apply(i int) {
	s.signs[i] *= -1
	if s.tally != nil && s.Score() > s.tally.best {
		s.tally.best = s.Score()
		s.tally.gains++
	}
}

func (s *spins) Randomize(r *solver.Rand) {
	for i := range s.signs {
		s.signs[i] = int8(2*r.Intn(2) - 1)
	}
}

func (s *spins) Cross(a, b *spins, r *solver.Rand) {
	heuristics.UniformCrossover(s.signs, a.signs, b.signs, r)
}

// triedSpins makes the same moves as spins, by trial and undo.
type triedSpins struct {
	spins
	last int
}

func (s *triedSpins) CopyFrom(src *triedSpins) { s.spins.CopyFrom(&src.spins) }

func (s *triedSpins) Try(r *solver.Rand, floor float64) (float64, bool) {
	s.last, _ = s.Propose(r)
	gain := s.Delta(s.last, floor)
	s.signs[s.last] *= -1
	return gain, true
}

func (s *triedSpins) Undo() { s.signs[s.last] *= -1 }

func (s *triedSpins) Cross(a, b *triedSpins, r *solver.Rand) { s.spins.Cross(&a.spins, &b.spins, r) }

// maze is a layered graph with a reward on each edge. Some edges finish, at any
// depth, and some nodes are dead ends.
type maze struct {
	edges [][]edge // by node
	at    int
	total float64
	// hashed makes paths that meet at a node count as duplicates.
	hashed bool
}

type edge struct {
	from, to int // to is -1 for a finishing edge
	reward   float64
}

func newMaze(seed uint64, depth, breadth int) *maze {
	r := solver.NewRand(seed)
	m := &maze{edges: make([][]edge, depth*breadth), hashed: true}
	for from := range m.edges {
		for range r.Range(2, 4) {
			e := edge{from, (from/breadth+1)*breadth + r.Intn(breadth), float64(r.Range(-5, 9))}
			if e.to >= len(m.edges) {
				e.to = -1
			}
			m.edges[from] = append(m.edges[from], e)
		}
		if r.Intn(8) == 0 {
			m.edges[from] = append(m.edges[from], edge{from, -1, float64(r.Range(0, 20))})
		}
	}
	return m
}

func (m *maze) optimum(at int) float64 {
	if at < 0 {
		return 0
	}
	best := math.Inf(-1)
	for _, e := range m.edges[at] {
		best = max(best, e.reward+m.optimum(e.to))
	}
	return best
}

func (m *maze) CopyFrom(src *maze) { *m = *src }

func (m *maze) Expand(out *solver.Candidates[edge]) {
	for _, e := range m.edges[m.at] {
		switch {
		case e.to < 0:
			out.Finish(e, m.total+e.reward)
		case m.hashed:
			out.Add(e, m.total+e.reward, uint64(e.to))
		default:
			out.Add(e, m.total+e.reward, 0)
		}
	}
}

func (m *maze) Apply(e edge) {
	if e.from != m.at {
		panic("a step was applied to the wrong state")
	}
	m.at, m.total = e.to, m.total+e.reward
}

func (m *maze) Undo(e edge) { m.at, m.total = e.from, m.total-e.reward }
