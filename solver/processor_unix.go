//go:build unix

package solver

import (
	"syscall"
	"time"
)

func systemProcessorTime() (least, tick time.Duration) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), 0
}
