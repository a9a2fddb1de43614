package net

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func randomWeights(r *solver.Rand, inputs, hidden, least, most int) Weights {
	w := Weights{inputs, hidden, r.Uint64(), make([]int8, (inputs+1)*hidden), make([]int8, hidden+1)}
	for i := range w.First {
		w.First[i] = int8(r.Range(least, most))
	}
	for i := range w.Second {
		w.Second[i] = int8(r.Range(-3, 3))
	}
	return w
}

func randomFeatures(r *solver.Rand, count, limit int) (features []int32) {
	for range count {
		features = append(features, int32(r.Intn(limit)))
	}
	return features
}

// plainly is the naive twin, as one would write it for speed.
func plainly(w *Weights, features []int32, sums []int32) int {
	for unit, bias := range w.First[w.Inputs*w.Hidden:] {
		sums[unit] = int32(bias)
	}
	for _, feature := range features {
		if int(feature) < w.Inputs {
			for unit, weight := range w.First[int(feature)*w.Hidden:][:len(sums)] {
				sums[unit] += int32(weight)
			}
		}
	}
	total := HiddenScale * int64(w.Second[w.Hidden])
	for unit, sum := range sums {
		total += int64(max(sum, 0) * int32(w.Second[unit]))
	}
	return scaled(total)
}

func TestPackedLanesMatchThePlainLoop(t *testing.T) {
	r := solver.NewRand(1)
	for _, span := range [][2]int{{-128, 127}, {127, 127}, {-128, -128}} {
		w := randomWeights(r, r.Range(1, 300), Block*r.Range(1, 3), span[0], span[1])
		n := New(w)
		for _, count := range []int{0, 1, 30, MaxActive} {
			features := randomFeatures(r, count, w.Inputs+2)
			require.Equal(t, plainly(&w, features, make([]int32, w.Hidden)), n.Evaluate(features))
			require.Zero(t, testing.AllocsPerRun(1, func() { n.Evaluate(features) }))
		}
	}
}

func TestTheTextReadsBack(t *testing.T) {
	for seed := range uint64(30) {
		r := solver.NewRand(seed)
		w := randomWeights(r, r.Range(1, 20), Block, -128, 127)
		for _, text := range []string{w.String(), "\ufeff" + strings.ReplaceAll(w.String(), "\n", "\r\n")} {
			read, err := Parse(text)
			require.NoError(t, err)
			require.Equal(t, w, read)
		}
		_, err := Parse(string(slices.Delete([]rune(w.String()), 70, 73)))
		require.Error(t, err)
	}
}

func BenchmarkEvaluate(b *testing.B) {
	r := solver.NewRand(1)
	w, features, sums := randomWeights(r, 336, 2*Block, -128, 127), randomFeatures(r, 30, 336), make([]int32, 2*Block)
	n := New(w)
	b.Run("packed", func(b *testing.B) {
		for b.Loop() {
			n.Evaluate(features)
		}
	})
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			plainly(&w, features, sums)
		}
	})
}

func TestATextInUTF16ReadsAlike(t *testing.T) {
	w := randomWeights(solver.NewRand(1), 5, Block, -128, 127)
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		inUTF16 := func(text string) string {
			encoded, err := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+text)))
			require.NoError(t, err)
			return string(encoded)
		}
		read, err := Parse(inUTF16(w.String()))
		require.NoError(t, err)
		require.Equal(t, w, read)
		_, err = Parse(inUTF16("\r\n"))
		require.ErrorIs(t, err, ErrEmpty)
	}
}

func TestFeaturesPastTheLimitsAreRefused(t *testing.T) {
	require.NoError(t, Verify(append(make([]int32, MaxActive-1), maxInputs-1)))
	require.EqualError(t, Verify(make([]int32, MaxActive+1)), "a position has 257 features, and may have 256")
	require.ErrorContains(t, Verify([]int32{0, maxInputs}), "a feature is 65536")
	require.ErrorContains(t, Verify([]int32{-1}), "a feature is -1")
}
