package bundler

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/version"
)

// A specialised build follows every edit, so it is loaded with as little work as can be. packages.Load would have
// the go command compile the program first, which takes as long as the build itself.

func isSearchPackage(path string) bool {
	return path == heuristicsPath || path == heuristicsPath+"/game"
}

// usesSearch holds for a package that has searches, or imports one that does.
func usesSearch(pkg *packages.Package) bool {
	for dep := range packages.Postorder([]*packages.Package{pkg}) {
		if isSearchPackage(dep.PkgPath) {
			return true
		}
	}
	return false
}

// mustMerge returns the packages that a specialised build has in its one file: the user's module and the searches, whatever
// imports one of those, and the internal packages that they import. The rest is compiled already, and stays imported.
func mustMerge(all []*packages.Package) map[*packages.Package]bool {
	merged := map[*packages.Package]bool{}
	for before := -1; before < len(merged); {
		before = len(merged)
		for _, pkg := range all {
			if pkg.Module != nil && (pkg.Module.Main || isSearchPackage(pkg.PkgPath)) {
				merged[pkg] = true
			}
			for _, dep := range pkg.Imports {
				if merged[dep] || merged[pkg] && slices.Contains(strings.Split(dep.PkgPath, "/"), "internal") {
					merged[pkg], merged[dep] = true, true
				}
			}
		}
	}
	return merged
}

func loadForMeasuring(ctx context.Context, listing gotool.Listing, to target) (*program, error) {
	p, all := newProgram(to), initialisationOrder(listing.Roots)
	merged := mustMerge(all)
	var order []*packages.Package
	for _, pkg := range all {
		p.moduleOf[pkg.PkgPath] = pkg.Module
		if merged[pkg] {
			order = append(order, pkg)
		}
	}
	if err := firstError(order); err != nil {
		return nil, err
	}
	parsed := make(chan error, 1)
	go func() { parsed <- parseAll(p.fset, order) }()
	known, err := readExports(ctx, p.fset, listing, to.env, importsOutside(order))
	if err = cmp.Or(<-parsed, err); err != nil {
		return nil, err
	}
	p.noteImportedMethods(known)
	for _, pkg := range order {
		if err := checkTypes(p.fset, pkg, known); err != nil {
			return nil, err
		}
		known[pkg.PkgPath] = pkg.Types
	}
	if err := p.adopt(order, order); err != nil {
		return nil, err
	}
	if mapFS := known[mapFSPath]; mapFS != nil {
		p.noteOutside(mapFS)
	}
	p.nameLibraryAs(known[solverPath])
	return p, nil
}

// noteImportedMethods is needed as a state may come from a package that is not merged, as that of assign does.
func (p *program) noteImportedMethods(imported importer) {
	p.importedMethods = map[string]bool{}
	for path, pkg := range imported {
		if p.moduleOf[path] == nil {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			if named, ok := pkg.Scope().Lookup(name).Type().(*types.Named); ok {
				for method := range named.Methods() {
					p.importedMethods[method.Name()] = true
				}
			}
		}
	}
}

// nameLibraryAs gives yaki's merged files the folder that the compiler gave its package solver, which -trimpath changes.
// A trace tells the library's frames from the user's by that folder.
func (p *program) nameLibraryAs(solver *types.Package) {
	if solver == nil || p.inside[solver] != nil {
		return
	}
	compiled := filepath.ToSlash(p.fset.Position(solver.Scope().Lookup("Run").Pos()).Filename)
	library := path.Dir(path.Dir(compiled))
	for _, f := range p.files {
		if within, inYaki := strings.CutPrefix(f.pkg.PkgPath, version.Module+"/"); inYaki && !f.pkg.Module.Main {
			f.builtAs = path.Join(library, within, filepath.Base(f.path))
		}
	}
}

func importsOutside(inside []*packages.Package) (paths []string) {
	for _, pkg := range inside {
		for _, dep := range pkg.Imports {
			if !slices.Contains(inside, dep) && dep.PkgPath != "unsafe" {
				paths = append(paths, dep.PkgPath)
			}
		}
		if pkg.Imports["embed"] != nil {
			paths = append(paths, mapFSPath)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

func parseAll(fset *token.FileSet, pkgs []*packages.Package) error {
	for _, pkg := range pkgs {
		pkg.Fset, pkg.Syntax = fset, nil
		for _, path := range pkg.GoFiles {
			syntax, err := parser.ParseFile(fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			pkg.Syntax = append(pkg.Syntax, syntax)
		}
	}
	return nil
}

// importer has the packages whose types are known, by import path.
type importer map[string]*types.Package

func (known importer) Import(path string) (*types.Package, error) {
	if known[path] == nil {
		return nil, fmt.Errorf("package %s is not loaded", path)
	}
	return known[path], nil
}

// readExports reads the types of some packages from what the compiler made of them.
func readExports(ctx context.Context, fset *token.FileSet, listing gotool.Listing, env, paths []string) (importer, error) {
	args := slices.Concat([]string{"list", "-buildvcs=false", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, listing.Flags, paths)
	lines, err := gotool.Run(ctx, listing.Dir, env, args...)
	if err != nil {
		return nil, err
	}
	known := importer{"unsafe": types.Unsafe}
	for line := range strings.Lines(lines) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err := known.read(fset, path, file); err != nil {
			return nil, err
		}
	}
	return known, nil
}

func (known importer) read(fset *token.FileSet, path, file string) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var data io.Reader = bytes.NewReader(content)
	if bytes.HasPrefix(content, []byte("!<arch>")) {
		data, err = gcexportdata.NewReader(data) //nolint:staticcheck // Go up to 1.27 exports archives, which only this opens
		if err != nil {
			return err
		}
	}
	_, err = gcexportdata.Read(data, fset, known, path)
	return err
}

func checkTypes(fset *token.FileSet, pkg *packages.Package, known importer) (err error) {
	config := types.Config{Importer: known, Sizes: types.SizesFor("gc", runtime.GOARCH)}
	if pkg.Module.GoVersion != "" {
		config.GoVersion = "go" + pkg.Module.GoVersion
	}
	pkg.TypesInfo = newInfo()
	pkg.Types, err = config.Check(pkg.PkgPath, fset, pkg.Syntax, pkg.TypesInfo)
	return err
}
