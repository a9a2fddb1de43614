package bundler

import (
	"context"
	"errors"
	"go/version"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/gotool"
)

// ErrNoSearch says that a program has nothing to specialise.
var ErrNoSearch = errors.New("the program uses none of yaki's searches")

// ListForSpecialising lists a build as Specialise will make it: with the pure Go twins that a submission has.
func ListForSpecialising(ctx context.Context, dir string, flags, targets, env []string) (gotool.Listing, error) {
	tags, flags := gotool.TakeFlag(flags, "tags")
	all := append(strings.FieldsFunc(tags, func(c rune) bool { return c == ',' || c == ' ' }), "purego")
	return gotool.List(ctx, dir, append(flags, "-tags="+strings.Join(all, ",")), targets, env)
}

// Specialise builds a main package with its searches specialised as in a submission. The
// program still takes settings, and its crashes and profiles name the lines of the source.
func Specialise(ctx context.Context, listing gotool.Listing, output string) error {
	if !hasSearches(listing) {
		return ErrNoSearch
	}
	p, err := loadHere(ctx, listing)
	if err != nil {
		return err
	}
	source, err := p.specialisedSource()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "yaki-specialise")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	merged := filepath.Join(scratch, "merged.go")
	if err := os.WriteFile(merged, source, 0o600); err != nil {
		return err
	}
	overlay := gotool.Overlay{filepath.Join(p.main.Dir, "yaki_specialised.go"): merged}
	entries, err := os.ReadDir(p.main.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".go" {
			overlay[filepath.Join(p.main.Dir, entry.Name())] = ""
		}
	}
	// Only a debugger reads what -w leaves out, and writing it is a third of the linker's work. The user's own -ldflags win.
	args := slices.Concat([]string{"-ldflags=-w"}, listing.Flags, []string{p.main.Dir})
	return gotool.Build{Dir: listing.Dir, Output: output, Args: args, Env: listing.Env, Overlay: overlay}.Run(ctx)
}

func hasSearches(listing gotool.Listing) bool {
	return len(listing.Roots) == 1 && listing.Roots[0].Module != nil && usesSearch(listing.Roots[0])
}

// loadHere loads a program for this machine.
func loadHere(ctx context.Context, listing gotool.Listing) (*program, error) {
	here := target{judge: judges.Judge{Name: "this machine", Go: version.Lang(runtime.Version()), Limit: math.MaxInt32}, env: listing.Env, measuring: true}
	return loadWithAnyGo(ctx, listing.Dir, here, func(to target) (*program, error) { return loadForMeasuring(ctx, listing, to) })
}

func (p *program) specialisedSource() ([]byte, error) {
	p.judge.Go = version.Lang("go" + p.main.Module.GoVersion)
	p.language = p.judge.Go
	p.collectUnits()
	p.scope = searchesOnly
	if err := p.merge(); err != nil {
		return nil, err
	}
	if len(p.aliases) == 0 {
		return nil, ErrNoSearch
	}
	for key, value := range p.runtimeSettingsAtHome() {
		if key != "default" {
			p.runtimeSettings = append(p.runtimeSettings, key+"="+value)
		}
	}
	slices.Sort(p.runtimeSettings)
	source, _, err := p.lowered(style{lines: true})
	return source, err
}
