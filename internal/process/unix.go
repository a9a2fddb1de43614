//go:build unix

package process

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// tree is a program with its descendants. They form a process group.
type tree struct {
	root *os.Process
	// reaper is nil for a nested program.
	reaper *reaper
}

func startTree(cmd *exec.Cmd, nested bool) (*tree, error) {
	cmd.SysProcAttr = isolation()
	if nested {
		err := cmd.Start()
		return &tree{root: cmd.Process}, err
	}
	reaper, err := ownReaper()
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr.Setpgid = true
	cmd.Env = append(cmd.Env, reaper.mark)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	reaper.adopt(cmd.Process.Pid)
	return &tree{cmd.Process, reaper}, nil
}

// kill ends a running program with its descendants. Any of them may be gone already.
func (t *tree) kill() {
	if t.root.Signal(syscall.Signal(0)) == nil {
		for _, pid := range t.members() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	t.sweep()
}

// sweep ends what is left of the group.
func (t *tree) sweep() {
	_ = syscall.Kill(-t.root.Pid, syscall.SIGKILL)
	if t.reaper != nil {
		t.reaper.forget(t.root.Pid)
	}
}

// endedFromOutside holds for the signals that a terminal or a shutdown sends to many processes at once.
func endedFromOutside(state *os.ProcessState) bool {
	status := state.Sys().(syscall.WaitStatus)
	return status.Signaled() && slices.Contains([]syscall.Signal{syscall.SIGINT, syscall.SIGHUP, syscall.SIGTERM}, status.Signal())
}
