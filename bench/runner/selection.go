package runner

import (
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
	"github.com/yaki/yaki/internal/usage"
)

// Selection is the inputs that a command is asked to use. Its zero value means the folder's own.
type Selection struct {
	Seeds []uint64
	// Files holds files, folders and patterns, whose cases are known by name.
	Files []string
	// Best is a table of best known scores. The default is the one beside the files.
	Best string
	// Earlier holds files that are inputs of the stored runs at hand.
	Earlier []string
}

// IsEmpty reports whether it names no input.
func (s Selection) IsEmpty() bool { return len(s.Seeds)+len(s.Files) == 0 }

// Expect tells the folder of the command's inputs. It comes before the build, as they are no part of the program.
func (f *Folder) Expect(selection Selection) error {
	if len(selection.Seeds) > 0 && len(selection.Files) > 0 {
		return usage.Mistake(errors.New("give --seeds or --inputs, not both"))
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	f.selection, f.facts = Selection{Seeds: selection.Seeds}, instances.Reader{Table: selection.Best}
	for _, source := range selection.Files {
		f.selection.Files = append(f.selection.Files, instances.Under(here, source))
	}
	f.Config.GivenInputs = append(f.Config.GivenInputs, f.selection.Files...)
	for _, file := range append(slices.Clone(selection.Earlier), selection.Best) {
		if file != "" {
			f.Config.GivenInputs = append(f.Config.GivenInputs, instances.Under(here, file))
		}
	}
	return nil
}

// Table returns the file of best scores that was named, as a record has it, or "".
func (f *Folder) Table() string {
	if f.facts.Table == "" {
		return ""
	}
	return f.recordedPath(f.facts.Table)
}

// recordedPath is relative for a file in the folder, so that it holds when that moves.
func (f *Folder) recordedPath(path string) string {
	path, _ = filepath.Abs(path) // the folder could not have been opened without a working folder
	if relative, err := filepath.Rel(f.Config.Dir, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Select returns the expected instances, or else the inputs of the expected seeds, or else those of some others.
func (f *Folder) Select(ctx context.Context, others func() contest.Seeds, workers int) ([]Input, error) {
	if named, err := f.Instances(); err != nil || len(named) > 0 {
		return named, err
	}
	return f.Inputs(ctx, contest.ChooseSeeds(f.selection.Seeds, others), workers)
}

// Instances returns the named files that the command or yaki.toml asks for. There are none if the inputs go by seed.
func (f *Folder) Instances() (inputs []Input, err error) {
	paths, err := f.instanceFiles()
	for i := 0; i < len(paths) && err == nil; i++ {
		var input Input
		input, err = f.InstanceInput(paths[i], 0)
		inputs = append(inputs, input)
	}
	return inputs, err
}

func (f *Folder) instanceFiles() ([]string, error) {
	config := f.Config
	if len(f.selection.Files) > 0 {
		return instances.Files(f.selection.Files, f.facts.Table)
	} else if !config.NamesInstances() {
		return nil, nil
	}
	info, missing := os.Stat(config.Path(config.Inputs))
	hasSeeds, isOneFile := len(f.selection.Seeds)+len(config.Seeds) > 0, missing == nil && !info.IsDir()
	switch {
	case hasSeeds && isOneFile: // each seed solves that file
		return nil, nil
	case len(f.selection.Seeds) > 0:
		return nil, usage.Mistake(config.Errorf("inputs", "these inputs have names and no seeds; choose among them with --inputs"))
	}
	paths, err := instances.Files([]string{instances.Under(config.Dir, config.Inputs)}, f.facts.Table)
	if err != nil {
		return nil, usage.Mistake(config.Errorf("inputs", "%w", err))
	}
	return paths, nil
}

// InstanceInput is FileInput with what the file's set says of it.
func (f *Folder) InstanceInput(path string, seed uint64) (Input, error) {
	input, err := f.FileInput(path, seed)
	if err == nil {
		input.Facts, err = f.facts.OfFile(input.Path)
	}
	return input, err
}

// InputFor returns the file or the instance that is named. With no name it is the first instance, or a seed's input, which is generated if need be.
func (f *Folder) InputFor(ctx context.Context, name string, seed uint64) (Input, error) {
	if _, missing := os.Stat(name); missing == nil {
		return f.InstanceInput(name, seed)
	}
	paths, err := f.instanceFiles()
	for _, path := range paths {
		if name == "" || name == instances.NameOf(path) {
			return f.InstanceInput(path, seed)
		}
	}
	if name != "" && len(paths) > 0 {
		return Input{}, usage.Mistake(fmt.Errorf("%s is neither a file nor one of the instances, which begin with %s", name, instances.NameOf(paths[0])))
	} else if name != "" {
		return f.FileInput(name, seed) // which says that it is missing
	} else if err != nil {
		return Input{}, err
	}
	if _, missing := os.Stat(f.Config.Input(seed)); missing != nil && len(f.Config.Generator) == 0 {
		return Input{}, usage.Mistake(fmt.Errorf("there is no input; run this in a contest folder, or give --input: %w", missing))
	}
	inputs, err := f.Inputs(ctx, contest.Seeds{seed}, 1)
	if err != nil {
		return Input{}, err
	}
	return inputs[0], nil
}

// HasInput reports whether the folder has a first input, without generating one.
func (f *Folder) HasInput() bool {
	if paths, _ := f.instanceFiles(); len(paths) > 0 {
		return true
	}
	info, missing := os.Stat(f.Config.Input(f.DefaultSeeds(1)[0]))
	return missing == nil && !info.IsDir()
}

// ListedInput returns an instance of a record. It is the stored copy if the file has gone, or if it has changed and must be as it was.
func (f *Folder) ListedInput(record string, listing history.Listing, asItWas bool) (input Input, err error) {
	path := f.PathOf(history.Case{File: listing.File})
	if _, missing := os.Stat(path); missing == nil {
		if input, err = f.InstanceInput(path, 0); err != nil || !asItWas || input.Hash == listing.Input {
			return input, err
		}
	}
	if input, err = f.FileInput(history.InputIn(record, listing.Input), 0); err != nil {
		return input, usage.Mistake(fmt.Errorf("%s has gone or changed, and the run has no copy of it", usage.ShortPath(path)))
	}
	input.Instance, input.File = listing.Name, listing.File
	input.Facts = instances.Facts{TimeLimit: seconds(listing.Terms.Seconds), Columns: instances.Assignments(strings.Join(listing.Terms.Set, "\n"))}
	if listing.Best != nil {
		input.Facts.Best, input.Facts.HasBest = *listing.Best, true
	}
	return input, nil
}
