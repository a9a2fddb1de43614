//go:build unix

package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/testbuild"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

func TestAGoBuildIsReadAsGoReadsIt(t *testing.T) {
	dir := testfolder.New(t, files{"bin/x": ""})
	for command, want := range map[string]goBuild{
		"go build -tags a -o solver .": {dir: dir, product: dir + "/solver", flags: []string{"-tags=a"}, targets: []string{"."}},
		"go build -C bin --o=/a a.go":  {dir: dir + "/bin", product: "/a", targets: []string{"a.go"}},
		"go build -o bin ./...":        {dir: dir, flags: []string{"-o=bin"}, targets: []string{"./..."}},
		"go build -o new/ ./...":       {dir: dir, flags: []string{"-o=new/"}, targets: []string{"./..."}},
	} {
		var words contest.Command
		require.NoError(t, words.UnmarshalText([]byte(command)))
		build, isGo := goBuildOf(step{words, dir})
		want.command = "go"
		assert.True(t, isGo)
		assert.Equal(t, want, build)
	}
	for _, words := range []contest.Command{{"go"}, {"go", "generate"}, {"cargo", "build"}} {
		_, isGo := goBuildOf(step{words, dir})
		assert.False(t, isGo)
	}
}

func printing(text string) string { return "package main\n\nfunc main() { println(" + text + ") }\n" }

func TestGoRunIsBuiltOnceAndItsSourcesCount(t *testing.T) {
	t.Setenv("GOFLAGS", testbuild.Flags)
	d := newDesk(t, files{
		"yaki.toml": "solver = 'go run main.go more.go x'\nscorer = 'go run ./judge'\ntime_limit = '1m'", ".gitignore": "judge",
		"go.mod": "module m\ngo 1.25", "main.go": printing("own"), "more.go": "package main\nconst own = `Score = 1`", "judge/main.go": printing("2"),
	})
	run := d.run("a")
	assert.Equal(t, []string{"./.yaki/launched/solver.exe", "x"}, run.Solver)
	assert.Equal(t, []*float64{new(1.0), new(2.0)}, []*float64{run.Cases[0].OwnScore, run.Cases[0].Score})
	assert.Equal(t, program.ListedByGo, d.Built().Find("more.go").Owner)
	assert.Contains(t, d.Built().Elsewhere, "judge/main.go")
	assert.NotContains(t, d.told(), "warning")

	d.edit(files{"main.go": printing("missing")})
	assert.ErrorContains(t, d.Build(t.Context()), "undefined: missing")
}

const annealer = `package main

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

type dial struct{ at int }

func (d *dial) Score() float64                      { return float64(d.at) }
func (d *dial) Propose(*solver.Rand) (int, bool)    { return 1, d.at < HIGHEST }
func (d *dial) Delta(step int, _ float64) float64   { return float64(step) }
func (d *dial) Apply(step int)                      { d.at += step }
func (d *dial) Clone() *dial                        { return &dial{d.at} }
func (d *dial) CopyFrom(other *dial)                { d.at = other.at }

func main() {
	solver.Main(time.Second, func(run *solver.Run, _ *solver.Reader, _ *bufio.Writer) (float64, error) {
		result, err := heuristics.Climb(run, &dial{}, heuristics.ClimbOptions{})
		return result.Score, err
	})
}
`

func TestTheSolverIsTheSpecialisedBuildOfItsPresentSource(t *testing.T) {
	t.Setenv("GOFLAGS", testbuild.Flags)
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	d := newDesk(t, files{
		"yaki.toml": "build = 'go build -o solver .'\nsolver = './solver'\ntime_limit = '1m'", ".gitignore": "solver", "main.go": annealer,
		"go.mod": "module m\ngo 1.26.0\nrequire github.com/yaki/yaki v0.0.0\nreplace github.com/yaki/yaki => " + root,
	})
	for i, step := range []struct{ highest, builds int }{{5, 1}, {6, 2}, {5, 2}} {
		d.edit(files{"highest.go": fmt.Sprint("package main\nconst HIGHEST = ", step.highest)})
		run, err := d.tryRun(fmt.Sprint(i), Settings{Budget: trace.Budget{Iters: 100}})
		require.NoError(t, err)
		assert.Equal(t, new(float64(step.highest)), run.Cases[0].Score)
		builds, err := os.ReadDir(d.Own().Builds())
		require.NoError(t, err)
		assert.Len(t, builds, step.builds)
		assert.NotContains(t, d.told(), "warning")
	}
	assert.True(t, d.Built().Find("solver").Built)
	assert.Equal(t, program.ListedByGo, d.Built().Find("solver").Owner)
	assert.False(t, d.ScoresItsOwnPlay())
	specialised, err := d.BuildSpecialised(t.Context(), "plain")
	require.NoError(t, err)
	assert.Equal(t, testfolder.Read(t, specialised), testfolder.Read(t, d.dir, "solver"))
}

func TestAPlainBuildThatHadToServeIsToldOf(t *testing.T) {
	d := newDesk(t, files{"go.mod": "module m", "main.go": printing("1")})
	require.NoError(t, d.fallBack(t.Context(), gotool.Build{Dir: d.dir, Output: d.Config.Path("plain")}, os.ErrInvalid))
	assert.Contains(t, d.told(), "using the plain build")
	assert.FileExists(t, d.Config.Path("plain"))
}

func TestASourceThatIsSavedDuringTheBuildIsCompiledAgain(t *testing.T) {
	d := newDesk(t, files{"go.mod": "module m", "main.go": printing("1"), "next": printing("2"), "go": script("cp next main.go; printf x >>calls")})
	require.NoError(t, d.runGoBuild(t.Context(), "build", goBuild{command: "./go", dir: d.dir}))
	assert.Equal(t, "xx", testfolder.Read(t, d.dir, "calls"))
}

func TestOnlyTheLatestBuildsAreKept(t *testing.T) {
	dir := testfolder.New(t, files{"a": "", "b": "", "c": ""})
	require.NoError(t, os.Chtimes(dir+"/b", time.Time{}, time.Unix(0, 0)))
	keepLatest(dir, 2)
	left, err := filepath.Glob(dir + "/*")
	require.NoError(t, err)
	assert.Equal(t, []string{dir + "/a", dir + "/c"}, left)
}
