package stats

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/solver"
)

// outcome is a failure if the score is NaN.
func outcome(seed int, score float64) history.Case {
	c := history.Case{Seed: uint64(seed), Input: fmt.Sprint("input", seed), Verdict: history.WrongAnswer}
	if !math.IsNaN(score) {
		c.Verdict, c.Score = history.Accepted, &score
	}
	return c
}

func compareScores(minimize bool, scoring string, a, b []float64) Comparison {
	field := NewField(minimize)
	var pairs []Pair
	for i := range a {
		pairs = append(pairs, Pair{outcome(i, a[i]), outcome(i, b[i])})
		field.Add(pairs[i].A)
		field.Add(pairs[i].B)
	}
	return field.Compare("a", "b", pairs, scoring, Fixed)
}

var noises = map[string]func(r *solver.Rand) float64{
	"normal":    (*solver.Rand).Normal,
	"skewed":    func(r *solver.Rand) float64 { return math.Exp(1.5 * r.Normal()) },
	"whole":     func(r *solver.Rand) float64 { return float64(r.Intn(2)) },
	"rare loss": func(r *solver.Rand) float64 { return -500 * float64(r.Intn(20)/19) },
	"flaky": func(r *solver.Rand) float64 {
		if r.Intn(20) == 0 {
			return math.NaN()
		}
		return r.Normal()
	},
}

// simulate returns how many of 1,000 comparisons get each verdict. A race looks
// after every seed.
func simulate(noise func(*solver.Rand) float64, gain float64, seeds int, scoring string, racing bool) map[string]int {
	verdicts, r := map[string]int{}, solver.NewRand(1)
	for range 1000 {
		field, pairs, verdict := NewField(false), []Pair{}, Unclear
		for seed := 0; seed < seeds && verdict == Unclear; seed++ {
			ease := 1000 + 500*r.Float64()
			pairs = append(pairs, Pair{outcome(seed, ease+noise(r)), outcome(seed, ease+noise(r)+gain)})
			field.Add(pairs[seed].A)
			field.Add(pairs[seed].B)
			if racing {
				verdict = field.Decide(pairs, scoring, Anytime).Verdict
			}
		}
		if !racing {
			verdict = field.Decide(pairs, scoring, Fixed).Verdict
		}
		verdicts[verdict]++
	}
	return verdicts
}

func TestEqualSolversRarelyGetAVerdict(t *testing.T) {
	for name, noise := range noises {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, c := range []struct {
				seeds   int
				scoring string
				racing  bool
			}{{10, Raw, false}, {100, Raw, false}, {100, Relative, false}, {100, Rank, false}, {100, Raw, true}} {
				wrong := 1000 - simulate(noise, 0, c.seeds, c.scoring, c.racing)[Unclear]
				t.Logf("%+v: %d in 1000", c, wrong)
				require.LessOrEqual(t, wrong, 60, "%+v", c)
			}
		})
	}
}

func TestHalfAStandardDeviationIsFound(t *testing.T) {
	for name, deviation := range map[string]float64{"normal": 1, "skewed": math.Sqrt(math.Exp(2.25) * (math.Exp(2.25) - 1))} {
		for _, racing := range []bool{false, true} {
			found := simulate(noises[name], deviation*math.Sqrt2/2, 100, Raw, racing)[Better]
			t.Logf("%s, racing %v: %d in 1000", name, racing, found)
			require.GreaterOrEqual(t, found, 950, "%s, racing %v", name, racing)
		}
	}
}

func TestFiguresOfAComparison(t *testing.T) {
	a, b := []float64{10, 20, 30, 40, 50, 60, 70, 80}, []float64{12, 23, 29, 44, 50, 65, 73, 84}
	c := compareScores(false, Raw, a, b)
	require.Equal(t, []any{Better, 2.5, 6, 1, 1, uint64(5)}, []any{c.Verdict, c.Difference, c.Wins, c.Losses, c.Ties, c.Movers[0].Seed})
	// The variance is 30/7, and Student's 98% quantile for 7 degrees of freedom 2.5168.
	require.InDelta(t, 2.5-2.5168*math.Sqrt(30.0/7/8), *c.Low, 1e-4)

	c = compareScores(true, Raw, a, b)
	require.Equal(t, []any{Worse, 2.5, 1, 6}, []any{c.Verdict, c.Difference, c.Wins, c.Losses})
	require.Equal(t, Worse, compareScores(true, Rank, append(a, a...), append(b, b...)).Verdict)

	c = compareScores(false, Raw, a[:3], []float64{11, 21, 31})
	require.Equal(t, []any{Unclear, 3}, []any{c.Verdict, c.MoreSeeds}, "three wins may be luck")
	c = compareScores(false, Raw, a, a)
	require.Equal(t, []any{Unclear, 0, 0.0}, []any{c.Verdict, c.MoreSeeds, *c.High})
	require.Nil(t, compareScores(false, Raw, a[:1], b[:1]).Low)
}

func TestAFailureLosesToAnyScore(t *testing.T) {
	nan := math.NaN()
	for _, minimize := range []bool{false, true} {
		for _, score := range []float64{-7, 0, 0.5, 1e9} {
			for _, scoring := range []string{Raw, Relative, Rank} {
				a := []float64{score, score, score, score, score, score, nan}
				c := compareScores(minimize, scoring, a, []float64{nan, nan, nan, nan, nan, nan, nan})
				require.Equal(t, []any{Worse, 6, 1}, []any{c.Verdict, c.Losses, c.Ties}, "%v %v %s", minimize, score, scoring)
			}
		}
	}
}

func TestRelativeAndRankScores(t *testing.T) {
	for _, c := range []struct {
		minimize        bool
		own, best, want float64
	}{{false, 50, 200, 25}, {true, 200, 50, 25}, {false, -200, -50, 25}, {true, -50, -200, 25}, {false, -1, 5, 0}, {true, 3, 0, 25}, {true, 0, 0, 100}} {
		field := NewField(c.minimize)
		field.Add(outcome(0, c.best))
		field.Add(outcome(0, math.NaN()))
		require.Equal(t, c.want, field.Relative(outcome(0, c.own)), "%+v", c)
	}
	field := NewField(false)
	for _, score := range []float64{1, 5, 5, 9, math.NaN()} {
		field.Add(outcome(0, score))
	}
	require.Equal(t, 62.5, field.Rank(outcome(0, 5)))
}

func TestCasesArePairedByInput(t *testing.T) {
	at := func(seed uint64, input string) history.Case { return history.Case{Seed: seed, Input: input} }
	pairs := Pairs([]history.Case{at(0, "x"), at(1, "y"), at(2, "same"), at(3, "same")}, []history.Case{at(0, "y"), at(1, "z"), at(3, "same")})
	require.Equal(t, []Pair{{at(1, "y"), at(0, "y")}, {at(3, "same"), at(3, "same")}}, pairs)
}

func TestSplitsByFeature(t *testing.T) {
	var pairs []Pair
	for seed := range 40 {
		a, b := outcome(seed, 0), outcome(seed, float64(seed/10))
		a.Features = map[string]string{"N": fmt.Sprint(seed + 5), "kind": fmt.Sprint(seed%2 == 0), "moves": "1", "fixed": "3"}
		b.Features = map[string]string{"moves": fmt.Sprint(seed % 3)}
		pairs = append(pairs, Pair{a, b})
	}
	var got []string
	for _, split := range NewField(false).Compare("a", "b", pairs, Raw, Fixed).Splits {
		for _, group := range split.Groups {
			got = append(got, fmt.Sprint(split.Feature, " ", group.Label, ": ", group.Cases, group.Difference))
		}
	}
	require.Equal(t, []string{"N 5 to 14: 10 0", "N 15 to 24: 10 1", "N 25 to 34: 10 2", "N 35 to 44: 10 3", "kind false: 20 1.5", "kind true: 20 1.5"}, got)
}
