package heuristics_test

import (
	"math"
	"slices"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// arrayRing is ring in the fixed arrays of a tuned solver. Its move is so cheap that the loop's own cost shows most.
type arrayRing struct {
	distance *[256][256]int32
	order    [256]uint8
}

func newArrayRing() *arrayRing {
	t := &arrayRing{distance: new([256][256]int32)}
	for city, row := range newRing().distance {
		copy(t.distance[city][:], row)
		t.order[city] = uint8(city)
	}
	return t
}

func (t *arrayRing) CopyFrom(src *arrayRing) { *t = *src }

func (t *arrayRing) Score() (score float64) {
	for i := range cityCount {
		score -= float64(t.distance[t.order[i]][t.order[i+1]])
	}
	return score
}

func (t *arrayRing) Propose(r *solver.Rand) (twoOpt, bool) {
	i, j := r.Two(cityCount, cityCount)
	return twoOpt{i, j}, i != j
}

func (t *arrayRing) Delta(m twoOpt, _ float64) float64 {
	a, b, c, d := t.order[m.i], t.order[m.i+1], t.order[m.j], t.order[m.j+1]
	return float64(t.distance[a][b] + t.distance[c][d] - t.distance[a][c] - t.distance[b][d])
}

func (t *arrayRing) Apply(m twoOpt) { slices.Reverse(t.order[min(m.i, m.j)+1 : max(m.i, m.j)+1]) }

func frameworkArrayLoop(t *arrayRing, moves int) float64 {
	run := solver.NewRun(solver.Config{Iters: int64(moves)})
	result, _ := heuristics.Anneal(run, t, heuristics.AnnealOptions{StartTemp: hotTemp, EndTemp: coldTemp})
	return result.Score
}

// handArrayLoop repeats handLoop, as sharing the code would add the calls that it is there to avoid.
func handArrayLoop(t *arrayRing, moves int) float64 {
	r := *solver.NewRand(0)
	logs := shuffledLogs(&r)
	score, best, unsaved := t.Score(), solver.Clone(t), false
	record, distance, order := score, t.distance, &t.order
	for done := 0; done < moves; done += batch {
		temp := hotTemp * math.Pow(coldTemp/hotTemp, float64(done)/float64(moves))
		for _, threshold := range logs[r.Intn(len(logs)-batch):][:min(batch, moves-done)] {
			i, j := r.Two(cityCount, cityCount)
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
