package bundler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	yaki "github.com/yaki/yaki/internal/version"
)

// loadWithAnyGo loads a program with the installed Go. Yaki may be unable to read the library of a Go that is newer than
// the one that built it, and then asks the go command for that one.
func loadWithAnyGo(ctx context.Context, dir string, to target, load func(target) (*program, error)) (*program, error) {
	p, err := load(to)
	if err == nil || usage.IsMistake(err) {
		return p, err
	}
	own, _, _ := strings.Cut(runtime.Version(), " ")
	installed := gotool.Installed(ctx, dir)
	if version.Compare(installed, version.Lang(own)) <= 0 {
		return nil, err
	}
	if _, broken := gotool.Run(ctx, dir, to.env, "vet", "-assign", "."); broken != nil {
		return nil, err // the program itself is at fault
	}
	to.env = append(to.env, "GOTOOLCHAIN="+own, "GOROOT=")
	if p, err = load(to); err != nil {
		return nil, fmt.Errorf("this yaki was built with %s, and cannot read this program under %s; install it again with `go install %s/cmd/yaki@latest`: %w",
			own, installed, yaki.Module, err)
	}
	return p, nil
}

// Build compiles a bundle into a program, with the installed Go and in the judge's language. It runs in the user's
// module, which knows where the judge's libraries are.
func (r Result) Build(ctx context.Context, dir, program string, env ...string) error {
	installed, source := gotool.Installed(ctx, dir), r.Source
	if version.Compare(installed, hasDebugDefault) < 0 {
		source = debugDefault.ReplaceAll(source, nil) // that Go has those defaults anyway
	}
	scratch, err := os.MkdirTemp("", "yaki-build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "main.go")
	if err := os.WriteFile(path, source, 0o644); err != nil {
		return err
	}
	language := gotool.Capped(ctx, dir, r.judge.Go)
	return gotool.Build{Dir: dir, Output: program, Args: []string{"-gcflags=-lang=" + language, "-ldflags=-s -w", path}, Env: env}.Run(ctx)
}

var debugDefault = regexp.MustCompile(`(?m)^//go:debug default=.*$`)

// compileWithJudgesModules builds a bundle against the judge's own versions of its libraries, where those differ from the user's.
func (p *program) compileWithJudgesModules(ctx context.Context, scratch string, source []byte) error {
	var names []string
	mod := "module judge\n\ngo " + strings.TrimPrefix(gotool.Capped(ctx, "", p.judge.Go), "go") + "\n"
	differs := false
	for _, module := range p.importedModules() {
		theirs := p.judge.Modules[module.Path]
		if theirs == "" {
			p.warn("the version of %s that %s has is not known, so the bundle was checked against yours, %s", module.Path, p.judge.Name, module.Version)
			return nil
		}
		names = append(names, module.Path+" "+theirs)
		mod += fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %[1]s %s\n", module.Path, theirs)
		differs = differs || module.Version != theirs
	}
	if !differs {
		return nil
	}
	dir, env := filepath.Join(scratch, "judge"), slices.Concat(p.env, []string{"GOWORK=off", "GOFLAGS=-mod=mod"})
	source = debugDefault.ReplaceAll(source, nil)
	if err := errors.Join(safefile.Write(filepath.Join(dir, "go.mod"), []byte(mod)), safefile.Write(filepath.Join(dir, "main.go"), source)); err != nil {
		return err
	}
	if _, err := gotool.Run(ctx, dir, env, "mod", "download"); err != nil {
		p.warn("the bundle was not checked against the judge's %s, which could not be fetched: %v", strings.Join(names, " and "), err)
		return nil
	}
	if err := (gotool.Build{Dir: dir, Output: os.DevNull, Env: env}).Run(ctx); err != nil {
		return fmt.Errorf("%s has %s, with which the bundle does not compile; `go get` that version to see where: %w", p.judge.Name, strings.Join(names, " and "), err)
	}
	return nil
}

// importedModules lists the judge's modules that the bundle imports.
func (p *program) importedModules() (modules []*packages.Module) {
	for pkg := range p.importNames {
		module := p.moduleOf[pkg.Path()]
		if module != nil && !slices.ContainsFunc(modules, func(m *packages.Module) bool { return m.Path == module.Path }) {
			modules = append(modules, module)
		}
	}
	slices.SortFunc(modules, func(a, b *packages.Module) int { return cmp.Compare(a.Path, b.Path) })
	return modules
}

// overlayFlags hides earlier bundles, and gives loose files a module.
func overlayFlags(ctx context.Context, dir, scratch string) ([]string, error) {
	overlay, err := gotool.WithoutBundles(dir)
	if err != nil {
		return nil, err
	}
	mod, err := gotool.Run(ctx, dir, nil, "env", "GOMOD")
	if err == nil && mod == os.DevNull {
		home, _ := filepath.Abs(dir) // as it was just read
		mod = filepath.Join(scratch, "loose.mod")
		overlay[filepath.Join(home, "go.mod")] = mod
		err = os.WriteFile(mod, []byte("module loose\n\ngo "+strings.TrimPrefix(gotool.Installed(ctx, dir), "go")+"\n"), 0o644)
	}
	if err != nil {
		return nil, err
	}
	return overlay.Flags(scratch)
}
