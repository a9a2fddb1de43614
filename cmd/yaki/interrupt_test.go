//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestInterruptPrintsTheBestSoFar(t *testing.T) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "yaki", "solve", "tsp", "-", "--iters", "1e15")
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	// More than a pipe holds: once it is written, the solver is reading.
	_, err = stdin.Write([]byte("0 0\n4 3\n0 3\n4 0\n9 9\n" + strings.Repeat("\n", 1<<21)))
	require.NoError(t, err)
	require.NoError(t, stdin.Close())
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.NoError(t, cmd.Wait())
	require.Regexp(t, `TOUR_SECTION\n(\d\n){5}-1\n`, stdout.String())
	require.Regexp(t, `^Score = \d+\n$`, stderr.String())
}
