package tuner

import "math"

const (
	fittingSweeps = 300
	// A solver's seed gets a level of its own only if that leaves at most this share of the noise.
	// Trials of two rounds are then linked through the leader alone, whose luck would add up.
	noiseLeftBySeeds = 0.25
	// A chart would stretch a gain of this share of the merits over its whole height.
	roundingError = 1e-13
)

// estimateGains makes trials that met different cases comparable.
func (s *search) estimateGains() {
	gains, noise := s.fit(func(task Task) Task { return Task{Case: task.Case} })
	gainsBySeed, noiseBySeed := s.fit(func(task Task) Task { return task })
	if noiseBySeed < noiseLeftBySeeds*noise {
		gains = gainsBySeed
	}
	negligible := roundingError * s.largestMerit()
	for i, t := range s.trials {
		t.Gain = gains[i] - gains[0]
		if math.Abs(t.Gain) <= negligible {
			t.Gain = 0
		}
		if s.relative() {
			t.Gain = 100 * math.Expm1(min(t.Gain/100, 100))
		}
	}
}

func (s *search) largestMerit() (largest float64) {
	for _, score := range s.trials[0].scores {
		if score != nil {
			largest = max(largest, math.Abs(s.merit(*score)))
		}
	}
	return largest
}

// fit takes each merit as the sum of a trial's effect and the level of its task's group, by alternating means.
// It returns the effects, and the variance of what they leave unexplained.
func (s *search) fit(groupOf func(Task) Task) (effects []float64, noise float64) {
	type observation struct {
		trial, group int
		merit        float64
	}
	var seen []observation
	groups := map[Task]int{}
	for i, t := range s.trials {
		for task, score := range t.scores {
			if score == nil {
				continue
			}
			if _, isKnown := groups[groupOf(task)]; !isKnown {
				groups[groupOf(task)] = len(groups)
			}
			seen = append(seen, observation{i, groups[groupOf(task)], s.merit(*score)})
		}
	}
	ofTrial, ofGroup := make([]float64, len(s.trials)), make([]float64, len(groups))
	for _, o := range seen {
		ofTrial[o.trial]++
		ofGroup[o.group]++
	}
	effects, levels := make([]float64, len(s.trials)), make([]float64, len(groups))
	for range fittingSweeps {
		clear(levels)
		for _, o := range seen {
			levels[o.group] += (o.merit - effects[o.trial]) / ofGroup[o.group]
		}
		clear(effects)
		for _, o := range seen {
			effects[o.trial] += (o.merit - levels[o.group]) / ofTrial[o.trial]
		}
	}
	for _, o := range seen {
		residual := o.merit - effects[o.trial] - levels[o.group]
		noise += residual * residual
	}
	freedom := len(seen) - len(effects) - len(levels) + 1
	return effects, noise / float64(max(1, freedom))
}
