// Package runner prepares a contest folder and judges a solver's cases in it.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

// Folder is a contest folder with a valid yaki.toml.
type Folder struct {
	Config *contest.Config
	// Place is where its commands run, unless they are given a stage.
	Place program.Place
	observe.Observer

	objects *program.Store
	// solverGo is nil unless Go builds the solver. toolSources are the files that Go lists for other builds.
	solverGo    *gotool.Listing
	toolSources []string
	// frozen is the folder as its last build left it.
	frozen          *program.Program
	description     *trace.Description
	outsideSolver   bool
	isHosted        bool
	searchesAnneals sync.Once
	anneals         bundler.Anneals
	// tried is what is known of the tools' verdicts.
	tried trialRecord

	// selection has its files as absolute paths, and facts reads what their tables say.
	selection Selection
	facts     instances.Reader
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
	return opened(config, err)
}

// OpenSource opens a folder of Go source, which need not have a yaki.toml.
func OpenSource(dir string) (*Folder, error) { return opened(contest.LoadOrDefault(dir)) }

func opened(config *contest.Config, err error) (*Folder, error) {
	if err != nil {
		return nil, usage.Mistake(err)
	}
	if config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	return At(config), nil
}

// At returns the folder of a configuration.
func At(config *contest.Config) *Folder {
	return &Folder{Config: config, Place: program.Place{Dir: config.Dir}}
}

// Own returns the folder's .yaki.
func (f *Folder) Own() yakidir.Dir { return yakidir.Of(f.Config.Dir) }

// Objects returns the store of its files.
func (f *Folder) Objects() *program.Store {
	if f.objects == nil {
		f.objects = program.OpenStore(f.Own())
	}
	return f.objects
}

// UnrecordedKeptFor is how long the files of a program that no record has are kept, for the next command.
const UnrecordedKeptFor = 24 * time.Hour

// PruneUnneeded deletes the stored files that nothing has needed for a while, as far as it can.
func (f *Folder) PruneUnneeded(unneededFor time.Duration) {
	_ = f.Exclusively(context.Background(), func() error {
		f.Objects().Prune(unneededFor)
		return nil
	})
}

// Exclusively does work while no other yaki builds, generates inputs, stores or deletes in the folder.
func (f *Folder) Exclusively(ctx context.Context, work func() error) error {
	return f.Own().Exclusively(ctx, work)
}
