package stats

import (
	"cmp"
	"math"
	"slices"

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
	// Gap is the mean distance from the best known scores in percent, if any is known.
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
}

func mean(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	return new(Fixed(values).Mean)
}

// Standing sums up one run. known maps an input's hash to its best known score.
func (f *Field) Standing(run history.Run, known map[string]float64) Standing {
	s := f.Totals(run, known)
	s.Noise, s.Warnings = f.noise(run.Cases), history.Warnings(run.Cases)
	s.Cases = append([]history.Case{}, run.Cases...)
	return s
}

// Totals is Standing without the list of cases.
func (f *Field) Totals(run history.Run, known map[string]float64) Standing {
	s := Standing{Name: run.Name}
	var gaps []float64
	scores, relatives := make([]float64, 0, len(run.Cases)), make([]float64, 0, len(run.Cases))
	var iters, searching float64
	for _, c := range run.Cases {
		relatives = append(relatives, f.Relative(c))
		s.MeanSeconds += c.Seconds / float64(len(run.Cases))
		s.MaxSeconds, s.MaxMemoryKiB = max(s.MaxSeconds, c.Seconds), max(s.MaxMemoryKiB, c.MemoryKiB)
		if c.Score == nil {
			s.Failed++
			continue
		}
		scores, iters, searching = append(scores, *c.Score), iters+float64(c.Iters), searching+c.Seconds
		if best := known[c.Input]; best != 0 {
			gaps = append(gaps, 100*f.sign()*(best-*c.Score)/math.Abs(best))
		}
		if f.IsBest(c) {
			s.Wins++
		}
	}
	interval := Fixed(relatives)
	s.Mean, s.Gap, s.Relative, s.MovesPerSecond = mean(scores), mean(gaps), interval.Mean, iters/max(searching, 1e-9)
	if len(relatives) > 1 {
		s.Margin = new(interval.High - interval.Mean)
	}
	return s
}

// Standings ranks runs by their relative score.
func (f *Field) Standings(runs []history.Run, known map[string]float64) []Standing {
	standings := []Standing{}
	for _, run := range runs {
		standings = append(standings, f.Standing(run, known))
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Relative, a.Relative) })
	return standings
}
