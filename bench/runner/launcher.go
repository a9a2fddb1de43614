package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

// withoutLauncher builds what `cargo run` or `go run` would start, and returns the command that starts that program itself.
// So no case is charged for compiling, the compiler's words are not taken for the program's, and it can be stored.
func (f *Folder) withoutLauncher(ctx context.Context, key string, words contest.Command) (contest.Command, error) {
	if len(words) < 2 || words[1] != "run" {
		return words, nil
	}
	switch strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
	case "cargo":
		return f.withoutCargo(ctx, key, words)
	case "go":
		return f.withoutGo(ctx, key, words)
	}
	return words, nil
}

// cutFlags parts a launcher's own flags from what follows them.
func cutFlags(words []string, takingValues ...string) (flags, rest []string) {
	end := 0
	for end < len(words) && words[end] != "--" && strings.HasPrefix(words[end], "-") {
		if slices.Contains(takingValues, words[end]) {
			end++
		}
		end++
	}
	end = min(end, len(words))
	return words[:end], words[end:]
}

func (f *Folder) withoutCargo(ctx context.Context, key string, words contest.Command) (contest.Command, error) {
	flags, arguments := cutFlags(words[2:], "--bin", "--example", "--manifest-path", "--package", "-p", "--features", "-F",
		"--profile", "--target", "--target-dir", "--jobs", "-j", "--config", "--color")
	if len(arguments) > 0 && arguments[0] == "--" {
		arguments = arguments[1:]
	}
	var messages bytes.Buffer
	build := slices.Concat([]string{words[0], "build", "--message-format=json-render-diagnostics"}, flags)
	if err := f.runTool(ctx, key, process.Spec{Words: build, Dir: f.Config.Dir, Stdout: &messages}); err != nil {
		return words, err
	}
	var programs []string
	for line := range bytes.Lines(messages.Bytes()) {
		var artifact struct{ Executable string }
		if json.Unmarshal(line, &artifact) == nil && artifact.Executable != "" {
			programs = append(programs, artifact.Executable)
		}
	}
	if len(programs) != 1 {
		return words, usage.Mistake(f.Config.Errorf(key, "cargo builds %d programs here; name the %s with --bin", len(programs), key))
	}
	return slices.Concat(programs, arguments), f.Objects().NoteProduct(f.Config, programs[0])
}

func (f *Folder) withoutGo(ctx context.Context, key string, words contest.Command) (contest.Command, error) {
	flags, rest := gotool.CutFlags(words[2:])
	if len(rest) == 0 || strings.Contains(rest[0], "@") { // the go command reports the first, and fetches the second
		return words, nil
	}
	targets := 1
	for targets < len(rest) && filepath.Ext(rest[0]) == ".go" && filepath.Ext(rest[targets]) == ".go" {
		targets++
	}
	build := goBuild{
		command: words[0], dir: f.Config.Dir, product: filepath.Join(f.Own().Launched(), key+".exe"),
		// Without the folder's path in it, the program stays the same when the folder moves.
		flags: append([]string{"-trimpath"}, flags...), targets: rest[:targets], ofSolver: key == "solver",
	}
	if err := f.Own().Make(); err != nil {
		return words, err
	}
	return slices.Concat([]string{build.product}, rest[targets:]), f.runGoBuild(ctx, key, build)
}
