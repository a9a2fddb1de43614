package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

const toolTimeout = 30 * time.Minute

// locate finds the program of a command that runs at a place, and returns its full path.
func (f *Folder) locate(key string, command contest.Command, place program.Place) (string, error) {
	word, path := command[0], place.Spec(command).Words[0]
	found, err := exec.LookPath(path)
	if err == nil {
		return found, nil
	}
	cause := "was not found"
	if _, missing := os.Stat(path); missing == nil && program.HasPath(word) {
		cause = "is not executable"
	} else if _, missing := os.Stat(filepath.Join(place.Dir, word)); missing == nil {
		cause = "is not on the PATH; write ./" + word
	} else if strings.Contains(filepath.ToSlash(word), "target/release/") {
		cause = "was not found; build it with `cargo build --release`"
	}
	return "", usage.Mistake(f.Config.Errorf(key, "the %s program %s %s", key, word, cause))
}

// FindTools checks that the scorer and the tester exist, and builds those that a launcher would start.
func (f *Folder) FindTools(ctx context.Context) error {
	return cmp.Or(f.findTool(ctx, "scorer", &f.Config.Scorer), f.FindTester(ctx))
}

// FindTester is FindTools for work that needs no score.
func (f *Folder) FindTester(ctx context.Context) error {
	return f.findTool(ctx, "tester", &f.Config.Tester)
}

// FindReferee is FindTools for the referee.
func (f *Folder) FindReferee(ctx context.Context) error {
	return f.findTool(ctx, "referee", &f.Config.Referee)
}

func (f *Folder) findTool(ctx context.Context, key string, command *contest.Command) (err error) {
	if len(*command) == 0 || (*command)[0] == "{solver}" {
		return nil
	}
	if _, err := f.locate(key, *command, f.Place); err != nil {
		return err
	}
	if err := f.checkScripts(key, *command); err != nil {
		return err
	}
	*command, err = f.withoutLauncher(ctx, key, *command)
	return err
}

var scriptName = regexp.MustCompile(`^[^-{} ][^{} ]*\.(py|sh|rb|js|mjs|pl|jar)$`)

// checkScripts finds a missing script, which its interpreter would report once for every case.
func (f *Folder) checkScripts(key string, words contest.Command) error {
	if len(words) > 1 && scriptName.MatchString(words[1]) {
		if _, err := os.Stat(f.Config.Path(words[1])); err != nil {
			return usage.Mistake(f.Config.Errorf(key, "the %s script %s was not found", key, words[1]))
		}
	}
	return nil
}

// runTool runs a build step or a generator, and turns a failure into an error at its line of yaki.toml.
func (f *Folder) runTool(ctx context.Context, key string, spec process.Spec) error {
	var said process.Log
	spec.Stderr, spec.Timeout = &said, toolTimeout
	if spec.Stdout == nil {
		spec.Stdout = &said
	}
	outcome, err := process.Run(ctx, spec)
	err = errors.Join(err, outcome.WriteErr)
	if err == nil && outcome.Failure != "" {
		return f.Config.Errorf(key, "the %s failed (%s)\n%s", key, outcome.Failure, strings.TrimSpace(said.String()))
	}
	return err
}

// HashCommand covers the words, with the content of each that names a file in place of its path. So it
// does not change when the folder moves. Stored leagues are known by it.
func (f *Folder) HashCommand(words contest.Command) string {
	var contents []string
	for _, word := range words {
		paths, _ := filepath.Glob(filepath.Join(f.Config.Path(word), "*.go")) // as for go run
		if info, err := os.Stat(f.Config.Path(word)); err == nil && info.Mode().IsRegular() && !slices.Contains(program.PictureNames, word) {
			paths = []string{f.Config.Path(word)}
		}
		if len(paths) == 0 {
			contents = append(contents, word)
		}
		for _, path := range paths {
			if hash, err := f.Objects().Hash(path); err == nil { // running it reports what cannot be read
				contents = append(contents, program.Short(hash))
			}
		}
	}
	return history.Hash(fmt.Appendf(nil, "%q", contents))
}

// HashTool is HashCommand with an installed program counted by its content too.
func (f *Folder) HashTool(words contest.Command) string {
	if len(words) > 1 && words[1] == "score" && strings.TrimSuffix(filepath.Base(words[0]), ".exe") == "yaki" {
		return f.HashCommand(words[1:]) // a built-in problem scores alike in every version
	}
	if len(words) > 0 {
		if found, err := f.locate("", words, f.Place); err == nil {
			words = slices.Concat([]string{found}, words[1:])
		}
	}
	return f.HashCommand(words)
}
