package stats

import (
	"math"

	"github.com/yaki/yaki/bench/history"
)

// Standing sums up a run against the field.
type Standing struct {
	Name string `json:"name"`
	// Mean is that of the cases with a score, or nil if none has one.
	Mean *float64 `json:"mean"`
	// Relative is the mean relative score in percent, failures included, and
	// Margin half its 95% interval.
	Relative float64  `json:"relative"`
	Margin   *float64 `json:"margin"`
	// Gap is the mean distance in percent from the best known scores. It is nil if none is known, or if a case that has one has failed.
	Gap *float64 `json:"gap,omitempty"`
	// Wins counts the cases on which nothing did better.
	Wins           int     `json:"wins"`
	Failed         int     `json:"failed"`
	MeanSeconds    float64 `json:"mean_seconds"`
	MaxSeconds     float64 `json:"max_seconds"`
	MaxMemoryKiB   int64   `json:"max_memory_kib"`
	MovesPerSecond float64 `json:"moves_per_second"`
	// Warnings are the solver's own.
	Warnings []history.Warning `json:"warnings,omitempty"`
	// Noise is there if the inputs were repeated.
	Noise *Noise         `json:"noise,omitempty"`
	Cases []history.Case `json:"cases"`
	// Instances is there in a ranking, and for a run on instances or with best known scores.
	Instances []Row `json:"instances,omitempty"`
}

func mean(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	return new(Fixed(values).Mean)
}

// Standing sums up one run.
func (f *Field) Standing(run history.Run) Standing {
	s := f.totalsWithNoise(run)
	s.Cases = withoutCurves(run.Cases)
	if len(run.Listed) > 0 {
		s.Instances = f.Rows(run)
	}
	return s
}

func (f *Field) totalsWithNoise(run history.Run) Standing {
	s := f.Totals(run)
	s.Noise, s.Warnings = f.noise(run.Cases), history.Warnings(run.Cases)
	return s
}

// withoutCurves keeps a summary short. The record has them.
func withoutCurves(cases []history.Case) []history.Case {
	cases = append([]history.Case{}, cases...)
	for i := range cases {
		cases[i].Curve = nil
	}
	return cases
}

// Totals is Standing without the list of cases.
func (f *Field) Totals(run history.Run) Standing {
	s := Standing{Name: run.Name, Gap: f.meanGap(run)}
	scores, relatives := make([]float64, 0, len(run.Cases)), make([]float64, 0, len(run.Cases))
	var iters, searching float64
	for _, c := range run.Cases {
		relatives = append(relatives, f.Relative(c))
		seconds := meanSeconds(c)
		s.MeanSeconds += seconds / float64(len(run.Cases))
		s.MaxSeconds, s.MaxMemoryKiB = max(s.MaxSeconds, c.Seconds), max(s.MaxMemoryKiB, c.MemoryKiB)
		if c.Score == nil {
			s.Failed++
			continue
		}
		scores, iters, searching = append(scores, *c.Score), iters+float64(c.Iters), searching+seconds
		if f.IsBest(c) {
			s.Wins++
		}
	}
	interval := Fixed(relatives)
	if f.Scoring == Log {
		interval = geometric(relatives)
	}
	s.Mean, s.Relative, s.MovesPerSecond = mean(scores), interval.Mean, iters/max(searching, 1e-9)
	if radius := interval.High - interval.Mean; !math.IsInf(radius, 0) {
		s.Margin = &radius
	}
	return s
}

func meanSeconds(c history.Case) (seconds float64) {
	if len(c.Repeats) == 0 {
		return c.Seconds
	}
	for _, try := range c.Tries() {
		seconds += try.Seconds / float64(len(c.Tries()))
	}
	return seconds
}

// geometric is the geometric mean of the values that are not zero, times their share of all.
func geometric(values []float64) Interval {
	var logarithms []float64
	for _, value := range values {
		if value > 0 {
			logarithms = append(logarithms, math.Log(value))
		}
	}
	if len(logarithms) == 0 {
		return Fixed(values)
	}
	share, of := float64(len(logarithms))/float64(len(values)), Fixed(logarithms)
	return Interval{share * math.Exp(of.Mean), share * math.Exp(of.Low), share * math.Exp(of.High)}
}

func (f *Field) meanGap(run history.Run) *float64 {
	if len(run.Listed) == 0 {
		return nil
	}
	var gaps []float64
	goals := f.goalsOf(run.Header)
	for _, c := range run.Cases {
		switch best := goals.bestKnown(c); {
		case best == nil:
		case c.Score == nil:
			return nil
		default:
			gaps = append(gaps, f.gap(*c.Score, *best))
		}
	}
	return mean(gaps)
}
