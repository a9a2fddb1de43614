//go:build !submission

package solver

import (
	"fmt"
	"math"
	"os"
	"strings"
)

// Classify states a feature of the input, such as its size. `yaki compare` breaks its results down
// by it, and `yaki tune --by` finds values for each class of input. From here on the parameters have
// the values of this input's class, so call it on the run that solve is given, before any search.
func (r *Run) Classify(feature string, value float64) {
	fmt.Fprintln(os.Stderr, "[DATA]", feature, "=", value)
	for _, line := range strings.Split(os.Getenv("YAKI_CLASSES"), "\n") {
		var name string
		var from, below float64
		words := strings.SplitN(line, " ", 4)
		if _, err := fmt.Sscan(line, &name, &from, &below); err == nil && len(words) == 4 && name == feature && from <= value && value < below {
			r.adopt(strings.Split(words[3], ","))
		}
	}
}

func (r *Run) adopt(assignments []string) {
	class, err := ParseSettings(Params(""), assignments...)
	if err != nil {
		r.Fail(fmt.Errorf("YAKI_CLASSES: %w", err))
		return
	}
	r.config.Settings = class.over(r.config.Settings)
	r.config.Settings.publish()
	r.Rand.mixes = newRandContext(r.config.Settings).mixes
}

// over returns these settings, with those of base where they have none.
func (s Settings) over(base Settings) Settings {
	merged := Settings{append([]float64{}, base.values...)}
	for id, value := range s.values {
		if id == len(merged.values) {
			merged.values = append(merged.values, value)
		} else if !math.IsNaN(value) {
			merged.values[id] = value
		}
	}
	return merged
}
