//go:build linux

package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// badLink relays loopback connections at a limited rate, and cuts them all once it has carried certain amounts.
type badLink struct {
	net.Listener
	bytesPerSecond float64
	lock           sync.Mutex
	carried        int
	cutAt          []int
	open           []net.Conn
}

func (l *badLink) serve(to string) {
	for {
		near, err := l.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial("tcp", to)
		if err != nil {
			_ = near.Close()
			continue
		}
		l.lock.Lock()
		l.open = append(l.open, near, far)
		l.lock.Unlock()
		go l.carry(near, far)
		go l.carry(far, near)
	}
}

func (l *badLink) carry(from, to net.Conn) {
	defer to.Close()
	buffer := make([]byte, 16<<10)
	for due := time.Now(); ; {
		n, err := from.Read(buffer)
		if time.Since(due) > 10*time.Millisecond {
			due = time.Now()
		}
		due = due.Add(time.Duration(float64(n) / l.bytesPerSecond * float64(time.Second)))
		time.Sleep(time.Until(due))
		if _, writeErr := to.Write(buffer[:n]); err != nil || writeErr != nil {
			return
		}
		l.count(n)
	}
}

func (l *badLink) count(bytes int) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.carried += bytes
	if len(l.cutAt) > 0 && l.carried > l.cutAt[0] {
		for _, conn := range l.open {
			_ = conn.Close()
		}
		l.cutAt, l.open = l.cutAt[1:], nil
	}
}

// crossBadLink sends a solver out and its output back, and cuts the link in the middle of each.
func crossBadLink(t testing.TB, solverBytes, outputBytes int, bytesPerSecond float64) (carried int) {
	dir, ballast := t.TempDir(), make([]byte, solverBytes)
	_, _ = rand.Read(ballast)
	script := fmt.Sprintf("#!/bin/sh\ntail -c %d \"$0\"; echo Score = 7 >&2; exit\n", outputBytes)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "solver.sh"), append([]byte(script), ballast...), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "yaki.toml"), []byte("solver = './solver.sh'\ngenerator = 'echo {seed}'\ntime_limit = 100\n"), 0o644))
	run := coordinate(t, dir, "run", "--seeds", "0")

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	link := &badLink{Listener: listener, bytesPerSecond: bytesPerSecond, cutAt: []int{solverBytes / 2, solverBytes + outputBytes*3/4}}
	go link.serve(regexp.MustCompile(`127[.0-9]+:\d+`).FindString(readFile(t, dir, "join.json")))
	start(t, t.TempDir(), "worker", "--join-file", filepath.Join(dir, "join.json"), "--dir", ".", "--jobs", "1", "--nats", "tls://"+listener.Addr().String())

	summary := run.summary()
	require.Equal(t, "AC", summary.Cases[0].Verdict)
	require.True(t, string(ballast[solverBytes-outputBytes:]) == readFile(t, summary.Folder, "out/0000.txt"))
	link.lock.Lock()
	defer link.lock.Unlock()
	require.Empty(t, link.cutAt)
	return link.carried
}

func TestTransfersGoOnWhereALinkBroke(t *testing.T) {
	t.Parallel()
	const solverBytes, outputBytes = 12_000_000, 4_000_000
	require.Less(t, crossBadLink(t, solverBytes, outputBytes, 8e6), solverBytes*5/4+outputBytes, "nothing may start again")
}

func BenchmarkBadLink(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(crossBadLink(b, 20_000_000, 5_000_000, 500_000))/1e6, "MB")
	}
}
