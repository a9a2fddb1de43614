package bundle_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/bundle"
	"github.com/yaki/yaki/tools/scaffold"
)

func newFolder(t *testing.T, options scaffold.Options) (dir, input string) {
	dir, options.Judge = t.TempDir(), "codingame"
	require.NoError(t, scaffold.New(t.Context(), dir, options))
	sample, err := os.ReadFile(filepath.Join(dir, "in", "0000.txt"))
	require.NoError(t, err)
	return dir, string(sample)
}

// sameWhenSpecialised holds the build that the tools measure to the original's output.
func sameWhenSpecialised(t *testing.T, dir, input, want string) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "specialised.exe")
	listing, err := bundler.ListForSpecialising(t.Context(), dir, nil, nil, nil)
	require.NoError(t, err)
	err = bundler.Specialise(t.Context(), listing, program)
	if errors.Is(err, bundler.ErrNoSearch) {
		require.NotRegexp(t, `anneal|beam|game|tsp|ahc001`, strings.ToLower(filepath.Base(t.Name())))
		return
	}
	require.NoError(t, err)
	require.Equal(t, want, command(t, dir, input, program))
}

func TestTemplatesBundleToTheSameOutput(t *testing.T) {
	for _, name := range scaffold.Templates() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, input := newFolder(t, scaffold.Options{Template: name})
			command(t, dir, "", "go", "test", "-vet=off", ".")
			if name == "estimate" { // in place of its tester, the same answer to every test
				input = "20 9" + strings.Repeat(" 1.5", 9)
			}
			want := buildAndRun(t, "go", dir, ".", input)
			sameWhenSpecialised(t, dir, input, want)
			source := sameOnJudge(t, dir, "codingame", input, want)
			require.NotRegexp(t, `Wrapper|channel|answerCounter|misuse|Checked|YAKI_SET|YAKI_CHECK|signal|utf16|svg|html`, source)
			if name == "anneal" {
				source = sameOnJudge(t, dir, "atcoder", input, want)
				require.Less(t, len(source), 44_000, "a bundle must carry only what it calls")
				require.NotContains(t, source, "Cross")
				require.Contains(t, source, "func Anneal(run", "the search must be specialised")
			}
		})
	}
}

// Each problem's default algorithm is bundled for the oldest judge, and the remaining
// searches with tsp or qap.
func TestProblemsBundleToTheSameOutput(t *testing.T) {
	for _, p := range problems.All() {
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			dir, input := newFolder(t, scaffold.Options{From: p.Name})
			solve := func(set ...string) string {
				require.NoError(t, p.Set(set...))
				var out strings.Builder
				_, err := p.Solve.Call(solver.NewRun(solver.Config{Seed: 5, Iters: 3000}), solver.NewReader("in", strings.NewReader(input)), &out)
				require.NoError(t, err)
				return out.String()
			}
			want := solve()
			require.NotRegexp(t, `Checked|Require\(`, sameOnJudge(t, dir, "codingame", input, want))
			sameWhenSpecialised(t, dir, input, want)
			if p.Name == "intro" {
				sameOnJudge(t, dir, "atcoder", input, want)
			}
			for _, algo := range map[string][]string{"tsp": {"climb", "genetic"}, "qap": {"greedy", "beam", "chokudai", "tabu", "anneal"}}[p.Name] {
				set := []string{"algo=" + algo, "width=7", "start-temp=1e3"}
				sameOnJudge(t, dir, "codingame", input, solve(set...), set...)
			}
		})
	}
}

func TestOthelloBotFitsCodinGame(t *testing.T) {
	t.Parallel()
	dir, input := newFolder(t, scaffold.Options{From: "othello"})
	var want strings.Builder
	_, err := solver.Solve(othello.Solve).Call(solver.NewRun(solver.Config{Seed: 5, Iters: 3000}), solver.NewReader("in", strings.NewReader(input)), &want)
	require.NoError(t, err)
	require.Equal(t, want.String(), buildAndRun(t, "go", dir, ".", input))
	require.Less(t, len([]rune(sameOnJudge(t, dir, "codingame", input, want.String()))), 100_000)
}

func TestBundlesCarryTheMemoryLimit(t *testing.T) {
	t.Parallel()
	dir, _ := newFolder(t, scaffold.Options{Template: "beam"})
	for want, options := range map[string]bundle.Options{"805306368": {Judge: "codingame"}, "123456789": {Memory: 123456789}} {
		result, err := bundle.Make(t.Context(), dir, options)
		require.NoError(t, err)
		require.Contains(t, string(result.Source), "judgeMemory = "+want)
	}
}

func TestTheOldestGoThatUsersHaveBundles(t *testing.T) {
	oldest := compiler(t, "oldest")
	if oldest == "go" {
		t.Skip("YAKI_JUDGE_GO is not set")
	}
	t.Setenv("PATH", filepath.Dir(oldest)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("GOROOT", "")
	t.Setenv("CGO_ENABLED", "0")
	dir, _ := newFolder(t, scaffold.Options{})
	command(t, dir, "", "go", "build", "github.com/yaki/yaki/...")
	for _, judge := range []string{"atcoder", "codingame"} {
		_, err := bundle.Make(t.Context(), dir, bundle.Options{Judge: judge})
		require.NoError(t, err)
	}
}

func TestARejectedBundleIsAFailure(t *testing.T) {
	t.Parallel()
	dir := unpack(t, program("1.22", "func main() {}",
		txtar.File{Name: "in/0000.txt"}, txtar.File{Name: "yaki.toml", Data: []byte("time_limit = '100s'\nscorer = \"sh -c 'echo too short; exit 1'\"")}), "\n")
	_, err := bundle.Make(t.Context(), dir, bundle.Options{Prove: true})
	require.ErrorContains(t, err, "the judge would give the bundle WA")
}

const aimingSolver = `package main

import (
	"fmt"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

type stairs struct{ height int }

func (s *stairs) CopyFrom(src *stairs)             { *s = *src }
func (s *stairs) Score() float64                   { return float64(s.height) }
func (s *stairs) Propose(*solver.Rand) (int, bool) { return 1, true }
func (s *stairs) Delta(step int, _ float64) float64 { return float64(step) }
func (s *stairs) Apply(step int)                   { s.height += step }

func main() {
	run := solver.NewRun(solver.Config{Iters: 100000})
	aimed := run.UntilScore(50)
	result, err := heuristics.Climb(aimed, &stairs{}, heuristics.ClimbOptions{})
	fmt.Println(aimed.Reached(), result.Score >= 50, run.Done(), err)
}
`

func TestATargetEndsASearchInABundle(t *testing.T) {
	dir, _ := newFolder(t, scaffold.Options{})
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(aimingSolver), 0o644))
	require.NoError(t, os.Remove(filepath.Join(dir, "main_test.go")))
	source := sameOnJudge(t, dir, "codingame", "", "true true false <nil>\n")
	require.NotContains(t, source, "stepSpacing", "a bundle records no curve")
}
