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

// One op is a whole search of 200 steps.
func BenchmarkBeam(b *testing.B) {
	for _, width := range []int{100, 1000, 10_000} {
		for _, form := range []string{"walk", "copy"} {
			b.Run(fmt.Sprintf("%s/%d", form, width), func(b *testing.B) {
				start := newHarvester()
				for b.Loop() {
					path, _ := heuristics.Beam[harvest](iters(1, 1e12), solver.Clone(start), heuristics.BeamOptions{Width: width, Copy: form == "copy"})
					b.ReportMetric(path.Score, "score")
				}
			})
		}
	}
}
