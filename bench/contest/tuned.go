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
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/solver/trace"
)

// TunedFile holds the values that `yaki tune --apply` stored.
const TunedFile = "tuned.toml"

// A file with no classes keeps the first format, which every release reads.
const plainFormat, tunedFormat = 1, 2

func (c *Config) readTuned() error {
	path := filepath.Join(c.Dir, TunedFile)
	text, err := ReadText(path, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var head struct{ Format int }
	if decodeTOML(path, text, &head, false) == nil && head.Format > tunedFormat {
		return fmt.Errorf("%s has format %d, from a newer yaki; this one reads up to %d", path, head.Format, tunedFormat)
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
	c.Tuned = assignmentsOf(file.Values)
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

// ClassesBeside returns the classes with the values that some settings leave in force.
func (c *Config) ClassesBeside(set []string) (classes []trace.Class) {
	for _, class := range c.Classes {
		class.Set = Without(class.Set, set)
		if len(class.Set) > 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

// Overrides says what tuned.toml changes beside some settings, or is empty.
func (c *Config) Overrides(set []string) string {
	changes := Without(c.Tuned, set)
	for _, class := range c.ClassesBeside(set) {
		changes = append(changes, fmt.Sprintf("(%s for %s)", strings.Join(class.Set, " "), class))
	}
	if len(changes) == 0 {
		return ""
	}
	return fmt.Sprintf("Using %s: %s", TunedFile, strings.Join(changes, " "))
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

// SaveTuned adds values to tuned.toml, replacing those of the same names, in classes too.
func (c *Config) SaveTuned(assignments []string) error {
	return c.writeTuned(slices.Concat(c.Tuned, assignments), c.ClassesBeside(assignments))
}

// SaveClasses adds classes to tuned.toml, replacing what earlier ones say of the same parameters.
func (c *Config) SaveClasses(classes []trace.Class) error {
	var assignments []string
	for _, class := range classes {
		assignments = append(assignments, class.Set...)
	}
	return c.writeTuned(c.Tuned, append(c.ClassesBeside(assignments), classes...))
}

func (c *Config) writeTuned(assignments []string, classes []trace.Class) error {
	format := plainFormat
	if len(classes) > 0 {
		format = tunedFormat
	}
	text := fmt.Sprintf("# These override the defaults in every command.\n# Delete a line, or the file, to go back.\nformat = %d\n\n[values]\n%s", format, tomlLines(assignments))
	for _, class := range classes {
		text += "\n[[classes]]\n" + tomlString("feature", class.Feature)
		if !math.IsInf(class.From, 0) {
			text += "from = " + strconv.FormatFloat(class.From, 'g', -1, 64) + "\n"
		}
		if !math.IsInf(class.Below, 0) {
			text += "below = " + strconv.FormatFloat(class.Below, 'g', -1, 64) + "\n"
		}
		text += "[classes.values]\n" + tomlLines(class.Set)
	}
	return safefile.Write(filepath.Join(c.Dir, TunedFile), []byte(text))
}

func tomlString(name, text string) string {
	line, _ := toml.Marshal(map[string]string{name: text}) // strings always encode
	return string(line)
}

// tomlLines writes the last value of each name, without quotes if it reads back the same as a number.
func tomlLines(assignments []string) (text string) {
	const longestExact = 17
	lines := map[string]string{}
	for _, assignment := range assignments {
		_, value, _ := strings.Cut(assignment, "=")
		name, value := NameOf(assignment), strings.TrimSpace(value)
		lines[name] = tomlString(name, value)
		number, err := strconv.ParseFloat(value, 64)
		if err == nil && strconv.FormatFloat(number, 'f', -1, 64) == value && number-number == 0 && len(value) <= longestExact {
			lines[name] = strings.TrimSuffix(lines[name], "'"+value+"'\n") + value + "\n"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lines)) {
		text += lines[name]
	}
	return text
}
