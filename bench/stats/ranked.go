package stats

import (
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/history"
)

// This file chooses the runs that a ranking can hold, and the cases that it goes by.

// rivals returns the indices, in order, of the largest group of runs that has an input in common.
// Of groups that are equally large, that with the later runs is taken. One run among several is no group.
func rivals(runs []history.Run) []int {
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
	if len(largest) == 1 && len(runs) > 1 {
		return nil
	}
	slices.Reverse(largest)
	return largest
}

// slot names a case across runs. Several seeds may have one input, so such cases are matched in their order.
type slot struct {
	input string
	nth   int
}

// slotsOf returns the slots of some cases in their order, and the case in each.
func slotsOf(cases []history.Case) (order []slot, caseIn map[slot]*history.Case) {
	caseIn, seen := make(map[slot]*history.Case, len(cases)), map[string]int{}
	for i, c := range cases {
		s := slot{c.Key(), seen[c.Key()]}
		seen[s.input]++
		order = append(order, s)
		caseIn[s] = &cases[i]
	}
	return order, caseIn
}

// sharedCases returns each rival's cases on the inputs that all rivals have, in the first rival's order. Other runs get none.
func sharedCases(runs []history.Run) [][]history.Case {
	var common []slot
	casesOf := map[int]map[slot]*history.Case{}
	for i, r := range rivals(runs) {
		order, caseIn := slotsOf(runs[r].Cases)
		if i == 0 {
			common = order
		}
		common = slices.DeleteFunc(common, func(s slot) bool { return caseIn[s] == nil })
		casesOf[r] = caseIn
	}
	shared := make([][]history.Case, len(runs))
	for r, caseIn := range casesOf {
		for _, s := range common {
			shared[r] = append(shared[r], *caseIn[s])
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
