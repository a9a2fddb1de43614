//go:build unix

package program

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/testfolder"
)

func (f *folder) save(name string) *Program {
	p := f.freeze()
	require.NoError(f.t, p.Save(f.path(".yaki/"+name)))
	return p
}

func (f *folder) objects() int {
	objects, err := os.ReadDir(f.store.Dir().Objects())
	require.NoError(f.t, err)
	return len(objects)
}

func TestASavedProgramLoadsWhole(t *testing.T) {
	f := newFolder(t, files{"yaki.toml": "solver = './run'", "run": "#!/bin/sh\ncat w caf*", "w": "-> ../w", "../w": "1", "caf\xe9": "2"})
	saved := f.save("one")
	require.NoError(t, os.RemoveAll(f.store.Dir().Objects()))
	f.write(files{"../w": "3"})

	loaded, err := f.store.Load(f.path(".yaki/one"), nil)
	require.NoError(t, err)
	assert.Equal(t, saved.Content(), loaded.Content())
	for _, p := range []*Program{saved, loaded} {
		require.NoError(t, p.Verify())
		assert.Equal(t, "12", outputOf(t, f.lay(p).Spec(p.Solver)))
	}
	assert.FileExists(t, f.path(".yaki/one/source/run"), "users read the source of a run there")
}

func TestSavingACloneLeavesTheOriginal(t *testing.T) {
	f := newFolder(t, files{"a": "1"})
	p := f.save("one")
	require.NoError(t, p.Clone().Save(f.path(".yaki/two")))
	require.NoError(t, os.RemoveAll(f.path(".yaki/two")))
	assert.NoError(t, p.Verify())
}

func TestAChangedStoreIsNoticedAndMended(t *testing.T) {
	f := newFolder(t, files{"weights": "1"})
	p := f.save("one")
	stored := p.Find("weights").Stored
	require.NoError(t, os.Chtimes(stored, time.Now(), time.Now())) // as a copy of the folder does
	require.NoError(t, p.Verify())
	assert.True(t, isSealed(*p.Find("weights")))

	require.NoError(t, os.Chmod(stored, 0o644))
	require.NoError(t, os.WriteFile(stored, []byte("2"), 0o644))
	require.ErrorContains(t, p.Verify(), "source/weights has been changed or deleted")
	assert.Equal(t, "1", testfolder.Read(t, f.save("two").Find("weights").Stored))
}

func TestAContentIsStoredOnceUntilNothingNeedsIt(t *testing.T) {
	f := newFolder(t, files{"a": "same", "b": "same", "c": "old"})
	one := f.save("one")
	f.write(files{"c": "new"})
	two := f.save("two")
	assert.Equal(t, 4, f.objects())
	first, err := os.Stat(one.Find("a").Stored)
	require.NoError(t, err)
	second, err := os.Stat(two.Find("b").Stored)
	require.NoError(t, err)
	assert.True(t, os.SameFile(first, second))
	assert.Zero(t, first.Mode()&0o222)

	require.NoError(t, os.RemoveAll(f.path(".yaki/one")))
	f.store.Prune(time.Hour)
	assert.Equal(t, 4, f.objects())
	f.store.Prune(0)
	assert.Equal(t, 3, f.objects())
}

// forge makes the cache lie about a file, which shows whether the file is read again.
func forge(s *Store, file string) {
	seen := s.hashes.known[file]
	seen.Hash = "forged"
	s.hashes.known[file] = seen
}

func TestAFileIsReadAgainOnlyIfItMayHaveChanged(t *testing.T) {
	f := newFolder(t, files{"large": ""})
	file := f.path("large")
	require.NoError(t, os.Truncate(file, largeBytes))
	hash := f.freeze().Find("large").Hash
	assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256(make([]byte, largeBytes))), hash)

	next := OpenStore(f.store.Dir())
	require.Contains(t, next.hashes.known, file)
	forge(next, file)
	again, err := next.Hash(file)
	require.NoError(t, err)
	assert.Equal(t, "forged", again)

	before, err := os.Stat(file)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, append(make([]byte, largeBytes-1), 1), 0o644))
	require.NoError(t, os.Chtimes(file, before.ModTime(), before.ModTime())) // as cp -p does
	again, err = next.Hash(file)
	require.NoError(t, err)
	assert.NotContains(t, []string{"forged", hash}, again)
}

func TestAHashIsNotKeptWhileAWriteCouldLeaveTheStampAlike(t *testing.T) {
	whole := time.Unix(1000, 0)
	fine := whole.Add(time.Microsecond)
	for _, c := range []struct {
		changed time.Time
		later   time.Duration
		kept    bool
	}{{fine, time.Millisecond, false}, {fine, time.Second, true}, {whole, time.Second, false}, {whole, time.Minute, true}} {
		cache := loadHashCache(filepath.Join(t.TempDir(), "none"))
		cache.remember("a", sighting{Stamp: Stamp{Changed: c.changed.UnixNano()}}, c.changed.Add(c.later))
		assert.Equal(t, c.kept, len(cache.known) == 1, c)
	}
}

func TestTheCacheDropsOtherFilesOnlyWhenTheyAreMany(t *testing.T) {
	f := newFolder(t, files{"a": ""})
	for unused, kept := range map[int]int{100: 101, 30_000: 1} {
		cache := loadHashCache(f.path(fmt.Sprint(unused)))
		_, err := cache.look(f.path("a"))
		require.NoError(t, err)
		cache.remember(f.path("a"), sighting{}, time.Now())
		for i := range unused {
			cache.remember(fmt.Sprint(i), sighting{}, time.Now())
		}
		cache.save()
		assert.Len(t, loadHashCache(cache.file).known, kept)
	}
}

func TestAProgramOfAnEarlierReleaseRunsWithTodaysOtherFiles(t *testing.T) {
	f := newFolder(t, files{
		".yaki/old/source/solver": "#!/bin/sh\ncat main.go book; ls -A", ".yaki/old/source/main.go": "old", ".yaki/old/source/score": "old",
		"yaki.toml": "scorer = './score'", "score": "#!/bin/sh\necho 5", "main.go": "new", "later.go": "", "book": " book ", "vis.html": "",
	})
	old, err := f.store.Load(f.path(".yaki/old"), contest.Command{"{source}/solver"})
	require.NoError(t, err)
	require.NoError(t, old.Verify())
	p, err := f.store.WithTools(old, f.recipe())
	require.NoError(t, err)
	laid := f.lay(p)
	assert.Equal(t, "old book book\nmain.go\nscore\nsolver\nyaki.toml\n", outputOf(t, laid.Spec(p.Solver)))
	assert.Equal(t, "5\n", outputOf(t, laid.Spec(p.Scorer)))

	empty, err := f.store.Load(f.path(".yaki/none"), nil)
	require.NoError(t, err)
	assert.Empty(t, empty.Entries)
}

func TestChangesSinceAnEarlierRelease(t *testing.T) {
	f := newFolder(t, files{"same.go": "", "edited.go": "new", "older.txt": "", "newer.txt": "", "../engine": ""})
	f.build(files{"solver": "new", "fresh.o": ""})
	for _, name := range []string{"same.go", "edited.go", "deleted.go", "solver", "launched.exe"} {
		f.write(files{".yaki/old/source/" + name: ""})
	}
	storedAt := sealTime.AddDate(1, 0, 0)
	require.NoError(t, os.Chtimes(f.path("older.txt"), sealTime, sealTime))
	require.NoError(t, os.Chtimes(f.path("yaki.toml"), sealTime, sealTime))
	old, err := f.store.Load(f.path(".yaki/old"), contest.Command{"{source}/solver", f.path("../engine"), f.path("older.txt"), f.dir})
	require.NoError(t, err)
	assert.Equal(t, []string{"deleted.go", "edited.go", "newer.txt"}, f.freeze().ChangesSince(old, storedAt))
	assert.Equal(t, []string{f.path("../engine")}, f.store.ChangedInstalled(old, Place{Dir: f.dir}, storedAt))
}
