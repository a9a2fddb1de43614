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

	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/gotool"
)

// ErrNoSearch says that a program has nothing to specialise.
var ErrNoSearch = errors.New("the program uses none of yaki's searches")

// Specialise builds the main package in dir with its searches specialised as in a submission. The
// program still takes settings, and its crashes and profiles name the lines of the source.
func Specialise(ctx context.Context, dir, program string, env, buildFlags []string) error {
	scratch, err := os.MkdirTemp("", "yaki-specialise")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	here := judges.Judge{Name: "this machine", Go: version.Lang(runtime.Version()), Limit: math.MaxInt32}
	p, err := loadWithAnyGo(ctx, dir, scratch, target{judge: here, tags: []string{"purego"}, env: env, measuring: true})
	if err != nil {
		return err
	}
	if p.main.Module == nil || !slices.ContainsFunc(p.packages, isYaki) {
		return ErrNoSearch
	}
	p.judge.Go = version.Lang("go" + p.main.Module.GoVersion)
	p.language = p.judge.Go
	p.collectUnits()
	p.scope = searchesOnly
	if err := p.merge(); err != nil {
		return err
	}
	if len(p.aliases) == 0 {
		return ErrNoSearch
	}
	for key, value := range p.runtimeSettingsAtHome() {
		if key != "default" {
			p.runtimeSettings = append(p.runtimeSettings, key+"="+value)
		}
	}
	slices.Sort(p.runtimeSettings)
	overlay, err := p.overlay(scratch)
	if err != nil {
		return err
	}
	return gotool.Build{Dir: dir, Output: program, Args: append([]string{"-tags=purego"}, buildFlags...), Env: env, Overlay: overlay}.Run(ctx)
}

// overlay makes the go command see the merged source in place of the main package's.
func (p *program) overlay(scratch string) (gotool.Overlay, error) {
	home := p.main.Dir
	entries, err := os.ReadDir(home)
	if err != nil {
		return nil, err
	}
	merged := filepath.Join(scratch, "merged.go")
	replace := gotool.Overlay{filepath.Join(home, "yaki_specialised.go"): merged}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".go" {
			replace[filepath.Join(home, entry.Name())] = ""
		}
	}
	source, _, err := p.lowered(style{lines: true})
	if err != nil {
		return nil, err
	}
	return replace, os.WriteFile(merged, source, 0o644)
}
