// Package contest reads a contest folder's yaki.toml.
package contest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver/trace"
)

// FileName is the file that makes a folder a contest folder.
const FileName = "yaki.toml"

const maxConfigBytes = 1 << 20

// MaxJobs is the most cases that run at once.
const MaxJobs = 1024

// Config is a folder's yaki.toml, with the defaults filled in.
type Config struct {
	Dir string `toml:"-"`

	Judge          string   `toml:"judge"`
	Objective      string   `toml:"objective"`
	TimeLimit      Duration `toml:"time_limit"`
	TurnLimit      Duration `toml:"turn_limit"`
	FirstTurnLimit Duration `toml:"first_turn_limit"`
	MemoryLimit    Memory   `toml:"memory_limit"`
	Seeds          Seeds    `toml:"seeds"`
	Jobs           int      `toml:"jobs"`
	Build          Steps    `toml:"build"`
	Solver         Command  `toml:"solver"`
	Inputs         string   `toml:"inputs"`
	Generator      Command  `toml:"generator"`
	Scorer         Command  `toml:"scorer"`
	Tester         Command  `toml:"tester"`
	Verdicts
	// Files names files and folders that the solver needs, though git ignores them or only their owner may read them.
	Files []string `toml:"files"`
	// Scoring is how the contest sums up its cases: "raw", "relative", "rank" or "log".
	Scoring string `toml:"scoring"`
	// ScoreOffset is taken off each score before two are compared by their ratio.
	ScoreOffset float64 `toml:"score_offset"`
	// Fork is the address at which the user has published the library.
	Fork string `toml:"fork"`
	// Referee plays one game of the bots {p1} to {p4}. One with no such placeholder speaks the ### protocol, with this many Players.
	Referee Command `toml:"referee"`
	Players int     `toml:"players"`
	// RefereeOutput says what its numbers are, if that is in doubt: "scores" or "ranks".
	RefereeOutput string `toml:"referee_output"`
	// RefereeSeed says whether a referee of the ### protocol reads a line with the seed. Nil means that it has not been tried.
	RefereeSeed *bool `toml:"referee_seed"`

	Params map[string]Param `toml:"params"`
	// Tuned holds the values of tuned.toml, as name=value.
	Tuned []string `toml:"-"`
	// Classes holds its values for classes of input.
	Classes []trace.Class `toml:"-"`

	// GivenInputs are the files, folders and patterns that the command at hand takes for inputs, as absolute paths.
	GivenInputs []string `toml:"-"`

	// inherited is the hash of the template's scoring code, if the objective is only the template's.
	inherited string
	// hasGivenSolver says that Solver comes from a flag.
	hasGivenSolver bool
	// path is for messages, and text for finding a key's line.
	path string
	text []byte
}

// Verdicts says how to read what a contest's tools print.
type Verdicts struct {
	// ScorePattern has a group named score. Nil means a line "Score = N".
	ScorePattern *regexp.Regexp `toml:"score_pattern"`
	// IllegalScore is the one that the tools give an illegal answer.
	IllegalScore IllegalScore `toml:"illegal_score" json:",omitzero"`
	// ComplaintPattern matches a line by which a tool rules an answer out, whatever its score.
	ComplaintPattern *regexp.Regexp `toml:"complaint_pattern"`
	// ZeroFails makes a score of 0 a failure even without a reason, as it is for pahcer.
	ZeroFails bool `toml:"zero_fails"`
}

// Load reads the yaki.toml in a folder. If there is none, the error is
// fs.ErrNotExist and the result holds the defaults.
func Load(dir string) (*Config, error) {
	text, readErr := ReadText(filepath.Join(dir, FileName), maxConfigBytes)
	c, err := parse(dir, text)
	if err == nil {
		err = c.readTuned()
	}
	return c, cmp.Or(err, readErr)
}

var defaultMemory = Memory{KiB: 1 << 20}

// OwnMemory returns the folder's memory limit in bytes, or 0 if it is the default.
func (c *Config) OwnMemory() int64 {
	if c.MemoryLimit == defaultMemory {
		return 0
	}
	return c.MemoryLimit.KiB << 10
}

// Default returns the configuration of a folder whose yaki.toml is empty.
func Default(dir string) *Config {
	return &Config{
		Dir: dir, path: filepath.Join(dir, FileName), Inputs: "in/{seed04}.txt",
		Objective: "max", Scoring: "raw", TimeLimit: Duration{2 * time.Second}, MemoryLimit: defaultMemory,
	}
}

// assumedZero is the line that one release wrote even if the tools had given no such score. It decides nothing.
var assumedZero = regexp.MustCompile(`(?m)^illegal_score = 0 # found by trying the tools`)

func parse(dir string, text []byte) (*Config, error) {
	c := Default(dir)
	c.text = text
	if err := decodeTOML(c.path, text, c, true); err != nil {
		return c, err
	}
	if assumedZero.Match(text) {
		c.IllegalScore = IllegalScore{}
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

// ReplaceSolver puts the command of --solver in the place of the folder's solver, with its build and its parameters.
func (c *Config) ReplaceSolver(command Command) {
	c.Solver, c.hasGivenSolver = command, true
	c.Build, c.Tuned, c.Classes, c.Params = nil, nil, nil, nil
}

// Errorf reports a fault at the line of a key, or of a table.
func (c *Config) Errorf(key, format string, args ...any) error {
	if key == "solver" && c.hasGivenSolver {
		return fmt.Errorf("--solver: %w", fmt.Errorf(format, args...))
	}
	place := c.path
	if at := regexp.MustCompile(`(?m)^[ \t]*\[?"?` + regexp.QuoteMeta(key) + `"?[ \t]*[=\]]`).FindIndex(c.text); at != nil {
		place += fmt.Sprint(":", 1+bytes.Count(c.text[:at[0]], []byte("\n")))
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

var httpsAddress = regexp.MustCompile(`^https://[[:graph:]]+$`)

func (c *Config) validate() error {
	c.Judge = strings.ToLower(c.Judge)
	if _, err := judges.Find(c.Judge); err != nil {
		return c.Errorf("judge", "%w", err)
	}
	c.Objective = strings.ToLower(c.Objective)
	if match := inheritedObjective.FindStringSubmatch(c.Objective); match != nil {
		c.Objective, c.inherited = match[1], match[2]
	}
	if c.Objective != "max" && c.Objective != "min" {
		return c.Errorf("objective", `objective must be "max" or "min", not %q`, c.Objective)
	}
	c.Scoring = strings.ToLower(c.Scoring)
	if !slices.Contains([]string{"raw", "relative", "rank", "log"}, c.Scoring) {
		return c.Errorf("scoring", `scoring must be "raw", "relative", "rank" or "log", not %q`, c.Scoring)
	}
	if math.IsNaN(c.ScoreOffset - c.ScoreOffset) {
		return c.Errorf("score_offset", "score_offset must be a finite number")
	}
	if c.Fork != "" && !httpsAddress.MatchString(c.Fork) {
		return c.Errorf("fork", "fork must be a repository's address that starts with https://, not %q", c.Fork)
	}
	// Lists may be written as TOML arrays too, which nothing has tidied.
	c.Seeds = slices.Compact(slices.Sorted(slices.Values(c.Seeds)))
	c.Build = slices.DeleteFunc(c.Build, func(step Command) bool { return len(step) == 0 })
	for _, name := range c.Files {
		if !filepath.IsLocal(name) {
			return c.Errorf("files", "files must lie within the folder, unlike %q", name)
		}
	}
	if c.Jobs < 0 || c.Jobs > MaxJobs {
		return c.Errorf("jobs", "jobs must be from 1 to %d, not %d", MaxJobs, c.Jobs)
	}
	if c.ScorePattern != nil && c.ScorePattern.SubexpIndex("score") < 0 {
		return c.Errorf("score_pattern", "score_pattern needs a group named score, as in (?P<score>\\d+)")
	}
	seeds := []string{"seed", "seed04"}
	for _, use := range []struct {
		key     string
		words   Command
		allowed []string
	}{
		{"inputs", Command{c.Inputs}, seeds},
		{"build", slices.Concat(c.Build...), nil},
		{"solver", c.Solver, append(seeds, "input", "instance")},
		{"generator", c.Generator, append(seeds, "seeds")},
		{"scorer", c.Scorer, append(seeds, "input", "instance", "output")},
		{"referee", c.Referee, append(seeds, "p1", "p2", "p3", "p4", "log")},
		{"tester", c.Tester, append(seeds, "input", "instance", "solver")},
	} {
		for _, name := range use.words.placeholders() {
			if !slices.Contains(use.allowed, name) {
				return c.Errorf(use.key, "%s cannot use {%s}; its placeholders are: %s", use.key, name, cmp.Or(strings.Join(use.allowed, ", "), "none"))
			}
		}
	}
	seats := c.Referee.Seats()
	skipsSeat := slices.ContainsFunc(c.Referee.placeholders(), func(name string) bool { return name[0] == 'p' && name > fmt.Sprint("p", seats) })
	if len(c.Referee) > 0 && (seats == 1 || skipsSeat) {
		return c.Errorf("referee", "referee needs {p1} and {p2}, and may go on with {p3} and {p4}")
	}
	if c.Players != 0 && (c.Players < 2 || c.Players > maxSeats) {
		return c.Errorf("players", "players must be from 2 to %d, not %d", maxSeats, c.Players)
	}
	if !slices.Contains([]string{"", "scores", "ranks"}, c.RefereeOutput) {
		return c.Errorf("referee_output", `referee_output must be "scores" or "ranks", not %q`, c.RefereeOutput)
	}
	if len(c.Tester) > 0 && !slices.Contains(c.Tester, "{solver}") {
		return c.Errorf("tester", "tester needs {solver} as a word of its own")
	}
	for name, p := range c.Params {
		if _, err := p.declare(name); err != nil {
			return c.Errorf("params."+name, "%s %w", name, err)
		}
	}
	return nil
}

// NamesInstances reports whether inputs is a file, a folder or a pattern, and not the path of a seed's input.
func (c *Config) NamesInstances() bool { return len(Command{c.Inputs}.placeholders()) == 0 }

// Minimizes reports whether a lower score is better.
func (c *Config) Minimizes() bool { return c.Objective == "min" }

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

// TurnLimits returns the limits for turns. The first has that of the others, unless it has its own.
func (c *Config) TurnLimits() process.TurnLimits {
	return process.TurnLimits{First: cmp.Or(c.FirstTurnLimit.Duration, c.TurnLimit.Duration), Later: c.TurnLimit.Duration}
}
