package history

import (
	"cmp"
	"slices"

	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/solver/trace"
)

// A record has a line for each try, which is one run of the solver on one input. A case is all the tries on an input.

// Merge makes one case of an input's tries. It fails if any of them does.
func Merge(tries []Case) Case {
	merged := tries[0]
	if len(tries) == 1 {
		return merged
	}
	merged.Score, merged.OwnScore, merged.SearchScore, merged.Iters = new(0.0), nil, nil, 0
	merged.Repeat, merged.Curve, merged.tries = 0, nil, tries
	for _, c := range tries {
		merged.Repeats = append(merged.Repeats, c.Score)
		merged.Seconds, merged.MemoryKiB = max(merged.Seconds, c.Seconds), max(merged.MemoryKiB, c.MemoryKiB)
		merged.Warnings = slices.Compact(slices.Sorted(slices.Values(slices.Concat(merged.Warnings, c.Warnings))))
		merged.Iters += c.Iters / int64(len(tries))
		merged.Raced = merged.Raced || c.Raced
		if merged.Score != nil && c.Score == nil {
			merged.Score, merged.Verdict, merged.Message = nil, c.Verdict, c.Message
		} else if merged.Score != nil {
			*merged.Score += *c.Score
		}
	}
	if merged.Score != nil {
		*merged.Score /= float64(len(tries))
	}
	return merged
}

// Tries returns those that a case was merged from, or else the case itself.
func (c Case) Tries() []Case {
	if c.tries == nil {
		return []Case{c}
	}
	return c.tries
}

// BestTry returns the best of those that have a score and their files.
func (c Case) BestTry(minimize bool) (best Case, found bool) {
	aim := trace.Aim{Minimize: minimize}
	for _, try := range c.Tries() {
		if try.Score != nil && !try.hasNoFiles && (!found || aim.Merit(*try.Score) > aim.Merit(*best.Score)) {
			best, found = try, true
		}
	}
	return best, found
}

// Foremost returns the try whose files speak for a case: the first that failed, or else the best.
func (c Case) Foremost(minimize bool) Case {
	tries := c.Tries()
	if at := slices.IndexFunc(tries, func(try Case) bool { return try.Score == nil && !try.hasNoFiles }); at >= 0 {
		return tries[at]
	}
	best, _ := c.BestTry(minimize) // the first try has files
	return best
}

// split returns the tries of a line. Before format 3, one had the scores of all an input's tries, and the files of the first.
func split(line Case) []Case {
	if len(line.Repeats) == 0 {
		return []Case{line}
	}
	var tries []Case
	for repeat, score := range line.Repeats {
		try := line
		try.Repeat, try.Score, try.Repeats, try.hasNoFiles = repeat, score, nil, repeat > 0
		if score != nil {
			try.Verdict, try.Message = Accepted, ""
		}
		tries = append(tries, try)
	}
	return tries
}

// Gather makes cases of a record's lines, in order of seed and name. A seed is run again when its input has changed,
// and so is an instance that was dropped and returns as another. Then only the tries like the latest count.
func Gather(lines []Case) (cases []Case) {
	byName := map[string][]Case{}
	for _, line := range lines {
		for _, try := range split(line) {
			isReplaced := func(earlier Case) bool {
				return earlier.Repeat == try.Repeat || earlier.Input != try.Input || !earlier.Terms.Equal(try.Terms)
			}
			byName[try.Name()] = append(slices.DeleteFunc(byName[try.Name()], isReplaced), try)
		}
	}
	for _, tries := range byName {
		slices.SortFunc(tries, func(a, b Case) int { return cmp.Compare(a.Repeat, b.Repeat) })
		cases = append(cases, Merge(tries))
	}
	slices.SortFunc(cases, Order)
	return cases
}

// Order puts seeds before instances, and each in its natural order.
func Order(a, b Case) int {
	return cmp.Or(instances.CompareNames(a.Instance, b.Instance), cmp.Compare(a.Seed, b.Seed))
}
