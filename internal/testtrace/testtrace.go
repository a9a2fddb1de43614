// Package testtrace lets a test see what searches tell the tools. The recorder is one for the process, so such a test must not be parallel.
package testtrace

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// Record returns what is recorded during some work. progress is that of its run, which only the mode Film reads.
func Record(t testing.TB, mode trace.Mode, progress func() float64, work func()) tracelog.Log {
	request := trace.Request{File: filepath.Join(t.TempDir(), "records"), Mode: mode}
	_, err := recorder.Open(request, progress, io.Discard)
	require.NoError(t, err)
	func() {
		defer func() { require.NoError(t, recorder.Close(trace.End{})) }()
		work()
	}()
	log, err := tracelog.Read(request.File)
	require.NoError(t, err)
	return log
}
