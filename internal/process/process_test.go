//go:build linux

package process_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/process"
)

func run(t *testing.T, script string, spec process.Spec) (process.Outcome, string) {
	var out process.Log
	spec.Words = []string{"sh", "-c", script}
	spec.Stdout = cmp.Or(spec.Stdout, io.Writer(&out))
	outcome, err := process.Run(t.Context(), spec)
	require.NoError(t, err)
	return outcome, out.String()
}

func requireGone(t *testing.T, pids string) {
	require.NotEmpty(t, strings.Fields(pids))
	for pid := range strings.FieldsSeq(pids) {
		require.Eventually(t, func() bool {
			status, err := os.ReadFile("/proc/" + pid + "/status")
			return err != nil || bytes.Contains(status, []byte("State:\tZ"))
		}, time.Minute, time.Millisecond)
	}
}

func TestAnExitIsReported(t *testing.T) {
	outcome, out := run(t, "echo said; exit 3", process.Spec{})
	require.Equal(t, []any{"said\n", 3, "exit status 3"}, []any{out, outcome.ExitCode, outcome.Failure})
	outcome, _ = run(t, "kill -9 $$", process.Spec{})
	require.Equal(t, []any{-1, "signal: killed"}, []any{outcome.ExitCode, outcome.Failure})
	_, err := process.Run(t.Context(), process.Spec{Words: []string{"/no/such/program"}})
	require.Error(t, err)
}

func TestNoChildIsLeftBehind(t *testing.T) {
	_, pids := run(t, "sleep 1000 & echo $!", process.Spec{})
	requireGone(t, pids)
	outcome, pids := run(t, "sleep 1000 & echo $!; setsid sleep 1000 & echo $!; wait", process.Spec{Timeout: time.Second})
	require.True(t, outcome.TimedOut)
	requireGone(t, pids)
}

func TestAChildsMemoryIsLimited(t *testing.T) {
	const limit = 20 << 10
	outcome, _ := run(t, "head -c 1000000000 /dev/zero | tail -n 1 >/dev/null; sleep 1000", process.Spec{MemoryKiB: limit})
	require.Greater(t, outcome.MemoryKiB, int64(limit))
	require.NotEmpty(t, outcome.Failure)
}

func TestAFailedWriteEndsTheProgram(t *testing.T) {
	reader, closed := io.Pipe()
	require.NoError(t, reader.Close())
	outcome, _ := run(t, "yes", process.Spec{Stdout: closed})
	require.ErrorIs(t, outcome.WriteErr, io.ErrClosedPipe)
}

func TestOnlyItsOwnRequestReachesAProgram(t *testing.T) {
	t.Setenv("YAKI_SEED", "7")
	t.Setenv("OTHER", "kept")
	_, out := run(t, `echo "$YAKI_SEED,$YAKI_ITERS,$OTHER"`, process.Spec{Env: []string{"YAKI_ITERS=5"}})
	require.Equal(t, ",5,kept\n", out)
}

func TestADialogueEndsWithItsReason(t *testing.T) {
	d, err := process.Start(t.Context(), process.Spec{Words: []string{"sh", "-c", `read a; echo " $a! "; echo oops >&2; exit 4`}})
	require.NoError(t, err)
	d.Send(t.Context(), "hello\n")
	line, err := d.Receive(t.Context())
	require.NoError(t, err)
	require.Equal(t, "hello!", line)
	_, err = d.Receive(t.Context())
	require.ErrorContains(t, err, "exit status 4")
	require.Equal(t, "oops", d.LastWords())
}

func TestALogKeepsWholeLinesOfBothEnds(t *testing.T) {
	var log process.Log
	const lines = 300_000
	for i := range lines {
		fmt.Fprintf(&log, "%06d\n", i)
	}
	require.Regexp(t, `\A000000\n(\d{6}\n)+\[\d+ bytes left out; line \d+ follows\]\n(\d{6}\n)+299999\n\z`, log.String())
	require.Less(t, len(log.String()), 1<<20)
}

func TestAChildThatLeavesItsGroupEndsWithTheProcess(t *testing.T) {
	_, pid := run(t, `echo $(setsid sh -c 'echo $$; exec sleep 1000 >&- 2>&-' &)`, process.Spec{})
	process.EndAll()
	requireGone(t, pid)
}

func TestAPuppetGivesItsRecordedAnswersUnderSupervision(t *testing.T) {
	dir := t.TempDir()
	recorded := []process.Message{{In: "1\n"}, {Out: "a\xff\n"}, {In: "2\n"}, {Out: "b\n"}}
	puppet, err := process.Puppet(dir+"/script", recorded)
	require.NoError(t, err)
	supervised, err := process.Supervise(process.Spec{Words: puppet}, dir+"/supervised")
	require.NoError(t, err)
	tester := `cd %s; mkfifo in out; %s <in >out & exec 3>in 4<out; for n in 1 2; do echo $n >&3; read -r answer <&4; echo "$answer"; done; wait`
	_, heard := run(t, fmt.Sprintf(tester, dir, strings.Join(supervised.Words, " ")), process.Spec{Linger: supervised.Await})
	require.Equal(t, "a\xff\nb\n", heard)
	report := supervised.Report()
	require.True(t, report.Started && report.Ended && report.Failure == "")
	for i, message := range supervised.Dialogue() {
		message.Spent, message.LogLine = 0, 0
		require.Equal(t, recorded[i], message)
	}
}

// BenchmarkTurn plays the tester to a program that echoes each line.
func BenchmarkTurn(b *testing.B) {
	supervised, err := process.Supervise(process.Spec{Words: []string{"cat"}}, b.TempDir())
	require.NoError(b, err)
	for name, words := range map[string][]string{"bare": {"cat"}, "supervised": supervised.Words} {
		b.Run(name, func(b *testing.B) {
			var asks, answers [2]int
			require.NoError(b, errors.Join(syscall.Pipe2(asks[:], syscall.O_CLOEXEC), syscall.Pipe2(answers[:], syscall.O_CLOEXEC)))
			ask, answer := os.NewFile(uintptr(asks[1]), "ask"), os.NewFile(uintptr(answers[0]), "answer")
			cmd := exec.CommandContext(b.Context(), words[0], words[1:]...)
			cmd.Stdin, cmd.Stdout = os.NewFile(uintptr(asks[0]), "input"), os.NewFile(uintptr(answers[1]), "output")
			require.NoError(b, cmd.Start())
			for line := []byte("1 2\n"); b.Loop(); {
				_, writeErr := ask.Write(line)
				if _, err := answer.Read(line); err != nil || writeErr != nil {
					b.Fatal(err, writeErr)
				}
			}
			require.NoError(b, errors.Join(ask.Close(), cmd.Wait(), answer.Close()))
		})
	}
}

func TestAProgramIsKilledForItsChildrensProcessorTime(t *testing.T) {
	const limit = 100 * time.Millisecond
	outcome, err := process.Run(t.Context(), process.Spec{Words: []string{"sh", "-c", "sh -c 'while :; do :; done'; exit"}, ProcessorLimit: limit, Timeout: time.Minute})
	require.NoError(t, err)
	assert.True(t, outcome.TimedOut)
	assert.Greater(t, outcome.ProcessorTime, limit)
	assert.Less(t, outcome.Elapsed, time.Minute)

	outcome, err = process.Run(t.Context(), process.Spec{Words: []string{"sleep", "0.3"}, ProcessorLimit: limit})
	require.NoError(t, err)
	assert.False(t, outcome.TimedOut, "waiting costs nothing")
}
