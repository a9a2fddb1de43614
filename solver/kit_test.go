package solver_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

func TestCandidatesKeepWhatBeatsTheThresholds(t *testing.T) {
	var out solver.Candidates[string]
	out.Add("earlier", 9, 1)
	out.Finish("earlier", 9)
	out.Reset(2, 5)
	for _, value := range []float64{1, 2, 3, 5, 6} {
		out.Add("open", value, uint64(10*value))
		out.Finish("last", value)
	}
	assert.Equal(t, []solver.Candidate[string]{{"open", 3, 30}, {"open", 5, 50}, {"open", 6, 60}}, out.Open)
	assert.Equal(t, []solver.Candidate[string]{{"last", 6, 0}}, out.Finished)
	out.Add("broken", math.NaN(), 0)
	assert.Len(t, out.Open, 4, "the search must get to see NaN")
}

type sheet struct{ rows [][]int }

func (s *sheet) CopyFrom(src *sheet) { s.rows = solver.CopyRows(s.rows, src.rows) }

type plainValue struct{}

func (plainValue) CopyFrom(plainValue) {}

func TestCopiesShareNothing(t *testing.T) {
	original := &sheet{[][]int{{1, 2}, {}, {3}}}
	clone := solver.Clone(original)
	original.rows[0][0] = 9
	assert.Equal(t, [][]int{{1, 2}, nil, {3}}, clone.rows)
	clone.CopyFrom(&sheet{[][]int{{4}}})
	assert.Equal(t, [][]int{{4}}, clone.rows)
	clone.CopyFrom(original)
	assert.Equal(t, [][]int{{9, 2}, nil, {3}}, clone.rows)
	assert.PanicsWithValue(t, "solver: a state must be a pointer, not solver_test.plainValue", func() { solver.Clone(plainValue{}) })
}

func TestScrambleFlipsHalfOfTheBits(t *testing.T) {
	const words = 2000
	for bit := range 64 {
		var flips [64]float64
		for x := range uint64(words) {
			changed := solver.Scramble(x) ^ solver.Scramble(x^1<<bit)
			for i := range flips {
				flips[i] += float64(changed>>i&1) / words
			}
		}
		for _, share := range flips {
			require.InDelta(t, 0.5, share, 0.15, "bit %d", bit)
		}
	}
}

func TestNormalNumbersFollowTheBellIntoItsTail(t *testing.T) {
	const draws = 4_000_000
	bounds := []float64{0.1, 0.5, 1, 2, 3, 3.7, 4.1}
	r, above, below := solver.NewRand(1), make([]float64, len(bounds)), make([]float64, len(bounds))
	for range draws {
		x := r.Normal()
		for i := 0; i < len(bounds) && math.Abs(x) > bounds[i]; i++ {
			if x > 0 {
				above[i]++
			} else {
				below[i]++
			}
		}
	}
	for i, bound := range bounds {
		want := draws * math.Erfc(bound/math.Sqrt2) / 2
		assert.InDeltaSlice(t, []float64{want, want}, []float64{above[i], below[i]}, 3.5*math.Sqrt(want), "beyond %v", bound)
	}
}

func TestKindsTellWhatWasPickedAndRefuseNoWeight(t *testing.T) {
	r := solver.NewRand(1)
	picks := recorder.PicksOf(r)
	kind := kinds.Pick(r)
	assert.Equal(t, []string{"swap", "ruin and recreate"}[kind], picks.Name())
	assert.Panics(t, func() { new(solver.Kinds).Add("idle", 0) })
	for _, weights := range [][]float64{nil, {0, 0}, {2, -1}, {math.Inf(1)}, make([]float64, 257)} {
		assert.Panics(t, func() { solver.NewMix(weights...) })
	}
}
