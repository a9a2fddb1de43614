package bench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/solver/trace"
)

const mostVariants = 1000

// variant is one entry of a ranking.
type variant struct {
	name string
	set  []string
	// rival is the command of a program that is not the folder's solver.
	rival string
}

// soleVariant is what a solver with no algorithms to choose from is called.
const soleVariant = "solver"

// variantsOf returns every combination of the values to vary, with each of the algorithms. Once
// something is varied, the algorithms are only those that were asked for.
func variantsOf(options AlgorithmOptions, params []trace.Param, available []string) ([]variant, error) {
	if len(options.Vary)+len(options.Algos)+len(available) == 0 {
		return []variant{{name: soleVariant}}, nil
	}
	variants := []variant{{}}
	if len(options.Vary) == 0 || len(options.Algos) > 0 {
		algos, err := chooseAlgorithms(options.Algos, available)
		if err != nil {
			return nil, err
		}
		variants = nil
		for _, algo := range algos {
			variants = append(variants, variant{name: algo, set: []string{"algo=" + algo}})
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
			combined = append(combined, variant{name: strings.TrimSpace(v.name + " " + assignment), set: append(slices.Clone(v.set), assignment)})
		}
	}
	return combined
}

func chooseAlgorithms(asked, available []string) (chosen []string, err error) {
	if len(available) == 0 {
		return nil, errors.New(`the solver has no algorithms to choose from; declare them with solver.Choice("algo", …), or under [params.algo]`)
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

// withRivals adds programs that are written as name=command.
func withRivals(variants []variant, rivals []string) ([]variant, error) {
	for _, rival := range rivals {
		name, command, _ := strings.Cut(rival, "=")
		if history.CheckName(name) != nil || strings.ContainsAny(name, " /") || strings.TrimSpace(command) == "" {
			return nil, fmt.Errorf("--solver takes NAME=COMMAND, not %q", rival)
		} else if slices.ContainsFunc(variants, func(v variant) bool { return v.name == name }) {
			return nil, fmt.Errorf("two algorithms are named %s", name)
		}
		variants = append(variants, variant{name: name, rival: command})
	}
	return variants, nil
}
