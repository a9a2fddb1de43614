package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
)

// SeedsOnStdin is the word for a generator that must not be given the file of seeds by name.
// Every generator with {seeds} has them on standard input too.
const SeedsOnStdin = "<{seeds}"

// Input is a file to run on.
type Input struct {
	Seed uint64
	// Label is its name, if it was not chosen by seed.
	Label      string
	Path, Hash string
}

// DefaultSeeds are the folder's own; else 0 to count-1 if there is a generator;
// else the inputs that exist, counting up from 0 or 1.
func (f *Folder) DefaultSeeds(count int) contest.Seeds {
	if len(f.Config.Seeds) > 0 {
		return f.Config.Seeds
	}
	var seeds contest.Seeds
	for seed := uint64(0); len(seeds) < contest.MaxSeeds; seed++ {
		_, missing := os.Stat(f.Config.Input(seed))
		if len(f.Config.Generator) > 0 && len(seeds) == count || len(f.Config.Generator) == 0 && missing != nil && seed > 0 || seed > 0 && f.Config.Input(seed) == f.Config.Input(0) {
			break
		}
		if missing == nil || len(f.Config.Generator) > 0 {
			seeds = append(seeds, seed)
		}
	}
	if len(seeds) == 0 {
		return contest.Seeds{0} // so that the missing file is named
	}
	return seeds
}

// Inputs finds the seeds' inputs, and generates those that are missing.
func (f *Folder) Inputs(ctx context.Context, seeds contest.Seeds, workers int) ([]Input, error) {
	missing := slices.DeleteFunc(slices.Clone(seeds), func(seed uint64) bool {
		_, err := os.Stat(f.Config.Input(seed))
		return err == nil
	})
	if len(missing) > 0 && len(f.Config.Generator) == 0 {
		name, _ := filepath.Rel(f.Config.Dir, f.Config.Input(missing[0]))
		return nil, usage.Mistake(f.Config.Errorf("inputs", "the input %s is missing (%d of %d are), and there is no generator", name, len(missing), len(seeds)))
	} else if len(missing) > 0 {
		if err := f.generate(ctx, missing, workers); err != nil {
			return nil, err
		}
	}
	inputs := make([]Input, len(seeds))
	for i, seed := range seeds {
		path := f.Config.Input(seed)
		hash, err := history.HashFile(path)
		if err != nil {
			return nil, usage.Mistake(err)
		}
		inputs[i] = Input{Seed: seed, Path: path, Hash: hash}
	}
	return inputs, nil
}

func (f *Folder) generate(ctx context.Context, seeds contest.Seeds, workers int) error {
	if err := f.checkScripts("generator", f.Config.Generator); err != nil {
		return err
	}
	if slices.ContainsFunc(f.Config.Generator, func(word string) bool { return strings.Contains(word, "{seeds}") }) {
		return f.generateByList(ctx, seeds)
	}
	return Each(ctx, len(seeds), workers, func(ctx context.Context, i, _ int) error {
		var input bytes.Buffer
		err := f.runTool(ctx, "generator", process.Spec{Words: f.Config.Generator.Fill(contest.SeedValues(seeds[i])), Dir: f.Config.Dir, Stdout: &input})
		if err != nil {
			return err
		} else if input.Len() == 0 {
			return f.Config.Errorf("generator", "the generator printed nothing for seed %d; one that writes files needs {seeds}", seeds[i])
		}
		return safefile.Write(f.Config.Input(seeds[i]), input.Bytes())
	})
}

// generateByList works as AtCoder's gen does, which writes in/0000.txt onward by
// line and not by seed. It runs apart, or it would overwrite other seeds' inputs.
func (f *Folder) generateByList(ctx context.Context, seeds contest.Seeds) error {
	scratch, err := os.MkdirTemp("", "yaki-gen")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var list bytes.Buffer
	for _, seed := range seeds {
		fmt.Fprintln(&list, seed)
	}
	path := filepath.Join(scratch, "seeds.txt")
	if err := errors.Join(os.WriteFile(path, list.Bytes(), 0o644), os.Mkdir(filepath.Join(scratch, "in"), 0o755)); err != nil {
		return err
	}
	stdin, err := os.Open(path)
	if err != nil {
		return err
	}
	defer stdin.Close()
	words := slices.DeleteFunc(f.anchor(f.Config.Generator), func(word string) bool { return word == SeedsOnStdin })
	if err := f.runTool(ctx, "generator", process.Spec{Words: words.Fill(map[string]string{"seeds": path}), Dir: scratch, Stdin: stdin}); err != nil {
		return err
	}
	for line, seed := range seeds {
		name := fmt.Sprintf("in/%04d.txt", line)
		input, err := os.ReadFile(filepath.Join(scratch, name))
		if err != nil {
			return f.Config.Errorf("generator", "the generator did not write %s for seed %d", name, seed)
		}
		if err := safefile.Write(f.Config.Input(seed), input); err != nil {
			return err
		}
	}
	return nil
}

// FileInput returns an input that is chosen by its path.
func FileInput(path string, seed uint64) (Input, error) {
	path, _ = filepath.Abs(path)
	hash, err := history.HashFile(path)
	return Input{Seed: seed, Label: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), Path: path, Hash: hash}, usage.Mistake(err)
}
