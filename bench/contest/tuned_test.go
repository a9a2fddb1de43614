package contest

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

func withTuned(t *testing.T, text string) *Config {
	c, err := Load(testfolder.New(t, testfolder.Files{FileName: "params.X.max = 9", TunedFile: text}))
	require.NoError(t, err)
	return c
}

func TestSavingKeepsTheUsersOwnLines(t *testing.T) {
	c := withTuned(t, "# mine\n[ values ]\n\"a\" = 1\nb = 2 # why\n\n# the end")
	require.NoError(t, c.SaveTuned([]string{"a= 0.5", "c=007", "d=fast", "e=123456789012345678", "f=+Inf", "g=0.1234567890123456"}))
	assert.Equal(t, "# mine\n[ values ]\na = 0.5\nb = 2 # why\nc = '007'\nd = 'fast'\ne = '123456789012345678'\nf = '+Inf'\ng = '0.1234567890123456'\n\n# the end\n",
		testfolder.Read(t, c.Dir, TunedFile))
	assert.Contains(t, c.Tuned, "c=007")

	c = withTuned(t, "format = 1")
	require.NoError(t, c.SaveTuned([]string{"a=1"}))
	assert.Equal(t, []string{"a=1"}, c.Tuned)

	c = withTuned(t, "values = {a = 1}")
	require.ErrorContains(t, c.SaveTuned([]string{"a=2"}), "a line of its own")
	assert.Equal(t, "values = {a = 1}", testfolder.Read(t, c.Dir, TunedFile))
}

func TestNewValuesTakeThePlaceOfThoseInClasses(t *testing.T) {
	small := func(set ...string) trace.Class {
		return trace.Class{Feature: "N", From: math.Inf(-1), Below: 5, Set: set}
	}
	large := func(set ...string) trace.Class {
		return trace.Class{Feature: "N", From: 5, Below: math.Inf(1), Set: set}
	}
	c := load(t, "")
	require.NoError(t, c.SaveTuned([]string{"a=0"}))
	assert.Contains(t, testfolder.Read(t, c.Dir, TunedFile), "format = 1", "every release reads that")
	require.NoError(t, c.SaveClasses([]trace.Class{small("a=1", "b=1"), large("a=2")}))
	assert.Contains(t, testfolder.Read(t, c.Dir, TunedFile), "format = 2")
	assert.NotContains(t, testfolder.Read(t, c.Dir, TunedFile), "Inf")

	require.NoError(t, c.SaveClasses([]trace.Class{large("a=3")}))
	assert.Equal(t, []trace.Class{small("a=1", "b=1"), large("a=3")}, c.Classes)
	require.NoError(t, c.SaveTuned([]string{"a=4"}))
	c, err := Load(c.Dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"a=4"}, c.Tuned)
	assert.Equal(t, []trace.Class{small("b=1")}, c.Classes)
}

func TestWhatTunedValuesChangeBesideSomeSettings(t *testing.T) {
	c := withTuned(t, "[values]\na = 1\nX = 2\n[[classes]]\nfeature = 'N'\nfrom = 5\nvalues = {b = 3}")
	assert.Equal(t, []string{"a=1"}, c.TunedInCode())
	assert.Equal(t, "Using tuned.toml: X=2 (b=3 for "+c.Classes[0].String()+")", c.Overrides([]string{" a =5"}))
	assert.Empty(t, c.Overrides([]string{"a=5", "b=5", "X=5"}))
	assert.Equal(t, "Using tuned.toml: temperatures-a-end=1", withTuned(t, "[values]\ntemperatures-a-end = 1\ntemperatures-a-most = 9").Overrides(nil))
	assert.Contains(t, withTuned(t, "[[classes]]\nfeature = 'N'\nvalues = {X = 3}").Overrides(nil), "cannot reach the solver")
}

func TestATunedFileThatCannotBeMeantIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"format = 3\nnews = 1":                            "from a newer yaki",
		"[[classes]]\nfeature = 'a b'":                    "a class needs a feature",
		"[[classes]]\nfeature = 'N'\nfrom = 2\nbelow = 1": "from less than below",
		"[[classes]]\nfrom = 'x'":                         "tuned.toml:2: expected a number",
	} {
		_, err := Load(testfolder.New(t, testfolder.Files{FileName: "", TunedFile: text}))
		assert.ErrorContains(t, err, want)
	}
}

func TestRewritingALineLeavesTheRest(t *testing.T) {
	const text = "# mine\ntester = './t {solver}'\nbuild = [\n  ['a'],\n]\n\n[params.X]\nmax = 1\n"
	c := load(t, text)
	require.NoError(t, c.Rewrite("tester", "scorer = './t'"))
	require.NoError(t, c.Rewrite("jobs", "jobs = 2"))
	want := strings.NewReplacer("tester = './t {solver}'", "scorer = './t'", "\n]\n", "\n]\njobs = 2\n").Replace(text)
	assert.Equal(t, want, testfolder.Read(t, c.Dir, FileName))
	require.ErrorContains(t, c.Errorf("jobs", "x"), "yaki.toml:6: x")

	require.ErrorContains(t, c.Rewrite("jobs", "jobs = -1"), "write jobs = -1 in yaki.toml yourself")
	assert.Equal(t, want, testfolder.Read(t, c.Dir, FileName))
}
