// Package misuse names wrong calls to the toolbox. Every test stands behind
// `if misuse.Checked`, which is a constant, so only a checked build pays for it.
package misuse

import "fmt"

// Require panics with a message unless a call was right.
func Require(right bool, format string, values ...int) {
	if right {
		return
	}
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = value
	}
	panic(fmt.Sprintf(format, args...))
}

// Index panics unless 0 ≤ index < size. call names the method, as in "container.IndexSet.Add".
func Index(call string, index, size int) {
	if index < 0 || index >= size {
		panic(fmt.Sprintf("%s: %d is out of range; it must be at least 0 and below %d", call, index, size))
	}
}
