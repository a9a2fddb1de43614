package contest

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// PahcerFile is the configuration of the pahcer runner.
const PahcerFile = "pahcer_config.toml"

type pahcerConfig struct {
	Problem struct {
		Objective  string `toml:"objective"`
		ScoreRegex string `toml:"score_regex"`
	} `toml:"problem"`
	Test struct {
		StartSeed    uint64       `toml:"start_seed"`
		EndSeed      uint64       `toml:"end_seed"`
		Threads      int          `toml:"threads"`
		CompileSteps []pahcerStep `toml:"compile_steps"`
		TestSteps    []pahcerStep `toml:"test_steps"`
	} `toml:"test"`
}

type pahcerStep struct {
	Program     string   `toml:"program"`
	Args        []string `toml:"args"`
	CurrentDir  string   `toml:"current_dir"`
	Stdin       string   `toml:"stdin"`
	Stdout      string   `toml:"stdout"`
	Stderr      string   `toml:"stderr"`
	MeasureTime *bool    `toml:"measure_time"`
}

// imported is the part of yaki.toml that pahcer's settings fill.
type imported struct {
	Objective    string `toml:"objective"`
	TimeLimit    string `toml:"time_limit" comment:"pahcer has no time limit; set the contest's"`
	Seeds        string `toml:"seeds"`
	Jobs         int    `toml:"jobs,omitempty"`
	Build        string `toml:"build,omitempty"`
	Solver       string `toml:"solver"`
	Inputs       string `toml:"inputs"`
	Scorer       string `toml:"scorer,omitempty"`
	Tester       string `toml:"tester,omitempty"`
	ScorePattern string `toml:"score_pattern,omitempty"`
	ZeroFails    bool   `toml:"zero_fails" comment:"pahcer takes a score of 0 for a failure"`
}

var pahcerSeeds = strings.NewReplacer("{SEED04}", "{seed04}", "{SEED}", "{seed}")

// FromPahcer translates a pahcer configuration into the text of a yaki.toml for
// the same folder, and says what will differ.
func FromPahcer(file string) (text []byte, differences []string, err error) {
	if text, err = ReadText(file, maxConfigBytes); err != nil {
		return nil, nil, err
	}
	var p pahcerConfig
	if err := decodeTOML(file, text, &p, false); err != nil {
		return nil, nil, err
	}
	text, err = p.translate(file)
	return text, p.differences(), err
}

func (p pahcerConfig) differences() []string {
	list := []string{"Pahcer has no limits. Yaki has time_limit, now 2s, and memory_limit, now 1GiB: set the contest's."}
	if p.Test.Threads == 0 {
		list = append(list, "Pahcer runs a case on each core. Yaki leaves one core free, unless jobs is set.")
	}
	for i, step := range slices.Concat(p.Test.TestSteps, p.Test.CompileSteps) {
		testing := i < len(p.Test.TestSteps)
		if testing && step.Stdout+step.Stderr != "" {
			list = append(list, fmt.Sprintf("%s is not written; outputs and logs are kept under .yaki/runs.", cmp.Or(step.Stdout, step.Stderr)))
		}
		if home := path.Clean(step.CurrentDir); testing && home != "." {
			list = append(list, fmt.Sprintf("%s runs in the contest folder, not in %s. The paths in its command are adjusted, but not those that it opens itself.", step.Program, home))
		}
		if testing && step.MeasureTime != nil && *step.MeasureTime != (i == 0) {
			list = append(list, fmt.Sprintf("measure_time is ignored for %s: only the first test step is timed.", step.Program))
		}
		if testing && i > 0 && step.Stdin != "" {
			list = append(list, fmt.Sprintf("%s does not get %s on standard input.", step.Program, step.Stdin))
		}
	}
	return append(list, "Pahcer's best scores and results are not taken over.")
}

func (p pahcerConfig) translate(file string) ([]byte, error) {
	steps := p.Test.TestSteps
	if len(steps) == 0 || len(steps) > 2 || steps[0].Stdin == "" {
		return nil, fmt.Errorf("%s: expected a test step that reads stdin and at most one more that scores, found %d steps", file, len(steps))
	} else if p.Test.EndSeed <= p.Test.StartSeed {
		return nil, fmt.Errorf("%s: end_seed must be above start_seed", file)
	}
	out := imported{
		Objective: strings.ToLower(p.Problem.Objective), TimeLimit: "2s", ZeroFails: true, Jobs: p.Test.Threads, ScorePattern: p.Problem.ScoreRegex,
		Seeds: fmt.Sprint(p.Test.StartSeed, "..", p.Test.EndSeed-1), Inputs: pahcerSeeds.Replace(path.Clean(steps[0].Stdin)),
	}
	dir, files := filepath.Dir(file), map[string]string{path.Clean(steps[0].Stdin): "{input}", path.Clean(steps[0].Stdout): "{output}"}
	var builds []string
	home := "."
	for _, step := range p.Test.CompileSteps {
		wanted := path.Clean(cmp.Or(step.CurrentDir, "."))
		if way, err := filepath.Rel(home, wanted); wanted != home {
			builds = append(builds, Command{"cd", cmp.Or(filepath.ToSlash(way), wanted)}.String())
			if err != nil && !path.IsAbs(wanted) {
				return nil, fmt.Errorf("%s: there is no way from the current_dir %s to %s", file, home, wanted)
			}
		}
		home = wanted
		builds = append(builds, append(Command{step.Program}, step.Args...).String())
	}
	solver, tester := splitTester(steps[0].words(dir, files))
	out.Build, out.Solver, out.Tester = strings.Join(builds, " && "), solver.String(), tester.String()
	if len(steps) == 2 {
		out.Scorer = steps[1].words(dir, files).String()
	}
	var result bytes.Buffer
	if err := toml.NewEncoder(&result).Encode(out); err != nil {
		return nil, err
	}
	if _, err := parse(dir, result.Bytes()); err != nil {
		_, cause, _ := strings.Cut(err.Error(), ": ")
		return nil, fmt.Errorf("%s cannot be imported: %s", file, cause)
	}
	return result.Bytes(), nil
}

// words rewrites a step to run from the contest folder instead of its current_dir.
func (s pahcerStep) words(dir string, files map[string]string) Command {
	words, home := append(Command{s.Program}, s.Args...), path.Clean(cmp.Or(s.CurrentDir, "."))
	for i, word := range words {
		joined := path.Join(home, word)
		_, missing := os.Stat(filepath.Join(dir, joined))
		switch {
		case path.IsAbs(word) || word == "":
		case files[joined] != "" && joined != ".":
			words[i] = files[joined]
		case home != "." && (strings.HasPrefix(word, "./") || strings.HasPrefix(word, "../") || i > 0 && missing == nil && path.Ext(word) != ""):
			words[i] = "./" + joined
		}
		words[i] = pahcerSeeds.Replace(words[i])
	}
	if home != "." && s.Program == "cargo" && len(words) > 1 {
		return slices.Insert(words, 2, "--manifest-path", path.Join(home, "Cargo.toml"))
	} else if home != "." && s.Program == "make" {
		return slices.Insert(words, 1, "-C", home)
	}
	return words
}

// splitTester parts an interactive step into the solver and the tester around it.
func splitTester(words Command) (solver, tester Command) {
	at := 1 + slices.IndexFunc(words, func(word string) bool { return strings.TrimSuffix(path.Base(word), path.Ext(word)) == "tester" })
	for at > 0 && at < len(words) && strings.HasPrefix(words[at], "-") {
		at++
	}
	if at == 0 || at == len(words) {
		return words, nil
	}
	tester = slices.Clone(words[:at])
	if words[0] == "cargo" && !slices.Contains(tester, "--") {
		tester = append(tester, "--")
	}
	return words[at:], append(tester, "{solver}")
}
