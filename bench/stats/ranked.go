package stats

import (
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/history"
)

// This file chooses the runs that a ranking can hold, and the cases that it goes by.

// rivals says of each run whether it belongs to the largest group that has an input in common.
// Of groups that are equally large, that with the later runs is taken. One run among several is no group.
func rivals(runs []history.Run) []bool {
	runsWith := map[string][]int{}
	for r, run := range slices.Backward(runs) {
		for _, c := range run.Cases {
			if group := runsWith[c.Key()]; !slices.Contains(group, r) {
				runsWith[c.Key()] = append(group, r)
			}
		}
	}
	var largest []int
	for _, group := range runsWith {
		if len(group) > len(largest) || len(group) == len(largest) && slices.Compare(group, largest) > 0 {
			largest = group
		}
	}
	isRival := make([]bool, len(runs))
	for _, r := range largest {
		isRival[r] = len(largest) > 1 || len(runs) == 1
	}
	return isRival
}

// sharedCases returns each rival's cases on the inputs that all rivals have, in one order for all. Other runs get none.
func sharedCases(runs []history.Run) [][]history.Case {
	// Several seeds may have one input, so such cases are matched in their order.
	type key struct {
		input string
		nth   int
	}
	var order []key
	isRival := rivals(runs)
	places, first := make([]map[key]int, len(runs)), slices.Index(isRival, true)
	for r, run := range runs {
		if !isRival[r] {
			continue
		}
		places[r] = make(map[key]int, len(run.Cases))
		seen := map[string]int{}
		for i, c := range run.Cases {
			k := key{c.Key(), seen[c.Key()]}
			seen[k.input]++
			places[r][k] = i
			if r == first {
				order = append(order, k)
			}
		}
		order = slices.DeleteFunc(order, func(k key) bool { return k.nth >= seen[k.input] })
	}
	shared := make([][]history.Case, len(runs))
	for r, run := range runs {
		for i := 0; i < len(order) && isRival[r]; i++ {
			shared[r] = append(shared[r], run.Cases[places[r][order[i]]])
		}
	}
	return shared
}

// leftOut says what a ranking on some of a run's cases does not show. It is empty if there is nothing.
func leftOut(run history.Run, ranked []history.Case) string {
	if len(ranked) == 0 {
		return run.Name + " is not ranked, as it has none of the cases that the ranked runs share."
	}
	if hidden := failures(run.Cases) - failures(ranked); hidden > 0 {
		return fmt.Sprintf("%s failed on %d of the cases that the ranking leaves out, as not all runs have them.", run.Name, hidden)
	}
	return ""
}

func failures(cases []history.Case) int { return len(cases) - len(scoresOf(cases)) }
