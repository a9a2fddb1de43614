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
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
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

// configure tries the generator in a scratch folder, to learn how it is called. It returns what it found.
func (t officialTools) configure(ctx context.Context, fill *blanks) (findings []string, err error) {
	scratch, err := os.MkdirTemp("", "yaki-tools")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	trial := &toolTrial{officialTools: t, scratch: scratch}
	fill.Inputs = path.Join(t.home, "in/{seed04}.txt")
	fill.Generator = trial.generator(ctx).String()
	fill.Tester = command(t.tester, "{solver}").String()
	fill.Scorer = command(t.scorer, "{input}", "{output}").String()
	trial.ready(cmp.Or(t.tester, t.scorer))
	return append([]string{"Found the contest's tools in " + t.home + "."}, trial.findings...), ctx.Err()
}

type toolTrial struct {
	officialTools
	scratch  string
	findings []string
}

func (t *toolTrial) note(format string, args ...any) {
	t.findings = append(t.findings, "  "+fmt.Sprintf(format, args...))
}

// ready reports whether a tool can be tried, and says why not.
func (t *toolTrial) ready(program string) bool {
	switch {
	case program == "":
	case !isFile(filepath.Join(t.dir, program)):
		t.note("%s is not built, so it will be tried later; run `cargo build --release` in %s", path.Base(program), t.home)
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
	if !t.ready(t.gen) || errors.Join(os.WriteFile(seeds, []byte("0\n"), 0o644), os.Mkdir(filepath.Dir(made), 0o755)) != nil {
		return command(t.gen, "{seeds}")
	}
	said := t.try(ctx, "", t.gen, seeds)
	if isFile(made) {
		t.note("%s takes a file of seeds", path.Base(t.gen))
		return command(t.gen, "{seeds}")
	}
	t.try(ctx, seeds, t.gen)
	if isFile(made) {
		t.note("%s reads its seeds on standard input", path.Base(t.gen))
		return command(t.gen, runner.SeedsOnStdin)
	}
	t.note("warning: %s made no input, so mend the generator in %s; it said: %s", path.Base(t.gen), contest.FileName, cmp.Or(process.Gist(said), "nothing"))
	return command(t.gen, "{seeds}")
}

// tryJudges has a new folder's scorer and tester tried, if they are ready.
func tryJudges(ctx context.Context, dir string) (notes []string) {
	folder, err := runner.Open(dir)
	if err == nil {
		folder.Observer = observe.Into(&notes)
		err = folder.LearnTools(ctx, runner.Input{})
	}
	if err != nil {
		notes = append(notes, fmt.Sprint("warning: ", err))
	}
	for i, note := range notes {
		notes[i] = "  " + note
	}
	return notes
}
