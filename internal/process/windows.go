//go:build windows

package process

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func kill(p *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
	_ = p.Kill() // either may find it gone already
}

func sweep(*os.Process) {}

var memoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

func currentPeak(pid int) int64 {
	handle, err := syscall.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return 0
	}
	defer syscall.CloseHandle(handle)
	var counters struct { // PROCESS_MEMORY_COUNTERS
		size, pageFaults uint32
		peakWorkingSet   uintptr
		_                [7]uintptr
	}
	counters.size = uint32(unsafe.Sizeof(counters))
	_, _, _ = memoryInfo.Call(uintptr(handle), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size))
	return int64(counters.peakWorkingSet / 1024)
}

func finalPeak(*os.ProcessState) int64 { return 0 }

// Wrap leaves the command as it is, so the solver shares the tester's variables and standard error.
func Wrap(words, env []string, _ string, _ io.Writer) (wrapped, testerEnv []string, finish func(), err error) {
	return words, env, func() {}, nil
}

func timeQueued(int) time.Duration { return 0 }
