package tuner

import "math"

const fittingSweeps = 300

// estimateGains makes trials that met different cases comparable. It fits each
// merit as the sum of a trial's effect and a case's, by alternating means.
func (s *search) estimateGains() {
	type observation struct {
		trial, onCase int
		merit         float64
	}
	var seen []observation
	gains, runs, counts := make([]float64, len(s.trials)), make([]float64, len(s.trials)), make([]float64, s.Cases)
	for i, t := range s.trials {
		for task, score := range t.scores {
			if score != nil {
				seen, runs[i], counts[task.Case] = append(seen, observation{i, task.Case, s.merit(*score)}), runs[i]+1, counts[task.Case]+1
			}
		}
	}
	levels := make([]float64, s.Cases)
	for range fittingSweeps {
		clear(levels)
		for _, o := range seen {
			levels[o.onCase] += (o.merit - gains[o.trial]) / counts[o.onCase]
		}
		clear(gains)
		for _, o := range seen {
			gains[o.trial] += (o.merit - levels[o.onCase]) / runs[o.trial]
		}
	}
	for i, t := range s.trials {
		t.Gain = gains[i] - gains[0]
		if s.relative() {
			t.Gain = 100 * math.Expm1(min(t.Gain/100, 100))
		}
	}
}
