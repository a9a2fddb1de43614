package history

import "slices"

// Merge makes one case of an input's runs with different solver seeds. It fails if any of them does.
func Merge(repeats []Case) Case {
	merged := repeats[0]
	if len(repeats) == 1 {
		return merged
	}
	merged.Score, merged.OwnScore, merged.SearchScore, merged.Iters = new(0.0), nil, nil, 0
	for _, c := range repeats {
		merged.Repeats = append(merged.Repeats, c.Score)
		merged.Seconds, merged.MemoryKiB = max(merged.Seconds, c.Seconds), max(merged.MemoryKiB, c.MemoryKiB)
		merged.Warnings = slices.Compact(slices.Sorted(slices.Values(slices.Concat(merged.Warnings, c.Warnings))))
		merged.Iters += c.Iters / int64(len(repeats))
		if merged.Score != nil && c.Score == nil {
			merged.Score, merged.Verdict, merged.Message = nil, c.Verdict, c.Message
		} else if merged.Score != nil {
			*merged.Score += *c.Score
		}
	}
	if merged.Score != nil {
		*merged.Score /= float64(len(repeats))
	}
	return merged
}
