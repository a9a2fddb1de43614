package bundler

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/bundler/lower"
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

func newInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Instances: map[*ast.Ident]types.Instance{}, Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
}

// lowered emits the bundle in its language.
func (p *program) lowered(s style) ([]byte, []lower.Refusal, error) {
	source, refusals, err := lower.File(p.emit(s), lower.Options{Language: p.language, Importer: p})
	if faults, ok := errors.AsType[scanner.ErrorList](err); ok {
		err = errorAt(faults[0].Pos, "this cannot be bundled: %s", faults[0].Msg)
	}
	return source, refusals, err
}

// parseMerged returns every fault under the bundle's language, each at its place in the original files if the source has line directives.
func (p *program) parseMerged(source []byte) (m merged, faults []error) {
	m = merged{fset: token.NewFileSet(), info: newInfo()}
	var err error
	if m.syntax, err = parser.ParseFile(m.fset, "bundle.go", source, parser.ParseComments); err != nil {
		return m, []error{fmt.Errorf("this cannot be bundled: %w", err)}
	}
	config := types.Config{Importer: p, GoVersion: p.language, Sizes: types.SizesFor("gc", "amd64"), Error: func(err error) {
		if fault, ok := errors.AsType[types.Error](err); ok && !strings.HasPrefix(fault.Msg, "\t") { // which continues the one before
			faults = append(faults, errorAt(m.fset.Position(fault.Pos), "%s (%s)", fault.Msg, p.whyThisLanguage()))
		}
	}}
	m.pkg, _ = config.Check("main", m.fset, []*ast.File{m.syntax}, m.info)
	return m, faults
}

func (p *program) whyThisLanguage() string {
	if p.language != p.judge.Go {
		return "another package relies on the loop variables of " + p.language
	}
	return fmt.Sprintf("%s has Go %s", p.judge.Name, strings.TrimPrefix(p.judge.Go, "go"))
}

// typeCheck holds the bundle to the judge's language and standard library, and reports all that it must refuse.
func (p *program) typeCheck() error {
	source, refusals, err := p.lowered(style{lines: true})
	if err != nil {
		return err
	}
	all := slices.Clone(p.refusals)
	for _, refusal := range refusals {
		all = append(all, errorAt(refusal.At, "%s (%s)", refusal.Reason, p.whyThisLanguage()))
	}
	m, faults := p.parseMerged(source)
	all = append(all, faults...)
	for _, need := range m.tooNewFor(p.judge.Go, len(faults) == 0) {
		all = append(all, errorAt(m.fset.Position(need.at), "%s (%s)", need.reason, p.whyThisLanguage()))
	}
	return oneForEachLine(all)
}

// oneForEachLine joins errors in the order of their places. A line's later errors mostly follow from its first.
func oneForEachLine(all []error) error {
	place := func(err error) (at token.Position) {
		if placed, ok := errors.AsType[placedError](err); ok {
			at.Filename, at.Line = placed.at.Filename, placed.at.Line
		}
		return at
	}
	slices.SortStableFunc(all, func(a, b error) int {
		return cmp.Or(cmp.Compare(place(a).Filename, place(b).Filename), cmp.Compare(place(a).Line, place(b).Line))
	})
	return errors.Join(slices.CompactFunc(all, func(a, b error) bool { return place(a) == place(b) })...)
}
