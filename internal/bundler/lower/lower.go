// Package lower rewrites one file of today's Go in the language of an older Go.
//
// It works in rounds. Each checks the file's types, and edits its text for one family of constructs, until none
// is left. Comments and line directives stay, and no edit adds a line.
package lower

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// Refusal is a construct that cannot be lowered.
type Refusal struct {
	At     token.Position
	Reason string
}

// Options configures File.
type Options struct {
	// Language is the version to reach, such as "go1.18".
	Language string
	Importer types.Importer
}

// rule lowers a construct that came with a version of Go. It reports whether the nodes within may be lowered in the same round.
type rule struct {
	since string
	apply func(r *round, at inspector.Cursor) (descend bool)
}

// The families take turns, since their edits could meet at the end of a statement.
var families = [][]rule{
	{{"go1.23", (*round).rangeOverFunc}},
	{{"go1.22", (*round).rangeOverInt}, {"go1.21", (*round).minOrMax}, {"go1.21", (*round).clear}, {"go1.20", (*round).sliceToArray}, {"go1.26", (*round).newOfValue}},
}

// lowering is what lasts from round to round.
type lowering struct {
	Options
	source   []byte
	refusals []Refusal
	// taken holds every name in the file, and helpers the name of each declaration that was added, by its text.
	taken   map[string]bool
	helpers map[string]string
	// checked is the source with its types, or nil after an edit.
	checked *round
}

// round is the file as it stands, with the changes to be made.
type round struct {
	*lowering
	fset   *token.FileSet
	syntax *ast.File
	pkg    *types.Package
	info   *types.Info
	edits  []edit
	added  strings.Builder
	// imported has the name of each imported package, by its path.
	imported map[string]string
}

type edit struct {
	from, to token.Pos
	text     string
}

// File lowers a main package that has no errors of type. What it refuses, it leaves as it is.
func File(source []byte, options Options) ([]byte, []Refusal, error) {
	l := &lowering{Options: options, source: source, taken: map[string]bool{}, helpers: map[string]string{}}
	for _, family := range families {
		rules := slices.DeleteFunc(slices.Clone(family), func(r rule) bool { return version.Compare(options.Language, r.since) >= 0 })
		for changed := len(rules) > 0; changed; {
			r, err := l.check()
			if err != nil {
				return nil, nil, err
			}
			changed = r.apply(rules)
		}
	}
	return l.source, l.refusals, nil
}

func (l *lowering) check() (_ *round, err error) {
	if l.checked != nil {
		return l.checked, nil
	}
	r := &round{lowering: l, fset: token.NewFileSet(), imported: map[string]string{}, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Scopes: map[ast.Node]*types.Scope{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
	}}
	if r.syntax, err = parser.ParseFile(r.fset, "bundle.go", l.source, parser.SkipObjectResolution); err != nil {
		return nil, err
	}
	r.syntax.GoVersion = ""
	// The caller's own check of the result reports any error.
	config := types.Config{Importer: l.Importer, Sizes: types.SizesFor("gc", "amd64"), Error: func(error) {}}
	r.pkg, _ = config.Check("main", r.fset, []*ast.File{r.syntax}, r.info)
	for node := range ast.Preorder(r.syntax) {
		if name, ok := node.(*ast.Ident); ok {
			l.taken[name.Name] = true
		}
	}
	for _, spec := range r.syntax.Imports {
		if name := r.info.PkgNameOf(spec); name != nil && name.Name() != "_" {
			r.imported[name.Imported().Path()] = name.Name()
		}
	}
	l.checked = r
	return r, nil
}

// apply makes the rules' edits, and reports whether there were any.
func (r *round) apply(rules []rule) bool {
	inspector.New([]*ast.File{r.syntax}).Root().Inspect(nil, func(at inspector.Cursor) bool {
		return !slices.ContainsFunc(rules, func(rule rule) bool { return !rule.apply(r, at) })
	})
	if len(r.edits) == 0 {
		return false
	}
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var out bytes.Buffer
	done := r.syntax.FileStart
	for _, e := range r.edits {
		if e.from >= done { // otherwise it lies in text that was moved, and the next round finds it there
			out.WriteString(r.between(done, e.from) + e.text)
			done = e.to
		}
	}
	out.WriteString(r.between(done, r.syntax.FileEnd) + r.added.String())
	r.source, r.checked = out.Bytes(), nil
	return true
}

func (r *round) replace(from, to token.Pos, text string) {
	r.edits = append(r.edits, edit{from, to, text})
}

func (r *round) insert(at token.Pos, text string) { r.replace(at, at, text) }

func (r *round) between(from, to token.Pos) string {
	return string(r.source[from-r.syntax.FileStart : to-r.syntax.FileStart])
}

func (r *round) text(node ast.Node) string { return r.between(node.Pos(), node.End()) }

func (r *round) refuse(node ast.Node, format string, args ...any) {
	refusal := Refusal{r.fset.Position(node.Pos()), fmt.Sprintf(format, args...)}
	refusal.At.Offset, refusal.At.Column = 0, 0 // which change from round to round
	if !slices.Contains(r.refusals, refusal) {
		r.refusals = append(r.refusals, refusal)
	}
}

// builtin returns the call at a cursor, if it is to a built-in function with one of these names.
func (r *round) builtin(at inspector.Cursor, names ...string) (call *ast.CallExpr, name string) {
	call, ok := at.Node().(*ast.CallExpr)
	if !ok {
		return nil, ""
	}
	callee, _ := ast.Unparen(call.Fun).(*ast.Ident)
	if b, ok := r.info.Uses[callee].(*types.Builtin); ok && slices.Contains(names, b.Name()) && r.info.TypeOf(call) != nil {
		return call, b.Name()
	}
	return nil, ""
}
