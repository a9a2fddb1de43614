package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/safefile"
)

// keptBuilds is how many specialised builds a folder keeps.
const keptBuilds = 4

// goBuild is a call of `go build`.
type goBuild struct {
	// command is the go command, and product a full path or empty.
	command, dir, product string
	flags, targets        []string
	// ofSolver says that the product is the solver, even if yaki.toml does not name it.
	ofSolver bool
}

func goBuildOf(s step) (b goBuild, isGo bool) {
	if len(s.words) < 2 || s.words[0] != "go" || s.words[1] != "build" {
		return b, false
	}
	b = goBuild{command: s.words[0], dir: s.dir}
	b.flags, b.targets = gotool.CutFlags(s.words[2:])
	var dir string
	if dir, b.flags = gotool.TakeFlag(b.flags, "C"); dir != "" {
		b.dir = pathFrom(b.dir, dir)
	}
	output, others := gotool.TakeFlag(b.flags, "o")
	info, err := os.Stat(pathFrom(b.dir, output))
	if isFolder := err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(output), "/"); !isFolder {
		b.product, b.flags = pathFrom(b.dir, output), others
	}
	return b, true
}

func pathFrom(dir, written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(dir, written)
}

func namesItsProduct(s step) bool {
	build, _ := goBuildOf(s)
	return build.product != ""
}

func (f *Folder) isSolver(path string) bool {
	if len(f.Config.Solver) == 0 {
		return false
	}
	solver := f.Config.Path(f.Config.Solver[0])
	return path == solver || path == solver+".exe"
}

// runGoBuild builds again if a source is saved meanwhile, so that what is stored is what was compiled.
func (f *Folder) runGoBuild(ctx context.Context, key string, b goBuild) error {
	const mostTries = 3
	_, listed := gotool.TakeFlag(b.flags, "o")
	// If this fails, the build says why.
	listing, _ := bundler.ListForSpecialising(ctx, b.dir, listed, b.targets, nil)
	if b.ofSolver = b.ofSolver || f.isSolver(b.product); b.ofSolver {
		f.solverGo, f.searchesAnneals = &listing, sync.Once{}
	} else {
		f.toolSources = append(f.toolSources, listing.Sources()...)
	}
	for try, built := 1, ""; try <= mostTries && built != f.hashSources(listing); try++ {
		built = f.hashSources(listing)
		if err := f.compile(ctx, b, listing); err != nil {
			return cmp.Or(ctx.Err(), f.Config.Errorf(key, "%w", err))
		}
	}
	if b.product == "" {
		return nil
	}
	return f.Objects().NoteProduct(f.Config, b.product)
}

// compile makes the solver with its searches specialised, and only then does without the plain build.
func (f *Folder) compile(ctx context.Context, b goBuild, listing gotool.Listing) error {
	plain := gotool.Build{Go: b.command, Dir: b.dir, Output: b.product, Args: slices.Concat(b.flags, b.targets)}
	if !b.ofSolver {
		return plain.Run(ctx)
	}
	built, err := f.specialise(ctx, listing)
	if err != nil {
		return f.fallBack(ctx, plain, err)
	}
	return f.install(built, b.product)
}

// fallBack makes the plain build, which also has the better words for a fault in the source.
func (f *Folder) fallBack(ctx context.Context, plain gotool.Build, cause error) error {
	err := plain.Run(ctx)
	if err == nil && !errors.Is(cause, bundler.ErrNoSearch) {
		f.Notice("warning: using the plain build, which may be slower than the bundle, as specialising failed: %v", cause)
	}
	return err
}

// install replaces a program in one step, unless it is the same.
func (f *Folder) install(built, product string) error {
	wanted, err := f.Objects().Hash(built)
	if present, _ := f.Objects().Hash(product); err != nil || present == wanted {
		return err
	}
	partial := filepath.Join(filepath.Dir(product), fmt.Sprint(safefile.PartialPrefix, os.Getpid()))
	if err := errors.Join(os.MkdirAll(filepath.Dir(product), 0o777), program.CopyFile(built, partial, 0o777)); err != nil {
		return errors.Join(err, os.RemoveAll(partial))
	}
	return os.Rename(partial, product)
}

func (f *Folder) hashSources(listing gotool.Listing) string {
	var hashes []byte
	for _, file := range listing.Sources() {
		hash, _ := f.Objects().Hash(file) // the compiler reports what cannot be read
		hashes = fmt.Appendln(hashes, file, hash)
	}
	return history.Hash(hashes)
}

// compilersSettings are those of `go env` that change a program.
var compilersSettings = strings.Fields("GOVERSION GOFLAGS GOOS GOARCH GOAMD64 GOARM64 GOEXPERIMENT GOWORK CGO_ENABLED CGO_CFLAGS CGO_LDFLAGS CC")

// specialise returns a build whose searches are specialised as in a bundle. It keeps the latest ones.
func (f *Folder) specialise(ctx context.Context, listing gotool.Listing) (string, error) {
	settings, err := gotool.Run(ctx, listing.Dir, nil, append([]string{"env"}, compilersSettings...)...)
	if err != nil {
		return "", err
	}
	self, _ := os.Executable()
	yaki, _ := program.StampOf(self) // without it, a new yaki takes the builds of the last
	key := history.Hash(fmt.Appendln(nil, f.hashSources(listing), listing.Flags, listing.Targets, settings, yaki))
	path := filepath.Join(f.Own().Builds(), key+".exe")
	if _, missing := os.Stat(path); missing == nil {
		return path, nil
	}
	sources, partial := f.hashSources(listing), fmt.Sprint(path, ".", os.Getpid())
	if err := bundler.Specialise(ctx, listing, partial); err != nil {
		return "", err
	}
	if f.hashSources(listing) != sources {
		path = filepath.Join(f.Own().Builds(), "edited.exe") // it is of no known source
	}
	defer keepLatest(f.Own().Builds(), keptBuilds)
	return path, os.Rename(partial, path)
}

// BuildSpecialised builds the Go package in the folder as a run would, whatever yaki.toml says, and returns the program.
// A package with no search is built plainly, into the file plain.
func (f *Folder) BuildSpecialised(ctx context.Context, plain string) (string, error) {
	listing, _ := bundler.ListForSpecialising(ctx, f.Config.Dir, nil, nil, nil) // if this fails, the plain build says why
	built, err := f.specialise(ctx, listing)
	if err != nil {
		return plain, f.fallBack(ctx, gotool.Build{Dir: f.Config.Dir, Output: plain}, err)
	}
	return built, nil
}

// keepLatest tidies a folder, as far as it can.
func keepLatest(dir string, count int) {
	entries, _ := os.ReadDir(dir)
	made := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			made[entry.Name()] = info.ModTime()
		}
	}
	names := slices.SortedFunc(maps.Keys(made), func(a, b string) int { return made[b].Compare(made[a]) })
	for _, name := range names[min(count, len(names)):] {
		_ = os.Remove(filepath.Join(dir, name))
	}
}
