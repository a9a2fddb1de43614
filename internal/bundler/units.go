package bundler

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// unit is what is kept or dropped as one: a function, a type, one line of
// variables or constants, or a group of constants that count on each other.
type unit struct {
	file *file
	decl ast.Decl
	// node is decl, or one of its specs.
	node    ast.Node
	objects []types.Object
	live    bool
	// deferred marks a variable of main that must wait for the libraries.
	deferred bool
	// constant marks a variable that becomes a constant, and needs is its type.
	constant bool
	needs    *unit
}

func (p *program) collectUnits() {
	p.unitOf = map[types.Object]*unit{}
	for _, f := range p.files {
		for _, decl := range f.syntax.Decls {
			group, ok := decl.(*ast.GenDecl)
			switch {
			case !ok:
				p.addUnit(f, decl, decl, decl.(*ast.FuncDecl).Name)
			case group.Tok == token.IMPORT:
			case countsOnPosition(f, group):
				var names []*ast.Ident
				for _, spec := range group.Specs {
					names = append(names, specNames(spec)...)
				}
				p.addUnit(f, decl, decl, names...)
			default:
				for _, spec := range group.Specs {
					p.addUnit(f, decl, spec, specNames(spec)...)
				}
			}
		}
	}
}

func (p *program) addUnit(f *file, decl ast.Decl, node ast.Node, names ...*ast.Ident) {
	u := &unit{file: f, decl: decl, node: node}
	for _, name := range names {
		if object := f.info().Defs[name]; object != nil {
			u.objects = append(u.objects, object)
		}
	}
	// What the judge has stays an import.
	if len(u.objects) > 0 && !slices.ContainsFunc(u.objects, func(object types.Object) bool { return !p.judgeHas(object) }) {
		return
	}
	for _, object := range u.objects {
		if !p.judgeHas(object) {
			p.unitOf[object] = u
		}
	}
	p.units = append(p.units, u)
}

func specNames(spec ast.Spec) []*ast.Ident {
	if values, ok := spec.(*ast.ValueSpec); ok {
		return values.Names
	}
	return []*ast.Ident{spec.(*ast.TypeSpec).Name}
}

// countsOnPosition reports whether a group uses iota or repeats a value.
func countsOnPosition(f *file, group *ast.GenDecl) bool {
	if group.Tok != token.CONST {
		return false
	}
	for node := range ast.Preorder(group) {
		if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 0 {
			return true
		}
		if name, ok := node.(*ast.Ident); ok && f.info().Uses[name] == types.Universe.Lookup("iota") {
			return true
		}
	}
	return false
}

// variable returns the unit's spec if it declares variables.
func (u *unit) variable() *ast.ValueSpec {
	if group, ok := u.decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
		return u.node.(*ast.ValueSpec)
	}
	return nil
}

func (u *unit) isFunc(name string) bool {
	decl, ok := u.node.(*ast.FuncDecl)
	return ok && decl.Recv == nil && decl.Name.Name == name
}

// origin maps a member of an instantiated type back to its declaration.
func origin(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Func:
		return object.Origin()
	case *types.Var:
		return object.Origin()
	}
	return object
}

func isPackageLevel(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// nameOf returns the identifier in x, pkg.x or x[T].
func nameOf(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return expr.Sel
	case *ast.IndexExpr:
		return nameOf(expr.X)
	case *ast.IndexListExpr:
		return nameOf(expr.X)
	}
	return nil
}

// calleeName returns the full name of the function that a call names, or "".
func (f *file) calleeName(call *ast.CallExpr) string {
	if callee, ok := f.info().Uses[nameOf(call.Fun)].(*types.Func); ok {
		return callee.FullName()
	}
	return ""
}

var harmlessCalls = []string{
	"errors.New", "regexp.MustCompile", solverPath + ".NewMix", solverPath + ".NewRand",
	solverPath + ".stackLayers", solverPath + "/grid.tabulateRings", heuristicsPath + ".newThresholds",
	solverPath + ".Float", solverPath + ".LogFloat", solverPath + ".Int", solverPath + ".Choice",
}

// inspectInitialiser reports whether running a variable's initialiser can have
// an effect, and whether it reads other variables.
func (u *unit) inspectInitialiser() (acts, reads bool) {
	info := u.file.info()
	for _, value := range u.variable().Values {
		ast.Inspect(value, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				return false
			case *ast.UnaryExpr:
				acts = acts || node.Op == token.ARROW
			case *ast.Ident:
				_, isVar := info.Uses[node].(*types.Var)
				reads = reads || isVar && isPackageLevel(info.Uses[node])
			case *ast.CallExpr:
				fun := info.Types[node.Fun]
				harmless := fun.IsType() || fun.IsBuiltin() && nameOf(node.Fun).Name != "copy" && nameOf(node.Fun).Name != "append"
				acts = acts || !harmless && !slices.Contains(harmlessCalls, u.file.calleeName(node))
			}
			return true
		})
	}
	return acts, reads
}
