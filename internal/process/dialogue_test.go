//go:build unix

package process

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnAnswerIsTimedAsItIsWrittenAndNotAsItIsRead(t *testing.T) {
	d, err := Start(t.Context(), Spec{Words: []string{"cat"}})
	require.NoError(t, err)
	defer d.End("", 0)
	began := time.Now()
	d.Send(t.Context(), "one\ntwo\n")
	for len(d.lines) < 2 {
		time.Sleep(time.Millisecond)
	}
	written := time.Since(began)
	time.Sleep(20 * time.Millisecond)
	for range 2 {
		_, err = d.Receive(t.Context())
		require.NoError(t, err)
	}
	assert.LessOrEqual(t, Turns(d.Dialogue())[0].Took, written)
}

// chatty logs a line before each answer.
var chatty = []string{"sh", "-c", `echo start >&2; while read -r n; do echo "thinking of $n" >&2; echo "$n"; done`}

func TestEachTurnGetsWhatWasLoggedInIt(t *testing.T) {
	const turns = 500
	d, err := Start(t.Context(), Spec{Words: chatty})
	require.NoError(t, err)
	var want []string
	for turn := range turns {
		d.Send(t.Context(), fmt.Sprintln(turn))
		_, err := d.Receive(t.Context())
		require.NoError(t, err)
		want = append(want, fmt.Sprintln("thinking of", turn))
	}
	d.End("", time.Minute)
	want[0] = "start\n" + want[0]
	logs, isKnown := LogsByTurn(Turns(d.Dialogue()), d.Report().Stderr)
	assert.True(t, isKnown)
	assert.Equal(t, want, logs)

	_, isKnown = LogsByTurn(Turns([]Message{{In: "a"}, {Out: "b"}, {In: "c"}}), "a log\n")
	assert.False(t, isKnown, "the record does not say where a turn's lines begin")
}

func TestBothEndsOfALongLogAreKnownByTurn(t *testing.T) {
	var log Log
	turns, wrote := make([]Turn, 300), make([]string, 300)
	for i := range turns {
		turns[i].logLine = log.nextLine()
		wrote[i] = strings.Repeat("turn "+strconv.Itoa(i)+"\n", 500)
		_, _ = log.Write([]byte(wrote[i]))
	}
	for _, text := range []string{log.String(), string(log.head) + log.rest()} {
		logs, _ := LogsByTurn(turns, text)
		assert.Equal(t, wrote[:50], logs[:50])
		assert.Contains(t, logs[100], "left out")
		assert.Equal(t, wrote[250:], logs[250:])
	}
}

func TestASupervisedProgramsLogIsKnownByTurnToo(t *testing.T) {
	supervised, err := Supervise(Spec{Words: chatty}, t.TempDir())
	require.NoError(t, err)
	d, err := Start(t.Context(), Spec{Words: supervised.Words})
	require.NoError(t, err)
	for _, input := range []string{"a\n", "b\n", "c\n"} {
		d.Send(t.Context(), input)
		_, err := d.Receive(t.Context())
		require.NoError(t, err)
	}
	d.End("", time.Minute)
	logs, _ := LogsByTurn(Turns(supervised.Dialogue()), supervised.Report().Stderr)
	assert.Equal(t, []string{"start\nthinking of a\n", "thinking of b\n", "thinking of c\n"}, logs)
}

func TestLastWordsFollowAFailureOnlyIfThereAreAny(t *testing.T) {
	assert.Equal(t, ErrNotStarted, WithLastWords(ErrNotStarted, ""))
	assert.EqualError(t, WithLastWords(ErrNotStarted, "no such file"), "it could not be started: no such file")
}

func TestAllLinesOfAProgramThatHasEndedAreRead(t *testing.T) {
	d, err := Start(t.Context(), Spec{Words: []string{"seq", "1000"}})
	require.NoError(t, err)
	defer d.End("", 0)
	<-d.ended
	for want := 1; want <= 1000; want++ {
		line, err := d.Receive(t.Context())
		require.NoError(t, err)
		require.Equal(t, strconv.Itoa(want), line)
	}
	_, err = d.Receive(t.Context())
	assert.ErrorContains(t, err, "exit status 0")
}
