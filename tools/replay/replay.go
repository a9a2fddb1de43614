package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

// Options configures a replay.
type Options struct {
	// Stored runs the program that played the case, and not the folder's present one.
	Stored bool
	// Output and Log take the program's two streams.
	Output, Log io.Writer
}

// Run feeds a case's recorded input to its solver, and says how the answers compare with the recorded ones.
func Run(ctx context.Context, dir string, c Case, options Options) (comparison string, err error) {
	if len(c.turns) == 0 && c.input.Path != "" {
		if folder, err := runner.Open(dir); err == nil && len(folder.Config.Tester) > 0 {
			return "", usage.Mistake(errors.New("that case's dialogue has not been kept; run it again"))
		}
	}
	spec := c.program
	if c.isOwn && !options.Stored {
		if spec.Words, spec.Dir, err = build(ctx, dir, c); err != nil {
			return "", err
		}
	}
	heard, err := c.Heard()
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp("", "yaki-replay")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "input")
	if err := os.WriteFile(path, heard, 0o600); err != nil {
		return "", err
	}
	if spec.Stdin, err = os.Open(path); err != nil {
		return "", err
	}
	defer spec.Stdin.Close()
	var answers strings.Builder
	spec.Stdout, spec.Stderr = io.MultiWriter(options.Output, &answers), options.Log
	outcome, err := process.Run(ctx, spec)
	if err == nil && outcome.Failure != "" {
		err = fmt.Errorf("the program ended with %s", outcome.Failure)
	}
	return compare(c.turns, answers.String()), err
}

// build builds the folder's solver, and minds no tool.
func build(ctx context.Context, dir string, c Case) (words []string, home string, err error) {
	folder, err := runner.Open(dir)
	if err != nil {
		return nil, "", err
	}
	config := folder.Config
	config.Tester, config.Scorer, config.Generator = nil, nil, nil
	err = folder.Exclusively(ctx, func() error { return folder.Build(ctx) })
	values := contest.SeedValues(c.input.Seed)
	values["input"] = c.input.Path
	return config.Solver.Fill(values), config.Dir, err
}

func compare(turns []process.Turn, answers string) string {
	if len(turns) == 0 {
		return ""
	}
	words := strings.Fields(answers)
	for i, turn := range turns {
		recorded := strings.Fields(turn.Out)
		now := strings.Join(words[:min(len(words), len(recorded))], " ")
		if was := strings.Join(recorded, " "); now != was {
			return fmt.Sprintf("Turn %d is the first that differs: it was %.80q, and is now %.80q. The input after it answers the old one.", i+1, was, now)
		}
		words = words[len(recorded):]
	}
	return fmt.Sprintf("All %d turns are as recorded.", len(turns))
}
