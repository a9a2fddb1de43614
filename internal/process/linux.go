//go:build linux

package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// isolation ends the program if yaki is killed.
func isolation() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// members lists the program and its descendants, whatever their group.
func (t *tree) members() []int {
	members := []int{t.root.Pid}
	for i := 0; i < len(members) && i < 1<<12; i++ {
		tasks, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", members[i]))
		for _, task := range tasks {
			children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/children", members[i], task.Name()))
			for word := range bytes.FieldsSeq(children) {
				if child, err := strconv.Atoi(string(word)); err == nil {
					members = append(members, child)
				}
			}
		}
	}
	return members
}

func ownPeak(pid string) (kib int64) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	if _, rest, found := bytes.Cut(status, []byte("VmHWM:")); found {
		line, _, _ := bytes.Cut(rest, []byte("kB"))
		kib, _ = strconv.ParseInt(string(bytes.TrimSpace(line)), 10, 64)
	}
	return kib
}

// currentPeak is the peak so far of the largest process in the tree.
func (t *tree) currentPeak() (kib int64) {
	for _, member := range t.members() {
		kib = max(kib, ownPeak(strconv.Itoa(member)))
	}
	return kib
}

// finalPeak is exact, but a child inherits its parent's figure, so one no larger
// than yaki's own says nothing.
func finalPeak(state *os.ProcessState) int64 {
	if kib := state.SysUsage().(*syscall.Rusage).Maxrss; kib > ownPeak("self")+1024 {
		return kib
	}
	return 0
}

// timeQueued is the longest that a thread of the tree has waited for a processor.
func (t *tree) timeQueued() (longest time.Duration) {
	for _, member := range t.members() {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", member))
		for _, path := range threads {
			var running, queued time.Duration
			text, _ := os.ReadFile(path) // the thread may have ended
			if _, err := fmt.Sscan(string(text), &running, &queued); err == nil {
				longest = max(longest, queued)
			}
		}
	}
	return longest
}

// processorTime is that of the tree so far, with the children that have been waited for.
func (t *tree) processorTime() (used time.Duration) {
	// These are the places of the four times in /proc/PID/stat, counted after the program's name.
	const firstTime, lastTime, tick = 11, 14, 10 * time.Millisecond
	for _, member := range t.members() {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", member)) // it may have ended
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		for i := firstTime; i <= lastTime && i < len(fields); i++ {
			ticks, _ := strconv.Atoi(fields[i])
			used += time.Duration(ticks) * tick
		}
	}
	return used
}

// selfUnderAnotherName keeps `killall yaki` from meeting the reaper too.
func selfUnderAnotherName() (string, error) { return "/proc/self/exe", nil }

// marked lists the living processes that were started with a variable.
func marked(variable string) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)) // another user's cannot be read
		if slices.Contains(strings.Split(string(environment), "\x00"), variable) {
			pids = append(pids, pid)
		}
	}
	return pids
}
