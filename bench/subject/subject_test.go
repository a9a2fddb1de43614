//go:build unix

package subject

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testbuild"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

type files = testfolder.Files

var script = testfolder.Script

func TestMain(m *testing.M) {
	Host()
	testbuild.SetFlags()
	os.Exit(m.Run())
}

// newFolder has a solver that scores its input plus its weight plus 100 times its seed.
func newFolder(t *testing.T) string {
	return testfolder.New(t, files{
		"yaki.toml": "solver = './solve'\nobjective = 'min'\ntime_limit = '1m'\nparams.X = {max = 9}", "weight": "10", "in/0000.txt": "1", "in/0001.txt": "2",
		"solve": script(`echo answer; echo "Score = $(($(cat) + $(cat weight) + 100 * ${YAKI_SEED:-0}))" >&2`),
	})
}

func open(t *testing.T, options Options) (Subject, []runner.Input) {
	s, err := Open(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	inputs, err := s.Inputs(t.Context(), s.Seeds(2))
	require.NoError(t, err)
	return s, inputs
}

func try(t *testing.T, s Subject, attempts ...Attempt) []history.Case {
	outcomes := make([]history.Case, len(attempts))
	require.NoError(t, s.Try(t.Context(), attempts, func(i int, outcome history.Case) error {
		outcomes[i] = outcome
		return nil
	}))
	return outcomes
}

func TestAFrozenSolverAndItsInputsIgnoreLaterEdits(t *testing.T) {
	dir := newFolder(t)
	s, inputs := open(t, Options{Dir: dir})
	assert.Equal(t, "contest", s.Facts().Name)
	assert.True(t, s.Facts().Minimize)
	assert.Equal(t, "X", s.Facts().Params[0].Name)
	require.NoError(t, s.Freeze(t.Context(), runner.Settings{}, inputs[0]))
	assert.Equal(t, new(11.0), try(t, s, Attempt{Input: inputs[0]})[0].Score)

	testfolder.Write(t, dir, files{"weight": "20", "in/0000.txt": "5", "in/0001.txt": "5"})
	outcomes := try(t, s, Attempt{Input: inputs[0]}, Attempt{Input: inputs[0], Random: new(uint64(3))})
	assert.Equal(t, []*float64{new(11.0), new(311.0)}, []*float64{outcomes[0].Score, outcomes[1].Score})
	assert.ErrorContains(t, s.Try(t.Context(), []Attempt{{Input: inputs[1]}}, nil), "0001.txt has changed since the command began")
}

func TestClosingLeavesNoScratchFiles(t *testing.T) {
	dir, temp := newFolder(t), t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Chdir(temp)
	s, inputs := open(t, Options{Dir: dir})
	_, err := s.Draw(t.Context(), inputs[0], nil)
	require.NoError(t, err)
	require.NoError(t, s.Freeze(t.Context(), runner.Settings{}, inputs[0]))
	s.Close()
	testfolder.Write(t, dir, files{"yaki.toml": ""})
	_, err = Open(t.Context(), Options{Dir: dir})
	require.ErrorContains(t, err, "solver is not set")
	for _, pattern := range []string{temp + "/*", dir + "/.yaki/scratch/*"} {
		left, err := filepath.Glob(pattern)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}

func TestEachVersionKeepsItsOwnRecord(t *testing.T) {
	dir := newFolder(t)
	var store history.Store
	record := func(fresh bool, set ...string) (name, told string, score float64) {
		var notices []string
		s, inputs := open(t, Options{Dir: dir, Observer: observe.Into(&notices)})
		notices = nil
		var err error
		store, name, err = s.Record(t.Context(), runner.Settings{Set: set}, inputs[0], fresh)
		require.NoError(t, err)
		end, err := s.Share(t.Context(), cluster.Machines{})
		require.NoError(t, err)
		defer end()
		return name, strings.Join(notices, ""), *try(t, s, Attempt{Input: inputs[0]})[0].Score
	}
	first, told, _ := record(false)
	assert.Empty(t, told)
	testfolder.Write(t, store.Folder(first), files{"mark": ""})
	assert.FileExists(t, store.InputFile(first, history.Hash([]byte("1"))))

	testfolder.Write(t, dir, files{"weight": "20"})
	second, told, score := record(false)
	assert.Contains(t, told, "starts anew, and the last one's runs stay on record; changed: weight")
	assert.Equal(t, 21.0, score)
	third, told, _ := record(true, "X=1")
	assert.Empty(t, told)

	testfolder.Write(t, dir, files{"weight": "10"})
	again, told, score := record(false)
	assert.Equal(t, []any{first, "", 11.0}, []any{again, told, score})
	assert.FileExists(t, filepath.Join(store.Folder(first), "mark"))
	record(true)
	assert.NoFileExists(t, filepath.Join(store.Folder(first), "mark"))
	assert.ElementsMatch(t, []string{first, second, third}, store.Names())
}

func TestWhatHasNoScoreToCompareIsRefused(t *testing.T) {
	for line, cause := range map[string]string{
		"referee = './solve {p1} {p2}'":         "this is a bot",
		"objective = 'min, as the template 00'": "cannot know whether a higher score is better",
	} {
		dir := newFolder(t)
		testfolder.Write(t, dir, files{"yaki.toml": "solver = './solve'\n" + line})
		s, inputs := open(t, Options{Dir: dir})
		assert.ErrorContains(t, s.Freeze(t.Context(), runner.Settings{}, inputs[0]), cause)
	}
}

func TestObservingNeedsASolverThatEndsThroughMain(t *testing.T) {
	folder, err := runner.Open(newFolder(t))
	require.NoError(t, err)
	input, err := folder.InputFor(t.Context(), "", 0)
	require.NoError(t, err)
	for source, cause := range map[string]string{
		"true": "does not run through solver.Main",
		"seq 5000 >&2; echo last words >&2; exit 1": "5000\nlast words",
	} {
		_, err := Observe(t.Context(), folder, runner.Single{Program: contest.Command{"sh", "-c", source}}, Attempt{Input: input}, trace.Plain)
		require.ErrorContains(t, err, cause)
		assert.Less(t, len(err.Error()), 3000)
	}
}

const counting = `package main

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/solver"
)

var algo = solver.Choice("algo", "a", "b")

func main() {
	solver.Main(3*time.Second, func(*solver.Run, *solver.Reader, *bufio.Writer) (float64, error) { return float64(algo.Value()[0]), nil })
}
`

func TestAGoPackageIsASubjectWithNoSettingsFile(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	dir := testfolder.New(t, files{
		"main.go": counting, "in/0000.txt": "", "go.mod": testfolder.RequiresYaki + "go 1.26.0\nreplace github.com/yaki/yaki => " + root,
	})
	s, inputs := open(t, Options{Dir: dir, FromSource: true, Counts: true})
	assert.Equal(t, []string{"a", "b"}, s.Facts().Algorithms())
	assert.Equal(t, 3*time.Second, s.Facts().Budget)
	for _, mode := range []trace.Mode{trace.CPU, trace.Heap} {
		judged, err := s.Observe(t.Context(), Attempt{Input: inputs[0], Settings: runner.Settings{Set: []string{"algo=b"}}}, mode)
		require.NoError(t, err)
		assert.Equal(t, new(float64('b')), judged.Score)
		assert.NotEmpty(t, judged.Profile)
	}
	code, err := s.Code(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, []string{"main.go", "a/b.go", ""}, []string{code.Name(dir + "/main.go"), code.Name("m/a/b.go"), code.Name(dir + "/../b.go")})
	assert.Equal(t, root, code.Library)
	explained, err := code.Compile(t.Context())
	require.NoError(t, err)
	assert.Contains(t, explained, "can inline main")
}

var fewIterations = runner.Settings{Budget: trace.Budget{Iters: 20_000}}

func TestABuiltInProblemSolvesScoresAndDraws(t *testing.T) {
	s, inputs := open(t, Options{Problem: "tsp"})
	assert.True(t, s.Facts().Minimize)
	assert.Contains(t, s.Facts().Algorithms(), "anneal")
	assert.Equal(t, "tsp on seed 1", s.Title(inputs[1]))
	require.ErrorContains(t, s.Freeze(t.Context(), fewIterations.With("none=1"), inputs[0]), "unknown parameter")
	require.NoError(t, s.Freeze(t.Context(), fewIterations, inputs[0]))
	annealing := fewIterations.With("algo=anneal")
	outcomes := try(t, s,
		Attempt{Settings: annealing, Input: inputs[1]},
		Attempt{Settings: annealing, Input: inputs[1], Random: new(uint64(1))},
		Attempt{Settings: annealing, Input: inputs[1], Random: new(uint64(2))},
	)
	assert.Equal(t, outcomes[0].Score, outcomes[1].Score, "the solver's seed is the input's")
	assert.NotEqual(t, outcomes[0].Score, outcomes[2].Score)
	assert.NotNil(t, outcomes[0].OwnScore, "the solver's own word is not enough")

	solved, err := s.Observe(t.Context(), Attempt{Settings: annealing, Input: inputs[1], Random: new(uint64(1))}, trace.Plain)
	require.NoError(t, err)
	drawing, err := s.Draw(t.Context(), inputs[1], solved.Output)
	require.NoError(t, err)
	assert.Equal(t, outcomes[0].Score, drawing.Score)
	assert.Contains(t, drawing.SVG, "</svg>")
	drawing, err = s.Draw(t.Context(), inputs[1], []byte("nonsense"))
	require.NoError(t, err)
	assert.Contains(t, drawing.Complaint, "the output")

	judged, err := s.Observe(t.Context(), Attempt{Settings: annealing, Input: inputs[0]}, trace.Count)
	require.NoError(t, err)
	assert.Positive(t, judged.Iters)
}

func TestABuiltInProblemTakesFilesAndShowsItsSource(t *testing.T) {
	s, inputs := open(t, Options{Problem: "tsp"})
	dir := testfolder.New(t, files{"mine.tsp": testfolder.Read(t, inputs[1].Path), "bad.tsp": "?"})
	for _, file := range []string{"", dir + "/mine.tsp"} {
		input, err := s.Input(t.Context(), file, 1)
		require.NoError(t, err)
		assert.Equal(t, inputs[1].Hash, input.Hash)
		assert.Equal(t, file != "", strings.HasSuffix(s.Title(input), "mine.tsp"))
	}
	_, err := s.Input(t.Context(), dir+"/bad.tsp", 0)
	require.ErrorContains(t, err, "bad.tsp:1")
	require.ErrorContains(t, play(scoreRole, "tsp", nil), "for yaki itself")
	require.ErrorContains(t, play("other", "tsp", []string{"a", "b"}), "for yaki itself")

	code, err := s.Code(t.Context(), dir)
	require.NoError(t, err)
	assert.Empty(t, code.Name("/yaki/solver/run.go"))
	_, err = fs.Stat(code.Files, code.Name("/yaki/problems/tsp/solve.go"))
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(dir, "module", "go.mod"))
}

func TestABuiltInProblemHasARecordForEachSetting(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	record := func(settings runner.Settings, fresh bool) string {
		s, inputs := open(t, Options{Problem: "tsp"})
		store, name, err := s.Record(t.Context(), settings, inputs[0], fresh)
		require.NoError(t, err)
		require.True(t, store.Has(name))
		return store.Folder(name)
	}
	first := record(fewIterations, true)
	testfolder.Write(t, first, files{"mark": ""})
	assert.NotEqual(t, first, record(fewIterations.With("algo=anneal"), true))
	assert.FileExists(t, record(fewIterations, false)+"/mark")
	assert.NoFileExists(t, record(fewIterations, true)+"/mark")
}
