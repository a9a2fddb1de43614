package heuristics_test

import (
	"fmt"
	"testing"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

const traySide = 6

// tray is a sliding puzzle whose steps cost a few nanoseconds, so that the search's own costs show.
type tray struct {
	tiles         [traySide * traySide]uint8
	gap, distance int
	hash          uint64
}

// slide moves the gap.
type slide struct{ from, to uint8 }

var (
	tileKeys              = solver.NewZobrist(solver.NewRand(3), traySide*traySide, traySide*traySide)
	trayApart, traySlides = surveyTray()
)

func surveyTray() (apart [traySide * traySide][traySide * traySide]int8, slides [traySide * traySide][]slide) {
	for a := range apart {
		for b := range apart {
			rows, columns := a/traySide-b/traySide, a%traySide-b%traySide
			apart[a][b] = int8(max(rows, -rows) + max(columns, -columns))
			if apart[a][b] == 1 {
				slides[a] = append(slides[a], slide{uint8(a), uint8(b)})
			}
		}
	}
	return apart, slides
}

func shuffledTray(seed uint64, slides int) *tray {
	t, r := &tray{hash: 1}, solver.NewRand(seed)
	for i := range t.tiles {
		t.tiles[i] = uint8(i)
	}
	for range slides {
		t.Apply(traySlides[t.gap][r.Intn(len(traySlides[t.gap]))])
	}
	return t
}

func (t *tray) CopyFrom(src *tray) { *t = *src }

func (t *tray) after(s slide) (distance int, hash uint64) {
	tile := int(t.tiles[s.to])
	distance = t.distance + int(trayApart[tile][s.from]-trayApart[tile][s.to])
	return distance, t.hash ^ tileKeys.Key(int(s.from), tile) ^ tileKeys.Key(int(s.to), tile)
}

func (t *tray) Expand(out *solver.Candidates[slide]) {
	for _, s := range traySlides[t.gap] {
		if distance, hash := t.after(s); distance == 0 {
			out.Finish(s, 0)
		} else {
			out.Add(s, -float64(distance), hash)
		}
	}
}

func (t *tray) Apply(s slide) {
	t.distance, t.hash = t.after(s)
	t.tiles[s.from], t.tiles[s.to], t.gap = t.tiles[s.to], 0, int(s.to)
}

func BenchmarkSkipVisited(b *testing.B) {
	for _, width := range []int{100, 1000, 10_000} {
		for _, skip := range []bool{false, true} {
			options := heuristics.BeamOptions{Width: width, SkipVisited: skip, MaxDepth: 200}
			b.Run(fmt.Sprintf("tray/%d/%v", width, skip), func(b *testing.B) { timeExpansions[slide](b, shuffledTray(1, 10_000), options) })
			b.Run(fmt.Sprintf("mixer/%d/%v", width, skip), func(b *testing.B) { timeExpansions[mixing](b, &mixer{}, options) })
		}
	}
}

func timeExpansions[M any, S solver.Builder[M, S]](b *testing.B, start S, options heuristics.BeamOptions) {
	run := iters(1, 1e15)
	for b.Loop() {
		_, _ = heuristics.Beam(run, solver.Clone(start), options) // the tray need not be solved
	}
	b.ReportMetric(float64(b.Elapsed())/float64(run.Iters()), "ns/expansion")
}
