package runner

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

const toolTimeout = 30 * time.Minute

// Folder is a contest folder with a valid yaki.toml.
type Folder struct {
	Config *contest.Config
	Store  history.Store

	observe.Observer

	description *trace.Description
	// specialised is the faster build that runs in place of the solver's program, if there is one.
	specialised   string
	outsideSolver bool
	// These are zero until a build has run.
	buildBegan, buildEnded time.Time
	// workplaces has, for each run, the function that lays its workplace once.
	workplaces sync.Map
}

// workplace returns the folder in which a run's solver works. One that is not stored works at home.
func (f *Folder) workplace(run string) (string, error) {
	if run == "" {
		return f.Config.Dir, nil
	}
	lay, _ := f.workplaces.LoadOrStore(run, sync.OnceValue(func() error { return f.Store.LayWorkplace(run, f.Config.Dir) }))
	return f.Store.Workplace(run), lay.(func() error)()
}

// Open reads a folder's yaki.toml.
func Open(dir string) (*Folder, error) {
	config, err := contest.Load(dir)
	if errors.Is(err, fs.ErrNotExist) {
		advice := "`yaki new .` writes one"
		if _, missing := os.Stat(filepath.Join(dir, contest.PahcerFile)); missing == nil {
			advice = "`yaki import` makes one from " + contest.PahcerFile
		}
		err = fmt.Errorf("there is no %s here; %s", contest.FileName, advice)
	}
	if err != nil {
		return nil, usage.Mistake(err)
	}
	if config.Dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	return At(config, history.In(config.Dir)), nil
}

// At returns the folder of a configuration.
func At(config *contest.Config, store history.Store) *Folder {
	return &Folder{Config: config, Store: store}
}

// Exclusively does work while no other yaki builds, generates inputs or names a
// run in the folder.
func (f *Folder) Exclusively(ctx context.Context, work func() error) error {
	return yakidir.Of(f.Config.Dir).Exclusively(ctx, work)
}

// locate finds the program of a command, and returns its full path.
func (f *Folder) locate(key, program string) (string, error) {
	path := program
	if strings.ContainsAny(program, `/\`) {
		path = f.Config.Path(program)
	}
	found, err := exec.LookPath(path)
	if err != nil && program == "yaki" { // run by its path, it need not be on the PATH
		found, err = os.Executable()
	}
	if err == nil {
		return found, nil
	}
	cause := "was not found"
	if _, missing := os.Stat(path); missing == nil {
		cause = "is not executable"
	} else if _, missing := os.Stat(f.Config.Path(program)); missing == nil {
		cause = "is not on the PATH; write ./" + program
	} else if strings.Contains(filepath.ToSlash(program), "target/release/") {
		cause = "was not found; build it with `cargo build --release`"
	}
	return "", usage.Mistake(f.Config.Errorf(key, "the %s program %s %s", key, program, cause))
}

// FindTools checks that the scorer and the tester exist, and pins their paths.
func (f *Folder) FindTools(ctx context.Context) error {
	return cmp.Or(f.findTool(ctx, "scorer", &f.Config.Scorer), f.FindTester(ctx))
}

func (f *Folder) findTool(ctx context.Context, key string, command *contest.Command) (err error) {
	words := *command
	if len(words) == 0 || words[0] == "{solver}" {
		return nil
	}
	if err := f.checkScripts(key, words); err != nil {
		return err
	}
	program, err := f.locate(key, words[0])
	if err != nil {
		return err
	}
	words[0] = program
	*command, err = f.withoutLauncher(ctx, key, words)
	return err
}

var scriptName = regexp.MustCompile(`^[^-{} ][^{} ]*\.(py|sh|rb|js|mjs|pl|jar)$`)

// checkScripts finds a missing script, which its interpreter would report once
// for every case.
func (f *Folder) checkScripts(key string, words contest.Command) error {
	if len(words) > 1 && scriptName.MatchString(words[1]) {
		if _, err := os.Stat(f.Config.Path(words[1])); err != nil {
			return usage.Mistake(f.Config.Errorf(key, "the %s script %s was not found", key, words[1]))
		}
	}
	return nil
}

// anchor gives full paths to the words that name files of the folder.
func (f *Folder) anchor(words contest.Command) contest.Command {
	anchored := slices.Clone(words)
	for i, word := range words {
		if info, err := os.Stat(f.Config.Path(word)); i > 0 && err == nil && !info.IsDir() && strings.ContainsAny(word, `./\`) && !IsPicture(word) {
			anchored[i] = f.Config.Path(word)
		}
	}
	return anchored
}

// runTool runs a build step or a generator, and turns a failure into an error at
// its line of yaki.toml.
func (f *Folder) runTool(ctx context.Context, key string, spec process.Spec) error {
	if strings.ContainsAny(spec.Words[0], `/\`) && key == "build" && !filepath.IsAbs(spec.Words[0]) {
		spec.Words = slices.Concat([]string{filepath.Join(spec.Dir, spec.Words[0])}, spec.Words[1:])
	}
	program, err := f.locate(key, spec.Words[0])
	if err != nil {
		return err
	}
	var said process.Log
	spec.Words, spec.Stderr, spec.Timeout = append([]string{program}, spec.Words[1:]...), &said, toolTimeout
	if spec.Stdout == nil {
		spec.Stdout = &said
	}
	outcome, err := process.Run(ctx, spec)
	err = errors.Join(err, outcome.WriteErr)
	if err == nil && outcome.Failure != "" {
		return f.Config.Errorf(key, "the %s failed (%s)\n%s", key, outcome.Failure, strings.TrimSpace(said.String()))
	}
	return err
}

// FindTester is FindTools for work that needs no score.
func (f *Folder) FindTester(ctx context.Context) error {
	return f.findTool(ctx, "tester", &f.Config.Tester)
}

// ErrBot says that only games can show how good a folder's program is.
var ErrBot = errors.New("this is a bot, and its own opinion of a position is no score; `yaki game match . A B` and `yaki game league .` play games")

// HasGames reports whether the folder has a way to play games, and no other way to give a score.
func (f *Folder) HasGames(ctx context.Context) bool {
	return len(f.Config.Scorer)+len(f.Config.Tester) == 0 && (len(f.Config.Referee) > 0 || f.Describe(ctx).Rules)
}

// ScoresItsOwnPlay reports whether nothing but a game search's value can be the score.
func (f *Folder) ScoresItsOwnPlay() bool {
	sources, _ := filepath.Glob(filepath.Join(f.Config.Dir, "*.go"))
	return len(f.Config.Scorer)+len(f.Config.Tester) == 0 && !f.outsideSolver && slices.ContainsFunc(sources, func(path string) bool {
		text, _ := os.ReadFile(path) // the build has read it
		return bytes.Contains(text, []byte(`"`+version.Module+`/heuristics/game"`))
	})
}

// FindReferee returns the referee's command with its program pinned, or nil if there is none.
func (f *Folder) FindReferee(ctx context.Context) (contest.Command, error) {
	err := f.Exclusively(ctx, func() error { return f.findTool(ctx, "referee", &f.Config.Referee) })
	return f.Config.Referee, err
}
