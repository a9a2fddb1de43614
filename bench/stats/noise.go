package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/yaki/yaki/bench/history"
)

// A score has collapsed if it lies below the usual by this share, and by this many times the typical deviation.
const collapseShare, collapseDeviations = 0.03, 8

// Noise says where the scatter of a run with repeats comes from. The figures are standard deviations, in percent of the mean score.
type Noise struct {
	// Solver is between the seeds of one input, and Inputs between inputs with that taken out.
	Solver    float64    `json:"solver"`
	Inputs    float64    `json:"inputs"`
	Collapsed []Collapse `json:"collapsed"`
}

// Collapse is a score far worse than is usual for its input.
type Collapse struct {
	Seed     uint64 `json:"seed"`
	Instance string `json:"instance,omitempty"`
	// Repeat counts the solver's seeds from 0.
	Repeat int     `json:"repeat"`
	Score  float64 `json:"score"`
	Usual  float64 `json:"usual"`
}

// Title names the input in a sentence.
func (c Collapse) Title() string { return history.Case{Seed: c.Seed, Instance: c.Instance}.Title() }

// Median returns the middle value, or the mean of the middle two.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[(len(sorted)-1)/2]/2 + sorted[len(sorted)/2]/2
}

// noise returns nil unless some case has two scores.
func (f *Field) noise(cases []history.Case) *Noise {
	var means, variances, errorsOfMeans []float64
	var candidates []Collapse
	for _, c := range cases {
		scores := scoresOfTries(c)
		if len(scores) < 2 {
			continue
		}
		mean, variance := stat.MeanVariance(scores, nil)
		means, variances = append(means, mean), append(variances, variance)
		errorsOfMeans = append(errorsOfMeans, variance/float64(len(scores)))
		for repeat, score := range c.Repeats {
			if score != nil {
				candidates = append(candidates, Collapse{c.Seed, c.Instance, repeat, *score, Median(scores)})
			}
		}
	}
	if len(means) == 0 {
		return nil
	}
	percent := 100 / max(math.Abs(stat.Mean(means, nil)-f.Offset), math.SmallestNonzeroFloat32)
	noise := &Noise{Solver: percent * math.Sqrt(stat.Mean(variances, nil)), Collapsed: f.collapsed(candidates)}
	if len(means) > 1 {
		noise.Inputs = percent * math.Sqrt(max(0, stat.Variance(means, nil)-stat.Mean(errorsOfMeans, nil)))
	}
	return noise
}

// BelowUsual returns the cases that fall far short of the field's median for their input, when the run's other cases do not.
func (f *Field) BelowUsual(cases []history.Case) []Collapse {
	const leastCases = 5
	var candidates []Collapse
	for _, c := range cases {
		merits := slices.DeleteFunc(slices.Clone(f.on(c.Key()).scores), func(merit float64) bool { return math.IsInf(merit, 0) })
		if c.Score != nil && len(merits) > 0 {
			candidates = append(candidates, Collapse{Seed: c.Seed, Instance: c.Instance, Score: *c.Score, Usual: f.sign() * Median(merits)})
		}
	}
	if len(candidates) < leastCases {
		return nil
	}
	return f.collapsed(candidates)
}

func (f *Field) collapsed(candidates []Collapse) []Collapse {
	var leads, deviations []float64
	for _, c := range candidates {
		leads = append(leads, f.sign()*(c.Score-c.Usual)/max(math.Abs(c.Usual-f.Offset), math.Abs(c.Score-f.Offset), math.SmallestNonzeroFloat64))
	}
	typical := Median(leads)
	for _, lead := range leads {
		deviations = append(deviations, math.Abs(lead-typical))
	}
	floor := min(typical, 0) - max(collapseShare, collapseDeviations*Median(deviations))
	collapsed := []Collapse{}
	for i, c := range candidates {
		if leads[i] < floor {
			collapsed = append(collapsed, c)
		}
	}
	return collapsed
}
