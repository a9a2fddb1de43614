//go:build unix && !linux

package process

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

func isolation() *syscall.SysProcAttr { return &syscall.SysProcAttr{} }

func (t *tree) members() []int { return []int{t.root.Pid} }

func (*tree) currentPeak() int64 { return 0 }

func finalPeak(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" { // which counts bytes
		return peak / 1024
	}
	return peak
}

func (*tree) timeQueued() time.Duration { return 0 }

func (*tree) processorTime() time.Duration { return 0 }

func selfUnderAnotherName() (string, error) { return os.Executable() }

func marked(string) []int { return nil }
