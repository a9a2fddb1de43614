package contest

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

func load(t *testing.T, text string) *Config {
	t.Helper()
	c, err := Load(save(t, FileName, text))
	require.NoError(t, err, text)
	return c
}

func TestSettingsAreTidied(t *testing.T) {
	c := load(t, `judge = "AtCoder"
scoring = "Rank"
seeds = [3, 1, 3]
build = [["make"], []]
fork = "https://example.com/yaki"
files = ["a/b"]
jobs = 1024
players = 4
referee = "./referee {p1} {p2} {p3} {log}"
`)
	assert.Equal(t, []any{"atcoder", "rank", Seeds{1, 3}, Steps{{"make"}}, 3}, []any{c.Judge, c.Scoring, c.Seeds, c.Build, c.Referee.Seats()})
	assert.Equal(t, Steps{{"a", "&&", "|"}, {"b"}}, load(t, `build = "&& a '&&' '|' && && b"`).Build)
	assert.True(t, c.Exists())
	assert.Equal(t, filepath.Join(c.Dir, "in", "0007.txt"), c.Input(7))
	assert.Equal(t, c.Dir, c.Path(c.Dir))
}

func TestLimits(t *testing.T) {
	for text, bytes := range map[string]int64{"'1 GB'": 0, "256": 256 << 20, "'1.5GiB'": 3 << 29, "'64k'": 64 << 10} {
		assert.Equal(t, bytes, load(t, "memory_limit = "+text).OwnMemory(), text)
	}
	assert.Equal(t, process.TurnLimits{First: time.Second, Later: time.Second}, load(t, "turn_limit = '1 s'").TurnLimits())
	assert.Equal(t, process.TurnLimits{First: time.Second}, load(t, "first_turn_limit = 1").TurnLimits())
}

func TestTheIllegalScoreIsANumberOrNone(t *testing.T) {
	for line, want := range map[string]IllegalScore{
		"":                       {},
		"illegal_score = -1_000": {true, new(-1000.0)},
		"illegal_score = 'None'": {Decided: true},
		// One release wrote this line whatever the tools had done.
		"illegal_score = 0 # found by trying the tools": {},
	} {
		got := load(t, line).IllegalScore
		assert.Equal(t, want, got, line)
		if text, err := got.MarshalText(); assert.NoError(t, err) && want.Decided {
			var again IllegalScore
			require.NoError(t, again.UnmarshalText(text))
			assert.Equal(t, want, again)
		}
	}
}

func TestEachKindOfParameter(t *testing.T) {
	assert.Equal(t, []trace.Param{
		{Name: "a", Kind: "int", Default: 1, Min: -1, Max: 1000},
		{Name: "b", Kind: "log", Default: 1, Min: 0.5, Max: 2},
		{Name: "c", Kind: "float", Max: 5},
		{Name: "d", Kind: "choice", Default: 1, Max: 1, Choices: []string{"x", "7"}},
		{Name: "e", Kind: "int", Default: 1, Min: 1, Max: 100},
	}, load(t, `[params]
a = {default = 1, min = -1, max = 1_000}
b = {default = 1, min = 0.5, max = 2, log = true}
c = {max = 5, integer = false}
d = {default = 7, choices = ["x", 7]}
e = {default = 1, min = 1, max = 1e2, integer = true, log = true}
`).Declared())
	require.ErrorContains(t, CheckSettings(nil, "a=1"), "under [params] in yaki.toml")
	assert.EqualError(t, CheckSettings([]trace.Param{{Name: "b"}}, "a=1"), `unknown parameter "a"; choose from b`)
}

func TestSeedsFromAFileOrAFlag(t *testing.T) {
	for text, want := range map[string]string{
		"1\n2, x": "seeds.txt:2: ", "# none": "has no seeds", "0..999999\n5": "more than 1000000 seeds", "5..3": "rising range", "1..x": "rising range", "x..1": "rising range",
	} {
		_, err := ReadSeeds(filepath.Join(save(t, "seeds.txt", text), "seeds.txt"))
		assert.ErrorContains(t, err, want)
	}
	var seeds Seeds
	require.ErrorContains(t, seeds.UnmarshalText([]byte("1..999999,0..1")), "more than")
	require.NoError(t, seeds.UnmarshalText([]byte("9, 2..4,3")))
	assert.Equal(t, "2..4,9", seeds.String())
	assert.Equal(t, Seeds{1, 2}, ChooseSeeds([]uint64{2, 1, 2}, nil))
	assert.Equal(t, seeds, ChooseSeeds(nil, func() Seeds { return seeds }))
}

func TestATestersCommandWrapsTheSolvers(t *testing.T) {
	wrapped := Command{"./tester", "{input}", "{solver}"}.Around(Command{"./a", "{input}"}, map[string]string{"input": "in"})
	assert.Equal(t, Command{"./tester", "in", "./a", "{input}"}, wrapped)
	assert.Equal(t, Command{"sh", "-c", "echo ${HOME}"}, load(t, `solver = "sh -c 'echo ${HOME}'"`).Solver)
}

func TestATemplatesObjectiveHoldsOnlyWhileItsScoringDoes(t *testing.T) {
	const source = "package main\nfunc (s S) Score() int { return 1 }\nfunc (s S) Judge() {}\nfunc (s S) Apply() {}\nfunc Score() {}"
	objective := "objective = '" + InheritedObjective("min", []byte(source)) + "'\n"
	const built = "build = 'go build -o solver .'\nsolver = './solver.exe'"
	for name, c := range map[string]struct {
		files testfolder.Files
		holds bool
	}{
		"other methods": {testfolder.Files{"main.go": "package main\nfunc (s S) Judge() {}\nfunc (s S) Score()  int {\n\treturn 1\n}", "a.txt": source}, true},
		"another score": {testfolder.Files{"main.go": "package main\nfunc (s S) Score() int { return -1 }\nfunc (s S) Judge() {}"}, false},
		"another build": {testfolder.Files{"yaki.toml": objective + "build = 'make solver'\nsolver = './solver'"}, false},
		"no build":      {testfolder.Files{"yaki.toml": objective + "solver = './solver'"}, false},
		"no solver":     {testfolder.Files{"yaki.toml": objective + "build = 'go build'"}, false},
		"another one":   {testfolder.Files{"yaki.toml": objective + "build = 'go build -o solver .'\nsolver = './mine'"}, false},
		"decided":       {testfolder.Files{"yaki.toml": "objective = 'min'", "main.go": ""}, true},
	} {
		dir := testfolder.New(t, testfolder.Files{"yaki.toml": objective + built, "main.go": source})
		testfolder.Write(t, dir, c.files)
		config, err := Load(dir)
		require.NoError(t, err)
		assert.Equal(t, "min", config.Objective)
		assert.Equal(t, c.holds, config.RequireObjective() == nil, name)
	}
}
