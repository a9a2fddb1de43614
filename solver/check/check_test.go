package check_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// bins spreads items over bins, and scores minus the sum of the squared loads.
// bug plants a fault, or a harmless habit.
type bins struct {
	bug     string
	weights []float64
	bin     []int
	loads   []float64
	last    shift
	undone  []shift
}

type shift struct{ Item, From, To int }

func newBins(bug string, fractional bool) *bins {
	b, r := &bins{bug: bug, loads: make([]float64, 5)}, solver.NewRand(1)
	for i := range 20 {
		weight := float64(r.Range(1, 99))
		if fractional {
			weight *= math.Pi / 7
		}
		b.weights, b.bin = append(b.weights, weight), append(b.bin, i%5)
		b.loads[i%5] += weight
	}
	return b
}

func (b *bins) Score() (score float64) {
	loads := make([]float64, len(b.loads))
	for i, bin := range b.bin {
		loads[bin] += b.weights[i]
	}
	for _, load := range loads {
		score -= load * load
	}
	return score
}

func (b *bins) CopyFrom(src *bins) {
	bin, loads := append(b.bin[:0:0], src.bin...), append(b.loads[:0:0], src.loads...)
	switch src.bug {
	case "shared solution":
		bin = src.bin
	case "shared cache":
		loads = src.loads
	case "cache not copied":
		loads = append(b.loads, make([]float64, len(src.loads)-len(b.loads))...)
	}
	*b = *src // shares weights, which is never written, and the scratch space
	b.bin, b.loads = bin, loads
}

func (b *bins) Kind(shift) string { return "shift" }

func (b *bins) Propose(r *solver.Rand) (shift, bool) {
	item, to := r.Two(len(b.bin), len(b.loads))
	return shift{item, b.bin[item], to}, to != b.bin[item] || b.bug == "same bin"
}

func (b *bins) Delta(m shift, floor float64) float64 {
	w := b.weights[m.Item]
	gain := 2 * w * (b.loads[m.From] - b.loads[m.To] - w)
	switch b.bug {
	case "off by one":
		if m.Item == 13 {
			gain++
		}
	case "drift":
		gain += 2e-4
	case "single precision":
		gain = float64(float32(gain))
	case "alters":
		b.bin[m.Item] = m.To
	case "alters cache":
		b.loads[m.To]++
	case "hasty exit":
		if -2*w*w < floor {
			return solver.Rejected
		}
	case "sound exit":
		if bound := 2 * w * (b.loads[m.From] - b.loads[m.To]); bound < floor {
			return bound
		}
	case "NaN":
		return math.NaN()
	}
	return gain
}

func (b *bins) Apply(m shift) {
	b.bin[m.Item] = m.To
	b.loads[m.From] -= b.weights[m.Item]
	b.loads[m.To] += b.weights[m.Item]
}

func (b *bins) Try(r *solver.Rand, floor float64) (float64, bool) {
	m, ok := b.Propose(r)
	if !ok {
		return 0, false
	}
	gain := b.Delta(m, floor)
	b.Apply(m)
	b.last, b.undone = m, append(b.undone[:0], shift{m.Item, m.To, m.From})
	return gain, true
}

func (b *bins) Undo() {
	switch b.bug {
	case "undo forgets":
	case "undo forgets cache":
		b.bin[b.last.Item] = b.last.From
	default:
		b.Apply(b.undone[0])
	}
}

func checking(seed uint64) *solver.Run {
	return solver.NewRun(solver.Config{Seed: seed, Iters: 5000, Check: true})
}

func TestPlantedBugsAreNamed(t *testing.T) {
	for bug, want := range map[string]struct{ local, trial string }{
		"off by one":         {"Delta returned a wrong change", "Try returned a wrong change"},
		"same bin":           {"Delta returned a wrong change", "Try returned a wrong change"},
		"NaN":                {"Delta returned a wrong change", "Try returned a wrong change"},
		"drift":              {"Delta drifts", "Try drifts"},
		"alters":             {"Delta alters the state", ""},
		"alters cache":       {"Delta", ""},
		"hasty exit":         {"early exit that wrongly rejects", "early exit that wrongly rejects"},
		"shared solution":    {"shallow copy", "shallow copy"},
		"shared cache":       {"shallow copy", "shallow copy"},
		"cache not copied":   {"CopyFrom does not copy loads", "CopyFrom does not copy loads"},
		"undo forgets":       {"", "Undo is incomplete"},
		"undo forgets cache": {"", "Undo is incomplete: it leaves loads changed"},
	} {
		state := func() *bins { return newBins(bug, bug == "drift") }
		if want.local != "" {
			require.ErrorContains(t, check.Local(state(), check.Options{}), want.local, bug)
			_, err := heuristics.Anneal(checking(1), state(), heuristics.AnnealOptions{StartTemp: 5000, EndTemp: 500})
			require.ErrorContains(t, err, want.local, bug)
		}
		if want.trial != "" {
			require.ErrorContains(t, check.Trial(state(), check.Options{}), want.trial, bug)
			_, err := heuristics.AnnealTrial(checking(1), state(), heuristics.AnnealOptions{StartTemp: 5000, EndTemp: 500})
			require.ErrorContains(t, err, want.trial, bug)
		}
	}
}

func TestAReportShowsTheMoveAndBothChanges(t *testing.T) {
	require.Regexp(t, `^check failed at move \d+: Delta returned a wrong change in score
  move: +\{Item:13 From:\d To:\d\}
  kind: +shift
  claimed change: -?\d*[13579]
  true change: +-?\d*[02468]$`, check.Local(newBins("off by one", false), check.Options{}).Error())
}

func TestCorrectStatesRaiseNoAlarm(t *testing.T) {
	for _, habit := range []string{"", "single precision", "sound exit"} {
		for seed := range uint64(10) {
			state := newBins(habit, seed%2 == 0)
			require.NoError(t, check.Local(state, check.Options{Seed: seed, Moves: 5000}), habit)
			require.NoError(t, check.Trial(state, check.Options{Seed: seed, Moves: 5000}), habit)
			_, err := heuristics.Climb(checking(seed), state, heuristics.ClimbOptions{Stall: 100})
			require.NoError(t, err, habit)
		}
	}
}

func TestCheckingDoesNotChangeARun(t *testing.T) {
	plain, checked := newBins("", false), newBins("", false)
	_, err := heuristics.Anneal(solver.NewRun(solver.Config{Seed: 1, Iters: 5000}), plain, heuristics.AnnealOptions{})
	require.NoError(t, err)
	_, err = heuristics.Anneal(checking(1), checked, heuristics.AnnealOptions{})
	require.NoError(t, err)
	require.Equal(t, plain.bin, checked.bin)
}

func TestAStateWithoutMovesDoesNotPass(t *testing.T) {
	single := &bins{weights: []float64{1}, bin: []int{0}, loads: []float64{1}}
	require.ErrorContains(t, check.Local(single, check.Options{}), "nothing was checked")
}
