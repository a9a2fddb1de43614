package solver

import (
	"bytes"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAProcessKeepsTimeToFreeItsMemory(t *testing.T) {
	const megabytes = 100
	ballast := bytes.Repeat([]byte{1}, megabytes<<20)
	if residentBytes() == 0 {
		t.Skip("this system does not tell a process's memory")
	}
	kept := func(run *Run) time.Duration { return time.Duration(run.end - run.endAt(run.now())) }
	whole := NewRun(Config{Time: time.Hour, WholeProcess: true})
	assert.GreaterOrEqual(t, kept(whole), megabytes*exitPerMegabyte)
	assert.Less(t, kept(whole), time.Second)
	assert.Zero(t, kept(NewRun(Config{Time: time.Hour})))

	short := &tally{processEnd: int64(time.Millisecond), deadline: int64(time.Millisecond)}
	short.reviewExit(0)
	assert.Equal(t, short.processEnd, short.deadline, "a tiny budget is not given up to it")
	assert.Zero(t, testing.AllocsPerRun(10, func() { short.reviewExit(0) }))
	runtime.KeepAlive(ballast)
}
