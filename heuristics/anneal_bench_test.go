package heuristics_test

import (
	"math"
	"math/rand"
	"slices"
	"testing"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// The workload: 2-opt on 200 cities with a distance table, in the plain
// slices of a contestant's first draft.
const (
	cityCount         = 200
	hotTemp, coldTemp = 30.0, 1.0
)

type twoOpt struct{ i, j int }

// ring is a tour whose first city is repeated at the end.
type ring struct {
	n        int
	distance [][]int32
	order    []int
}

func newRing() *ring {
	r, t := solver.NewRand(1), &ring{n: cityCount, distance: make([][]int32, cityCount), order: make([]int, cityCount+1)}
	var x, y [cityCount]float64
	for i := range x {
		x[i], y[i], t.order[i], t.distance[i] = 1000*r.Float64(), 1000*r.Float64(), i, make([]int32, cityCount)
		for j := range i {
			t.distance[i][j] = int32(math.Hypot(x[i]-x[j], y[i]-y[j]) + 0.5)
			t.distance[j][i] = t.distance[i][j]
		}
	}
	return t
}

func (t *ring) CopyFrom(src *ring) {
	t.n, t.distance = src.n, src.distance
	t.order = append(t.order[:0], src.order...)
}

func (t *ring) Score() (score float64) {
	for i := range cityCount {
		score -= float64(t.distance[t.order[i]][t.order[i+1]])
	}
	return score
}

func (t *ring) Propose(r *solver.Rand) (twoOpt, bool) {
	i, j := r.Two(t.n, t.n)
	return twoOpt{i, j}, i != j
}

func (t *ring) Delta(m twoOpt, _ float64) float64 {
	a, b, c, d := t.order[m.i], t.order[m.i+1], t.order[m.j], t.order[m.j+1]
	return float64(t.distance[a][b] + t.distance[c][d] - t.distance[a][c] - t.distance[b][d])
}

func (t *ring) Apply(m twoOpt) { slices.Reverse(t.order[min(m.i, m.j)+1 : max(m.i, m.j)+1]) }

func frameworkLoop(t *ring, moves int) float64 {
	run := solver.NewRun(solver.Config{Iters: int64(moves)})
	result, _ := heuristics.Anneal(run, t, heuristics.AnnealOptions{StartTemp: hotTemp, EndTemp: coldTemp})
	return result.Score
}

const batch = 2048

func shuffledLogs(r *solver.Rand) []float32 {
	logs := make([]float32, 8*batch)
	for i := range logs {
		logs[i] = float32(math.Log((float64(i) + 0.5) / float64(len(logs))))
	}
	solver.Shuffle(r, logs)
	return logs
}

// handLoop has every trick of the framework's, with nothing called per move.
func handLoop(t *ring, moves int) float64 {
	r := *solver.NewRand(0)
	logs := shuffledLogs(&r)
	score, best, unsaved := t.Score(), solver.Clone(t), false
	record, distance, order := score, t.distance, t.order
	for done := 0; done < moves; done += batch {
		temp := hotTemp * math.Pow(coldTemp/hotTemp, float64(done)/float64(moves))
		for _, threshold := range logs[r.Intn(len(logs)-batch):][:min(batch, moves-done)] {
			i, j := r.Two(t.n, t.n)
			if i == j {
				continue
			}
			a, b, c, d := order[i], order[i+1], order[j], order[j+1]
			gain := float64(distance[a][b] + distance[c][d] - distance[a][c] - distance[b][d])
			if gain < float64(threshold)*temp {
				continue
			}
			if unsaved && gain < 0 {
				best.CopyFrom(t)
				unsaved = false
			}
			t.Apply(twoOpt{i, j})
			score += gain
			if score > record {
				record, unsaved = score, true
			}
		}
	}
	if !unsaved {
		t.CopyFrom(best)
	}
	return t.Score()
}

// textbookLoop reads the clock and calls Pow, Exp and math/rand on every move.
func textbookLoop(t *ring, moves int) float64 {
	r, start := rand.New(rand.NewSource(0)), time.Now()
	score, best := t.Score(), solver.Clone(t)
	record := score
	for done := 0; done < moves && time.Since(start) < time.Hour; done++ {
		temp := hotTemp * math.Pow(coldTemp/hotTemp, float64(done)/float64(moves))
		m := twoOpt{r.Intn(cityCount), r.Intn(cityCount)}
		if m.i == m.j {
			continue
		}
		if gain := t.Delta(m, 0); r.Float64() < math.Exp(gain/temp) {
			t.Apply(m)
			score += gain
			if score > record {
				record = score
				best.CopyFrom(t)
			}
		}
	}
	t.CopyFrom(best)
	return t.Score()
}

// usualLoop is what most contestants write: the clock and the temperature every 1,024 moves, a quick
// generator, and Exp only for a loss.
func usualLoop(t *ring, moves int) float64 {
	const movesPerClock = 1024
	r, start := solver.NewRand(0), time.Now()
	score, best := t.Score(), solver.Clone(t)
	record := score
	for done := 0; done < moves && time.Since(start) < time.Hour; done += movesPerClock {
		temp := hotTemp * math.Pow(coldTemp/hotTemp, float64(done)/float64(moves))
		for range min(movesPerClock, moves-done) {
			m := twoOpt{r.Intn(cityCount), r.Intn(cityCount)}
			if m.i == m.j {
				continue
			}
			gain := t.Delta(m, 0)
			if gain < 0 && r.Float64() >= math.Exp(gain/temp) {
				continue
			}
			t.Apply(m)
			score += gain
			if score > record {
				record = score
				best.CopyFrom(t)
			}
		}
	}
	t.CopyFrom(best)
	return t.Score()
}

// One op is one move.
func BenchmarkAnneal(b *testing.B) {
	for _, loop := range []struct {
		name string
		run  func(*ring, int) float64
	}{{"framework", frameworkLoop}, {"hand", handLoop}, {"usual", usualLoop}, {"textbook", textbookLoop}} {
		b.Run(loop.name, func(b *testing.B) {
			t := newRing()
			b.ResetTimer()
			b.ReportMetric(-loop.run(t, b.N), "length")
		})
	}
	b.Run("arrays/framework", func(b *testing.B) { b.ReportMetric(-frameworkArrayLoop(newArrayRing(), b.N), "length") })
	b.Run("arrays/hand", func(b *testing.B) { b.ReportMetric(-handArrayLoop(newArrayRing(), b.N), "length") })
}
