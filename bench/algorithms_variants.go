package bench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/solver/trace"
)

const mostVariants = 1000

// variant is one entry of a ranking.
type variant struct {
	name string
	set  []string
}

// variantsOf returns every combination of the values to vary, with each of the algorithms. Once
// something is varied, the algorithms are only those that were asked for.
func variantsOf(options AlgorithmOptions, params []trace.Param, available []string) ([]variant, error) {
	variants := []variant{{}}
	if len(options.Vary) == 0 || len(options.Algos) > 0 {
		algos, err := chooseAlgorithms(options.Algos, available)
		if err != nil {
			return nil, err
		}
		variants = nil
		for _, algo := range algos {
			variants = append(variants, variant{algo, []string{"algo=" + algo}})
		}
	}
	for _, axis := range options.Vary {
		name, values, found := strings.Cut(axis, "=")
		if !found {
			return nil, fmt.Errorf("--vary takes NAME=V1,V2, not %q", axis)
		} else if len(contest.Without(variants[0].set, []string{axis})) < len(variants[0].set) {
			return nil, fmt.Errorf("%s is varied twice", name)
		}
		var assignments []string
		for value := range strings.SplitSeq(values, ",") {
			if assignment := strings.TrimSpace(name) + "=" + strings.TrimSpace(value); !slices.Contains(assignments, assignment) {
				assignments = append(assignments, assignment)
			}
		}
		if err := contest.CheckSettings(params, assignments...); err != nil {
			return nil, err
		} else if len(variants)*len(assignments) > mostVariants {
			return nil, fmt.Errorf("--vary gives more than %d combinations; `yaki tune` searches so many", mostVariants)
		}
		variants = combine(variants, assignments)
	}
	return variants, nil
}

func combine(variants []variant, assignments []string) (combined []variant) {
	for _, v := range variants {
		for _, assignment := range assignments {
			combined = append(combined, variant{strings.TrimSpace(v.name + " " + assignment), append(slices.Clone(v.set), assignment)})
		}
	}
	return combined
}

func chooseAlgorithms(asked, available []string) (chosen []string, err error) {
	if len(available) == 0 {
		return nil, errors.New(`the solver has no algorithms to compare; declare them with solver.Choice("algo", …), give --vary, or name a built-in problem`)
	} else if len(asked) == 0 {
		return available, nil
	}
	for _, algo := range asked {
		if !slices.Contains(available, algo) {
			return nil, fmt.Errorf("unknown algo %q; choose from %s", algo, strings.Join(available, ", "))
		} else if !slices.Contains(chosen, algo) {
			chosen = append(chosen, algo)
		}
	}
	return chosen, nil
}
