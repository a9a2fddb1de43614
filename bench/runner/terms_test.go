//go:build unix

package runner

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver/trace"
)

func TestATablesSettingsHoldWhereTheCommandGivesNone(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": "objective = 'min'\nparams.K = {max = 99}\nparams.L = {max = 99}\nparams.algo.choices = ['a']"})
	input := Input{Facts: instances.Facts{Best: rounding.Number{Value: 2.5, Leeway: 0.05}, HasBest: true, TimeLimit: 3 * time.Second, Set: "K=7\n", Columns: "l=8.0\nalgo=Tabu\nnote=hard\n", Line: "best.txt:4"}}
	terms, err := d.TermsOf(t.Context(), Settings{AimsAtBest: true}, input)
	require.NoError(t, err)
	assert.Equal(t, history.Terms{Set: []string{"K=7", "L=8"}, Seconds: 3, Target: new(2.55)}, terms)
	terms, err = d.TermsOf(t.Context(), Settings{Set: []string{"K=1"}, Budget: trace.Budget{Iters: 5}}, input)
	require.NoError(t, err)
	assert.Equal(t, history.Terms{Set: []string{"L=8"}}, terms)

	for set, cause := range map[instances.Assignments]string{"M=1": `best.txt:4: unknown parameter "M"`, "K=100": "best.txt:4: "} {
		input.Facts.Set = set
		_, err = d.TermsOf(t.Context(), Settings{}, input)
		assert.ErrorContains(t, err, cause)
	}
}

func TestATrysEnvironmentHasItsTermsAndItsSeed(t *testing.T) {
	tuned := []trace.Class{{Feature: "N", Below: 5, Set: []string{"k=2", "heat=3"}}}
	run := history.Header{Env: Order{trace.Request{Set: []string{"k=1"}, Classes: tuned, Budget: trace.Budget{Seed: 10}}, []string{"K=1"}}.Environ()}
	assert.Equal(t, run.Env, EnvOf(run, history.Case{Seed: 5}))
	try := history.Case{Seed: 5, Repeat: 2, Terms: history.Terms{Set: []string{"K=7", "k=8"}, Seconds: 0.3, Target: new(0.0)}}
	order := orderIn(EnvOf(run, try))
	assert.Equal(t, []string{"K=1", "K=7"}, order.Declared)
	assert.Equal(t, trace.Request{
		Set: []string{"k=1", "k=8"}, Classes: []trace.Class{{Feature: "N", Below: 5, Set: []string{"heat=3"}}},
		Budget: trace.Budget{Seed: 12, Time: 300 * time.Millisecond}, Aim: trace.Aim{Target: new(0.0)},
	}, order.Request)

	run.Problem, try.Untargeted = "tsp", true
	order = orderIn(EnvOf(run, try))
	assert.Equal(t, []any{uint64(17), trace.Aim{}}, []any{order.Seed, order.Aim})
	assert.Equal(t, 300*time.Millisecond+HostGrace, new(Stage).JobOf(history.Store{}, run, Input{}, try.Terms, 0).TimeLimit)
}

func TestInputsMayBeAFolderAPatternOrAFile(t *testing.T) {
	set := files{"set/b.txt": "1", "set/a.txt": "2", "set/best.txt": "b 9", "other/c.in": "3"}
	names := func(line string, selection Selection) (string, error) {
		set["yaki.toml"] = line
		d := newDesk(t, set)
		for i, file := range selection.Files {
			selection.Files[i] = filepath.Join(d.dir, file)
		}
		require.NoError(t, d.Expect(selection))
		inputs, err := d.Select(t.Context(), d.defaultSeeds, 1)
		var found []string
		for _, input := range inputs {
			found = append(found, input.Case().Name()+input.File[:min(1, len(input.File))])
		}
		return strings.Join(found, " "), err
	}
	for line, want := range map[string]string{
		"inputs = 'set'": "as bs", "inputs = '*/[bc].*'": "bs co", "inputs = 'set/a.txt'": "as", "inputs = 'set/a.txt'\nseeds = '3..4'": "3 4",
	} {
		found, err := names(line, Selection{})
		require.NoError(t, err, line)
		assert.Equal(t, want, found, line)
	}
	found, err := names("inputs = 'set'", Selection{Files: []string{"other"}})
	require.NoError(t, err)
	assert.Equal(t, "co", found)
	_, err = names("inputs = 'set'", Selection{Seeds: []uint64{1}})
	require.ErrorContains(t, err, "have names and no seeds")
	_, err = names("inputs = 'sets'", Selection{})
	require.ErrorContains(t, err, "yaki.toml:")

	set["yaki.toml"] = "inputs = 'set'"
	d := newDesk(t, set)
	assert.True(t, d.HasInput())
	for name, want := range map[string][]any{"": {"a", 0.0}, "b": {"b", 9.0}, filepath.Join(d.dir, "set/b.txt"): {"b", 9.0}} {
		input, err := d.InputFor(t.Context(), name, 0)
		require.NoError(t, err)
		assert.Equal(t, want, []any{input.Instance, input.Facts.Best.Value})
	}
}

func TestAnInstanceHasItsNameAndTheSolversSeedForPlaceholders(t *testing.T) {
	named, seeded := Placeholders(Input{Instance: "G14"}, 3, history.Shelf{}), Placeholders(Input{Seed: 7}, 3, history.Shelf{})
	assert.Equal(t, []string{"G14", "3", "7", "7"}, []string{named["instance"], named["seed"], seeded["instance"], seeded["seed"]})
}

func TestASearchThatStopsOnAnotherScoreIsRunAgainWithNoTarget(t *testing.T) {
	for score, want := range map[string][]any{"50": {50.0, false}, "49": {99.0, true}} {
		d := newDesk(t, files{"solve": script(
			`[ "$YAKI_TARGET" ] || { echo "Score = 99" >&2; exit; }`,
			`echo '{"Version": 1, "End": {"OnTarget": true}}' >"${YAKI_TRACE#:}"; echo "Score = `+score+`" >&2`,
		)})
		run, err := d.tryRun("a", Settings{Target: new(50.0)})
		require.NoError(t, err)
		assert.Equal(t, want, []any{*run.Cases[0].Score, run.Cases[0].Untargeted})
	}
}

func TestProcessorTimeIsWhatACaseIsHeldTo(t *testing.T) {
	job := Job{TimeLimit: time.Second, Env: trace.Request{Clock: trace.ProcessorClock}.Environ()}
	for used, verdict := range map[time.Duration]string{990 * time.Millisecond: "", 1010 * time.Millisecond: history.TimeExceeded} {
		ended := ending{solver: process.Outcome{Elapsed: 5 * time.Second, ProcessorTime: used}, turns: process.Timing{Overrun: time.Second}}
		found, err := ended.ruling(limitsOf(job), Rules{})
		require.NoError(t, err)
		assert.Equal(t, []any{verdict, used.Seconds(), 5.0}, []any{found.verdict, ended.seconds(trace.ProcessorClock), ended.seconds(trace.WallClock)})
	}
}

func TestALibraryThatKnowsNoClockOrTargetIsNotAskedForOne(t *testing.T) {
	d := newDesk(t, nil)
	for _, settings := range []Settings{{Clock: trace.ProcessorClock}, {Target: new(1.0)}, {AimsAtBest: true}} {
		for description, want := range map[*trace.Description]error{{Seconds: 2}: ErrOtherLibrary, {Seconds: 2, Aims: true}: nil, {}: nil} {
			d.description = description
			_, err := d.Order(t.Context(), settings)
			assert.ErrorIs(t, err, want)
		}
	}
}

func TestACurveComesFromRecordsOrLinesAndIsThinned(t *testing.T) {
	judged := Judged{Case: history.Case{Score: new(7.0)}, Solver: "[BEST] 0.123456 30\nnoise\n[BEST] 1 7\r\n"}
	assert.Equal(t, history.Curve{{0.1235, 30}, {1, 7}}, curveOf(judged, trace.Aim{Minimize: true}))
	judged.Score = new(6.0)
	assert.Empty(t, curveOf(judged, trace.Aim{Minimize: true}))

	const steps = 10_000
	record := trace.Record{Origin: trace.Origin{Search: 1}}
	for i := range steps {
		record.Curve = append(record.Curve, trace.Step{Seconds: float64(i+1) / 1000, Merit: float64(i + 1)})
	}
	curve := curveOf(Judged{Case: history.Case{Score: new(float64(steps))}, Log: tracelog.Log{record}}, trace.Aim{Target: new(7776.5)})
	assert.InDelta(t, 58, len(curve), 5)
	assert.Subset(t, curve, history.Curve{{0.001, 1}, {7.777, 7777}, {10, steps}})
}
