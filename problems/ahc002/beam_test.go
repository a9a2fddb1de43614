package ahc002

import (
	"bufio"
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
)

// stroller builds a walk step by step. A step is the cell that it leads to, or stop.
type stroller struct {
	*Input
	entered   bitset.Set
	at, total int
	tiles     uint64
}

const stop = 0

func (s *stroller) CopyFrom(src *stroller) {
	s.Input, s.at, s.total, s.tiles = src.Input, src.at, src.total, src.tiles
	s.entered.CopyFrom(src.entered)
}

func (s *stroller) key(cell int) uint64   { return solver.Scramble(uint64(s.tile[cell])) }
func (s *stroller) Group(cell int) uint64 { return uint64(cell) }

func (s *stroller) Apply(cell int) {
	s.entered.Add(int(s.tile[cell]))
	s.at, s.total, s.tiles = cell, s.total+int(s.points[cell]), s.tiles^s.key(cell)
}

func (s *stroller) Expand(out *solver.Candidates[int]) {
	stuck := true
	for _, direction := range directions {
		if cell := s.at + direction; !s.entered.Has(int(s.tile[cell])) {
			out.Add(cell, float64(s.total+int(s.points[cell])), (s.tiles^s.key(cell))+uint64(cell))
			stuck = false
		}
	}
	if stuck {
		out.Finish(stop, float64(s.total))
	}
}

// BenchmarkQuotas reports the score of a beam on each case in the same time, with and without a quota for each cell.
func BenchmarkQuotas(b *testing.B) {
	const cases, budget, quota = 200, 300 * time.Millisecond, 5
	for seed := range uint64(cases) {
		var text bytes.Buffer
		out := bufio.NewWriter(&text)
		Generate(solver.NewRand(seed), out)
		require.NoError(b, out.Flush())
		input, err := Read(solver.NewReader("case", &text))
		require.NoError(b, err)
		for name, perGroup := range map[string]int{"with": quota, "without": 0} {
			b.Run(fmt.Sprint(seed, "/", name), func(b *testing.B) {
				start := &stroller{Input: input, entered: bitset.New(wall + 1)}
				start.entered.Add(wall)
				start.Apply(input.start)
				path, err := heuristics.Beam(solver.NewRun(solver.Config{Time: budget}), start, heuristics.BeamOptions{PerGroup: perGroup})
				require.NoError(b, err)
				b.ReportMetric(path.Score, "score")
			})
		}
	}
}
