//go:build unix

package program

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/internal/yakidir"
)

type files = testfolder.Files

// folder is a contest folder with its store.
type folder struct {
	t       *testing.T
	dir     string
	store   *Store
	notices []string
	// sources are the names that Go would list for the solver, and toolSources for a tool.
	sources, toolSources []string
}

func newFolder(t *testing.T, content files) *folder {
	dir := testfolder.New(t, files{"yaki.toml": ""})
	testfolder.Write(t, dir, content)
	require.NoError(t, yakidir.Of(dir).Make())
	return &folder{t: t, dir: dir, store: OpenStore(yakidir.Of(dir))}
}

func (f *folder) write(content files) { testfolder.Write(f.t, f.dir, content) }

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) config() *contest.Config {
	config, err := contest.Load(f.dir)
	require.NoError(f.t, err)
	return config
}

func (f *folder) recipe() Recipe {
	c := f.config()
	recipe := Recipe{Config: c, Commands: Commands{c.Solver, c.Scorer, c.Tester, c.Referee}, Observer: observe.Into(&f.notices)}
	for _, name := range f.sources {
		recipe.SolverSources = append(recipe.SolverSources, f.path(name))
	}
	for _, name := range f.toolSources {
		recipe.ToolSources = append(recipe.ToolSources, f.path(name))
	}
	return recipe
}

func (f *folder) freeze() *Program {
	f.t.Helper()
	p, err := f.store.Freeze(f.recipe())
	require.NoError(f.t, err)
	return p
}

// build writes files as a build would.
func (f *folder) build(content files) {
	require.NoError(f.t, f.store.WatchBuild(f.config(), func() error {
		f.write(content)
		return nil
	}))
}

// named lists the entries of a kind, but for yaki.toml.
func named(p *Program, kind Kind) (names []string) {
	for _, e := range p.Entries {
		if e.Kind == kind && e.Name != contest.FileName {
			names = append(names, e.Name)
		}
	}
	return names
}

func TestAnyStoredFileCountsForTheIdentity(t *testing.T) {
	start := files{".gitignore": "*.log\n", "weights.bin": "1", "a.txt": "a", "b.txt": "b", "link": "-> a.txt", "in/0000.txt": "5"}
	for name, c := range map[string]struct {
		edit    files
		changes []string
	}{
		"nothing":        {files{"weights.bin": "1"}, nil},
		"data":           {files{"weights.bin": "2"}, []string{"weights.bin"}},
		"a new file":     {files{"deep/er/new.dat": ""}, []string{"deep/er/new.dat"}},
		"a link":         {files{"link": "-> b.txt"}, []string{"link"}},
		"the command":    {files{"yaki.toml": `solver = "./absent 1"`}, []string{"the commands", "yaki.toml"}},
		"ignored":        {files{"debug.log": "x"}, nil},
		"an input":       {files{"in/0000.txt": "6", "in/0001.txt": "7"}, nil},
		"a picture":      {files{"vis.html": "x"}, nil},
		"editor's files": {files{".a.txt.swp": "x", "a.txt~": "x", "__pycache__/a.pyc": "x"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, start)
			before := f.freeze()
			f.write(c.edit)
			after := f.freeze()
			assert.Equal(t, c.changes, after.Changes(before))
			assert.Equal(t, c.changes == nil, after.Fingerprint() == before.Fingerprint())
		})
	}
}

func TestTheIdentityIsNotThePath(t *testing.T) {
	here, there := newFolder(t, files{"run": "#!/bin/sh", "../shared/lib.py": "1"}), newFolder(t, files{"run": "#!/bin/sh", "../shared/lib.py": "1"})
	for _, f := range []*folder{here, there} {
		f.write(files{"yaki.toml": `solver = "./run ../shared/lib.py"`})
		recipe := f.recipe()
		recipe.Solver = contest.Command{f.path("run")}
		p, err := f.store.Freeze(recipe)
		require.NoError(t, err)
		assert.Equal(t, contest.Command{"./run"}, p.Solver)
	}
	assert.Equal(t, here.freeze().Content(), there.freeze().Content())
	require.NoError(t, os.Chmod(there.path("run"), 0o644))
	assert.Equal(t, []string{"run"}, here.freeze().Changes(there.freeze()))
}

func TestSourcesThatAreNotStoredCountForTheIdentity(t *testing.T) {
	f := newFolder(t, files{".gitignore": "hidden.go", "main.go": "1", "hidden.go": "1", "../lib/lib.go": "1", "../lib/tool.go": "1"})
	f.sources, f.toolSources = []string{"main.go", "hidden.go", "../lib/lib.go", "gone.go"}, []string{"../lib/tool.go"}
	before := f.freeze()
	assert.Equal(t, []string{".gitignore", "main.go"}, named(before, File))
	assert.Equal(t, ListedByGo, before.Find("main.go").Owner)
	f.write(files{"hidden.go": "2", "../lib/lib.go": "2", "../lib/tool.go": "2"})
	assert.Equal(t, []string{"../lib/lib.go", "../lib/tool.go", "hidden.go"}, f.freeze().Changes(before))
}

func TestAnInstalledProgramCountsButIsNotStored(t *testing.T) {
	f := newFolder(t, files{"../bin/engine": "#!1", "../bin/yaki": "#!1", "../venv/pyvenv.cfg": "", "../venv/bin/python": "#!1"})
	t.Setenv("PATH", f.path("../bin"))
	for command, counts := range map[string]bool{"engine": true, f.path("../bin/engine"): true, "../venv/bin/python": true, "yaki": false} {
		f.write(files{"yaki.toml": `solver = "` + command + `"`, "../bin/engine": "#!1", "../bin/yaki": "#!1", "../venv/bin/python": "#!1"})
		before, place := f.freeze(), Place{Dir: f.dir}
		assert.Empty(t, named(before, File), command)
		assert.Empty(t, f.store.ChangedInstalled(before, place, sealTime))
		f.write(files{"../bin/engine": "#!2", "../bin/yaki": "#!2", "../venv/bin/python": "#!2"})
		assert.Equal(t, counts, f.freeze().Fingerprint() != before.Fingerprint(), command)
		assert.Equal(t, counts, len(f.store.ChangedInstalled(before, place, sealTime)) == 1, command)
	}
}

func TestWhatTheBuildMadeIsStoredButIsNotTheIdentity(t *testing.T) {
	f := newFolder(t, files{".gitignore": "/solver\n/gen/\n", "main.c": "1", "gen/notes.txt": "mine"})
	f.build(files{"solver": "#!monday", "gen/table.bin": "1", "in/0000.txt": "1"})
	before := f.freeze()
	assert.Equal(t, []string{".gitignore", "gen/table.bin", "main.c", "solver"}, named(before, File))

	f.build(files{"solver": "#!tuesday"}) // the table is up to date
	after := f.freeze()
	assert.Equal(t, before.Fingerprint(), after.Fingerprint())
	assert.NotEqual(t, before.Content(), after.Content())
	assert.Equal(t, []string{"solver"}, after.RebuiltProducts(before))
	assert.True(t, after.Find("gen/table.bin").Built)

	f.write(files{"gen/table.bin": "edited by hand"})
	assert.Equal(t, []string{"gen/table.bin"}, f.freeze().Changes(before))
}

func TestOfACacheOnlyItsProgramsAreProducts(t *testing.T) {
	f := newFolder(t, nil)
	f.build(files{
		"target/CACHEDIR.TAG": "", "target/release/solver": "#!", "target/release/solver.exe": "", "target/release/deps.rlib": "", "z.bin": "",
		".git/index": "", "venv/pyvenv.cfg": "", "venv/bin/python": "#!", "__pycache__/a.pyc": "",
	})
	assert.Equal(t, []string{"target/release/solver", "target/release/solver.exe", "z.bin"}, named(f.freeze(), File))
}

func TestAProductElsewhereIsNotTheIdentity(t *testing.T) {
	f := newFolder(t, files{"yaki.toml": `solver = "../bin/solver"`})
	f.build(files{"../bin/solver": "\x7fELF monday"})
	before := f.freeze()
	f.write(files{"../bin/solver": "\x7fELF tuesday", ".yaki/launched/tool": "#!"})
	require.NoError(t, f.store.NoteProduct(f.config(), f.path("../bin/solver")))
	require.NoError(t, f.store.NoteProduct(f.config(), f.path(".yaki/launched/tool")))
	after := f.freeze()
	assert.Equal(t, []string{"../bin/solver"}, named(after, File))
	assert.Equal(t, before.Fingerprint(), after.Fingerprint())
}

func TestASourceThatChangesDuringTheBuild(t *testing.T) {
	for name, c := range map[string]struct {
		writes    []string
		isProduct bool
		// later is how often the next build runs.
		later int
	}{
		"saved by the user":      {[]string{"saved"}, false, 1},
		"written by a formatter": {[]string{"tidy", "tidy", "tidy"}, false, 1},
		"with a time stamp":      {[]string{"monday", "tuesday", "wednesday"}, true, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f, builds := newFolder(t, files{"main.c": "first"}), 0
			build := func() error {
				if builds < len(c.writes) {
					f.write(files{"main.c": c.writes[builds]})
					require.NoError(t, os.Chtimes(f.path("main.c"), sealTime, sealTime.AddDate(0, 0, builds)))
				}
				builds++
				return nil
			}
			require.NoError(t, f.store.WatchBuild(f.config(), build))
			assert.Equal(t, 2, builds, "the compiler may have read the old text")
			require.NoError(t, f.store.WatchBuild(f.config(), build))
			assert.Equal(t, 2+c.later, builds)
			assert.Equal(t, c.isProduct, f.freeze().Find("main.c").Built)
		})
	}
}

func TestDataThatIsSavedDuringABuildIsNoProduct(t *testing.T) {
	f := newFolder(t, files{".gitignore": "cookie\ntoken\n*.jar", "cookie": "1", "weights": "1", "a.jar": "1"})
	buildOnce := func(content files) { // as make does, it finds nothing to do the second time
		require.NoError(t, f.store.WatchBuild(f.config(), func() error {
			f.write(content)
			content = nil
			return nil
		}))
	}
	buildOnce(files{"cookie": "22", "weights": "22", "a.jar": "22", "token": "new"})
	require.NoError(t, os.Chmod(f.path("token"), 0o600))
	p := f.freeze()
	assert.Equal(t, []string{".gitignore", "weights"}, named(p, File))
	assert.False(t, p.Find("weights").Built)

	buildOnce(files{"a.jar": "333"})
	assert.True(t, f.freeze().Find("a.jar").Built, "two builds have written it")
}

func TestWhatALinkLeadsToCountsEvenIfItIsIgnored(t *testing.T) {
	f := newFolder(t, files{
		".gitignore": "/saved/", "weights": "-> saved/v1", "book": "-> saved/books", "saved/v1": "1", "saved/v2": "1", "saved/books/a": "1",
	})
	before := f.freeze()
	f.write(files{"saved/v1": "22", "saved/v2": "22", "saved/books/a": "22"})
	assert.Equal(t, []string{"saved/books/a", "saved/v1"}, f.freeze().Changes(before))
}

func TestAGeneratedSourceIsAProductUntilItIsDeleted(t *testing.T) {
	f := newFolder(t, nil)
	f.build(files{"table.c": "1"})
	f.build(files{"table.c": "22"})
	assert.True(t, f.freeze().Find("table.c").Built)

	require.NoError(t, os.Remove(f.path("table.c")))
	f.build(nil)
	f.write(files{"table.c": "22"})
	assert.False(t, f.freeze().Find("table.c").Built)
}

func TestDataIsListedWhenItIsFirstStoredOrSent(t *testing.T) {
	f := newFolder(t, files{
		"yaki.toml": `solver = "./run book.txt"`, ".gitignore": "cookie", "cookie": "", "run": "#!", "book.txt": "",
		"main.go": "", "embedded.txt": "", "go.sum": "", "yakilib/LICENSE": "",
	})
	f.sources = []string{"embedded.txt"}
	f.freeze()
	f.freeze()
	f.write(files{"token": ""})
	p := f.freeze()
	for range 2 {
		f.store.TellOfSending([]*Program{p}, observe.Into(&f.notices))
	}
	require.Len(t, f.notices, 5)
	for i, want := range []string{"now on: book.txt;", "now on: token;", "workers from now on: book.txt, token", "private: cookie;", "private: cookie;"} {
		assert.Contains(t, f.notices[i], want)
	}
}

func TestListGathersTheManyFilesOfAFolder(t *testing.T) {
	many := func(folder string) []string {
		return []string{folder + "a", folder + "b", folder + "c", folder + "d", folder + "e"}
	}
	assert.Equal(t, "a, b, c, d, e", List(many("")))
	assert.Equal(t, "x/a, x/b", List([]string{"x/b", "x/a", "x/b"}))
	assert.Equal(t, "x/ (5 files)", List(many("x/y/")))
	assert.Equal(t, "../x/ (5 files)", List(many("../x/")))
	assert.Equal(t, "/x/y/ (5 files)", List(many("/x/y/")))
}

func TestAnEditChangesOnlyItsOwnPartOfAToolsOutline(t *testing.T) {
	f := newFolder(t, nil)
	f.sources = []string{"main.go"}
	start := files{
		"yaki.toml": "solver = './solve.py'\nscorer = './judge/score.py {input} {output}'", "judge": "-> tools", ".gitignore": "",
		"solve.py": "#!", "main.go": "", "tools/score.py": "#!", "tools/rules.py": "", "util.py": "", "tuned.toml": "",
	}
	for edited, want := range map[string]string{
		"tools/score.py": "own", "tools/rules.py": "own", "solve.py": "solver", "util.py": "rest", "main.go": "", "tuned.toml": "", ".gitignore": "",
	} {
		f.write(start)
		p := f.freeze()
		before := p.Outline(p.Scorer)
		f.write(files{edited: start[edited] + "\n"})
		after := f.freeze().Outline(p.Scorer)
		changed := []bool{after.Own != before.Own, after.Solver != before.Solver, after.Rest != before.Rest}
		assert.Equal(t, []bool{want == "own", want == "solver", want == "rest"}, changed, edited)
	}
}

func TestACommandStandsApartIfItIsCompiledOrHasAFolder(t *testing.T) {
	f := newFolder(t, files{"score.py": "#!", "vis": "\x7fELF", "tools/score.py": "#!", "../score.py": "#!", "../tools/score.py": "#!"})
	for command, apart := range map[string]bool{
		"./score.py": false, "python3 score.py": false, "../score.py": false, "vis": false,
		f.path("../tools/score.py"): true, "./vis": true, "tools/score.py": true, "python3 tools": true,
	} {
		f.write(files{"yaki.toml": `scorer = "` + command + `"`})
		p := f.freeze()
		assert.Equal(t, apart, p.StandsApart(p.Scorer), command)
	}
}
