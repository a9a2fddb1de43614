package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
)

const (
	// The archive for Windows often unpacks into a folder within a folder.
	searchDepth = 3
	// trialTime is what a tool gets to show how it is called.
	trialTime = 20 * time.Second
)

// officialTools are AtCoder's local tools, as yaki.toml names them. One that is absent is "".
type officialTools struct {
	dir, home           string
	gen, tester, scorer string
}

// findOfficialTools looks for the tools, built, precompiled or still as source, in the shallowest folder that has any.
func findOfficialTools(dir, exe string) (tools officialTools, found bool) {
	homes := []string{"tools", "."}
	for pattern := "*"; strings.Count(pattern, "*") <= searchDepth; pattern += "/*" {
		matches, _ := fs.Glob(os.DirFS(dir), pattern) // the pattern is valid
		homes = append(homes, slices.DeleteFunc(matches, func(name string) bool { return name[0] == '.' || !strings.HasPrefix(path.Base(name), "tools") })...)
	}
	for _, home := range homes {
		find := func(name string) string {
			built := path.Join(home, "target/release", name) + exe
			switch {
			case isFile(filepath.Join(dir, home, name+exe)) && !isFile(filepath.Join(dir, built)):
				if home == "." || home == "" {
					return "./" + name + exe
				}
				return path.Join(home, name+exe)
			case isFile(filepath.Join(dir, built)) || isFile(filepath.Join(dir, home, "src/bin", name+".rs")):
				return built
			}
			return ""
		}
		tools = officialTools{dir, home, find("gen"), find("tester"), cmp.Or(find("vis"), find("score"))}
		if tools.gen+tools.tester+tools.scorer != "" {
			return tools, true
		}
	}
	return tools, false
}

func command(program string, arguments ...string) contest.Command {
	if program == "" {
		return nil
	}
	return append(contest.Command{program}, arguments...)
}

// configure tries the tools on one case, in a scratch folder, to learn how they are called. It returns what it found.
func (t officialTools) configure(ctx context.Context, fill *blanks) (findings []string, err error) {
	scratch, err := os.MkdirTemp("", "yaki-tools")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	trial := &toolTrial{officialTools: t, scratch: scratch}
	fill.Inputs = path.Join(t.home, "in/{seed04}.txt")
	trial.input = filepath.Join(t.dir, t.home, "in", "0000.txt")
	fill.Generator = trial.generator(ctx).String()
	fill.Tester = trial.testerCommand(ctx).String()
	fill.Scorer = trial.scorerCommand(ctx).String()
	return append([]string{"Found the contest's tools in " + t.home + "."}, trial.findings...), ctx.Err()
}

type toolTrial struct {
	officialTools
	scratch, input string
	findings       []string
}

func (t *toolTrial) note(format string, args ...any) {
	t.findings = append(t.findings, "  "+fmt.Sprintf(format, args...))
}

// ready reports whether a tool can be tried, and says why not.
func (t *toolTrial) ready(program string, needsInput bool) bool {
	switch {
	case program == "":
	case !isFile(filepath.Join(t.dir, program)):
		t.note("%s is not built, so it was not tried; run `cargo build --release` in %s", path.Base(program), t.home)
	case needsInput && !isFile(t.input):
		t.note("%s was not tried, as there is no input", path.Base(program))
	default:
		return true
	}
	return false
}

// try returns all that a tool says.
func (t *toolTrial) try(ctx context.Context, stdin, program string, arguments ...string) string {
	var said process.Log
	spec := process.Spec{Words: command(filepath.Join(t.dir, program), arguments...), Dir: t.scratch, Stdout: &said, Stderr: &said, Timeout: trialTime}
	if file, err := os.Open(stdin); err == nil {
		defer file.Close()
		spec.Stdin = file
	}
	if _, err := process.Run(ctx, spec); err != nil {
		return err.Error()
	}
	return said.String()
}

func (t *toolTrial) generator(ctx context.Context) contest.Command {
	seeds, made := filepath.Join(t.scratch, "seeds.txt"), filepath.Join(t.scratch, "in", "0000.txt")
	if !t.ready(t.gen, false) || errors.Join(os.WriteFile(seeds, []byte("0\n"), 0o644), os.Mkdir(filepath.Dir(made), 0o755)) != nil {
		return command(t.gen, "{seeds}")
	}
	said := t.try(ctx, "", t.gen, seeds)
	if isFile(made) {
		t.input = made
		t.note("%s takes a file of seeds", path.Base(t.gen))
		return command(t.gen, "{seeds}")
	}
	t.try(ctx, seeds, t.gen)
	if isFile(made) {
		t.input = made
		t.note("%s reads its seeds on standard input", path.Base(t.gen))
		return command(t.gen, runner.SeedsOnStdin)
	}
	t.note("warning: %s made no input, so mend the generator in %s; it said: %s", path.Base(t.gen), contest.FileName, cmp.Or(process.Gist(said), "nothing"))
	return command(t.gen, "{seeds}")
}

var usageWithInput = regexp.MustCompile(`(?i)(tester|usage:\s*\S+)\s+<?(in(put)?[\w./]*)>?\s+<?(command|cmd)`)

// testerCommand gives the tester a stand-in for the solver, which shows that it was started.
func (t *toolTrial) testerCommand(ctx context.Context) contest.Command {
	plain, withInput := command(t.tester, "{solver}"), command(t.tester, "{input}", "{solver}")
	if t.ready(t.tester, true) {
		const mark = "started"
		standIn := []string{"mkdir", mark}
		if runtime.GOOS == "windows" {
			standIn = append([]string{"cmd", "/c"}, standIn...)
		}
		said := t.try(ctx, t.input, t.tester, standIn...)
		if exists(filepath.Join(t.scratch, mark)) {
			t.note("%s takes the solver's command", path.Base(t.tester))
			return plain
		}
		t.try(ctx, t.input, t.tester, append([]string{t.input}, standIn...)...)
		if exists(filepath.Join(t.scratch, mark)) {
			t.note("%s takes the input file, and then the solver's command", path.Base(t.tester))
			return withInput
		}
		t.note("warning: %s did not start a solver, so mend the tester in %s; it said: %s", path.Base(t.tester), contest.FileName, cmp.Or(process.Gist(said), "nothing"))
	}
	for _, name := range []string{"README.md", "src/bin/tester.rs"} {
		if text, _ := os.ReadFile(filepath.Join(t.dir, t.home, name)); t.tester != "" && usageWithInput.Match(text) {
			return withInput
		}
	}
	return plain
}

func (t *toolTrial) scorerCommand(ctx context.Context) contest.Command {
	empty := filepath.Join(t.scratch, "out.txt")
	if t.ready(t.scorer, true) && os.WriteFile(empty, nil, 0o644) == nil {
		said := process.Gist(t.try(ctx, "", t.scorer, t.input, empty))
		t.note("%s takes an input and an output; of an empty one it says: %s", path.Base(t.scorer), cmp.Or(said, "nothing"))
	}
	return command(t.scorer, "{input}", "{output}")
}
