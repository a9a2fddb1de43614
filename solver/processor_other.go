//go:build !unix && !windows

package solver

import "time"

// A system such as WebAssembly has only the wall clock.
func systemProcessorTime() (least, tick time.Duration) { return time.Since(processStart), 0 }
