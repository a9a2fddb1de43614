//go:build linux

package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench"
)

// background is a yaki whose output goes to files.
type background struct {
	*exec.Cmd
	t   testing.TB
	out string
}

func start(t testing.TB, dir string, args ...string) *background {
	b := &background{yakiIn(t, dir, args...), t, filepath.Join(t.TempDir(), "out")}
	stdout, err := os.Create(b.out)
	require.NoError(t, err)
	stderr, err := os.Create(b.out + ".err")
	require.NoError(t, err)
	b.Stdout, b.Stderr = stdout, stderr
	require.NoError(t, b.Start())
	t.Cleanup(func() { _, _, _ = b.Wait(), stdout.Close(), stderr.Close() })
	return b
}

func readFile(t testing.TB, path ...string) string {
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(content)
}

func (b *background) awaitSaying(text string) {
	require.Eventually(b.t, func() bool { return strings.Contains(readFile(b.t, b.out+".err"), text) }, patience, glance, text)
}

func (b *background) summary() (summary bench.Summary) {
	require.NoError(b.t, b.Wait(), readFile(b.t, b.out+".err"))
	require.NoError(b.t, json.Unmarshal([]byte(readFile(b.t, b.out)), &summary))
	return summary
}

func coordinate(t testing.TB, dir string, args ...string) *background {
	b := start(t, dir, append(args, "--listen", ":0", "--join-file", "join.json", "--jobs", "0", "--json")...)
	b.awaitSaying("workers can join")
	return b
}

func join(t testing.TB, dir, name string, jobs int) *background {
	return start(t, t.TempDir(), "worker", "--join-file", filepath.Join(dir, "join.json"), "--dir", ".", "--name", name, "--jobs", fmt.Sprint(jobs))
}

// requireOnce checks that the history has one line for each seed.
func requireOnce(t *testing.T, dir string, summary bench.Summary, seeds int) {
	require.Len(t, summary.Cases, seeds)
	require.Equal(t, 1+seeds, strings.Count(readFile(t, dir, ".yaki/runs", summary.Name, "run.jsonl"), "\n"))
}

func TestWorkersTakeABuiltInProblemsBenchmark(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for seed, name := range []string{"a.dat", "b.dat"} {
		input, err := yakiIn(t, dir, "gen", "qap", fmt.Sprint(seed)).Output()
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), input, 0o644))
	}
	args := []string{"bench", "qap", "--inputs", "*.dat", "--algos", "anneal,climb", "--repeats", "2", "--iters", "5000"}
	var local, remote bench.Ranking
	printed, err := yakiIn(t, dir, append(args, "--json")...).Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(printed, &local))

	run := coordinate(t, dir, append(args, "--name", "far")...)
	join(t, dir, "east", 2)
	require.NoError(t, run.Wait(), readFile(t, run.out+".err"))
	require.NoError(t, json.Unmarshal([]byte(readFile(t, run.out)), &remote))
	for i, place := range remote.Algos {
		c := place.Cases[1]
		assert.Equal(t, []any{"east", "b", local.Algos[i].Cases[1].Repeats}, []any{c.Host, c.Instance, c.Repeats})
		assert.Contains(t, readFile(t, place.Instances[1].Solution), fmt.Sprintf(" %.0f\n", *place.Instances[1].Best))
	}
	assert.Equal(t, 4, strings.Count(readFile(t, dir, ".yaki/runs/far.anneal/run.jsonl"), `"curve":[[`))
}

func TestWorkersGiveALocalRunsResults(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, yakiIn(t, dir, "new", ".", "--from", "qap").Run())
	config := strings.Replace(readFile(t, dir, "yaki.toml"), `"2s"`, `"100s"`, 1)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "yaki.toml"), []byte(config), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "budget.go"), []byte(readFile(t, "testdata/own_iterations.go")), 0o644))
	args := []string{"run", "--seeds", "0..7", "--iters", "20000"}
	local := summaryOf(t, yakiIn(t, dir, append(args, "--json")...))

	run := coordinate(t, dir, args...)
	run.awaitSaying("waiting for a worker")
	join(t, dir, "east", 2)
	remote := run.summary()
	requireOnce(t, dir, remote, 8)
	for i, c := range remote.Cases {
		assert.Equal(t, "east", c.Host)
		assert.Equal(t, *local.Cases[i].Score, *c.Score)
		for _, name := range []string{"out/%04d.txt", "log/%04d.txt", "vis/%04d.svg"} {
			assert.Equal(t, readFile(t, local.Folder, fmt.Sprintf(name, i)), readFile(t, remote.Folder, fmt.Sprintf(name, i)))
		}
	}
	info, err := os.Stat(filepath.Join(dir, "join.json"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())

	// The same worker goes on to serve a tuning.
	args = []string{"tune", "--seeds", "0..1", "--iters", "3000", "--trials", "4", "--params", "start-temp", "--fresh"}
	tuning := coordinate(t, dir, args...)
	require.NoError(t, tuning.Wait())
	here, err := yakiIn(t, dir, append(args, "--json")...).Output()
	require.NoError(t, err)
	summaryText := regexp.MustCompile(`"best".*"runs":\d+,"params"`)
	require.NotEmpty(t, summaryText.Find(here))
	assert.Equal(t, string(summaryText.Find(here)), summaryText.FindString(readFile(t, tuning.out)))
	kept, _ := filepath.Glob(filepath.Join(dir, ".yaki/*/*/source/join.json"))
	assert.Empty(t, kept)
}

// heldOnce makes the first try of seed 3 hang, and say which worker has it.
func heldOnce(marks string) string {
	return fmt.Sprintf(`if [ $seed = 3 ] && mkdir '%s/held'; then touch '%[1]s/ready'; exec sleep 1000; fi; echo "Score = $seed" >&2`, marks)
}

func TestEachSeedIsRecordedOnceWhoeverFails(t *testing.T) {
	t.Parallel()
	for _, victim := range []string{"killed worker", "frozen worker", "killed coordinator"} {
		t.Run(victim, func(t *testing.T) {
			t.Parallel()
			marks := t.TempDir()
			dir := shellFolder(t, "100s", heldOnce(marks))
			run := coordinate(t, dir, "run", "--seeds", "0..9")
			first := join(t, dir, "first", 1)
			await(t, filepath.Join(marks, "ready"))
			switch victim {
			case "killed coordinator":
				require.NoError(t, run.Process.Kill())
				require.Error(t, run.Wait())
				run = coordinate(t, dir, "run", "--resume")
			case "frozen worker":
				require.NoError(t, first.Process.Signal(syscall.SIGSTOP))
				join(t, dir, "second", 1)
			default:
				require.NoError(t, first.Process.Kill())
				join(t, dir, "second", 1)
			}
			summary := run.summary()
			requireOnce(t, dir, summary, 10)
			assert.Zero(t, summary.Failed)
		})
	}
}

func TestAJobThatKillsItsWorkersFailsAlone(t *testing.T) {
	t.Parallel()
	dir := shellFolder(t, "100s", `[ $seed = 1 ] && kill -9 $PPID; echo "Score = $seed" >&2`)
	run := coordinate(t, dir, "run", "--seeds", "0..3")
	for range 3 {
		require.Error(t, join(t, dir, "doomed", 1).Wait())
	}
	join(t, dir, "survivor", 1)
	summary := run.summary()
	requireOnce(t, dir, summary, 4)
	assert.Equal(t, 1, summary.Failed)
	assert.Contains(t, summary.Cases[1].Message, "its worker died")
}

func TestWrongSecretOrCertificateIsRefused(t *testing.T) {
	t.Parallel()
	dir := shellFolder(t, "100s", `echo "Score = 1" >&2`)
	run := coordinate(t, dir, "run", "--seeds", "0")
	ticket := readFile(t, dir, "join.json")
	for field, cause := range map[string]string{"secret": "Authorization", "certificate_sha256": "certificate is not the one"} {
		other := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(other, "join.json"), []byte(strings.Replace(ticket, field+`": "`, field+`": "0`, 1)), 0o600))
		intruder := join(t, other, "intruder", 1)
		require.Error(t, intruder.Wait())
		intruder.awaitSaying(cause)
	}
	worker := join(t, dir, "friend", 1)
	assert.Equal(t, "friend", run.summary().Cases[0].Host)
	secret := regexp.MustCompile(`"secret": "(\w+)"`).FindStringSubmatch(ticket)[1]
	assert.NotContains(t, readFile(t, run.out+".err")+readFile(t, worker.out+".err"), secret)
}

func TestLargeFilesTravelWholeThroughAnExistingServer(t *testing.T) {
	t.Parallel()
	existing, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true})
	require.NoError(t, err)
	existing.Start()
	t.Cleanup(existing.Shutdown)
	require.True(t, existing.ReadyForConnections(patience))

	dir := shellFolder(t, "100s", "")
	payload := make([]byte, 20<<20)
	_, _ = rand.Read(payload)
	script := fmt.Appendf(nil, "tail -c %d \"$0\"; echo \"Score = $(wc -c < \"$0\")\" >&2; exit\n%s", 5<<20, payload)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "solver.sh"), script, 0o644))
	run := start(t, dir, "run", "--seeds", "0..1", "--nats", existing.ClientURL(), "--join-file", "join.json", "--jobs", "0", "--json")
	run.awaitSaying("waiting for a worker")

	other := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(other, "join.json"), []byte(strings.Replace(readFile(t, dir, "join.json"), `secret": "`, `secret": "0`, 1)), 0o600))
	join(t, other, "intruder", 1).awaitSaying("another secret")

	join(t, dir, "far", 2)
	summary := run.summary()
	for seed, c := range summary.Cases {
		assert.EqualValues(t, len(script), *c.Score)
		assert.True(t, bytes.Equal(payload[15<<20:], []byte(readFile(t, summary.Folder, fmt.Sprintf("out/%04d.txt", seed)))))
	}
}

func TestARaceRunsBothVersionsOfASeedOnOneWorker(t *testing.T) {
	t.Parallel()
	dir := shellFolder(t, "100s", `sleep 0.02; echo "Score = 1" >&2`)
	for _, name := range []string{"a", "b"} {
		summaryOf(t, yakiIn(t, dir, "run", "--name", name, "--seeds", "0", "--json"))
	}
	race := coordinate(t, dir, "compare", "a", "b", "--race", "--seeds", "0..39")
	join(t, dir, "east", 1)
	join(t, dir, "west", 2)
	require.NoError(t, race.Wait())
	a, b := summaryOf(t, yakiIn(t, dir, "runs", "show", "a", "--json")), summaryOf(t, yakiIn(t, dir, "runs", "show", "b", "--json"))
	require.Len(t, a.Cases, 40)
	for seed := 1; seed < 40; seed++ {
		require.NotEmpty(t, a.Cases[seed].Host)
		require.Equal(t, a.Cases[seed].Host, b.Cases[seed].Host)
	}
}

func BenchmarkCluster(b *testing.B) {
	crowd := func(b *testing.B, script, seeds string) (run *background, seconds float64) {
		dir := shellFolder(b, "100s", script+`echo "Score = 1" >&2`)
		run = coordinate(b, dir, "run", "--seeds", seeds)
		began := time.Now()
		for i := range 16 {
			join(b, dir, fmt.Sprint("worker", i), 1)
		}
		require.Zero(b, run.summary().Failed)
		return run, time.Since(began).Seconds()
	}
	b.Run("throughput", func(b *testing.B) {
		_, seconds := crowd(b, "sleep 1; ", "1..480")
		b.ReportMetric(100*30/seconds, "%ideal")
	})
	b.Run("memory", func(b *testing.B) {
		run, seconds := crowd(b, "", "1..10000")
		b.ReportMetric(float64(run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "MiB")
		b.ReportMetric(10000/seconds, "cases/s")
	})
	for name, signal := range map[string]syscall.Signal{"kill": syscall.SIGKILL, "freeze": syscall.SIGSTOP} {
		b.Run(name, func(b *testing.B) {
			marks := b.TempDir()
			dir := shellFolder(b, "100s", heldOnce(marks))
			run, first := coordinate(b, dir, "run", "--seeds", "0..3"), join(b, dir, "first", 1)
			await(b, filepath.Join(marks, "ready"))
			require.NoError(b, first.Process.Signal(signal))
			began := time.Now()
			join(b, dir, "second", 1)
			require.Zero(b, run.summary().Failed)
			b.ReportMetric(time.Since(began).Seconds(), "s-delay")
		})
	}
}

func TestWorkersPlayALocalMatchsGames(t *testing.T) {
	t.Parallel()
	for _, template := range []string{"game", "simultaneous"} {
		dir := t.TempDir()
		require.NoError(t, yakiIn(t, dir, "new", ".", "--template", template).Run())
		args := []string{"game", "match", ".", "current:iters=40", "current:iters=15", "--games", "12"}
		here, err := yakiIn(t, dir, append(args, "--json")...).Output()
		require.NoError(t, err)
		match := coordinate(t, dir, args...)
		join(t, dir, "east", 2)
		require.NoError(t, match.Wait(), readFile(t, match.out+".err"))
		varying := regexp.MustCompile(`"name":"match\d+"|_ns":\d+`)
		assert.Equal(t, varying.ReplaceAllString(string(here), ""), varying.ReplaceAllString(readFile(t, match.out), ""), template)
	}
}
