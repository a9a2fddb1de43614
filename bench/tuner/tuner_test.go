package tuner

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func unit(name string) Param {
	return Scaled(trace.Param{Name: name, Kind: "float", Min: 0, Max: 1, Default: 0.5}, false)
}

func each(score func(Request) *float64) func([]Request) ([]*float64, error) {
	return func(requests []Request) (scores []*float64, _ error) {
		for _, request := range requests {
			scores = append(scores, score(request))
		}
		return scores, nil
	}
}

// Each takes the offsets from a hidden optimum, and is 0 there.
var landscapes = map[string]func(x []float64) float64{
	"bowl": func(x []float64) (loss float64) {
		for i, v := range x {
			loss += v * v * float64(1+i%3)
		}
		return loss
	},
	"ridge": func(x []float64) (loss float64) {
		for i, v := range x {
			next := x[(i+1)%len(x)]
			loss += 3*(v-next)*(v-next) + v*v
		}
		return loss
	},
	"ripples": func(x []float64) (loss float64) {
		for _, v := range x {
			loss += 2*v*v + 0.03*(1-math.Cos(8*math.Pi*v))
		}
		return loss
	},
}

func TestBeatsRandomSearchWithAThirdOfItsRuns(t *testing.T) {
	const cases, randomTrials, repeats = 20, 100, 20
	for name, loss := range landscapes {
		for _, size := range []int{2, 5, 10} {
			var tuned, random []float64
			for repeat := range uint64(repeats) {
				r := solver.NewRand(repeat)
				var params []Param
				var optimum []float64
				for i := range size {
					params, optimum = append(params, unit(fmt.Sprint(i))), append(optimum, 0.1+0.8*r.Float64())
				}
				truth := func(setting Setting) float64 {
					offsets := slices.Clone(setting)
					for i := range offsets {
						offsets[i] -= optimum[i]
					}
					return loss(offsets)
				}
				runs := 0
				noisy := func(request Request) *float64 {
					runs++
					return new(10 + float64(request.Case) + truth(request.Setting) + 0.05*r.Normal())
				}
				result, err := Search(Config{Params: params, Minimize: true, Cases: cases, Trials: randomTrials, Round: 8, Seed: repeat, Run: each(noisy)})
				require.NoError(t, err)
				require.LessOrEqual(t, runs, cases*randomTrials/3)

				bestSum, best := math.Inf(1), Setting{}
				for range randomTrials {
					sum, setting := 0.0, make(Setting, size)
					for i := range setting {
						setting[i] = r.Float64()
					}
					for c := range cases {
						sum += *noisy(Request{setting, Task{Case: c}})
					}
					if sum < bestSum {
						bestSum, best = sum, setting
					}
				}
				tuned, random = append(tuned, truth(result.Best)), append(random, truth(best))
			}
			slices.Sort(tuned)
			slices.Sort(random)
			t.Logf("%s, %d parameters: median loss %.4f, random search %.4f", name, size, tuned[repeats/2], random[repeats/2])
			assert.Less(t, tuned[repeats/2], random[repeats/2], "%s, %d parameters", name, size)
		}
	}
}

func TestFindsEveryKindAndAvoidsFailures(t *testing.T) {
	params := []Param{
		Scaled(trace.Param{Name: "heat", Kind: "log", Min: 1e-3, Max: 1e9}, false),
		Scaled(trace.Param{Name: "depth", Kind: "int", Min: 1, Max: 9, Default: 1}, false),
		Scaled(trace.Param{Name: "way", Kind: "choice", Max: 2, Choices: []string{"a", "b", "c"}}, false),
	}
	result, err := Search(Config{Params: params, Cases: 1, Trials: 150, Round: 8, Run: each(func(r Request) *float64 {
		if r.Setting[1] > 7 {
			return nil
		}
		return new(100 - math.Abs(math.Log10((r.Setting[0]+1e-9)/500)) + r.Setting[1] - 3*math.Abs(r.Setting[2]-1))
	})})
	require.NoError(t, err)
	assert.InEpsilon(t, 500, result.Best[0], 0.4)
	assert.Equal(t, Setting{7, 1}, result.Best[1:])
	assert.Zero(t, result.Trials[0].Gain)
	assert.True(t, slices.ContainsFunc(result.Trials, func(t *Trial) bool { return t.Failed }))
	best := result.Trials[slices.IndexFunc(result.Trials, func(t *Trial) bool { return slices.Equal(t.Setting, result.Best) })]
	assert.InDelta(t, 100*(107/86.3-1), best.Gain, 0.5)
}

func TestValuesStayInRangeAndRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := float64(rapid.IntRange(0, 1e6).Draw(t, "low"))
		p := trace.Param{Kind: rapid.SampledFrom([]string{"float", "log", "int"}).Draw(t, "kind"), Min: low, Max: low + float64(rapid.IntRange(1, 1e6).Draw(t, "span"))}
		if p.Kind == "log" {
			p.Min += 0.5
		}
		scaled := Scaled(p, false)
		value := scaled.At(rapid.Float64Range(0, 1).Draw(t, "at"))
		require.True(t, p.Min <= value && value <= p.Max, value)
		at, ok := scaled.Place(value)
		require.True(t, ok)
		require.InDelta(t, value, scaled.At(at), 0.01*value+1e-9)
	})
}
