//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

// tree is a program with its descendants. They form a process group.
type tree struct{ root *os.Process }

func startTree(cmd *exec.Cmd, nested bool) (*tree, error) {
	cmd.SysProcAttr = isolation()
	cmd.SysProcAttr.Setpgid = !nested
	err := cmd.Start()
	return &tree{cmd.Process}, err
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
func (t *tree) sweep() { _ = syscall.Kill(-t.root.Pid, syscall.SIGKILL) }
