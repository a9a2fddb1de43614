package solver

import (
	"syscall"
	"time"
)

func systemProcessorTime() (least, tick time.Duration) {
	const unit, windowsTick = 100 * time.Nanosecond, time.Second / 64
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess() // neither call fails for the own process
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	length := func(t syscall.Filetime) time.Duration {
		return unit * (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime))
	}
	return length(kernel) + length(user), windowsTick
}
