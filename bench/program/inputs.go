package program

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/instances"
)

// inputFiles knows the real paths of a folder's inputs.
type inputFiles struct {
	ofSeeds *regexp.Regexp
	// named has the instances, and the files that describe them.
	named map[string]bool
}

func (in inputFiles) has(path string) bool { return in.named[path] || in.ofSeeds.MatchString(path) }

func inputsOf(config *contest.Config, home string) inputFiles {
	in := inputFiles{ofSeeds: inputsPattern(config, home), named: map[string]bool{}}
	sources := slices.Clone(config.GivenInputs)
	if config.NamesInstances() {
		sources = append(sources, instances.Under(home, config.Inputs))
	}
	for _, source := range sources {
		files, _ := instances.Files([]string{source}, "") // whoever needs them reports the fault
		for _, file := range files {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(file)) // the file has just been found there
			for _, path := range append(instances.Describing(file), file) {
				in.named[filepath.Join(dir, filepath.Base(path))] = true
			}
		}
	}
	return in
}

// inputsPattern matches the real path of any seed's input.
func inputsPattern(config *contest.Config, home string) *regexp.Regexp {
	const anySeed = "\x00"
	pattern := contest.Command{config.Inputs}.Fill(map[string]string{"seed": anySeed, "seed04": anySeed})[0]
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(home, pattern)
	}
	start, _, _ := strings.Cut(pattern, anySeed)
	fixed := filepath.Dir(start)
	if target, err := filepath.EvalSymlinks(fixed); err == nil {
		pattern = filepath.Join(target, pattern[len(fixed):])
	}
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\ufffd")), anySeed, `\d+`) + "$")
}
