package bundler

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/analysis/passes/stdversion"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/refactor/satisfy"
)

// need is a place where a bundle relies on an object.
type need struct {
	object types.Object
	at     token.Pos
	// reason says why the judge lacks the object.
	reason string
}

// tooNewFor lists what a bundle needs of the standard library that a version of Go lacks.
// Interfaces are looked into only if the bundle is well typed.
func (m merged) tooNewFor(goVersion string, wellTyped bool) (lacking []need) {
	var needs []need
	for name, object := range m.info.Uses {
		needs = append(needs, need{object: object, at: name.Pos()})
	}
	if wellTyped {
		needs = append(needs, m.methodsForInterfaces()...)
	}
	var objects []types.Object
	for _, n := range needs {
		objects = append(objects, n.object)
	}
	reasons := newerThan(goVersion, objects)
	for _, n := range needs {
		if n.reason = reasons[n.object]; n.reason != "" {
			lacking = append(lacking, n)
		}
	}
	return lacking
}

// methodsForInterfaces lists the methods that are never named, but let a type fit an interface or a constraint.
func (m merged) methodsForInterfaces() (needs []need) {
	fit := func(t, wanted types.Type, at token.Pos) {
		methods, ok := wanted.Underlying().(*types.Interface)
		for i := 0; ok && i < methods.NumMethods(); i++ {
			if method, _, _ := types.LookupFieldOrMethod(t, true, m.pkg, methods.Method(i).Name()); method != nil {
				needs = append(needs, need{object: method, at: at})
			}
		}
	}
	for _, declaration := range m.syntax.Decls {
		var finder satisfy.Finder
		finder.Find(m.info, []*ast.File{{Decls: []ast.Decl{declaration}}})
		for assignment := range finder.Result {
			fit(assignment.RHS, assignment.LHS, declaration.Pos())
		}
	}
	// Any value may come to a type assertion.
	var valueTypes typeutil.Map
	for _, expression := range m.info.Types {
		if expression.IsValue() && !types.IsInterface(expression.Type) {
			valueTypes.Set(expression.Type, true)
		}
	}
	for _, asserted := range m.assertedTypes() {
		wanted, ok := m.info.TypeOf(asserted).Underlying().(*types.Interface)
		if !ok || wanted.Empty() {
			continue
		}
		for _, t := range valueTypes.Keys() {
			if types.Implements(t, wanted) {
				fit(t, wanted, asserted.Pos())
			}
		}
	}
	for name, instance := range m.info.Instances {
		if generic, ok := m.info.Uses[name].Type().(interface{ TypeParams() *types.TypeParamList }); ok {
			for i := range generic.TypeParams().Len() {
				fit(instance.TypeArgs.At(i), generic.TypeParams().At(i).Constraint(), name.Pos())
			}
		}
	}
	return needs
}

// assertedTypes lists the types that assertions and type switches ask for.
func (m merged) assertedTypes() (asserted []ast.Expr) {
	for node := range ast.Preorder(m.syntax) {
		switch node := node.(type) {
		case *ast.TypeAssertExpr:
			if node.Type != nil {
				asserted = append(asserted, node.Type)
			}
		case *ast.TypeSwitchStmt:
			for _, clause := range node.Body.List {
				asserted = append(asserted, clause.(*ast.CaseClause).List...)
			}
		}
	}
	return asserted
}

// newerThan says, for those objects of the standard library that a version of Go lacks, which they require.
func newerThan(goVersion string, objects []types.Object) map[types.Object]string {
	// Go's lists leave out the methods of unexported types. Those came with the first interface that declares them.
	declarers, asked := map[types.Object][]types.Object{}, slices.Clone(objects)
	for _, object := range objects {
		if owner := ownerOf(object); owner != nil && !owner.Exported() && declarers[object] == nil && object.Exported() {
			declarers[object] = interfacesDeclaring(object)
			asked = append(asked, declarers[object]...)
		}
	}
	reasons := listedAsNewerThan(goVersion, asked)
	isOld := func(object types.Object) bool { return reasons[object] == "" }
	for method, interfaces := range declarers {
		if len(interfaces) > 0 && !slices.ContainsFunc(interfaces, isOld) {
			reasons[method] = fmt.Sprintf("the method %s came with its interface, and %s", method.Name(), reasons[interfaces[0]])
		}
	}
	return reasons
}

// interfacesDeclaring returns the exported interfaces of a method's package that have a method of its name.
func interfacesDeclaring(method types.Object) (interfaces []types.Object) {
	scope := method.Pkg().Scope()
	for _, name := range scope.Names() {
		if object, ok := scope.Lookup(name).(*types.TypeName); ok && object.Exported() && types.IsInterface(object.Type()) {
			if found, _, _ := types.LookupFieldOrMethod(object.Type(), false, method.Pkg(), method.Name()); found != nil {
				interfaces = append(interfaces, object)
			}
		}
	}
	return interfaces
}

func listedAsNewerThan(goVersion string, objects []types.Object) map[types.Object]string {
	// Only the analyser knows, so it is shown a file that uses each.
	uses, info := &ast.ValueSpec{Type: ast.NewIdent("int")}, newInfo()
	for i, object := range objects {
		name := &ast.Ident{NamePos: token.Pos(i + 1), Name: object.Name()}
		uses.Names, info.Uses[name] = append(uses.Names, name), object
	}
	files := []*ast.File{{Name: ast.NewIdent("main"), Decls: []ast.Decl{&ast.GenDecl{Specs: []ast.Spec{uses}}}}}
	info.FileVersions[files[0]] = goVersion
	// It goes by the file's version, but passes over a package older than Go 1.21.
	pkg, _ := (&types.Config{GoVersion: "go1.21"}).Check("main", token.NewFileSet(), nil, nil)
	reasons := map[types.Object]string{}
	_, _ = stdversion.Analyzer.Run(&analysis.Pass{ // it never fails
		Analyzer: stdversion.Analyzer, Files: files, Pkg: pkg, TypesInfo: info,
		ResultOf: map[*analysis.Analyzer]any{inspect.Analyzer: inspector.New(files)},
		Report: func(d analysis.Diagnostic) {
			reasons[objects[d.Pos-1]], _, _ = strings.Cut(d.Message, " (")
		},
	})
	return reasons
}
