package contest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/yaki/yaki/internal/safefile"
)

// TunedFile holds the values that `yaki tune --apply` stored.
const TunedFile = "tuned.toml"

const tunedFormat = 1

func readTuned(dir string) (assignments []string, err error) {
	path := filepath.Join(dir, TunedFile)
	text, err := ReadText(path, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var head struct{ Format int }
	if DecodeTOML(path, text, &head, false) == nil && head.Format > tunedFormat {
		return nil, fmt.Errorf("%s has format %d, from a newer yaki; this one reads up to %d", path, head.Format, tunedFormat)
	}
	var file struct {
		Format int              `toml:"format"`
		Values map[string]Value `toml:"values"`
	}
	err = DecodeTOML(path, text, &file, true)
	for _, name := range slices.Sorted(maps.Keys(file.Values)) {
		assignments = append(assignments, name+"="+file.Values[name].Text)
	}
	return assignments, err
}

// TunedInCode returns the tuned values of the parameters that a Go solver declares.
func (c *Config) TunedInCode() []string { return c.InCode(c.Tuned) }

// InCode leaves out the assignments to parameters that yaki.toml declares.
func (c *Config) InCode(assignments []string) []string {
	return slices.DeleteFunc(slices.Clone(assignments), func(assignment string) bool {
		name, _, _ := strings.Cut(assignment, "=")
		_, inFile := c.Params[name]
		return inFile
	})
}

// SaveTuned adds values to tuned.toml, replacing those of the same names.
func (c *Config) SaveTuned(assignments []string) error {
	lines := map[string][]byte{}
	for _, assignment := range slices.Concat(c.Tuned, assignments) {
		name, text, _ := strings.Cut(assignment, "=")
		name, text = strings.TrimSpace(name), strings.TrimSpace(text)
		line, err := toml.Marshal(map[string]string{name: text})
		if err != nil {
			return err
		}
		if number, err := strconv.ParseFloat(text, 64); err == nil && strconv.FormatFloat(number, 'f', -1, 64) == text && number-number == 0 && len(text) < 18 {
			line = []byte(strings.TrimSuffix(string(line), "'"+text+"'\n") + text + "\n")
		}
		lines[name] = line
	}
	text := fmt.Appendf(nil, "# These override the defaults in run, bundle, check, bench, profile and tune.\n# Delete a line, or the file, to go back.\nformat = %d\n\n[values]\n", tunedFormat)
	for _, name := range slices.Sorted(maps.Keys(lines)) {
		text = append(text, lines[name]...)
	}
	return safefile.Write(filepath.Join(c.Dir, TunedFile), text)
}
