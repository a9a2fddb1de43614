//go:build unix

package runner

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

type files = testfolder.Files

var script = testfolder.Script

func settings(lines ...string) string {
	return strings.Join(append([]string{`solver = "./solve"`, `time_limit = "1m"`}, lines...), "\n") + "\n"
}

const (
	withScorer = `scorer = "./score {input} {output}"`
	withTester = `tester = "./test {solver}"`
)

// desk is a contest folder as a user works in it. Its solver copies its input, unless it is given another.
type desk struct {
	*Folder
	t       *testing.T
	dir     string
	notices []string
}

func newDesk(t *testing.T, content files) *desk {
	d := &desk{t: t, dir: testfolder.New(t, files{"yaki.toml": settings(), "solve": script("cat"), "in/0000.txt": "7\n", "in/0001.txt": "8\n"})}
	d.edit(content)
	return d
}

// edit writes files, and opens the folder anew as the next command would.
func (d *desk) edit(content files) {
	testfolder.Write(d.t, d.dir, content)
	var err error
	d.Folder, err = Open(d.dir)
	require.NoError(d.t, err)
	d.notices = nil
	d.Observer = observe.Into(&d.notices)
}

func (d *desk) told() string { return strings.Join(d.notices, "\n") }

func (d *desk) inputs() []Input {
	inputs, err := d.Inputs(d.t.Context(), d.DefaultSeeds(2), 1)
	require.NoError(d.t, err)
	return inputs
}

func (d *desk) tryVersion(settings Settings) (Version, error) {
	ctx := d.t.Context()
	if err := d.Exclusively(ctx, func() error { return d.Build(ctx) }); err != nil {
		return Version{}, err
	}
	v, err := d.Current(ctx, settings, d.inputs()[0])
	if err != nil {
		return v, err
	}
	err = d.Recognise(ctx, &v, history.In(d.dir).Headers(), d.inputs()[0], 1)
	return v, err
}

func (d *desk) version() Version {
	d.t.Helper()
	v, err := d.tryVersion(Settings{})
	require.NoError(d.t, err)
	return v
}

// tryRun stores a run of all inputs.
func (d *desk) tryRun(name string, settings Settings) (history.Run, error) {
	return d.tryRepeated(name, settings, 1)
}

func (d *desk) tryRepeated(name string, settings Settings, repeats int) (history.Run, error) {
	v, err := d.tryVersion(settings)
	if err != nil {
		return history.Run{}, err
	}
	store, inputs := history.In(d.dir), d.inputs()
	v.Name = name
	require.NoError(d.t, v.Save(store))
	require.NoError(d.t, d.Pin(inputs, store.Folder(name)))
	journal, err := store.Open(name)
	require.NoError(d.t, err)
	defer journal.Close()
	stage, err := d.Stage(v.Program)
	require.NoError(d.t, err)
	defer stage.Close()
	var jobs []Job
	for _, input := range inputs {
		for repeat := range repeats {
			jobs = append(jobs, stage.JobOf(store, v.Header, input, history.Terms{}, repeat))
		}
	}
	executor := Careful{Pool{1}, d.Folder}
	if err := executor.Execute(d.t.Context(), jobs, func(_ Job, c history.Case) error { return journal.Append(c) }); err != nil {
		return history.Run{}, err
	}
	return store.Load(name)
}

func (d *desk) run(name string) history.Run {
	d.t.Helper()
	run, err := d.tryRun(name, Settings{})
	require.NoError(d.t, err)
	return run
}

func TestAMissingSettingsFileSaysHowToMakeOne(t *testing.T) {
	_, err := Open(testfolder.New(t, nil))
	require.ErrorContains(t, err, "`yaki new .`")
	_, err = Open(testfolder.New(t, files{contest.PahcerFile: ""}))
	require.ErrorContains(t, err, "`yaki import`")
}

func TestAProgramThatCannotStartIsNamedWithTheCause(t *testing.T) {
	for line, want := range map[string]string{
		"":                                     "solver is not set",
		`solver = "./none"`:                    "yaki.toml:1: the solver program ./none was not found",
		`solver = "./data"`:                    "./data is not executable",
		`solver = "solve"`:                     "is not on the PATH; write ./solve",
		`solver = "target/release/a"`:          "cargo build --release",
		`solver = "sh gone.sh"`:                "the solver script gone.sh was not found",
		settings(`tester = "./none {solver}"`): "yaki.toml:3: the tester program",
		settings(`scorer = "./none"`):          "the scorer program",
		settings(`build = "./none"`):           "the build program",
		settings(`build = "sh -c 'echo oops; exit 3'"`): "the build failed (exit status 3)\noops",
	} {
		d := newDesk(t, files{"yaki.toml": line, "data": ""})
		assert.ErrorContains(t, d.Build(t.Context()), want)
	}
}

func TestTheBuildFollowsCdAndItsProductsAreStored(t *testing.T) {
	d := newDesk(t, files{".gitignore": "made", "a/b/x": "", "c/x": ""})
	d.edit(files{"yaki.toml": settings(`build = "cd a && cd b && touch made && cd ` + d.Config.Path("c") + ` && touch made"`)})
	require.NoError(t, d.Build(t.Context()))
	for _, name := range []string{"a/b/made", "c/made"} {
		require.NotNil(t, d.Built().Find(name), name)
		assert.True(t, d.Built().Find(name).Built)
	}
}

func TestToolsAreBuiltOnlyIfTheyMayNeedIt(t *testing.T) {
	for lines, builds := range map[string]bool{
		`build = "touch made"`:                                  false,
		`build = "touch made"` + "\n" + withScorer:              true,
		`build = "go build -o made ./none"` + "\n" + withScorer: false,
	} {
		d := newDesk(t, files{"yaki.toml": lines})
		require.NoError(t, d.BuildTools(t.Context()))
		_, missing := os.Stat(d.Config.Path("made"))
		assert.Equal(t, builds, missing == nil, lines)
	}
}

func TestCargoRunIsReplacedByItsProgram(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": `solver = "../cargo run -r --bin vis -- -v x"`, "target/CACHEDIR.TAG": "", "target/vis": script()})
	artifact := `echo '{"executable": "` + d.Config.Path("target/vis") + `"}'`
	d.edit(files{"../cargo": script(`echo "$@" >../arguments`, `echo '{"reason": "other"}'`, artifact)})
	require.NoError(t, d.Build(t.Context()))
	assert.Equal(t, contest.Command{"./target/vis", "-v", "x"}, d.Built().Solver)
	assert.True(t, d.Built().Find("target/vis").Built)
	assert.Equal(t, "build --message-format=json-render-diagnostics -r --bin vis\n", testfolder.Read(t, d.dir, "../arguments"))

	d.edit(files{"../cargo": script(artifact, artifact)})
	assert.ErrorContains(t, d.Build(t.Context()), "cargo builds 2 programs here")
}

func TestWhichSeedsARunHas(t *testing.T) {
	for want, content := range map[string]files{
		"3..4": {"yaki.toml": `seeds = "3..4"`, "in/0000.txt": ""},
		"0..4": {"yaki.toml": `generator = "./gen"`, "in/0007.txt": ""},
		"0..1": {"yaki.toml": "", "in/0000.txt": "", "in/0001.txt": "", "in/0003.txt": ""},
		"1..2": {"yaki.toml": "", "in/0001.txt": "", "in/0002.txt": ""},
		"0":    {"yaki.toml": `inputs = "one.txt"`, "one.txt": ""},
	} {
		f, err := Open(testfolder.New(t, content))
		require.NoError(t, err)
		assert.Equal(t, want, f.DefaultSeeds(5).String())
	}
}

func TestOnlyMissingInputsAreGenerated(t *testing.T) {
	byList := `i=0; while read -r seed; do echo "made $seed" >in/000$i.txt; i=$((i+1)); done`
	for generator, source := range map[string]string{
		"./gen {seed}":   `echo "made $1"`,
		"./gen {seeds}":  byList + ` <"$1"`,
		"./gen <{seeds}": `[ $# = 0 ] && ` + `{ ` + byList + `; }`,
	} {
		d := newDesk(t, files{"yaki.toml": `generator = "` + generator + `"`, "gen": script(source)})
		inputs, err := d.Inputs(t.Context(), contest.Seeds{0, 5, 9}, 2)
		require.NoError(t, err, generator)
		for i, want := range []string{"7\n", "made 5\n", "made 9\n"} {
			assert.Equal(t, want, testfolder.Read(t, inputs[i].Path))
			assert.Equal(t, history.Hash([]byte(want)), inputs[i].Hash)
			assert.Empty(t, inputs[i].Instance)
		}
	}
}

func TestAnInputThatCannotBeHadIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"":                           "in/0005.txt is missing (1 of 2 are), and there is no generator",
		`generator = "true"`:         "printed nothing for seed 5",
		`generator = "true {seeds}"`: "did not write in/0000.txt for seed 5",
	} {
		_, err := newDesk(t, files{"yaki.toml": line}).Inputs(t.Context(), contest.Seeds{0, 5}, 1)
		assert.ErrorContains(t, err, want)
	}
	d := newDesk(t, nil)
	_, err := d.InputFor(t.Context(), "", 5)
	require.ErrorContains(t, err, "give --input")
	_, err = d.InputFor(t.Context(), d.dir, 0)
	require.ErrorContains(t, err, "is a folder")
	input, err := d.InputFor(t.Context(), filepath.Join(d.dir, "in/0001.txt"), 0)
	require.NoError(t, err)
	assert.Equal(t, "0001", input.Instance)
}

// describing returns a folder whose solver says of itself what one that is built on yaki would.
func describing(description string, more files) files {
	more["go.mod"] = testfolder.RequiresYaki
	more["solve"] = script(`[ "$YAKI_DESCRIBE" ] && echo '` + description + `'`)
	return more
}

func TestEachSettingHasOneValue(t *testing.T) {
	const declared = `{"params": [{"name": "a", "kind": "int", "max": 9}, {"name": "b", "kind": "int", "max": 9}, {"name": "c", "kind": "int", "max": 9}]}`
	d := newDesk(t, describing(declared, files{
		"yaki.toml":  settings("[params]", "X = {default = 1, max = 9}", "Y = {default = 1, max = 9}"),
		"tuned.toml": "[values]\na = 1\nb = 1\nc = 1\nX = 2\n[[classes]]\nfeature = 'N'\nfrom = 5\nvalues = {a = 4, b = 4}",
	}))
	for _, variable := range (trace.Request{Budget: trace.Budget{Iters: 10, Seed: 3}, Set: []string{"b=2", "c=2"}, Rules: true}).Environ() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	order, err := d.Order(t.Context(), Settings{Budget: trace.Budget{Time: ms}}.With("c=3", "Y= 3"))
	require.NoError(t, err)
	assert.Equal(t, []string{"X=1", "Y=1", "X=2", "Y=3"}, order.Declared)
	assert.Equal(t, []string{"a=1", "b=1", "c=1", "b=2", "c=2", "c=3"}, order.Set)
	assert.Equal(t, []string{"a=4"}, order.Classes[0].Set)
	assert.Equal(t, trace.Budget{Time: ms, Seed: 3}, order.Budget)
	assert.False(t, order.Rules)

	order, err = d.Order(t.Context(), Settings{Isolated: true, Budget: trace.Budget{Iters: 5}})
	require.NoError(t, err)
	assert.Equal(t, trace.Budget{Iters: 5}, order.Budget)

	_, err = d.Order(t.Context(), Settings{Set: []string{"a=10"}})
	require.ErrorContains(t, err, "10")
	d.edit(files{"tuned.toml": "[[classes]]\nfeature = 'N'\nvalues = {gone = 4}"})
	_, err = d.Order(t.Context(), Settings{})
	require.ErrorContains(t, err, "tuned.toml: ")
}

func TestAScaledBudgetKeepsAnIteration(t *testing.T) {
	assert.Equal(t, trace.Budget{Time: 5 * ms}, Scaled(trace.Budget{Time: 10 * ms}, 0.5))
	assert.Equal(t, trace.Budget{Iters: 5}, Scaled(trace.Budget{Iters: 10}, 0.5))
	assert.Equal(t, trace.Budget{Iters: 1}, Scaled(trace.Budget{Iters: 10}, 0.01))
}

func TestOnlyASolverThatIsBuiltOnYakiIsAsked(t *testing.T) {
	d := newDesk(t, describing(`{"seconds": 2, "rules": true}`, files{}))
	assert.True(t, d.HasGames(t.Context()))
	require.ErrorIs(t, d.RequireTrace(t.Context()), ErrOtherLibrary)

	d.edit(files{"yaki.toml": settings(withScorer)})
	assert.False(t, d.HasGames(t.Context()))

	d.edit(files{"yaki.toml": settings(), "tuned.toml": "values = {a = 1}"})
	d.UseOutsideSolver(contest.Command{"./solve"})
	assert.Zero(t, d.Describe(t.Context()))
	assert.Empty(t, d.Config.Tuned)

	d.edit(files{"go.mod": "module m\n"})
	assert.Zero(t, d.Describe(t.Context()))
	require.NoError(t, d.RequireTrace(t.Context()))
	d.UseProgram(t.Context(), "echo", `{"seconds": 3, "version": 1}`)
	assert.Equal(t, 3.0, d.Describe(t.Context()).Seconds)
	require.NoError(t, d.RequireTrace(t.Context()))
}

func TestHowManyCasesRunAtOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var notices []string
	for want, asked := range map[int][]int{3: {0, 0}, 4: {0, 4}, 5: {5, 4}} {
		jobs, err := Jobs(observe.Into(&notices), asked...)
		require.NoError(t, err)
		assert.Equal(t, want, jobs)
	}
	require.Len(t, notices, 1)
	assert.Contains(t, notices[0], "5 jobs outnumber the 4 cores")
	for _, asked := range []int{-1, contest.MaxJobs + 1} {
		_, err := Jobs(observe.Observer{}, asked)
		assert.Error(t, err)
	}
}

func TestEachStopsAtTheFirstError(t *testing.T) {
	var done []int
	err := Each(t.Context(), 10, 1, func(_ context.Context, index, _ int) error {
		if done = append(done, index); index == 2 {
			return os.ErrClosed
		}
		return nil
	})
	require.ErrorIs(t, err, os.ErrClosed)
	assert.Equal(t, []int{0, 1, 2}, done)
}

func (d *desk) defaultSeeds() contest.Seeds { return d.DefaultSeeds(2) }
