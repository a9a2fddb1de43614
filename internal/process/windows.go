//go:build windows

package process

import (
	"errors"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	memoryInfo    = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
	resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
)

// tree is a program with its descendants. They form a job, which the system ends when its handle is closed, by yaki's death too.
type tree struct {
	job    windows.Handle
	pid    uint32
	closed sync.Once
}

// startTree starts the program suspended, so that it has no child before it is in the job. Jobs nest by themselves.
func startTree(cmd *exec.Cmd, _ bool) (t *tree, err error) {
	t = &tree{}
	if t.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.sweep()
		return nil, err
	}
	t.pid = uint32(cmd.Process.Pid)
	if err := t.adoptAndResume(); err != nil {
		t.sweep()
		return nil, errors.Join(err, cmd.Process.Kill())
	}
	return t, nil
}

func (t *tree) adoptAndResume() error {
	root, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, t.pid)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(root)
	if err := windows.AssignProcessToJobObject(t.job, root); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(root)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (t *tree) kill() { t.sweep() }

func (t *tree) sweep() {
	t.closed.Do(func() {
		_ = errors.Join(windows.TerminateJobObject(t.job, 1), windows.CloseHandle(t.job)) // nothing more can be done
	})
}

// currentPeak is the peak so far of the largest process in the job.
func (t *tree) currentPeak() (kib int64) {
	var list struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		assigned, listed uint32
		pids             [256]uintptr
	}
	// A list that is cut short still helps.
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicProcessIdList, uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	kib = ownPeak(t.pid)
	for _, pid := range list.pids[:list.listed] {
		kib = max(kib, ownPeak(uint32(pid)))
	}
	return kib
}

func ownPeak(pid uint32) (kib int64) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return 0
	}
	defer windows.CloseHandle(handle)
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

func (*tree) timeQueued() time.Duration { return 0 }

// processorTime is that of all the job's processes so far.
func (t *tree) processorTime() time.Duration {
	const unit = 100 * time.Nanosecond
	var account struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64
		_            [4]int64
	}
	// A job that has been closed has no times.
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&account)), uint32(unsafe.Sizeof(account)), nil)
	return time.Duration(account.user+account.kernel) * unit
}

// EndAll has nothing to do, as the system ends each job with this process.
func EndAll() {}

func reap(string) int { return 0 }

// A new process group gets no Ctrl-C.
func endedFromOutside(*os.ProcessState) bool { return false }
