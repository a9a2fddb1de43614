package solver_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// With this variable set, the test binary is a solver. It does what the first word of its input says.
const actorVariable = "SOLVER_TEST_ACTOR"

func TestMain(m *testing.M) {
	switch os.Getenv(actorVariable) {
	case "":
		m.Run()
	case "with its own collector":
		debug.SetGCPercent(50)
		fallthrough
	default:
		solver.Main(time.Hour, act)
	}
}

var kept [][]byte

func act(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	switch in.Word() {
	case "score":
		fmt.Fprintln(out, "answer")
		run.Spend(7)
		run.Warn("take care")
		return in.Float(), nil
	case "killed":
		run.Turn(1).Warn("take care")
		run.Turn(1)
		run.Turn(1)
		os.Exit(0)
	case "unscored":
		return solver.NoScore, nil
	case "unsolved":
		return 1, heuristics.ErrNoSolution
	case "fail":
		run.Fail(errors.New("it broke"))
	case "weights":
		return 0, solver.NewReader("weights.txt", strings.NewReader("")).Failf("it is empty")
	case "budget":
		fmt.Fprintln(out, run.Rand.Uint64() == solver.NewRand(5).Uint64(), run.Timed(), run.Threads(), run.Checking(), depth.Value())
	case "spend":
		fmt.Fprintln(out, drain(run, func(int) {}))
	case "collector":
		fmt.Fprintln(out, debug.SetGCPercent(100), debug.SetMemoryLimit(-1))
	case "memory":
		before := run.Memory()
		kept = append(kept, bytes.Repeat([]byte{1}, 32<<20))
		fmt.Fprintln(out, before>>20, (before-run.Memory())>>20)
	case "allocate":
		for range 1000 {
			kept = append(kept, make([]byte, 1000))
		}
	case "talk":
		fmt.Fprintln(out, "question")
		fmt.Fprintln(out, in.Word())
		drain(run, func(int) {})
	case "glance":
		phase := run.Phase(0.5)

		for phase.Progress() < 0.5 {
			time.Sleep(time.Millisecond)
		}
		fmt.Fprintln(out, phase.Glance() >= 0.49 && phase.Glance() <= 1)
	case "readings":
		var lines [3]string
		read := func(thread int, run *solver.Run) {
			for range 50 {
				lines[thread] += fmt.Sprintln(run.Progress(), run.Memory())
				run.Glance()
			}
		}
		read(2, run)
		run.OnThreads(read)
		fmt.Fprint(out, lines, solver.NewRun(solver.Config{Time: time.Minute}).Progress(), run.Done())
	case "hang":
		_, _ = heuristics.Rollout(run, []int{1, 2}, func(int, *solver.Rand) float64 { select {} }, heuristics.RolloutOptions{})
	}
	return 0, nil
}

type performance struct {
	stdout, stderr string
	status         int
	log            tracelog.Log
	end            trace.End
	profile        []byte
}

func actor(t *testing.T, request trace.Request, env ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(append(request.Environ(), actorVariable+"=1"), env...)
	return cmd
}

func perform(t *testing.T, input string, request trace.Request, env ...string) (p performance) {
	var stdout, stderr strings.Builder
	request.File = filepath.Join(t.TempDir(), "records")
	cmd := actor(t, request, env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	p.stdout, p.stderr, p.status = stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()
	p.log, _ = tracelog.Read(request.File)
	p.end, _ = p.log.End()
	p.profile, _ = os.ReadFile(trace.ProfileOf(request.File))
	return p
}

func TestMainPrintsTheAnswerTheWarningsAndTheScore(t *testing.T) {
	p := perform(t, "score 2.5", trace.Request{})
	assert.Equal(t, []any{"answer\n", "warning: take care\nScore = 2.5\n", 0}, []any{p.stdout, p.stderr, p.status})
	assert.Equal(t, []any{2.5, int64(7)}, []any{*p.end.Score, p.end.Iters})
	assert.Positive(t, p.end.Waited)
	assert.Greater(t, p.end.Seconds, p.end.Waited)

	assert.Equal(t, "warning: take care\nIters = 7\nScore = 0\n", perform(t, "score -0", trace.Request{Stats: true}).stderr)
	assert.Equal(t, "Iters = 7\nScore = 1\n", perform(t, "score 1", trace.Request{Check: true}).stderr)
	p = perform(t, "unscored", trace.Request{})
	assert.Empty(t, p.stderr)
	assert.Nil(t, p.end.Score)
}

func TestABotThatNeverEndsHasWarnedOnceByItsNextTurn(t *testing.T) {
	assert.Equal(t, "warning: take care\n", perform(t, "killed", trace.Request{}).stderr)
}

func TestATapeRepeatsEveryReadingOfEveryThread(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tape")
	with := func(tape trace.Tape) string {
		return perform(t, "readings", trace.Request{Threads: 2, Tape: tape}).stdout
	}
	recorded := with(trace.Tape{File: file})
	assert.Equal(t, recorded, with(trace.Tape{File: file, Replays: true}))
	assert.Equal(t, recorded, with(trace.Tape{File: file, Replays: true, Patience: time.Hour}))
	assert.NotEqual(t, recorded, with(trace.Tape{}))
	assert.Regexp(t, `^\[1 (?s:.*) true$`, with(trace.Tape{File: file, Replays: true, Patience: 1}), "an impatient replay skips to the end")

	missing := trace.Tape{File: file + "2", Replays: true}
	assert.Equal(t, 1, perform(t, "other", trace.Request{Tape: missing}).status)
	assert.Equal(t, 0, perform(t, "other", trace.Request{Tape: missing, Budget: trace.Budget{Iters: 1}}).status, "iterations need no tape")
}

func TestAGlanceFollowsTheTape(t *testing.T) {
	request := trace.Request{Budget: trace.Budget{Time: 100 * time.Millisecond}, Tape: trace.Tape{File: filepath.Join(t.TempDir(), "tape")}}
	spent := perform(t, "glance", request).stdout
	request.Tape.Replays = true
	assert.Equal(t, []string{"true\n", "true\n"}, []string{spent, perform(t, "glance", request).stdout})
}

func TestMainTellsFailuresApart(t *testing.T) {
	for _, c := range []struct {
		input, env, message string
		status              int
		end                 trace.End
	}{
		{"score\nx", "", `stdin:2: expected a number, found "x"`, 2, trace.End{Failure: trace.BadInput, Line: 2}},
		{"other", "YAKI_SET=depth=99", "depth must be an integer from 1 to 9", 2, trace.End{Failure: trace.BadRequest}},
		{"other", "YAKI_ITERS=none", "YAKI_ITERS must be", 2, trace.End{Failure: trace.BadRequest}},
		{"weights", "", "weights.txt:1: it is empty", 2, trace.End{Failure: trace.BadInput, File: "weights.txt", Line: 1}},
		{"unsolved", "", "no complete, feasible solution", 1, trace.End{Failure: trace.Unsolved}},
		{"fail", "", "it broke", 1, trace.End{Failure: trace.Other}},
	} {
		p := perform(t, c.input, trace.Request{}, c.env)
		assert.Contains(t, p.stderr, c.message)
		assert.NotContains(t, p.stderr, "Score")
		assert.Equal(t, c.status, p.status, c.message)
		assert.Equal(t, c.end, trace.End{Failure: p.end.Failure, File: p.end.File, Line: p.end.Line})
	}
}

func TestMainObeysTheRequest(t *testing.T) {
	assert.Equal(t, "false true 1 false 3\n", perform(t, "budget", trace.Request{}).stdout)
	request := trace.Request{Budget: trace.Budget{Seed: 5, Iters: 300}, Threads: 3, Check: true, Set: []string{"depth=8"}}
	assert.Equal(t, "true false 3 true 8\n", perform(t, "budget", request).stdout)
	assert.Equal(t, "300\n", perform(t, "spend", request).stdout)

	for limit, want := range map[time.Duration]float64{0: 3600, 2 * time.Second: 2} {
		var description trace.Description
		p := perform(t, "score 1", trace.Request{Describe: true, Budget: trace.Budget{Time: limit}})
		require.NoError(t, json.Unmarshal([]byte(p.stdout), &description))
		assert.Equal(t, []any{want, 0}, []any{description.Seconds, p.status})
		assert.Len(t, description.Params, 6)
	}
}

func TestTheCollectorIsRelaxedUnlessTheUserHasSetIt(t *testing.T) {
	unlimited := fmt.Sprint(int64(math.MaxInt64))
	for env, want := range map[string]string{
		"":                      "400 912680550",
		"YAKI_MEMORY=100000000": "400 85000000",
		"GOGC=100":              "100 " + unlimited,
		"GOMEMLIMIT=99999999":   "100 99999999",
		actorVariable + "=with its own collector": "50 " + unlimited,
	} {
		assert.Equal(t, want+"\n", perform(t, "collector", trace.Request{}, env).stdout, env)
	}
}

func TestSearchesGetOnlyTheMemoryThatTheProcessHasLeft(t *testing.T) {
	if _, err := os.Stat("/proc/self/statm"); err != nil {
		t.Skip("this system does not tell a process's size")
	}
	var free, taken float64
	_, err := fmt.Sscan(perform(t, "memory", trace.Request{Memory: 1000 << 20}).stdout, &free, &taken)
	require.NoError(t, err)
	assert.InDelta(t, 670, free, 30)
	assert.InDelta(t, 32, taken, 8)
}

func TestEachModeWritesItsProfile(t *testing.T) {
	for mode, sampleType := range map[trace.Mode]string{trace.CPU: "samples", trace.Heap: "alloc_objects", trace.Count: "alloc_objects"} {
		p := perform(t, "allocate", trace.Request{Mode: mode})
		parsed, err := profile.ParseData(p.profile)
		require.NoError(t, err)
		assert.Equal(t, sampleType, parsed.SampleType[0].Type)
		if mode != trace.CPU {
			assert.InDelta(t, 1100, p.end.Allocs, 100)
			assert.EqualValues(t, 32<<10, parsed.Period)
			assert.Contains(t, parsed.String(), "solver_test.act")
		}
	}
	assert.Regexp(t, `^go 1\.\d+ trace`, string(perform(t, "allocate", trace.Request{Mode: trace.Execution}).profile))
	assert.Empty(t, perform(t, "allocate", trace.Request{}).profile)
}

func TestOutputIsFlushedBeforeAWaitAndCtrlCEndsTheSearch(t *testing.T) {
	cmd := actor(t, trace.Request{})
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	lines := solver.NewReader("the solver", output)
	fmt.Fprintln(input, "talk")
	require.Equal(t, "question", lines.Word())
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	fmt.Fprintln(input, "reply")
	require.Equal(t, "reply", lines.Word())
	require.NoError(t, cmd.Wait())
}

func TestACheckedSearchThatHangsIsEnded(t *testing.T) {
	t.Parallel()
	p := perform(t, "hang", trace.Request{Mode: trace.Verify, Check: true})
	assert.Equal(t, 1, p.status)
	assert.Regexp(t, `(?s)^check failed at move 1: it has not returned after 5s.*solver_test.act`, p.log.Fault())
}
