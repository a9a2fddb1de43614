package game

import (
	"github.com/yaki/yaki/solver"
)

// reserve makes room in a tree's slice for more items. Growing copies the whole slice, which near
// the deadline would make the search late. So a slice grows early, to what the whole search is likely
// to need, but not past the limit. The phase must have begun with the search.
func reserve[T any](phase *solver.Run, items []T, more, limit int) []T {
	const (
		cheapToCopy = 1 << 14
		headroom    = 2
	)
	needed := len(items) + more
	if needed <= cap(items) || needed < cheapToCopy || needed > limit {
		return items
	}
	forecast := min(headroom*float64(needed)/phase.Progress(), float64(limit))
	return append(make([]T, 0, int(forecast)), items...)
}
