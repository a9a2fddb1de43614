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
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
)

// SeedsOnStdin is the word for a generator that must not be given the file of seeds by name.
// Every generator with {seeds} has them on standard input too.
const SeedsOnStdin = "<{seeds}"

// Input is a file to run on.
type Input struct {
	Seed uint64
	// Instance and File are as in history.Case. They are empty for a seed's input.
	Instance, File string
	Path, Hash     string
	Facts          instances.Facts
	// Stored is a copy that cannot change, if it has been pinned. Path is used while it has that Stamp.
	Stored string
	Stamp  program.Stamp
}

// Case returns one that is on this input, and has no result yet.
func (in Input) Case() history.Case {
	return history.Case{Seed: in.Seed, Instance: in.Instance, File: in.File, Input: in.Hash}
}

// isChanged reports whether the file at Path is no longer the one that was pinned.
func (in Input) isChanged() bool {
	if in.Stored == "" {
		return false
	}
	now, _ := program.StampOf(in.Path) // one that has gone has changed
	return now != in.Stamp
}

// Pin stores inputs in a record's folder, so that they cannot change under it. It needs the contest folder's lock.
func (f *Folder) Pin(inputs []Input, record string) error {
	defer f.Objects().Flush()
	for i := range inputs {
		in := &inputs[i]
		stamp, err := program.StampOf(in.Path)
		if err != nil {
			return err
		}
		entry, err := f.Objects().Add(in.Path)
		if err != nil {
			return err
		}
		in.Hash, in.Stamp = program.Short(entry.Hash), stamp
		in.Stored = history.InputIn(record, in.Hash)
		if err := program.Keep(entry, in.Stored); err != nil {
			return err
		}
	}
	return nil
}

// StoredInput returns the input that a case of a record was run on. It is today's file if that is the same.
func (f *Folder) StoredInput(record string, c history.Case) (in Input, found bool) {
	for _, path := range []string{f.PathOf(c), history.InputIn(record, c.Input)} {
		if in, err := f.FileInput(path, c.Seed); err == nil && in.Hash == c.Input {
			in.Instance, in.File = c.Instance, c.File
			return in, true
		}
	}
	return Input{}, false
}

// PathOf returns where a case's input lay.
func (f *Folder) PathOf(c history.Case) string {
	if c.File != "" {
		return f.Config.Path(filepath.FromSlash(c.File))
	}
	return f.Config.Input(c.Seed)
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
		input, err := f.FileInput(f.Config.Input(seed), seed)
		if err != nil {
			return nil, err
		}
		input.Instance, input.File = "", ""
		if input.Facts, err = f.facts.Of("", input.Case().Name()); err != nil {
			return nil, err
		}
		inputs[i] = input
	}
	return inputs, nil
}

func (f *Folder) generate(ctx context.Context, seeds contest.Seeds, workers int) error {
	if err := f.checkScripts("generator", f.Config.Generator); err != nil {
		return err
	}
	if _, err := f.locate("generator", f.Config.Generator, f.Place); err != nil {
		return err
	}
	if slices.ContainsFunc(f.Config.Generator, func(word string) bool { return strings.Contains(word, "{seeds}") }) {
		return f.generateByList(ctx, seeds)
	}
	return Each(ctx, len(seeds), workers, func(ctx context.Context, i, _ int) error {
		var input bytes.Buffer
		spec := f.Place.Spec(f.Config.Generator.Fill(contest.SeedValues(seeds[i])))
		spec.Stdout = &input
		err := f.runTool(ctx, "generator", spec)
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
	words := slices.DeleteFunc(f.Place.Anchor(f.Config.Generator), func(word string) bool { return word == SeedsOnStdin })
	spec := f.Place.Spec(words.Fill(map[string]string{"seeds": path}))
	spec.Dir, spec.Stdin = scratch, stdin
	if err := f.runTool(ctx, "generator", spec); err != nil {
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
func (f *Folder) FileInput(path string, seed uint64) (Input, error) {
	path, _ = filepath.Abs(path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && path != os.DevNull {
		return Input{}, usage.Mistake(fmt.Errorf("%s is a folder or a device, not a file", path))
	}
	hash, err := f.Objects().Hash(path)
	if err != nil {
		return Input{}, usage.Mistake(err)
	}
	return Input{Seed: seed, Instance: instances.NameOf(path), File: f.recordedPath(path), Path: path, Hash: program.Short(hash)}, nil
}
