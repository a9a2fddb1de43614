//go:build unix

package process

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
)

// reaper is a process that ends all that this one has started, when this one ends in any way, even by SIGKILL.
// It is told each process group through a pipe, whose end is its signal. A program that leaves its group is found by its mark.
type reaper struct {
	cmd  *exec.Cmd
	pipe io.WriteCloser
	// mark is a variable in the environment of every program, which children inherit.
	mark string
}

var reaping struct {
	sync.Mutex
	*reaper
}

// ownReaper starts it on the first call.
func ownReaper() (*reaper, error) {
	reaping.Lock()
	defer reaping.Unlock()
	if reaping.reaper != nil {
		return reaping.reaper, nil
	}
	self, err := selfUnderAnotherName()
	if err != nil {
		return nil, err
	}
	r := &reaper{mark: "STARTED_BY_YAKI_" + rand.Text() + "=1"}
	r.cmd = &exec.Cmd{Path: self, Args: []string{"reaper", reaperRole, r.mark}, Dir: "/", SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if r.pipe, err = r.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := r.cmd.Start(); err != nil {
		return nil, err
	}
	reaping.reaper = r
	return r, nil
}

// A reaper that has been killed only makes the last resort fail, so errors are dropped.

func (r *reaper) adopt(group int)  { fmt.Fprintln(r.pipe, group) }
func (r *reaper) forget(group int) { fmt.Fprintln(r.pipe, -group) }

// EndAll ends whatever is left of the programs that were run. A process that exits without it leaves that to a moment later.
func EndAll() {
	reaping.Lock()
	defer reaping.Unlock()
	if r := reaping.reaper; r != nil {
		_ = r.pipe.Close()
		_ = r.cmd.Wait()
		reaping.reaper = nil
	}
}

// reap is the reaper's main function.
func reap(mark string) int {
	groups := map[int]bool{}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if group, _ := strconv.Atoi(lines.Text()); group > 1 {
			groups[group] = true
		} else {
			delete(groups, -group)
		}
	}
	for group := range groups {
		_ = syscall.Kill(-group, syscall.SIGKILL)
	}
	// One of them may be starting another.
	const mostSweeps = 100
	for range mostSweeps {
		pids := marked(mark)
		if len(pids) == 0 {
			break
		}
		for _, pid := range pids {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	return 0
}
