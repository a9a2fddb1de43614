// Package contest reads a contest folder's yaki.toml.
package contest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/yaki/yaki/internal/judges"
)

// FileName is the file that makes a folder a contest folder.
const FileName = "yaki.toml"

const maxConfigBytes = 1 << 20

// Config is a folder's yaki.toml, with the defaults filled in.
type Config struct {
	Dir string `toml:"-"`

	Judge     string   `toml:"judge"`
	Objective string   `toml:"objective"`
	TimeLimit Duration `toml:"time_limit"`
	Build     Command  `toml:"build"`
	Solver    Command  `toml:"solver"`
	Inputs    string   `toml:"inputs"`
	Generator Command  `toml:"generator"`
	Scorer    Command  `toml:"scorer"`
	Tester    Command  `toml:"tester"`

	Params map[string]Param `toml:"params"`

	text []byte
}

// Param is a parameter of a solver in another language.
type Param struct {
	Default float64 `toml:"default"`
	Min     float64 `toml:"min"`
	Max     float64 `toml:"max"`
	Log     bool    `toml:"log"`
}

// Duration is a positive time, such as "2s". A bare number is in seconds.
type Duration struct{ time.Duration }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	value, err := time.ParseDuration(string(text))
	if err != nil {
		value, _ = time.ParseDuration(string(text) + "s")
	}
	if d.Duration = value; value <= 0 {
		return fmt.Errorf("%q is not a positive time, such as 2s or 500ms", text)
	}
	return nil
}

// Load reads the yaki.toml in a folder. If there is none, the error is
// fs.ErrNotExist and the result holds the defaults.
func Load(dir string) (*Config, error) {
	c := &Config{Dir: dir, Objective: "max", TimeLimit: Duration{2 * time.Second}, Inputs: "in/{seed04}.txt"}
	text, err := ReadText(filepath.Join(dir, FileName), maxConfigBytes)
	if err != nil {
		return c, err
	}
	c.text = text
	if err := DecodeTOML(c.path(), text, c, true); err != nil {
		return c, err
	}
	return c, c.validate()
}

// LoadOrDefault is Load for the commands that can do without the file.
func LoadOrDefault(dir string) (*Config, error) {
	c, err := Load(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	return c, err
}

// ReadText reads a file of limited size as UTF-8, whichever way it was saved.
func ReadText(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > limit {
		return nil, fmt.Errorf("%s has %d bytes; the limit is %d", path, info.Size(), limit)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text))), err
}

// DecodeTOML names the line of any fault. If strict, an unknown key is one.
func DecodeTOML[T any](path string, text []byte, into *T, strict bool) error {
	decoder := toml.NewDecoder(bytes.NewReader(text))
	if strict {
		decoder.DisallowUnknownFields()
	}
	err := decoder.Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s:%d: unknown key %q", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	} else if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		return fmt.Errorf("%s:%d: %s", path, line, strings.TrimPrefix(fault.Error(), "toml: "))
	} else if err != nil {
		return fmt.Errorf("%s: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return nil
}

func (c *Config) path() string { return filepath.Join(c.Dir, FileName) }

// Errorf reports a fault at the line of a key, or of a table.
func (c *Config) Errorf(key, format string, args ...any) error {
	place := c.path()
	if at := regexp.MustCompile(`(?m)^[ \t]*\[?"?` + regexp.QuoteMeta(key) + `"?[ \t]*[=\]]`).FindIndex(c.text); at != nil {
		place += fmt.Sprint(":", 1+bytes.Count(c.text[:at[0]], []byte("\n")))
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

func (c *Config) validate() error {
	if _, err := judges.Find(c.Judge); err != nil {
		return c.Errorf("judge", "%w", err)
	}
	if c.Objective = strings.ToLower(c.Objective); c.Objective != "max" && c.Objective != "min" {
		return c.Errorf("objective", `objective must be "max" or "min", not %q`, c.Objective)
	}
	seeds := []string{"seed", "seed04"}
	for _, use := range []struct {
		key     string
		words   Command
		allowed []string
	}{
		{"inputs", Command{c.Inputs}, seeds},
		{"build", c.Build, nil},
		{"solver", c.Solver, append(seeds, "input")},
		{"generator", c.Generator, append(seeds, "seeds")},
		{"scorer", c.Scorer, append(seeds, "input", "output")},
		{"tester", c.Tester, append(seeds, "input", "solver")},
	} {
		for _, name := range use.words.placeholders() {
			if !slices.Contains(use.allowed, name) {
				return c.Errorf(use.key, "%s cannot use {%s}; it can use %q", use.key, name, use.allowed)
			}
		}
	}
	if len(c.Tester) > 0 && !slices.Contains(c.Tester, "{solver}") {
		return c.Errorf("tester", "tester needs {solver} as a word of its own")
	}
	for name, p := range c.Params {
		if !(p.Min <= p.Default && p.Default <= p.Max) || math.IsInf(p.Max-p.Min, 0) || p.Log && p.Min <= 0 {
			return c.Errorf("params."+name, "%s needs min ≤ default ≤ max, and with log a positive min", name)
		}
	}
	return nil
}

// Input returns the path of a seed's input.
func (c *Config) Input(seed uint64) string {
	return c.Path(Command{c.Inputs}.Fill(SeedValues(seed))[0])
}

// Path resolves a path that is written in the file.
func (c *Config) Path(written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(c.Dir, written)
}
