package bundler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
)

const (
	solverPath     = version.Module + "/solver"
	heuristicsPath = version.Module + "/heuristics"
	mapFSPath      = "testing/fstest"
)

// target is what a program is merged for.
type target struct {
	judge     judges.Judge
	tags, env []string
	// measuring makes a build for this machine, in which parameters stay free and other modules stay imports.
	measuring bool
}

func judgeTarget(judge judges.Judge) target {
	return target{judge: judge, tags: []string{"purego", "submission"}, env: []string{"GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0"}}
}

// program is the code to be bundled, and all that the steps learn about it.
type program struct {
	target
	// language is the Go version that the bundle is written in.
	language string
	fset     *token.FileSet
	// packages are those that go into the bundle, in order of initialisation,
	// which puts main last.
	packages []*packages.Package
	main     *packages.Package
	inside   map[*types.Package]*packages.Package
	// outside holds the packages that the judge has, by import path.
	outside map[string]*types.Package
	// moduleOf has the module of each package, by import path. The standard library has none.
	moduleOf map[string]*packages.Module
	files    []*file
	// outsideFiles is the source of all that the program imports without bundling it.
	outsideFiles []string
	// importedMethods has the names of the methods that a specialised build imports from other modules.
	importedMethods map[string]bool
	// address is where the library is published, and fork where the user says it is.
	address, fork string
	warnings      []string
	// runtimeSettings are the GODEBUG defaults that the bundle carries.
	runtimeSettings []string
	classChanges    []classChange
	refusals        []error
	borrowing
	packing

	units   []*unit
	unitOf  map[types.Object]*unit
	choices map[types.Object]string
	// temperatures holds the settings of tuned temperatures.
	temperatures []string
	// namesAnneals says that calls of Run.namedByDefault have been written into the source.
	namesAnneals bool
	reachability
	specialisation
	naming
}

// file is a source file with the changes to be made when it is copied.
type file struct {
	pkg    *packages.Package
	syntax *ast.File
	path   string
	// builtAs is the path that crashes and profiles show, if that is another.
	builtAs string
	text    []byte
	edits   []edit
	gone    map[ast.Node]bool
}

func (f *file) info() *types.Info { return f.pkg.TypesInfo }

// anew returns the program as it was loaded, for an attempt that may be given up.
func (p *program) anew() *program {
	fresh := *p
	fresh.files, fresh.warnings = nil, slices.Clone(p.warnings)
	for _, f := range p.files {
		fresh.files = append(fresh.files, &file{pkg: f.pkg, syntax: f.syntax, path: f.path, builtAs: f.builtAs, text: f.text})
	}
	return &fresh
}

func isYaki(pkg *packages.Package) bool {
	return pkg.Module != nil && pkg.Module.Path == version.Module && pkg.Name != "main"
}

func newProgram(to target) *program {
	return &program{
		target: to, language: to.judge.Go, fset: token.NewFileSet(),
		inside: map[*types.Package]*packages.Package{}, outside: map[string]*types.Package{},
		moduleOf: map[string]*packages.Module{},
	}
}

func load(ctx context.Context, dir, scratch string, to target) (*program, error) {
	flags, err := overlayFlags(ctx, dir, scratch)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	p := newProgram(to)
	config := &packages.Config{
		Context: ctx, Dir: dir, Fset: p.fset, Env: append(os.Environ(), to.env...),
		BuildFlags: append(flags, "-buildvcs=false", "-tags="+strings.Join(to.tags, ",")),
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
	}
	if err := to.requireSource(dir); err != nil {
		return nil, err
	}
	listed, err := packages.Load(config, ".")
	if err != nil {
		return nil, err
	}
	order, patterns := initialisationOrder(listed), []string{}
	for _, pkg := range order {
		p.moduleOf[pkg.PkgPath] = pkg.Module
		if (pkg.Module == nil || !p.wants(pkg, listed[0])) && pkg != listed[0] && mayCallMethods(pkg.PkgPath) {
			p.outsideFiles = append(p.outsideFiles, pkg.GoFiles...)
		}
	}
	order = slices.DeleteFunc(order, func(pkg *packages.Package) bool { return !p.wants(pkg, listed[0]) })
	for _, pkg := range order {
		if err := to.refuseCgo(pkg); err != nil && !to.borrowsFrom(pkg.PkgPath) {
			return nil, err
		}
		if pkg != listed[0] {
			patterns = append(patterns, pkg.PkgPath)
		}
		if pkg.Imports["embed"] != nil {
			patterns = append(patterns, mapFSPath)
		}
	}
	if err := firstError(order); err != nil {
		return nil, err
	}
	if len(listed) != 1 || listed[0].Name != "main" {
		return nil, usage.Mistake(fmt.Errorf("%s is not a main package", dir))
	}

	// Only the bundled packages are parsed; the others come from export data.
	config.Mode = config.Mode&^packages.NeedDeps | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedEmbedFiles
	if to.borrows() {
		patterns = append(patterns, standInImports...)
	}
	loaded, err := packages.Load(config, append(patterns, ".")...)
	if err = cmp.Or(err, firstError(loaded)); err != nil {
		return nil, err
	}
	if err := p.adopt(order, loaded); err != nil || !to.borrows() {
		return p, err
	}
	return p, p.prepareBorrowing()
}

func (t target) requireSource(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return usage.Mistake(err)
	}
	for _, entry := range entries {
		name := entry.Name()
		isSource := strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
		if isSource && t.matches(dir, name, false) && !gotool.IsBundle(filepath.Join(dir, name)) {
			return nil
		}
	}
	return usage.Mistake(fmt.Errorf("%s has no Go source to bundle", dir))
}

// matches reports whether a file's name and build constraints fit the target.
func (t target) matches(dir, name string, cgo bool) bool {
	system := build.Default
	system.CgoEnabled, system.BuildTags = cgo, t.tags
	system.GOOS, system.GOARCH = "linux", "amd64"
	ok, err := system.MatchFile(dir, name)
	return ok || err != nil // loading reports the error better
}

func (p *program) wants(pkg, main *packages.Package) bool {
	if pkg.Module == nil {
		return pkg == main || len(pkg.Errors) > 0 || p.borrowsFrom(pkg.PkgPath)
	}
	return pkg == main || !p.judge.Has(pkg.Module.Path)
}

// initialisationOrder follows the language's rule: again and again, the first
// package by import path whose imports are all initialised.
func initialisationOrder(roots []*packages.Package) (order []*packages.Package) {
	waiting, done := slices.Collect(packages.Postorder(roots)), map[*packages.Package]bool{}
	slices.SortFunc(waiting, func(a, b *packages.Package) int { return cmp.Compare(a.PkgPath, b.PkgPath) })
	for len(waiting) > 0 {
		next := max(0, slices.IndexFunc(waiting, func(pkg *packages.Package) bool {
			return !slices.ContainsFunc(slices.Collect(maps.Values(pkg.Imports)), func(dep *packages.Package) bool { return !done[dep] })
		}))
		order, done[waiting[next]] = append(order, waiting[next]), true
		waiting = slices.Delete(waiting, next, next+1)
	}
	return order
}

// adopt takes in the packages that main reaches without going through one that
// the judge has.
func (p *program) adopt(order, loaded []*packages.Package) error {
	byPath, reached := map[string]*packages.Package{}, map[string]bool{order[len(order)-1].PkgPath: true}
	for _, pkg := range loaded {
		byPath[pkg.PkgPath] = pkg
	}
	for _, listed := range slices.Backward(order) {
		if pkg := byPath[listed.PkgPath]; reached[listed.PkgPath] && pkg != nil {
			p.packages, p.inside[pkg.Types] = slices.Insert(p.packages, 0, pkg), pkg
			for _, dep := range listed.Imports {
				reached[dep.PkgPath] = true
			}
		}
	}
	p.main = p.packages[len(p.packages)-1]
	for _, pkg := range loaded {
		p.noteOutside(pkg.Types)
	}
	for _, pkg := range p.packages {
		for _, syntax := range pkg.Syntax {
			path := p.fset.File(syntax.FileStart).Name()
			text, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			p.files = append(p.files, &file{pkg: pkg, syntax: syntax, path: path, text: text})
		}
	}
	return nil
}

func (p *program) noteOutside(pkg *types.Package) {
	if p.outside[pkg.Path()] != nil {
		return
	}
	if p.inside[pkg] == nil || p.borrowsFrom(pkg.Path()) {
		p.outside[pkg.Path()] = pkg
	}
	for _, dep := range pkg.Imports() {
		p.noteOutside(dep)
	}
}

// firstError prefers the errors that name a line.
func firstError(pkgs []*packages.Package) error {
	var vague error
	for _, pkg := range pkgs {
		for _, err := range pkg.Errors {
			if err.Pos != "" && err.Pos != "-" {
				return fmt.Errorf("%s: %s", usage.ShortPath(err.Pos), err.Msg)
			}
			if vague == nil {
				_, message, found := strings.Cut(err.Msg, "# "+pkg.PkgPath+"\n")
				if !found {
					message = err.Msg
				}
				vague = errors.New(message)
			}
		}
	}
	return vague
}

var withoutCgo = regexp.MustCompile(`(?m)^//go:build .*!cgo`)

// refuseCgo finds the files that a build without cgo would silently leave out.
func (t target) refuseCgo(pkg *packages.Package) error {
	for _, path := range pkg.GoFiles {
		if text, err := os.ReadFile(path); err == nil && withoutCgo.Match(text) {
			return nil
		}
	}
	fset := token.NewFileSet()
	for _, path := range pkg.IgnoredFiles {
		syntax, err := parser.ParseFile(fset, path, nil, parser.ImportsOnly)
		if err != nil || !t.matches(filepath.Dir(path), filepath.Base(path), true) {
			continue
		}
		for _, spec := range syntax.Imports {
			if spec.Path.Value == `"C"` {
				return errorAt(fset.Position(spec.Pos()), "cgo cannot be bundled; add a pure Go variant under the build tag purego")
			}
		}
	}
	return nil
}

func (p *program) refuseAssembly() {
	for _, u := range p.liveUnits() {
		if decl, ok := u.node.(*ast.FuncDecl); ok && decl.Body == nil {
			p.refuse(decl.Pos(), "%s has no Go body, and assembly cannot be bundled; add a pure Go variant under the build tag purego", decl.Name.Name)
		}
	}
}
