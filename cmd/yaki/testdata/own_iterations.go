package main

import "os"

// This makes the solver's own budget one of iterations, so that a tuning which is held to that budget repeats.
func init() {
	if os.Getenv("YAKI_ITERS") == "" {
		os.Setenv("YAKI_ITERS", "20000")
	}
}
