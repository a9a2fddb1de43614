//go:build unix

package program

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/output"
)

func TestWhatBelongsToAProgram(t *testing.T) {
	for name, c := range map[string]struct {
		files  files
		stored []string
	}{
		"no repository is needed": {
			files{".gitignore": "cookie\n*.log\n!keep.log\n", "cookie": "", "a/cookie": "", "a/x.log": "", "a/keep.log": ""},
			[]string{".gitignore", "a/keep.log"},
		},
		"as Windows saves it":  {files{".gitignore": "\ufeffcookie\r\nkey\r\n", "cookie": "", "key": ""}, []string{".gitignore"}},
		"a subfolder's own":    {files{"a/.gitignore": "/x", "a/x": "", "a/b/x": "", "x": ""}, []string{"a/.gitignore", "a/b/x", "x"}},
		"a folder's pattern":   {files{".gitignore": "x/", "x/a": "", "a/x": ""}, []string{".gitignore", "a/x"}},
		"a parent's":           {files{"../.gitignore": "cookie\n/contest/key\n/kept", "cookie": "", "key": "", "kept": ""}, []string{"kept"}},
		"not past the top":     {files{"../.gitignore": "kept", ".git/info/exclude": "cookie", "cookie": "", "kept": ""}, []string{"kept"}},
		"a wholly ignored one": {files{"../.gitignore": "*\ncookie", "cookie": "", "kept": ""}, []string{"kept"}},
		"litter that is kept":  {files{".gitignore": "!a~", "a~": "", "b~": ""}, []string{".gitignore", "a~"}},
		"named under files": {
			files{"yaki.toml": `files = ["data", "one"]`, ".gitignore": "*", "data/a/b": "", "data/l": "-> ../../far", "../far/c": "", "one": "", "two": ""},
			[]string{"../far/c", "data/a/b", "one"},
		},
		"named by a command": {
			files{"yaki.toml": "solver = './run model'\nscorer = './vis in/0000.txt vis.html . ..'", ".gitignore": "*", "run": "#!", "model/w": "",
				"vis": "#!", "in/0000.txt": "", "vis.html": "", "other": ""},
			[]string{"model/w", "run", "vis"},
		},
		"yaki's settings": {files{".gitignore": "*", "tuned.toml": ""}, []string{"tuned.toml"}},
		"inputs":          {files{"in/0000.txt": "", "in/12345.txt": "", "in/notes.txt": ""}, []string{"in/notes.txt"}},
		"a set of instances": {
			files{"yaki.toml": "inputs = 'set/*.vrp'", "set/a.vrp": "", "set/a.sol": "", "set/best.txt": "", "set/weights.bin": ""},
			[]string{"set/weights.bin"},
		},
		"inputs behind a link":  {files{"in": "-> ../cases", "../cases/0000.txt": ""}, nil},
		"pictures":              {files{"vis.html": "", "docs/vis.html": ""}, []string{"docs/vis.html"}},
		"caches":                {files{"target/CACHEDIR.TAG": "", "venv/pyvenv.cfg": "", ".hg/store": ""}, nil},
		"a cache that is named": {files{"yaki.toml": `files = ["a"]`, "a/b/CACHEDIR.TAG": ""}, []string{"a/b/CACHEDIR.TAG"}},
		"yaki's own files":      {files{"join.json": `{"yaki_join_format": 1}`, "tree": "yaki tree\n"}, []string{"tree"}},
		"links out":             {files{"w": "-> ../w.bin", "lib": "-> ../lib", "../w.bin": "", "../lib/a": "", "../other": ""}, []string{"../lib/a", "../w.bin"}},
		"both rules of a link": {
			files{".gitignore": "/lib/a", "lib": "-> ../lib", "../lib/.gitignore": "b", "../lib/a": "", "../lib/b": "", "../lib/c": ""},
			[]string{"../lib/.gitignore", "../lib/c", ".gitignore"},
		},
		"a link to what is ignored": {files{".gitignore": "secret", "a": "-> secret", "secret": ""}, []string{".gitignore"}},
		"circles and broken links":  {files{"up": "-> ..", "self": "-> .", "broken": "-> none", "a": "-> ../x", "../x/b": "-> ../x", "../other": ""}, nil},
		"a script's neighbours": {
			files{"yaki.toml": `solver = "python3 ../bot/main.py"`, "../bot/main.py": "", "../bot/.gitignore": "b", "../bot/a": "", "../bot/b": ""},
			[]string{"../bot/.gitignore", "../bot/a", "../bot/main.py"},
		},
		"a shell script's too":   {files{"yaki.toml": `solver = "../bot/run"`, "../bot/run": "#!", "../bot/a": ""}, []string{"../bot/a", "../bot/run"}},
		"not those of data":      {files{"yaki.toml": `solver = "./a ../data/w"`, "../data/w": "", "../data/x": ""}, []string{"../data/w"}},
		"nor those of a program": {files{"yaki.toml": `solver = "../bot/a.out"`, "../bot/a.out": "\x7fELF", "../bot/a": ""}, []string{"../bot/a.out"}},
		"nor those above":        {files{"yaki.toml": `solver = "../run"`, "../run": "#!", "../other": ""}, []string{"../run"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.stored, named(newFolder(t, c.files).freeze(), File)) })
	}
}

func TestTheFilesAreThoseThatGitWouldAdd(t *testing.T) {
	if _, missing := exec.LookPath("git"); missing != nil {
		t.Skip("git is not installed")
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	someFolder := func() string { return path.Join(pick("", "a", "b"), pick("", "a", "b c")) }
	for range 40 {
		content := files{}
		for range 25 {
			content[path.Join(someFolder(), pick("x", "y.log", "z.txt", "x.txt"))] = ""
		}
		for range 8 {
			pattern := pick("", "", "!") + pick("", "", "/", "**/", "a/", "*/") + pick("x", "*.log", "a", "b c", "*", "[xz].txt", "?", "a/**") + pick("", "", "", "/")
			content[path.Join(someFolder(), ".gitignore")] += pattern + "\n"
		}
		f := newFolder(t, content)
		git := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git ls-files --others --exclude-standard")
		git.Dir = f.dir
		listed, err := git.Output()
		require.NoError(t, err)
		want := slices.DeleteFunc(strings.Split(string(listed), "\n"), func(name string) bool { return name == "" || name == contest.FileName })
		require.ElementsMatch(t, want, named(f.freeze(), File), "%q", content)
	}
}

func TestTheUsersOwnIgnoreFileCounts(t *testing.T) {
	f := newFolder(t, files{"../config/git/ignore": "cookie\n", "cookie": "", "kept": ""})
	t.Setenv("XDG_CONFIG_HOME", f.path("../config"))
	t.Setenv("HOME", f.path("../config"))
	assert.Equal(t, []string{"kept"}, named(f.freeze(), File))
}

func TestWhatOnlyItsOwnerMayReadStaysAtHome(t *testing.T) {
	f := newFolder(t, files{"key": "", "keys/a": "", "open": ""})
	require.NoError(t, os.Chmod(f.path("key"), 0o600))
	require.NoError(t, os.Chmod(f.path("keys"), 0o700))
	assert.Equal(t, []string{"key", "keys"}, named(f.freeze(), Excluded))

	require.NoError(t, os.Chmod(f.path("yaki.toml"), 0o600)) // as under umask 077, where modes say nothing
	assert.Equal(t, []string{"key", "keys/a", "open"}, named(f.freeze(), File))
}

func TestWhatYakiWritesIsNoPartOfTheProgram(t *testing.T) {
	f := newFolder(t, files{"log.txt": "", "yaki.toml": `files = ["pipe"]`})
	require.NoError(t, syscall.Mkfifo(f.path("pipe"), 0o666))
	require.NoError(t, output.WritePlain(f.path("answer.txt"), []byte("1 2 3")))
	log, err := os.Open(f.path("log.txt"))
	require.NoError(t, err)
	defer log.Close()
	stderr := os.Stderr
	os.Stderr = log
	p := f.freeze()
	os.Stderr = stderr
	assert.Equal(t, []string{"answer.txt", "log.txt", "pipe"}, named(p, Aside))

	f.write(files{"answer.txt": "now the user's"})
	assert.Equal(t, []string{"answer.txt", "log.txt"}, named(f.freeze(), File))
}

func TestAFolderOfInputsIsOneEntry(t *testing.T) {
	f := newFolder(t, files{"in/0000.txt": "", "in/0001.txt": ""})
	require.NoError(t, os.Mkdir(f.path("empty"), 0o755))
	p := f.freeze()
	assert.Equal(t, []string{"in"}, named(p, Aside))
	assert.Equal(t, []string{".", "empty"}, named(p, Folder))
}

func TestAMissingFileIsNamedWithItsLine(t *testing.T) {
	f := newFolder(t, files{"yaki.toml": "\nfiles = ['book.txt']"})
	_, err := f.store.Freeze(f.recipe())
	assert.ErrorContains(t, err, "yaki.toml:2: book.txt is listed under files, but does not exist")
}

func TestAHugeFolderIsRefusedBeforeItIsRead(t *testing.T) {
	f := newFolder(t, files{"dump": ""})
	require.NoError(t, os.Truncate(f.path("dump"), largestProgram.bytes+1))
	_, err := f.store.Freeze(f.recipe())
	assert.ErrorContains(t, err, "too large: at dump")
}

func TestAScriptInACrowdedOrCommonFolderIsStoredAlone(t *testing.T) {
	f := newFolder(t, files{"yaki.toml": `solver = "../bot/run"`, "../bot/run": "#!", "../bot/diary": ""})
	t.Run("common", func(t *testing.T) {
		t.Setenv("HOME", f.path("../bot"))
		assert.Equal(t, []string{"../bot/run"}, named(f.freeze(), File))
	})
	for i := range largestNeighbourhood.files {
		f.write(files{fmt.Sprint("../bot/", i): ""})
	}
	assert.Equal(t, []string{"../bot/run"}, named(f.freeze(), File))
	require.Len(t, f.notices, 1)
	assert.Contains(t, f.notices[0], "too large to store")
}
