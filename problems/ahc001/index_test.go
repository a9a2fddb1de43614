package ahc001

import (
	"bufio"
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func TestIndexMatchesAFullScan(t *testing.T) {
	for seed := range uint64(5) {
		r := solver.NewRand(seed)
		var text bytes.Buffer
		out := bufio.NewWriter(&text)
		Generate(r, out)
		require.NoError(t, out.Flush())
		input, err := Read(solver.NewReader("in", &text))
		require.NoError(t, err)
		l := newLayout(input)
		for range 3000 {
			if _, ok := l.Try(r, -1); ok && r.Bool() {
				l.Undo()
			}
			x, y := int32(r.Range(-1, span)), int32(r.Range(-1, span))
			probe := rect{-x, -y, int32(r.Range(int(x)+1, span+1)), int32(r.Range(int(y)+1, span+1))}
			var want []int
			for j, o := range l.rects {
				if x < o[2] && y < o[3] && -o[0] < probe[2] && -o[1] < probe[3] {
					want = append(want, j)
				}
			}
			require.Equal(t, want, l.index.overlapping(&probe, l.rects, -1, nil))
		}
	}
}
