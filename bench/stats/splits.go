package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
)

// A feature with more values than maxGroups is cut into quarters if it is a
// number, and otherwise left out.
const maxGroups = 8

// Split is a comparison broken down by a feature that the solver printed.
type Split struct {
	Feature string  `json:"feature"`
	Groups  []Group `json:"groups"`
}

// Group is the cases with one value, or range of values, of a feature.
type Group struct {
	Label string `json:"label"`
	Estimate
}

type observation struct {
	text               string
	number, difference float64
}

// splits uses the features that describe the input. One on which A and B
// disagree describes the solver, and splitting by it would mislead.
func splits(pairs []Pair, differences []float64) []Split {
	samples, unstable := map[string][]observation{}, map[string]bool{}
	for i, pair := range pairs {
		features := maps.Collect(maps.All(pair.A.Features))
		for name, text := range pair.B.Features {
			if other, both := features[name]; both && other != text {
				unstable[name] = true
			}
			features[name] = text
		}
		for name, text := range features {
			number, err := strconv.ParseFloat(text, 64)
			if err != nil {
				number = math.NaN()
			}
			samples[name] = append(samples[name], observation{text, number, differences[i]})
		}
	}
	result := []Split{}
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		if groups := group(samples[name]); len(groups) > 1 && !unstable[name] {
			result = append(result, Split{name, groups})
		}
	}
	return result
}

func group(samples []observation) (groups []Group) {
	slices.SortStableFunc(samples, func(a, b observation) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text))
	})
	sameValue := func(a, b observation) bool { return a.text == b.text }
	least := 1
	if len(slices.CompactFunc(slices.Clone(samples), sameValue)) > maxGroups {
		if math.IsNaN(samples[0].number) {
			return nil
		}
		least = (len(samples) + 3) / 4
	}
	for len(samples) > 0 {
		n := min(least, len(samples))
		for n < len(samples) && sameValue(samples[n], samples[n-1]) {
			n++
		}
		label, differences := samples[0].text, []float64{}
		if !sameValue(samples[0], samples[n-1]) {
			label += " to " + samples[n-1].text
		}
		for _, s := range samples[:n] {
			differences = append(differences, s.difference)
		}
		groups, samples = append(groups, Group{label, estimate(n, Fixed(differences))}), samples[n:]
	}
	return groups
}
