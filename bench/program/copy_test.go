//go:build unix

package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/testfolder"
)

func (f *folder) site() Site {
	return Site{Root: filepath.Join(f.t.TempDir(), "root"), Home: Portable(f.dir), Spares: f.store.Dir().Spares()}
}

func (f *folder) lay(p *Program) *Copy {
	laid, err := p.Lay(f.site())
	require.NoError(f.t, err)
	require.NoError(f.t, laid.LinkErr)
	return laid
}

func outputOf(t *testing.T, spec process.Spec) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), spec.Words[0], spec.Words[1:]...)
	command.Dir = spec.Dir
	said, err := command.CombinedOutput()
	require.NoError(t, err, "%s", said)
	return string(said)
}

func sh(script string) contest.Command { return contest.Command{"sh", "-c", script} }

func TestACopyHasTheFrozenFilesAndLeadsHomeForTheRest(t *testing.T) {
	f := newFolder(t, files{
		".gitignore": "ignored\n", "run": "#!/bin/sh\ncat data link far/w \"$1\" \"$2\" \"$3\" ignored/x ../beside in/0000.txt; ls -d empty",
		"far": "-> ../lib", "link": "-> data",
	})
	stored := func(mark string) files {
		return files{"data": mark, "../lib/w": mark, "../data/a": mark, "../data/b": mark, "own": mark}
	}
	left := func(mark string) files { return files{"ignored/x": mark, "../beside": mark, "in/0000.txt": mark} }
	f.write(files{"yaki.toml": "solver = './run ../data/a " + f.path("../data/b") + " " + f.path("own") + "'"})
	f.write(stored("1"))
	f.write(left("a"))
	require.NoError(t, os.Mkdir(f.path("empty"), 0o755))
	byHand := outputOf(t, Place{Dir: f.dir}.Spec(f.config().Solver))
	p := f.freeze()
	assert.Equal(t, byHand, outputOf(t, f.lay(p).Spec(p.Solver)))

	f.write(stored("2"))
	f.write(left("b"))
	assert.Equal(t, "111111bbbempty\n", outputOf(t, f.lay(p).Spec(p.Solver)))
}

func TestACopyLacksWhatCameLater(t *testing.T) {
	f := newFolder(t, files{"a": ""})
	p := f.freeze()
	f.write(files{"later": ""})
	assert.Equal(t, "a\nyaki.toml\n", outputOf(t, f.lay(p).Spec(sh("ls -A"))))
}

func TestFilesKeepTheirModeAndTime(t *testing.T) {
	f := newFolder(t, files{"script": "#!", "data": ""})
	require.NoError(t, os.Chtimes(f.path("data"), sealTime, sealTime.AddDate(5, 0, 0)))
	laid := f.lay(f.freeze())
	for _, name := range []string{"script", "data"} {
		want, err := os.Stat(f.path(name))
		require.NoError(t, err)
		got, err := os.Stat(filepath.Join(laid.Dir, name))
		require.NoError(t, err)
		assert.Equal(t, want.Mode()&0o700, got.Mode()&0o700)
		assert.Equal(t, want.ModTime(), got.ModTime())
	}
}

func TestWhatAProgramWritesReachesNeitherTheStoreNorItsFolder(t *testing.T) {
	f := newFolder(t, files{"book": "1", "same": "1", "../lib/w": "1", "lib": "-> ../lib"})
	p := f.freeze()
	laid, work := f.lay(p), t.TempDir()
	outputOf(t, laid.Spec(sh("printf 2 >>book; printf 2 >>lib/w; mkdir sub __pycache__; printf 3 | tee sub/new __pycache__/a ../new ../taken")))
	f.write(files{"../taken": "the user's"})
	laid.Salvage(work)

	require.NoError(t, p.Verify())
	assert.Equal(t, "11", outputOf(t, f.lay(p).Spec(sh("cat book lib/w"))))
	assert.Equal(t, "113the user's", outputOf(t, Place{Dir: f.dir}.Spec(sh("cat book lib/w ../new ../taken"))))
	assert.Equal(t, "book\noutside\nsub\n123", outputOf(t, Place{Dir: work}.Spec(sh("ls; cat book sub/new"))))
	assert.Equal(t, "312", outputOf(t, Place{Dir: filepath.Join(work, "outside", f.dir, "..")}.Spec(sh("cat taken lib/w"))))

	laid = f.lay(p)
	outputOf(t, laid.Spec(sh("printf 4 >>book")))
	laid.Salvage(work)
	assert.Equal(t, "1214", outputOf(t, Place{Dir: work}.Spec(sh("cat book book.2"))), "a run that goes on keeps what it wrote before")
}

func TestALargeFileIsCopiedOnceUnlessItWasWrittenTo(t *testing.T) {
	f := newFolder(t, files{"large": "x", "small": "x"})
	require.NoError(t, os.Truncate(f.path("large"), largeBytes))
	p := f.freeze()
	inode := func(c *Copy) uint64 {
		stamp, err := StampOf(filepath.Join(c.Dir, "large"))
		require.NoError(t, err)
		return stamp.Inode
	}
	first := f.lay(p)
	was := inode(first)
	first.Salvage("")
	spares, err := os.ReadDir(f.store.Dir().Spares())
	require.NoError(t, err)
	assert.Len(t, spares, 1)

	second, third := f.lay(p), f.lay(p)
	assert.Equal(t, was, inode(second))
	assert.NotEqual(t, was, inode(third))
	outputOf(t, second.Spec(sh("printf y | dd of=large conv=notrunc")))
	second.Salvage("")
	assert.Equal(t, "x", outputOf(t, f.lay(p).Spec(sh("head -c1 large"))))
}

func TestALinkThatCannotBeMadeIsReported(t *testing.T) {
	f := newFolder(t, nil)
	laid, err := (&Program{Entries: []Entry{{Name: strings.Repeat("a", 300), Kind: Excluded}}}).Lay(f.site())
	require.NoError(t, err)
	assert.Error(t, laid.LinkErr)
}

func TestARemoteCopyLeadsNowhereElse(t *testing.T) {
	f := newFolder(t, files{".gitignore": "cookie", "cookie": "", "../beside": "", "in/0000.txt": "input"})
	site := f.site()
	site.Remote = true
	laid, err := f.freeze().Lay(site)
	require.NoError(t, err)
	assert.Equal(t, "yaki.toml\ncontest\n", outputOf(t, laid.Spec(sh("ls; ls ..; touch ../new"))))

	received, err := laid.Receive(f.path("in/0000.txt"), Portable(f.path("in/0000.txt")))
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(laid.Dir, "in/0000.txt"), received)
	assert.Equal(t, "input", testfolder.Read(t, received))
	laid.Salvage("")
	assert.NoFileExists(t, f.path("../new"))
}

func TestNoNameLeavesTheCopy(t *testing.T) {
	f := newFolder(t, files{"a": "x"})
	p := f.freeze()
	p.Find("a").Name = "../../../../../../../../../../a"
	laid := f.lay(p)
	assert.Equal(t, "x", testfolder.Read(t, laid.Root, "a"))
}

func TestEachDeskHasItsOwnPictureAndAllOtherFiles(t *testing.T) {
	f := newFolder(t, files{"score": "#!/bin/sh\ncat rules ../beside \"$1\" >vis.html", "rules": "r", "../beside": "b"})
	laid := f.lay(f.freeze())
	var desks []*Desk
	for _, answer := range []string{"1", "2"} {
		desk, err := laid.NewDesk()
		require.NoError(t, err)
		outputOf(t, desk.Spec(sh("true")))
		testfolder.Write(t, laid.Dir, files{"answer": answer, "vis.html": "the solver's"})
		outputOf(t, desk.Spec(contest.Command{"./score", "answer"}))
		desks = append(desks, desk)
	}
	assert.Equal(t, "rb1", testfolder.Read(t, desks[0].Dir, "vis.html"))
	assert.Equal(t, "rb2", testfolder.Read(t, desks[1].Dir, "vis.html"))
}

func TestAnchorGivesFullPathsOnlyToFiles(t *testing.T) {
	f := newFolder(t, files{"score.py": "", "score": "", "a.d/b": "", "vis.html": ""})
	anchored := Place{Dir: f.dir}.Anchor(contest.Command{"score.py", "score.py", "a.d/b", "score", "a.d", "vis.html", "none.txt", "/score.py"})
	assert.Equal(t, contest.Command{"score.py", f.path("score.py"), f.path("a.d/b"), "score", "a.d", "vis.html", "none.txt", "/score.py"}, anchored)
}

func TestWhichProgramACommandStarts(t *testing.T) {
	f := newFolder(t, files{"../bin/yaki": "#!", "../bin/python": "#!"})
	self, err := os.Executable()
	require.NoError(t, err)
	home, remote := Place{Dir: f.dir}, Place{Dir: f.dir, Remote: true}
	starts := func(place Place, word string) string { return place.Spec(contest.Command{word}).Words[0] }

	t.Setenv("PATH", f.path("../bin"))
	assert.Equal(t, "yaki", starts(home, "yaki"))
	assert.Equal(t, self, starts(home, Self))
	assert.Equal(t, self, starts(remote, "yaki"))
	assert.Equal(t, "/nowhere/python", starts(home, "/nowhere/python"))
	assert.Equal(t, "python", starts(remote, "/nowhere/python"))
	assert.Equal(t, f.path("../bin/python"), starts(remote, "../bin/python"))
	t.Setenv("PATH", f.dir)
	assert.Equal(t, self, starts(home, "yaki"))
}
