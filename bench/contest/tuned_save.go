package contest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/solver/trace"
)

const (
	valuesTable, classTable, classValuesTable = "[values]", "[[classes]]", "[classes.values]"

	emptyTuned = "# These override the defaults in every command.\n# Delete a line, or the file, to go back.\nformat = 1\n\n[values]\n"
)

// SaveTuned puts values into tuned.toml, and takes those of the same names out of its classes.
func (c *Config) SaveTuned(assignments []string) error {
	return c.editTuned(func(sections []section) []section {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.is(valuesTable) }) {
			sections = slices.Insert(sections, 1, section{valuesTable + "\n"})
		}
		for _, assignment := range assignments {
			for i, s := range sections {
				if s.is(valuesTable) {
					sections[i] = s.with(NameOf(assignment), tomlLine(assignment))
				} else if s.is(classValuesTable) {
					sections[i] = s.without(NameOf(assignment))
				}
			}
		}
		return sections
	})
}

// SaveClasses puts values for classes of input into tuned.toml. Where two classes hold, the later one wins.
func (c *Config) SaveClasses(classes []trace.Class) error {
	return c.editTuned(func(sections []section) []section {
		sections[0] = sections[0].with("format", fmt.Sprintln("format =", tunedFormat))
		index := -1
		for i, s := range sections {
			if s.is(classTable) {
				index++
			}
			for _, class := range classes {
				if s.is(classValuesTable) && index < len(c.Classes) && c.Classes[index].String() == class.String() {
					for _, assignment := range class.Set {
						sections[i] = sections[i].without(NameOf(assignment))
					}
				}
			}
		}
		for _, class := range classes {
			sections = append(sections, sectionsOf(classText(class))...)
		}
		return sections
	})
}

// editTuned changes the file as it is now, and keeps the user's own lines.
func (c *Config) editTuned(edit func([]section) []section) error {
	path := filepath.Join(c.Dir, TunedFile)
	text, err := ReadText(path, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = []byte(emptyTuned), nil
	}
	if err = cmp.Or(err, c.parseTuned(path, text)); err != nil {
		return err
	}
	text = []byte(join(withoutEmptyClasses(edit(sectionsOf(string(text))))))
	if err := c.parseTuned(path, text); err != nil {
		return fmt.Errorf("the values cannot be put into the file as it is written; give each a line of its own under %s: %w", valuesTable, err)
	}
	return safefile.Write(path, text)
}

func withoutEmptyClasses(sections []section) (kept []section) {
	for _, s := range sections {
		isEmpty := s.is(classValuesTable) && strings.TrimSpace(strings.Join(s[1:], "")) == ""
		if isEmpty && kept[len(kept)-1].is(classTable) {
			kept = kept[:len(kept)-1]
		} else {
			kept = append(kept, s)
		}
	}
	return kept
}

func classText(class trace.Class) string {
	text := "\n" + classTable + "\n" + tomlString("feature", class.Feature)
	if !math.IsInf(class.From, 0) {
		text += fmt.Sprintln("from =", class.From)
	}
	if !math.IsInf(class.Below, 0) {
		text += fmt.Sprintln("below =", class.Below)
	}
	text += classValuesTable + "\n"
	for _, assignment := range class.Set {
		text += tomlLine(assignment)
	}
	return text
}

func tomlString(name, text string) string {
	line, _ := toml.Marshal(map[string]string{name: text}) // strings always encode
	return string(line)
}

// tomlLine writes a value without quotes if it reads back the same as a number.
func tomlLine(assignment string) string {
	const longestExact = 17
	_, value, _ := strings.Cut(assignment, "=")
	value = strings.TrimSpace(value)
	line := tomlString(NameOf(assignment), value)
	number, err := strconv.ParseFloat(value, 64)
	if err == nil && strconv.FormatFloat(number, 'f', -1, 64) == value && number-number == 0 && len(value) <= longestExact {
		return strings.TrimSuffix(line, "'"+value+"'\n") + value + "\n"
	}
	return line
}
