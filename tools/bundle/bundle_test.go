package bundle_test

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/testbuild"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/tools/bundle"
	"github.com/yaki/yaki/tools/scaffold"
)

func TestMain(m *testing.M) {
	testbuild.SetFlags()
	m.Run()
}

func command(t *testing.T, dir, input string, words ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
	cmd.Env = append(cmd.Environ(), "GOROOT=", "GOPROXY=off", "CGO_ENABLED=0", "YAKI_SEED=5", "YAKI_ITERS=3000")
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s", words, stderr.String())
	return string(out)
}

func buildAndRun(t *testing.T, compiler, dir, target, input string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	command(t, dir, "", compiler, "build", "-buildvcs=false", "-o", program, target)
	return command(t, dir, input, program)
}

var judgeGo = map[string]string{"atcoder": "1.25", "codingame": "1.18", "oldest": "1.22"}

// compiler returns the judge's real Go if YAKI_JUDGE_GO lists it, else ours.
func compiler(t *testing.T, judge string) string {
	want := "go" + judgeGo[judge]
	listed := filepath.SplitList(os.Getenv("YAKI_JUDGE_GO"))
	for _, path := range listed {
		if strings.Contains(command(t, t.TempDir(), "", path, "version"), " "+want) {
			return path
		}
	}
	require.Empty(t, listed, "YAKI_JUDGE_GO has no %s", want)
	return "go"
}

// sameOnJudge bundles a folder and holds the bundle's output to the original's.
func sameOnJudge(t *testing.T, dir, judge, input, want string, set ...string) string {
	t.Helper()
	result, err := bundle.Make(t.Context(), dir, bundle.Options{Judge: judge, Set: set})
	require.NoError(t, err)
	formatted, err := format.Source(result.Source)
	require.NoError(t, err)
	require.Equal(t, string(formatted), string(result.Source))
	alone := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(alone, "go.mod"), []byte("module judge\n\ngo "+judgeGo[judge]+"\n"), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(alone, "main.go"), result.Source, 0o644))
	require.Equal(t, want, buildAndRun(t, compiler(t, judge), alone, ".", input), "%s\n%s", judge, result.Source)
	return string(result.Source)
}

func unpack(t *testing.T, archive *txtar.Archive, lineEnd string) string {
	dir := filepath.Join(t.TempDir(), "焼き なまし")
	for _, f := range archive.Files {
		if f.Name == "go.mod" && bytes.Contains(f.Data, []byte(version.Module)) {
			library := t.TempDir()
			require.NoError(t, scaffold.New(t.Context(), library, scaffold.Options{}))
			f.Data = fmt.Appendf(bytes.Clone(f.Data), "\nreplace %s => %q\n", version.Module, filepath.Join(library, "yakilib"))
		}
		path := filepath.Join(dir, f.Name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(f.Data, []byte("\n"), []byte(lineEnd)), 0o644))
	}
	return dir
}

func TestHardPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		for judge, lineEnd := range map[string]string{"atcoder": "\n", "codingame": "\r\n"} {
			t.Run(filepath.Base(path)+"/"+judge, func(t *testing.T) {
				t.Parallel()
				archive, err := txtar.ParseFile(path)
				require.NoError(t, err)
				dir := unpack(t, archive, lineEnd)
				source := sameOnJudge(t, dir, judge, "", buildAndRun(t, "go", dir, ".", ""))
				if absent := regexp.MustCompile(`absent: (.*)`).FindSubmatch(archive.Comment); absent != nil {
					require.NotRegexp(t, strings.ReplaceAll(string(absent[1]), ", ", "|"), source)
				}
			})
		}
	}
}

func program(goVersion, body string, more ...txtar.File) *txtar.Archive {
	return &txtar.Archive{Files: append(more,
		txtar.File{Name: "go.mod", Data: []byte("module m\n\ngo " + goVersion + "\n")},
		txtar.File{Name: "main.go", Data: []byte("package main\n\n" + body + "\n")})}
}

func TestRefusalsNameFileAndLine(t *testing.T) {
	for want, archive := range map[string]*txtar.Archive{
		`(?s)main.go:7: .*WithoutCancel requires go1.21.*\n.*main.go:9: defer cannot.*\n.*main.go:11: unsafe.String`: program("1.23", `/* two
lines */
import ("context"; "unsafe")
func main() {
	println(context.WithoutCancel(context.TODO()) != context.Context(nil))
	for range func(func() bool) {} {
		defer println()
	}
	println(unsafe.String(nil, 0))
}`),
		`main.go:4: min of iota`:                             program("1.22", "const (\n\ta = min(iota, 1)\n\tb\n)\n\nfunc main() { println(b) }"),
		`main.go:3: a type declared inside a generic`:        program("1.22", "func f[T any]() { type t int }\n\nfunc main() { f[int]() }"),
		`main.go:3: a constraint that leads back to Ring`:    program("1.22", "type Ring[T Ring[T]] interface{ Add(T) T }\n\nfunc use[T Ring[T]]() {}\n\ntype n int\n\nfunc (n) Add(n) n { return 0 }\n\nfunc main() { use[n]() }"),
		`main.go:3: cgo cannot be bundled`:                   program("1.22", "import \"C\"\n\nfunc main() {}"),
		`main.go:3: fast has no Go body`:                     program("1.22", "func fast()\n\nfunc main() { fast() }", txtar.File{Name: "fast.s"}),
		`main.go:3:\d+: undefined: missing`:                  program("1.22", "func main() { missing() }"),
		`main.go:3:\d+: .*example.com/nowhere`:               program("1.22", "import _ \"example.com/nowhere\"\n\nfunc main() {}"),
		`main.go:5: the bundle has \d+ characters .* 100000`: program("1.22", "func main() { println(table) }\n\nvar table = `"+strings.Repeat("x", 100_000)+"`"),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			_, err := bundle.Make(t.Context(), unpack(t, archive, "\n"), bundle.Options{Judge: "codingame"})
			require.Error(t, err)
			require.Regexp(t, want, err.Error())
		})
	}
}

func TestUnusedCodeMayBeTooNew(t *testing.T) {
	dir := unpack(t, program("1.22", "import \"log/slog\"\n\nfunc unused() { slog.Info(\"\") }\n\nfunc main() {\n\tfor range 2 {\n\t}\n}"), "\n")
	require.NoError(t, os.Remove(filepath.Join(dir, "go.mod")))
	require.NotContains(t, sameOnJudge(t, dir, "codingame", "", ""), "unused")
}

func TestALargeProgramIsShrunk(t *testing.T) {
	var body, calls strings.Builder
	for i := range 600 {
		fmt.Fprintf(&body, `// %[2]s
func aFunctionWithARatherLongName%[1]d(someParameterOfIt any) int {
	switch theValueUnderTest := someParameterOfIt.(type) {
	case int:
		return theValueUnderTest + point{a: %[1]d}.a
	}
	return 0
}
`, i, strings.Repeat("words ", 20))
		fmt.Fprintf(&calls, "\tfmt.Println(aFunctionWithARatherLongName%d(1))\n", i)
	}
	dir := unpack(t, program("1.22", "import \"fmt\"\n\ntype point struct{ a int }\n\nfunc main() {\n"+calls.String()+"}\n"+body.String()), "\n")
	source := sameOnJudge(t, dir, "codingame", "", buildAndRun(t, "go", dir, ".", ""))
	require.Less(t, len(source), 100_000)
	require.NotRegexp(t, "words|RatherLong", source)
}

func TestTheJudgesLibrariesStayImports(t *testing.T) {
	judge, _ := judges.Find("atcoder")
	version := judge.Modules["golang.org/x/exp"]
	archive := program("1.22\nrequire golang.org/x/exp "+version+"\nreplace golang.org/x/exp => ./exp",
		"import \"golang.org/x/exp/answer\"\n\nfunc main() { println(answer.Value) }",
		txtar.File{Name: "exp/go.mod", Data: []byte("module golang.org/x/exp\n")},
		txtar.File{Name: "exp/answer/answer.go", Data: []byte("package answer\n\nconst Value = 42\n")})
	dir := unpack(t, archive, "\n")
	kept, err := bundle.Make(t.Context(), dir, bundle.Options{Judge: "atcoder"})
	require.NoError(t, err)
	require.Contains(t, string(kept.Source), "\t\"golang.org/x/exp/answer\"")
	require.Contains(t, sameOnJudge(t, dir, "codingame", "", ""), "// Library: golang.org/x/exp v0.0.0")
}

func TestSettingsAreBundledAsTheyRun(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/walker.txtar")
	require.NoError(t, err)
	dir, set := unpack(t, archive, "\n"), []string{"penalty=4", "goal=33", "step-weight=0", "long-leap-weight=2"}
	t.Setenv("YAKI_SET", strings.Join(set, ","))
	want := buildAndRun(t, "go", dir, ".", "")
	require.Regexp(t, `^33 `, want)
	require.Contains(t, sameOnJudge(t, dir, "atcoder", "", want, set...), "const penalty = FloatParam(4)")
}

func TestTheJudgesVersionOfALibraryDecides(t *testing.T) {
	archive := program("1.24\nrequire gonum.org/v1/gonum v0.17.0\nreplace gonum.org/v1/gonum => ./gonum",
		"import \"gonum.org/v1/gonum/floats\"\n\nfunc main() { println(floats.Later) }",
		txtar.File{Name: "gonum/go.mod", Data: []byte("module gonum.org/v1/gonum\n")},
		txtar.File{Name: "gonum/floats/floats.go", Data: []byte("package floats\n\nconst Later = 42\n")})
	result, err := bundle.Make(t.Context(), unpack(t, archive, "\n"), bundle.Options{Judge: "atcoder"})
	if strings.Contains(strings.Join(result.Warnings, ""), "could not be fetched") {
		t.Skip("the judge's gonum cannot be fetched")
	}
	require.ErrorContains(t, err, "atcoder has gonum.org/v1/gonum v0.16.0")
}
