package instances

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/internal/testfolder"
)

func TestANameIsTheFilesWithoutItsEnding(t *testing.T) {
	for file, name := range map[string]string{
		"set/G14.txt": "G14", "G14": "G14", "DSJC250.5.col": "DSJC250.5", "DSJC250.5": "DSJC250.5", "a.7z": "a", ".txt": ".txt", "a\x1b\xff.in": "a\ufffd\ufffd",
	} {
		assert.Equal(t, name, NameOf(file))
	}
}

func newSet(t *testing.T, names string) string {
	content := testfolder.Files{}
	for name := range strings.FieldsSeq(names) {
		content["s[1]/"+name] = name
	}
	return filepath.Join(testfolder.New(t, content), "s[1]")
}

func namesIn(t *testing.T, dir, table string, sources ...string) (string, error) {
	t.Helper()
	for i, source := range sources {
		sources[i] = Under(dir, source)
	}
	paths, err := Files(sources, filepath.Join(dir, table))
	for i, path := range paths {
		paths[i] = NameOf(path)
	}
	return strings.Join(paths, " "), err
}

func TestASetsSolutionsAndNotesArePassedOver(t *testing.T) {
	dir := newSet(t, "G14.txt G2.txt x.vrp x.sol x.opt.tour x.SLN README.txt LICENSE notes.md best.txt optima.csv .hidden G2.txt~ mine.txt more/y.txt a.tsv")
	for sources, want := range map[string]string{
		".":                      "G2 G14 x",
		"*":                      "G2 G14 x",
		"G*.txt more":            "G2 G14 y",
		"*/*":                    "y",
		"x.*":                    "x",
		"x.sol x.vrp README.txt": "x",
		". G2.txt":               "G2 G14 x",
		"*.tsv":                  "a",
		"a.tsv":                  "a",
	} {
		names, err := namesIn(t, dir, "mine.txt", strings.Fields(sources)...)
		require.NoError(t, err, sources)
		assert.Equal(t, want, names, sources)
	}
}

func TestYakisOwnTableIsNoInstance(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := newSet(t, "a.csv")
	require.NoError(t, output.WritePlain(filepath.Join(dir, "table.csv"), []byte("instance,best\n")))
	names, err := namesIn(t, dir, "", ".")
	require.NoError(t, err)
	assert.Equal(t, "a", names)
}

func TestASetThatCannotBeReadIsRefused(t *testing.T) {
	dir := newSet(t, "a.in a.ans notes/a.md")
	for source, cause := range map[string]string{".": "would both be the instance a", "notes": "has no input files", "b*": "no file matches", "[": "syntax error"} {
		_, err := namesIn(t, dir, "", source)
		assert.ErrorContains(t, err, cause)
	}
}

func TestNamesAreOrderedByTheirNumbers(t *testing.T) {
	ordered := []string{"", "2", "10", "G", "G02", "G2", "G2a", "G14", "G14.5", "G14.10", "H1"}
	shuffled := slices.Clone(ordered)
	slices.Reverse(shuffled)
	slices.SortFunc(shuffled, CompareNames)
	assert.Equal(t, ordered, shuffled)
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(rapid.StringMatching(`[019a.]{0,4}`), 3, 6).Draw(t, "names")
		slices.SortFunc(names, CompareNames)
		for i, a := range names {
			for _, b := range names[i:] {
				require.LessOrEqual(t, CompareNames(a, b), 0)
				require.Equal(t, a == b, CompareNames(b, a) == 0)
			}
		}
	})
}

func TestBestScoresComeFromTheTableOrElseASolution(t *testing.T) {
	dir := testfolder.New(t, testfolder.Files{
		"best.txt": "listed 5\nwhole.dat 6\nopen - k=1", "other.txt": "routes 7\n0003 8",
		"listed.sol": "Cost 9", "routes.sol": "Route #1: 1 2\r\nCost 524.61\r\n", "open.sol": "cost: 3",
		"sites.sln": " 3  578\n 2,\n3 1\n", "colours.sol": "3 1 2 2",
	})
	var beside Reader
	for file, want := range map[string]float64{"listed.vrp": 5, "whole.dat": 6, "routes.vrp": 524.61, "open.vrp": 3, "sites.dat": 578, "colours.col": 0, "new.vrp": 0} {
		facts, err := beside.OfFile(filepath.Join(dir, file))
		require.NoError(t, err)
		assert.Equal(t, []any{want, want != 0}, []any{facts.Best.Value, facts.HasBest}, file)
	}
	named := Reader{Table: filepath.Join(dir, "other.txt")}
	facts, err := named.OfFile(filepath.Join(dir, "routes.vrp"))
	require.NoError(t, err)
	assert.Equal(t, 7.0, facts.Best.Value)
	facts, err = named.Of("", "3")
	require.NoError(t, err)
	assert.Equal(t, 8.0, facts.Best.Value)
	_, err = (&Reader{Table: filepath.Join(dir, "none")}).OfFile("a")
	assert.ErrorContains(t, err, "none")
}
