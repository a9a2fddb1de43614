package contest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

// TunedFile holds the values that `yaki tune --apply` stored.
const TunedFile = "tuned.toml"

// A file with no classes keeps the first format, which every release reads.
const tunedFormat = 2

func (c *Config) readTuned() error {
	path := filepath.Join(c.Dir, TunedFile)
	text, err := ReadText(path, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return c.parseTuned(path, text)
}

func (c *Config) parseTuned(path string, text []byte) error {
	var head struct{ Format int }
	if decodeTOML(path, text, &head, false) == nil && head.Format > tunedFormat {
		return yakidir.CheckFormat(path, head.Format, tunedFormat)
	}
	var file struct {
		Format  int              `toml:"format"`
		Values  map[string]Value `toml:"values"`
		Classes []struct {
			Feature string           `toml:"feature"`
			From    *float64         `toml:"from"`
			Below   *float64         `toml:"below"`
			Values  map[string]Value `toml:"values"`
		} `toml:"classes"`
	}
	if err := decodeTOML(path, text, &file, true); err != nil {
		return err
	}
	c.Tuned, c.Classes = assignmentsOf(file.Values), nil
	for _, written := range file.Classes {
		class := trace.Class{
			Feature: written.Feature, Set: assignmentsOf(written.Values),
			From: *cmp.Or(written.From, new(math.Inf(-1))), Below: *cmp.Or(written.Below, new(math.Inf(1))),
		}
		if !featureName.MatchString(class.Feature) || !(class.From < class.Below) {
			return fmt.Errorf("%s: a class needs a feature with no space or = in its name, and from less than below", path)
		}
		c.Classes = append(c.Classes, class)
	}
	return nil
}

var featureName = regexp.MustCompile(`^[^=\s]+$`)

func assignmentsOf(values map[string]Value) (assignments []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		assignments = append(assignments, name+"="+values[name].Text)
	}
	return assignments
}

// NameOf returns the name in name=value.
func NameOf(assignment string) string {
	name, _, _ := strings.Cut(assignment, "=")
	return strings.TrimSpace(name)
}

// Without leaves out the assignments to the names that others assign.
func Without(assignments, others []string) []string {
	return slices.DeleteFunc(slices.Clone(assignments), func(assignment string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return NameOf(other) == NameOf(assignment) })
	})
}

// ClassesBeside returns the classes with the values that some settings leave in force. Only a parameter in code can have
// such values, as the class is not known when the solver starts.
func (c *Config) ClassesBeside(set []string) []trace.Class {
	classes := slices.Clone(c.Classes)
	for i := range classes {
		classes[i].Set = c.InCode(classes[i].Set)
	}
	return ClassesWithout(classes, set)
}

// ClassesWithout is Without for each class. One that has no value left is left out.
func ClassesWithout(classes []trace.Class, set []string) (left []trace.Class) {
	for _, class := range classes {
		class.Set = Without(class.Set, set)
		if len(class.Set) > 0 {
			left = append(left, class)
		}
	}
	return left
}

// Overrides says what tuned.toml changes beside some settings, or is empty.
func (c *Config) Overrides(set []string) string {
	changes := slices.DeleteFunc(Without(c.Tuned, set), isBesideTemperatures)
	for _, class := range c.ClassesBeside(set) {
		changes = append(changes, fmt.Sprintf("(%s for %s)", strings.Join(class.Set, " "), class))
	}
	var lines []string
	if len(changes) > 0 {
		lines = append(lines, fmt.Sprintf("Using %s: %s", TunedFile, strings.Join(changes, " ")))
	}
	if slices.ContainsFunc(c.Classes, func(class trace.Class) bool { return len(c.InCode(class.Set)) < len(class.Set) }) {
		lines = append(lines, fmt.Sprintf("warning: %s has classes of input for parameters of %s, which cannot reach the solver", TunedFile, FileName))
	}
	return strings.Join(lines, "\n")
}

// isBesideTemperatures reports whether an assignment only records what an anneal's temperatures were tuned on.
func isBesideTemperatures(assignment string) bool {
	_, field, isOfAnneal := trace.CutTunedName(NameOf(assignment))
	return isOfAnneal && field != "start" && field != "end"
}

// TunedInCode returns the tuned values of the parameters that a Go solver declares.
func (c *Config) TunedInCode() []string { return c.InCode(c.Tuned) }

// InCode leaves out the assignments to parameters that yaki.toml declares.
func (c *Config) InCode(assignments []string) []string {
	return slices.DeleteFunc(slices.Clone(assignments), func(assignment string) bool {
		_, inFile := c.Params[NameOf(assignment)]
		return inFile
	})
}
