//go:build linux

package process

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func pipe(t *testing.T) (from, to *os.File) {
	from, to, err := os.Pipe()
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = from.Close(), to.Close() })
	return from, to
}

func TestBothRelaysPassAndRecordEveryByte(t *testing.T) {
	sent := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	for name, run := range map[string]func(*relay){"one thread": (*relay).run, "its twin": (*relay).copyBothWays} {
		record, err := os.Create(filepath.Join(t.TempDir(), "record"))
		require.NoError(t, err)
		defer record.Close()
		fromOther, otherSays := pipe(t)
		programHears, toProgram := pipe(t)
		fromProgram, programSays := pipe(t)
		otherHears, toOther := pipe(t)
		r := &relay{
			fromOther: fromOther, toProgram: toProgram, fromProgram: fromProgram, toOther: toOther,
			watch: &stopwatch{log: &Log{}, record: record, room: recordRoom{MaxDialogueBytes, maxMessages}},
		}
		go func() {
			_, _ = otherSays.Write(sent)
			_ = otherSays.Close()
		}()
		go func() {
			_, _ = io.Copy(programSays, programHears)
			_ = programSays.Close()
		}()
		go func() {
			run(r)
			_ = toOther.Close()
		}()
		echoed, err := io.ReadAll(otherHears)
		require.NoError(t, err)
		var in, out bytes.Buffer
		for _, message := range ReadDialogue(record.Name()) {
			in.WriteString(message.In)
			out.WriteString(message.Out)
		}
		for _, got := range [][]byte{echoed, in.Bytes(), out.Bytes()} {
			assert.True(t, bytes.Equal(sent, got), name)
		}
	}
}

func TestAProgramIsChargedOnlyWithItsOwnTime(t *testing.T) {
	var record bytes.Buffer
	start := time.Unix(1, 0)
	at := func(seconds time.Duration) time.Time { return start.Add(seconds * time.Second) }
	watch := &stopwatch{log: &Log{}, began: start, waitingSince: start, record: &record, room: recordRoom{bytes: 3, messages: 5}}
	watch.note(Message{In: "a"}, at(10))
	watch.note(Message{Out: "b"}, at(11))
	watch.note(Message{Out: "c"}, at(13))
	assert.Equal(t, 3*time.Second, watch.spent(at(14)))
	assert.Equal(t, 5*time.Second, watch.spent(at(20)), "an answer that never comes")
	watch.note(Message{In: "d"}, at(20))
	watch.note(Message{Out: "e"}, at(24))
	watch.note(Message{In: "f"}, at(25))

	path := filepath.Join(t.TempDir(), "record")
	require.NoError(t, os.WriteFile(path, record.Bytes(), 0o600))
	dialogue := ReadDialogue(path)
	assert.Equal(t, []Turn{{In: "a", Out: "bc", Took: 3 * time.Second, logLine: 1}, {In: "…", Out: "…", Took: 4 * time.Second, Cut: true, logLine: 1}}, Turns(dialogue))
	timing := TurnLimits{First: 5 * time.Second, Later: time.Second}.Time(dialogue)
	assert.Equal(t, Timing{First: 3 * time.Second, Longest: 4 * time.Second, Late: 1, Overrun: 3 * time.Second}, timing)
}
