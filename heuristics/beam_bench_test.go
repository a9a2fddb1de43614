package heuristics_test

import (
	"fmt"
	"testing"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

const (
	fieldSide = 100
	harvests  = 200
)

// harvester walks over a field and collects what it steps on. Its state is 10 KB.
type harvester struct {
	field            [fieldSide * fieldSide]uint8
	at, turn, amount int
	hash             uint64
}

type harvest struct {
	direction int8
	crop      uint8
}

func newHarvester() *harvester {
	h, r := &harvester{at: fieldSide*fieldSide/2 + fieldSide/2}, solver.NewRand(1)
	for i := range h.field {
		h.field[i] = uint8(r.Intn(100))
	}
	return h
}

func (h *harvester) CopyFrom(src *harvester) { *h = *src }

var cellKeys = solver.NewZobrist(solver.NewRand(2), fieldSide*fieldSide, 1)

func cellKey(cell int) uint64 { return cellKeys.Key(cell, 0) }

func (h *harvester) Expand(out *solver.Candidates[harvest]) {
	for _, direction := range [...]int8{-fieldSide, -1, 1, fieldSide} {
		to := h.at + int(direction)
		if to < 0 || to >= len(h.field) {
			continue
		}
		move, eval := harvest{direction, h.field[to]}, float64(h.amount+int(h.field[to]))
		if h.turn == harvests-1 {
			out.Finish(move, eval)
		} else {
			out.Add(move, eval, h.hash+cellKey(to)+uint64(to))
		}
	}
}

func (h *harvester) Apply(m harvest) {
	h.at += int(m.direction)
	h.field[h.at], h.turn, h.amount, h.hash = 0, h.turn+1, h.amount+int(m.crop), h.hash+cellKey(h.at)
}

func (h *harvester) Undo(m harvest) {
	h.field[h.at], h.turn, h.amount, h.hash = m.crop, h.turn-1, h.amount-int(m.crop), h.hash-cellKey(h.at)
	h.at -= int(m.direction)
}

// mixer has 10 KB of cells, and each step adds one of 8 amounts to a cell that
// the last step points to. Its paths never meet, unlike the harvester's.
type mixer struct {
	cells      [2500]uint32
	turn, gain int
	hash       uint64
}

type mixing struct{ cell, amount uint32 }

func (m *mixer) CopyFrom(src *mixer) { *m = *src }

func (m *mixer) Expand(out *solver.Candidates[mixing]) {
	r := *solver.NewRand(m.hash)
	for range 8 {
		cell, amount := r.Two(len(m.cells), 1<<20)
		move, eval := mixing{uint32(cell), uint32(amount)}, float64(m.gain+(amount+int(m.cells[cell]))%(1<<20))
		if m.turn == harvests-1 {
			out.Finish(move, eval)
		} else {
			out.Add(move, eval, m.hash+cellKey(cell)*uint64(amount))
		}
	}
}

func (m *mixer) Apply(s mixing) {
	m.cells[s.cell] += s.amount
	m.turn, m.gain, m.hash = m.turn+1, m.gain+int(m.cells[s.cell]%(1<<20)), m.hash+cellKey(int(s.cell))*uint64(s.amount)
}

func (m *mixer) Undo(s mixing) {
	m.turn, m.gain, m.hash = m.turn-1, m.gain-int(m.cells[s.cell]%(1<<20)), m.hash-cellKey(int(s.cell))*uint64(s.amount)
	m.cells[s.cell] -= s.amount
}

func benchmarkForms[M any, S solver.Builder[M, S]](b *testing.B, name string, start S) {
	for _, width := range []int{100, 1000, 10_000} {
		for _, form := range []string{"walk", "copy"} {
			b.Run(fmt.Sprintf("%s/%s/%d", name, form, width), func(b *testing.B) {
				for b.Loop() {
					path, _ := heuristics.Beam(iters(1, 1e12), solver.Clone(start), heuristics.BeamOptions{Width: width, Copy: form == "copy"})
					b.ReportMetric(path.Score, "score")
				}
			})
		}
	}
}

// One op is a whole search of 200 steps.
func BenchmarkBeam(b *testing.B) {
	benchmarkForms[harvest](b, "harvester", newHarvester())
	benchmarkForms[mixing](b, "mixer", &mixer{})
	for _, width := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint("mixer/hand/", width), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(handBeamSearch(&mixer{}, width), "score")
			}
		})
	}
}
