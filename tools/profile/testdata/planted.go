package main

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

type move struct{ kind, step int }

type walker struct {
	at    int
	table []int
}

var (
	kept []int
	sink int
)

func dawdle(table []int, at int) int {
	for i := 0; i < 500; i++ {
		at = table[table[table[at&255]]] * 31
	}
	return at
}

func litter(n int) { kept = make([]int, 4+n&1) }

func (w *walker) Score() float64       { return -float64(w.at * w.at) }
func (w *walker) CopyFrom(src *walker) { *w = *src }
func (w *walker) Apply(m move)         { w.at += m.step }

func (w *walker) Propose(r *solver.Rand) (move, bool) { return move{r.Intn(2), r.Intn(7) - 3}, true }

func (w *walker) Delta(m move, _ float64) float64 {
	sink += dawdle(w.table, w.at)
	if litter(m.step); m.kind == 1 {
		return solver.Rejected
	}
	return float64(w.at*w.at - (w.at+m.step)*(w.at+m.step))
}

func main() {
	solver.Main(time.Second, func(run *solver.Run, _ *solver.Reader, _ *bufio.Writer) (float64, error) {
		result, err := heuristics.Anneal[move](run, &walker{100, run.Rand.Perm(256)}, heuristics.AnnealOptions{StartTemp: 10, EndTemp: 0.1})
		return result.Score, err
	})
}
