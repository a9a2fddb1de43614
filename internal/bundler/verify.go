package bundler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/analysis/passes/stdversion"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/yaki/yaki/internal/gotool"
)

// merged is a bundle that has been parsed and type-checked in its own right.
type merged struct {
	fset   *token.FileSet
	syntax *ast.File
	pkg    *types.Package
	info   *types.Info
}

// Import implements types.Importer with the packages that are loaded already.
func (p *program) Import(path string) (*types.Package, error) {
	pkg := p.outside[path]
	if pkg == nil {
		return nil, fmt.Errorf("package %s is not loaded", path)
	}
	if !pkg.Complete() {
		pkg.MarkComplete() // it has the types that the program can name
	}
	return pkg, nil
}

func (p *program) parseMerged(source []byte, language string) (merged, error) {
	m := merged{fset: token.NewFileSet(), info: &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, FileVersions: map[*ast.File]string{},
	}}
	var err error
	if m.syntax, err = parser.ParseFile(m.fset, "bundle.go", source, parser.ParseComments); err != nil {
		return m, err
	}
	config := types.Config{Importer: p, GoVersion: language, Sizes: types.SizesFor("gc", "amd64")}
	m.pkg, err = config.Check("main", m.fset, []*ast.File{m.syntax}, m.info)
	return m, err
}

// typeCheck holds the bundle to the judge's language and standard library, and
// reports faults at their place in the original files.
func (p *program) typeCheck() error {
	source := p.emit(style{lines: true})
	reason := fmt.Sprintf("%s has Go %s", p.judge.Name, strings.TrimPrefix(p.judge.Go, "go"))
	if p.language != p.judge.Go {
		reason = "another package relies on the loop variables of " + p.language
	}
	m, err := p.parseMerged(source, p.language)
	if fault, ok := errors.AsType[types.Error](err); ok {
		return errorAt(m.fset.Position(fault.Pos), "%s (%s)", fault.Msg, reason)
	} else if faults, ok := errors.AsType[scanner.ErrorList](err); ok {
		return errorAt(faults[0].Pos, "this cannot be bundled: %s", faults[0].Msg)
	} else if err != nil {
		return err
	}

	// The analyser ignores packages older than Go 1.21, but goes by a file's version.
	if m, err = p.parseMerged(source, "go1.25"); err != nil {
		return err
	}
	m.info.FileVersions[m.syntax] = p.judge.Go
	var tooNew error
	_, err = stdversion.Analyzer.Run(&analysis.Pass{
		Analyzer: stdversion.Analyzer, Fset: m.fset, Files: []*ast.File{m.syntax}, Pkg: m.pkg, TypesInfo: m.info,
		ResultOf: map[*analysis.Analyzer]any{inspect.Analyzer: inspector.New([]*ast.File{m.syntax})},
		Report: func(d analysis.Diagnostic) {
			message, _, _ := strings.Cut(d.Message, " (")
			tooNew = cmp.Or(tooNew, errorAt(m.fset.Position(d.Pos), "%s (%s has Go %s)", message, p.judge.Name, strings.TrimPrefix(p.judge.Go, "go")))
		},
	})
	return cmp.Or(err, tooNew)
}

// compile builds the finished text with the installed Go. It runs in the user's
// module, which knows where the judge's libraries are.
func (p *program) compile(ctx context.Context, dir, scratch string, source []byte) error {
	path := filepath.Join(scratch, "main.go")
	if err := os.WriteFile(path, source, 0o644); err != nil {
		return err
	}
	language := gotool.Capped(ctx, dir, p.judge.Go)
	if _, err := gotool.Run(ctx, dir, p.env, "build", "-buildvcs=false", "-gcflags=-lang="+language, "-ldflags=-s -w", "-o", os.DevNull, path); err != nil {
		return fmt.Errorf("the bundle does not compile: %w", err)
	}
	return nil
}
