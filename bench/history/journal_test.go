package history

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testfolder"
)

func TestARecordExistsOnlyOnceItIsWhole(t *testing.T) {
	store := Store{t.TempDir()}
	fill := func(name string, result error) func(string) error {
		return func(folder string) error {
			testfolder.Write(t, folder, testfolder.Files{name: ""})
			return result
		}
	}
	require.ErrorIs(t, store.Create(Header{Name: "a"}, fill("remains", os.ErrClosed)), os.ErrClosed)
	assert.Empty(t, store.Names())
	require.NoError(t, store.Create(Header{Name: "a"}, fill("program", nil)))
	assert.NoFileExists(t, filepath.Join(store.Folder("a"), "remains"))
	require.ErrorContains(t, store.Create(Header{Name: "a"}, nil), "exists already")
	assert.FileExists(t, filepath.Join(store.Folder("a"), "program"))

	journal, err := store.Open("a")
	require.NoError(t, err)
	require.NoError(t, journal.Discard())
	assert.NoDirExists(t, store.Folder("a"))
}

func TestARecordOfFormatOneIsConvertedOnceAndOnlyIfAllOfItCanBe(t *testing.T) {
	store := sampleStore(t, func(text string) string { return text })
	_, err := OpenTyped(store, "base", func(Case) (string, error) { return "", errors.New("no such line") })
	require.ErrorContains(t, err, "is damaged: no such line")

	journal, err := OpenTyped(store, "base", func(c Case) (string, error) { return c.Verdict, nil })
	require.NoError(t, err)
	require.NoError(t, errors.Join(journal.Append("new"), journal.Close()))
	journal, err = OpenTyped[string](store, "base", nil)
	require.NoError(t, err)
	defer journal.Close()
	assert.Equal(t, []string{"AC", "TLE", "AC", "new"}, journal.Lines)
	assert.Equal(t, "0..3", journal.Seeds)
}

func TestARecordNeedsAHeaderAndEachCaseAVerdict(t *testing.T) {
	for text, want := range map[string]string{"\n": "it has no header", "{\"format\":2}\n\n{}\n": "run.jsonl:3 is damaged"} {
		_, err := sampleStore(t, func(string) string { return text }).Load("base")
		assert.ErrorContains(t, err, want)
	}
}

func TestRunsComeOldestFirstAndAnUnknownOneNamesTheLatest(t *testing.T) {
	store := Store{t.TempDir()}
	_, err := store.Load("x")
	require.ErrorContains(t, err, "nor any other")
	for i := range 25 {
		require.NoError(t, store.Create(Header{Name: fmt.Sprint("r", i), Started: time.Unix(int64(-i), 0)}, nil))
	}
	testfolder.Write(t, store.Dir, testfolder.Files{"file": "", ".hidden/run.jsonl": `{"format":2,"name":"hidden"}` + "\n", "empty/x": ""})
	assert.Len(t, store.Names(), 25)
	assert.Equal(t, "r24", store.Skim(func(err error) { t.Error(err) }).Runs[0].Name)
	for _, name := range []string{"x", "file", ""} {
		_, err = store.Open(name)
		assert.ErrorContains(t, err, "choose from r19, r18,")
		assert.ErrorContains(t, store.Remove(name), "there is no run named")
	}
	assert.Len(t, store.Names(), 25)
}

func TestNamesMustBeShortAndPrintable(t *testing.T) {
	for _, name := range []string{" ", "a\nb", strings.Repeat("a", 81)} {
		require.Error(t, CheckName(name))
	}
	require.NoError(t, CheckName(strings.Repeat("a", 80)))
	for name, folder := range map[string]string{"v1.2-a_焼": "v1.2-a_焼", ".a.": "%2Ea%2E", "a b": "a%20b"} {
		assert.Equal(t, folder, Store{}.Folder(name), "releases have stored runs under these names")
	}
}

func TestAShelfDropsTheLastCasesPicturesAndDialogue(t *testing.T) {
	shelf := Store{t.TempDir()}.Shelf("a", Case{Seed: 7})
	require.NoError(t, shelf.Prepare())
	for _, artifact := range Artifacts {
		require.NoError(t, os.WriteFile(shelf.Path(artifact), []byte("old"), 0o644))
	}
	require.NoError(t, shelf.Prepare())
	assert.Empty(t, shelf.Text(Dialogue)+shelf.Text(Page)+shelf.Text(SVG))
	assert.Equal(t, "old", testfolder.Read(t, shelf.Folder, "out/0007.txt"))
}

func TestTheFirstDialoguesAreKeptUpToASize(t *testing.T) {
	store := Store{t.TempDir()}
	testfolder.Write(t, store.Folder("a"), testfolder.Files{"log/0000.jsonl": "0000", "log/0001.jsonl": "1111", "log/0002.jsonl": "2222"})
	require.NoError(t, store.Trim("a", Dialogue, []Case{{Seed: 2}, {Seed: 9}, {Seed: 0}, {Seed: 1}}, 8))
	assert.Equal(t, "00002222", store.Shelf("a", Case{Seed: 0}).Text(Dialogue)+store.Shelf("a", Case{Seed: 1}).Text(Dialogue)+store.Shelf("a", Case{Seed: 2}).Text(Dialogue))
}

func TestARecordIsNotReadAgainWhileItIsUnchanged(t *testing.T) {
	store := sampleStore(t, func(text string) string { return text })
	skim := func() float64 { return store.Skim(func(err error) { t.Error(err) }).Runs[0].Briefs[0].Score }
	assert.Equal(t, -0.5, skim())
	info, err := os.Stat(store.record("base"))
	require.NoError(t, err)
	testfolder.Write(t, store.Folder("base"), testfolder.Files{recordName: strings.Replace(testfolder.Read(t, store.record("base")), "-0.5", "-0.7", 1)})
	require.NoError(t, os.Chtimes(store.record("base"), time.Time{}, info.ModTime()))
	assert.Equal(t, -0.5, skim())
	require.NoError(t, os.Chtimes(store.record("base"), time.Time{}, info.ModTime().Add(time.Second)))
	assert.Equal(t, -0.7, skim())
}
