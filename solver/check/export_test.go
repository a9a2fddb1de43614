package check

import "testing"

// LookForSlips makes a test run as a checked build does.
func LookForSlips(t *testing.T) {
	before := findSlips
	findSlips = slips
	t.Cleanup(func() { findSlips = before })
}
