//go:build unix

package process

import (
	"strconv"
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
