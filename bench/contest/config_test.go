package contest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/internal/savedas"
	"github.com/yaki/yaki/solver/trace"
)

func save(t *testing.T, name, text string) (dir string) {
	dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	return dir
}

func TestConfigReadsTheSameHoweverItIsSaved(t *testing.T) {
	for name, text := range savedas.Variants("objective = \"Min\"\ntime_limit = 1.5\nmemory_limit = \"768MB\"\nseeds = \"1..3,9\"\nbuild = \"make && 'mv' a b\"\n[params.T]\ndefault = 5\nmin = 1\nmax = 9.5\n") {
		c, err := Load(save(t, FileName, text))
		require.NoError(t, err, name)
		require.Equal(t,
			[]any{"min", 1500 * time.Millisecond, int64(768 << 10), Seeds{1, 2, 3, 9}, Steps{{"make"}, {"mv", "a", "b"}}, []trace.Param{{Name: "T", Kind: "float", Default: 5, Min: 1, Max: 9.5}}},
			[]any{c.Objective, c.TimeLimit.Duration, c.MemoryLimit.KiB, c.Seeds, c.Build, c.Declared()}, name)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		`timelimit = "2s"`:                       `unknown key "timelimit"`,
		`time_limit = "0s"`:                      "not a positive time",
		`time_limit = -2`:                        "not a positive time",
		`memory_limit = "lots"`:                  "not an amount of memory",
		`objective = "most"`:                     `must be "max" or "min"`,
		`judge = "topcoder"`:                     "unknown judge",
		`solver = "./a < in.txt"`:                "needs a shell",
		`solver = "a && b"`:                      "only build",
		`solver = "'./a"`:                        "not closed",
		`solver = ./a`:                           "",
		`scorer = "vis {in} {out}"`:              "cannot use {in}",
		`tester = "./tester"`:                    "needs {solver}",
		`seeds = "0..99999999999"`:               "more than 1000000 seeds",
		`jobs = "4"`:                             "expected a whole number, found a TOML string",
		`inputs = 4`:                             "expected text in quotes, found a TOML integer",
		`params = 3`:                             "expected another kind of value, found a TOML integer",
		`params.T.choices = "a"`:                 "expected a list in brackets",
		`params.T.log = "yes"`:                   "expected true or false",
		`jobs = -1`:                              "jobs must be",
		`jobs = 1025`:                            "jobs must be",
		`scoring = "best"`:                       `scoring must be "raw"`,
		`fork = "example.com"`:                   "starts with https://",
		`files = ["../a"]`:                       "within the folder",
		`players = 1`:                            "players must be",
		`players = 5`:                            "players must be",
		`referee = "r {p1}"`:                     "needs {p1} and {p2}",
		`referee = "r {p1} {p2} {p4}"`:           "needs {p1} and {p2}",
		`referee_output = "points"`:              `must be "scores" or "ranks"`,
		`illegal_score = "low"`:                  `a number or "none"`,
		`illegal_score = ""`:                     `a number or "none"`,
		`illegal_score = inf`:                    `a number or "none"`,
		`memory_limit = "0MB"`:                   "not an amount of memory",
		`params.T.most = 3`:                      `unknown key "most"; choose from default, min,`,
		`zero = true`:                            "tester, score_pattern, illegal_score",
		"[params.T]\nmin = 3\nmax = 4":           "min ≤ default ≤ max",
		"[params.T]\nmax = inf":                  "min ≤ default ≤ max",
		"[params.T]\nmax = 3\nlog = true":        "a positive min",
		"[params.T]\nmax = 'a'":                  "needs numbers",
		"[params.T]\nmax = 1.5\ninteger = true":  "needs whole numbers",
		"[params.T]\nmin = -1.5\ninteger = true": "needs whole numbers",
		"[params.T]\nchoices = [1]\ndefault = 2": "one of its choices",
		`score_pattern = '\d+'`:                  "group named score",
		"[params.T]\ndefault = 3":                "min ≤ default ≤ max",
	} {
		_, err := Load(save(t, FileName, "# a comment\n\n"+line+"\n"))
		require.ErrorContains(t, err, "yaki.toml:3: ", line)
		require.ErrorContains(t, err, want, line)
	}
}

func TestCommandsAndSeedsReadBackWhatTheyPrint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, got := Command(rapid.SliceOfN(rapid.StringMatching(`[a '"\\&|>焼]{0,5}`), 1, 4).Draw(t, "words")), Command{}
		require.NoError(t, got.UnmarshalText([]byte(want.String())))
		require.Equal(t, want, got)

		var seeds, again Seeds
		require.NoError(t, seeds.UnmarshalText([]byte(rapid.StringMatching(`([0-9]|[0-4]\.\.[4-9])(,([0-9]|[0-4]\.\.[4-9])){0,3}`).Draw(t, "seeds"))))
		require.NoError(t, again.UnmarshalText([]byte(seeds.String())))
		require.Equal(t, seeds, again)
	})
}

func TestFilledValuesStayOneWord(t *testing.T) {
	filled := Command{"vis", "--in={input}", "${output}"}.Fill(map[string]string{"input": "a b {output}", "output": "x"})
	require.Equal(t, Command{"vis", "--in=a b {output}", "${output}"}, filled)
}

func TestPahcerImport(t *testing.T) {
	const head = `[problem]
objective = "Min"
score_regex = '(?m)^\s*Score\s*=\s*(?P<score>\d+)\s*$'
[test]
start_seed = 0
end_seed = 100
threads = 0
[[test.compile_steps]]
program = "cargo"
args = ["build", "--release"]
[[test.compile_steps]]
program = "mv"
args = ["./target/release/my solver", "./a.out"]
[[test.test_steps]]
stdin = "./tools/in/{SEED04}.txt"
stdout = "./tools/out/{SEED04}.txt"
`
	for steps, want := range map[string][2]string{
		`program = "./a.out"
[[test.test_steps]]
program = "cargo"
args = ["run", "--bin", "vis", "--release", "./in/{SEED04}.txt", "./out/{SEED04}.txt"]
current_dir = "./tools"`: {"cargo run --manifest-path tools/Cargo.toml --bin vis --release {input} {output}", ""},
		`program = "cargo"
args = ["run", "--bin", "tester", "--release", "../a.out"]
current_dir = "./tools"`: {"", "cargo run --manifest-path tools/Cargo.toml --bin tester --release -- {solver}"},
	} {
		for name, saved := range savedas.Variants(head + steps) {
			if name == "tabs" {
				continue // they would be inside the file name
			}
			text, _, err := FromPahcer(filepath.Join(save(t, PahcerFile, saved), PahcerFile))
			require.NoError(t, err, name)
			c, err := parse(".", text)
			require.NoError(t, err)
			require.Equal(t,
				[]any{"min", "0..99", "tools/in/{seed04}.txt", Command{"./a.out"}, Command{"mv", "./target/release/my solver", "./a.out"}, want},
				[]any{c.Objective, c.Seeds.String(), c.Inputs, c.Solver, c.Build[1], [2]string{c.Scorer.String(), c.Tester.String()}})
			require.True(t, c.ScorePattern.MatchString("  Score = 5"))
		}
	}
}
