//go:build unix && !linux

package process

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func family(pid int) []int { return []int{pid} }

func currentPeak(int) int64 { return 0 }

func finalPeak(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" { // which counts bytes
		return peak / 1024
	}
	return peak
}

func timeQueued(int) time.Duration { return 0 }
