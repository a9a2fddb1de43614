package check

import "testing"

// LookForSlips makes a test run as a checked build does.
func LookForSlips(t *testing.T) {
	slipsInTests = slips
	t.Cleanup(func() { slipsInTests = nil })
}
