//go:build linux

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func blocks(text, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func shell(t *testing.T, script string) string {
	checkout, err := filepath.Abs("../..")
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), "sh", "-exc", script)
	cmd.Dir, cmd.Env = t.TempDir(), append(cmd.Environ(), "YAKI="+checkout, "YAKI_ITERS=20000")
	if judges := filepath.SplitList(os.Getenv("YAKI_JUDGE_GO")); len(judges) > 0 {
		cmd.Env = append(cmd.Env, "JUDGE_GO="+judges[0])
	}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
	return string(out)
}

// The tutorial's commands run as written, but with budgets in iterations.
func TestTutorial(t *testing.T) {
	t.Parallel()
	tutorial, source := readFile(t, "../../docs/tutorial.md"), readFile(t, "../../examples/routing/main.go")
	require.NotEmpty(t, blocks(tutorial, "go"))
	for _, snippet := range blocks(tutorial, "go") {
		assert.Contains(t, source, snippet)
	}
	script := regexp.MustCompile(`--time \w+`).ReplaceAllString(strings.Join(blocks(tutorial, "sh"), ""), "--iters 20000")
	script = regexp.MustCompile(`--trials \d+`).ReplaceAllString(script, "--trials 3")
	script = strings.ReplaceAll(script, "yaki check", `sed -i 's/"2s"/"100s"/' yaki.toml; yaki check --iters 5000`)
	script = strings.ReplaceAll(script, "yaki tune", `cp "$YAKI/cmd/yaki/testdata/own_iterations.go" budget.go; yaki tune`)
	script = strings.ReplaceAll(script, "yaki bundle", "rm -f budget.go; yaki bundle")
	said := shell(t, script)
	assert.Contains(t, said, "Delta returned a wrong change")
	assert.Contains(t, said, "base: 20 cases, 20 AC")
	assert.Regexp(t, `Score = [1-9]\d+\n$`, said)
}

// download stands in for curl. It makes up a graph in the format of Gset.
const download = `curl() { awk 'BEGIN { print 200, 600; for (i = 0; i < 600; i++) print i % 200 + 1, (i * i + 7 * i) % 199 + 1, 1 }' > "$2"; }
`

// The walk runs as written, but on made-up graphs and with budgets in iterations.
func TestTheWalkFromABenchmarkSetToATable(t *testing.T) {
	t.Parallel()
	script := strings.Join(blocks(readFile(t, "../../docs/benchmarks.md"), "sh"), "")
	script = regexp.MustCompile(`--time \w+`).ReplaceAllString(script, "--iters 20000")
	script = strings.ReplaceAll(script, "yaki check", "yaki check --iters 2000")
	said := shell(t, download+script+"cat gset.tex; grep -c 'gset: 3 algorithms, 3 cases' gset.html")
	assert.Contains(t, said, "anneal ranks first by relative score, and is clearly better than climb.")
	assert.Contains(t, said, "gset has 30 of its 54 results already")
	assert.Regexp(t, `G22 +& +13,359 & \w+ +&.* 0/6 `, said)
	assert.Contains(t, said, "By instance:")
	assert.Contains(t, said, "The output is as recorded.")
	assert.NotContains(t, said, "stored with the program from now on: gset")
}

func TestPuzzleExample(t *testing.T) {
	t.Parallel()
	said := shell(t, `(cd "$YAKI" && go build -o "$OLDPWD/tools/" ./examples/puzzle/gen ./examples/puzzle/vis)
		yaki new . --template beam --judge codingame
		cp "$YAKI/examples/puzzle/main.go" .
		yaki check --time 1ms
		yaki bundle -o submit/main.go
		cd submit
		GO111MODULE=off "${JUDGE_GO:-go}" build -o a.out main.go
		YAKI_ITERS=300000 ./a.out < ../tools/in/0000.txt > out.txt
		../tools/vis ../tools/in/0000.txt out.txt`)
	assert.Contains(t, said, "ok: no fault")
	assert.Regexp(t, `Score = [1-9]\d+\n$`, said)
}

func TestReadmeSolver(t *testing.T) {
	t.Parallel()
	source := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(source, []byte(blocks(readFile(t, "../../README.md"), "go")[0]), 0o644))
	said := shell(t, "yaki new . && cp '"+source+"' main.go && echo 6 31 7 12 26 9 15 > in/0000.txt && yaki check --iters 2000 && go run . < in/0000.txt")
	assert.Contains(t, said, "Score = 0\n")
}

func TestEveryCommandHasAnExampleAndIsInTheReference(t *testing.T) {
	reference := readFile(t, "../../docs/reference.md")
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Hidden {
			return
		}
		assert.Contains(t, cmd.Example, "yaki", cmd.CommandPath())
		if !strings.Contains(cmd.CommandPath(), "completion ") {
			assert.Contains(t, reference, "`"+cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(rootCommand())
}

func TestLinksInTheManualLead(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(readFile(t, page), "")
		for _, link := range regexp.MustCompile(`\]\(([^)#:]*)(#[\w-]+)?\)`).FindAllStringSubmatch(prose, -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if _, err := os.Stat(target); assert.NoError(t, err, page) && link[2] != "" {
				headings := strings.NewReplacer(" ", "-", ".", "", ",", "", "'", "").Replace(strings.ToLower(readFile(t, target)))
				assert.True(t, strings.Contains(headings, "#-"+link[2][1:]+"\n"), "%s in %s", link[0], page)
			}
		}
	}
}
