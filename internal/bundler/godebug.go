package bundler

import (
	"go/ast"
	"go/version"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

const (
	// From these versions a program can set single defaults of the runtime, and all those of an older Go.
	hasDebugSettings, hasDebugDefault = "go1.21", "go1.23"
	// seedIgnored is the version from which math/rand.Seed does nothing.
	seedIgnored = "go1.24"
	// SeedsStillWork is the GODEBUG setting that undoes that.
	SeedsStillWork = "randseednop=0"
)

// runtimeSettingsAtHome returns the program's GODEBUG defaults. The key "default" holds a version of Go.
func (p *program) runtimeSettingsAtHome() map[string]string {
	settings := map[string]string{}
	if module := p.main.Module; module != nil && module.GoVersion != "" {
		settings["default"] = version.Lang("go" + module.GoVersion)
		text, _ := os.ReadFile(module.GoMod) // the go command has read it
		if file, err := modfile.Parse(module.GoMod, text, nil); err == nil {
			for _, setting := range file.Godebug {
				settings[setting.Key] = setting.Value
			}
		}
	}
	for _, syntax := range p.main.Syntax {
		for _, group := range syntax.Comments {
			for _, comment := range group.List {
				if setting, ok := strings.CutPrefix(comment.Text, "//go:debug "); ok && comment.Pos() < syntax.Package {
					key, value, _ := strings.Cut(strings.TrimSpace(setting), "=")
					settings[key] = value
				}
			}
		}
	}
	return settings
}

// keepRuntimeDefaults makes the judge's runtime behave as the one at home, or warns that it cannot.
func (p *program) keepRuntimeDefaults() {
	settings := p.runtimeSettingsAtHome()
	home := settings["default"]
	if home == "" || version.Compare(home, p.judge.Go) >= 0 || version.Compare(p.judge.Go, hasDebugDefault) < 0 {
		delete(settings, "default")
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if version.Compare(p.judge.Go, hasDebugSettings) >= 0 {
			p.runtimeSettings = append(p.runtimeSettings, key+"="+settings[key])
		} else if key+"="+settings[key] != SeedsStillWork {
			p.warn("%s has %s, which ignores the GODEBUG setting %s=%s", p.judge.Name, p.judge.Go, key, settings[key])
		}
	}
	for _, u := range p.liveUnits() {
		p.walk(u, func(node ast.Node) {
			if call, ok := node.(*ast.CallExpr); ok {
				p.warnOfOlderRuntime(u.file, call, home)
			}
		})
	}
}

// warnOfOlderRuntime finds the calls that meant something else in the judge's Go.
func (p *program) warnOfOlderRuntime(f *file, call *ast.CallExpr, home string) {
	changedSince := func(change string) bool {
		return version.Compare(p.judge.Go, change) < 0 && (home == "" || version.Compare(home, change) >= 0)
	}
	panicsWithNil := f.info().Types[call.Fun].IsBuiltin() && nameOf(call.Fun).Name == "panic" && f.info().Types[call.Args[0]].IsNil()
	switch {
	case f.calleeName(call) == "math/rand.Seed" && changedSince(seedIgnored) && p.runtimeSettingsAtHome()["randseednop"] != "0":
		p.warn("%v", p.errorAt(call.Pos(), "rand.Seed does nothing here, but it seeds the generator in the judge's %s", p.judge.Go))
	case panicsWithNil && changedSince(hasDebugSettings):
		p.warn("%v", p.errorAt(call.Pos(), "in the judge's %s, recover returns nil for panic(nil)", p.judge.Go))
	}
}
