//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench"
)

const patience, glance = time.Minute, 5 * time.Millisecond

func shellFolder(t testing.TB, limit, script string) (dir string) {
	dir = t.TempDir()
	config := fmt.Sprintf("solver = 'sh solver.sh'\ngenerator = 'echo {seed}'\ntime_limit = '%s'\n", limit)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "yaki.toml"), []byte(config), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "solver.sh"), []byte("read seed\ncd '"+dir+"'\n"+script), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("started\nheld\ngo\nchildren\n"), 0o644))
	return dir
}

func yakiIn(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "yaki", args...)
	cmd.Dir = dir
	return cmd
}

func summaryOf(t *testing.T, cmd *exec.Cmd) (summary bench.Summary) {
	out, err := cmd.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(out, &summary))
	return summary
}

func await(t testing.TB, path string) {
	require.Eventually(t, func() bool { _, err := os.Stat(path); return err == nil }, patience, glance)
}

// holdAtThree makes seed 3 wait for a file named go, and logs every start.
const holdAtThree = `echo $seed >> started
if [ $seed = 3 ]; then touch held; while [ ! -e go ]; do sleep 0.01; done; fi
echo "Score = $seed" >&2`

func TestARunResumesAfterASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		dir, args := shellFolder(t, "100s", holdAtThree), []string{"run", "--seeds", "0..5", "--jobs", "1", "--json"}
		first := yakiIn(t, dir, args...)
		require.NoError(t, first.Start())
		await(t, filepath.Join(dir, "held"))
		require.NoError(t, first.Process.Signal(signal))
		require.Error(t, first.Wait())
		require.Len(t, summaryOf(t, yakiIn(t, dir, "runs", "show", "run1", "--json")).Cases, 3)

		require.NoError(t, os.WriteFile(filepath.Join(dir, "go"), nil, 0o644))
		summary := summaryOf(t, yakiIn(t, dir, args...))
		require.Equal(t, []any{"run1", 6, 2.5}, []any{summary.Name, len(summary.Cases), *summary.Mean})
		started, err := os.ReadFile(filepath.Join(dir, "started"))
		require.NoError(t, err)
		require.Equal(t, "0\n1\n2\n3\n3\n4\n5\n", string(started))
	}
}

func TestARunResumesAfterAFullDisk(t *testing.T) {
	dir := shellFolder(t, "100s", `echo answer; echo "Score = $seed" >&2`)
	summaryOf(t, yakiIn(t, dir, "run", "--name", "x", "--seeds", "0..1", "--json"))
	output := filepath.Join(dir, ".yaki/runs/x/out/0003.txt")
	require.NoError(t, os.Symlink("/dev/full", output))
	said, err := yakiIn(t, dir, "run", "--name", "x", "--seeds", "0..5", "--jobs", "1").CombinedOutput()
	require.Error(t, err)
	require.Regexp(t, "no space left on device; 3 cases are kept", string(said))

	require.NoError(t, os.Remove(output))
	summary := summaryOf(t, yakiIn(t, dir, "run", "--name", "x", "--seeds", "0..5", "--json"))
	require.Equal(t, []int{6, 0}, []int{len(summary.Cases), summary.Failed})
}

func TestTwoRunsAtOnceKeepTheirOwnSolvers(t *testing.T) {
	dir := shellFolder(t, "100s", holdAtThree)
	first := yakiIn(t, dir, "run", "--name", "first", "--seeds", "0..5", "--jobs", "1")
	require.NoError(t, first.Start())
	await(t, filepath.Join(dir, "held"))
	said, err := yakiIn(t, dir, "run", "--name", "first", "--seeds", "0..5").CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(said), "is running in another process")

	require.NoError(t, os.WriteFile(filepath.Join(dir, "solver.sh"), []byte("touch '"+dir+`/go'; echo "Score = 100" >&2`), 0o644))
	require.Equal(t, 100.0, *summaryOf(t, yakiIn(t, dir, "run", "--seeds", "0..5", "--json")).Mean)
	require.NoError(t, first.Wait())
	require.Equal(t, 2.5, *summaryOf(t, yakiIn(t, dir, "runs", "show", "first", "--json")).Mean)
}

func TestAHungSolverIsKilledWithItsChildren(t *testing.T) {
	dir := shellFolder(t, "1s", "sleep 1000 & echo $! >> children\nsetsid sleep 1000 & echo $! >> children\nwait")
	require.Equal(t, "TLE", summaryOf(t, yakiIn(t, dir, "run", "--seeds", "0", "--json")).Cases[0].Verdict)
	children, err := os.ReadFile(filepath.Join(dir, "children"))
	require.NoError(t, err)
	require.Len(t, strings.Fields(string(children)), 2)
	for pid := range strings.FieldsSeq(string(children)) {
		require.Eventually(t, func() bool {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || strings.Contains(string(stat), ") Z ")
		}, patience, glance)
	}
}
