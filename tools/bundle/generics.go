package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"
)

// Go calls a method of a type parameter through a table, and never inlines it.
// So where a program uses one of yaki's searches with one state type only, the
// bundle makes that search an ordinary function of that type.
type specialisation struct {
	// plain holds the generic functions and types that lose their parameters.
	plain map[types.Object]bool
	// aliasOf maps their type parameters to the aliases that take their place.
	aliasOf map[types.Object]*types.TypeName
	aliases []*types.TypeName
	// erased holds the type parameters and arguments that are left out.
	erased map[ast.Node]bool
}

func typeParams(object types.Object) *types.TypeParamList {
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		return generic.TypeParams()
	}
	return nil
}

// argumentFlow records which arguments each type parameter is given.
type argumentFlow struct {
	given map[*types.TypeParam][]types.Type
	owner map[*types.TypeParam]types.Object
	// declared maps a method's own copy of a type parameter to its type's.
	declared map[*types.TypeParam]*types.TypeParam
}

func (p *program) traceArguments() argumentFlow {
	flow := argumentFlow{map[*types.TypeParam][]types.Type{}, map[*types.TypeParam]types.Object{}, map[*types.TypeParam]*types.TypeParam{}}
	for _, u := range p.liveUnits() {
		if decl, ok := u.node.(*ast.FuncDecl); ok && decl.Recv != nil && len(u.objects) > 0 {
			signature := u.objects[0].(*types.Func).Signature()
			for i := range signature.RecvTypeParams().Len() {
				receiver := decl.Recv.List[0].Type
				if pointer, ok := ast.Unparen(receiver).(*ast.StarExpr); ok {
					receiver = pointer.X
				}
				flow.declared[signature.RecvTypeParams().At(i)] = typeParams(u.file.info().Uses[nameOf(receiver)]).At(i)
			}
		}
		p.walk(u, func(node ast.Node) {
			name, _ := node.(*ast.Ident)
			instance, ok := u.file.info().Instances[name]
			generic := origin(u.file.info().Uses[name])
			for i := 0; ok && p.maySpecialise(generic) && i < instance.TypeArgs.Len(); i++ {
				param := typeParams(generic).At(i)
				flow.given[param], flow.owner[param] = append(flow.given[param], instance.TypeArgs.At(i)), generic
			}
		})
	}
	return flow
}

// maySpecialise holds for yaki's searches, and for the user's own functions that could be
// one. The user's types keep their parameters, which show in their names under reflection.
func (p *program) maySpecialise(generic types.Object) bool {
	if path := generic.Pkg().Path(); path == heuristicsPath || path == heuristicsPath+"/game" {
		return true
	}
	_, isFunc := generic.(*types.Func)
	pkg := p.inside[generic.Pkg()]
	return isFunc && pkg != nil && pkg.Imports[heuristicsPath] != nil && !isYaki(pkg)
}

// only returns the one concrete type that reaches a parameter, or nil.
func (flow argumentFlow) only(param *types.TypeParam) (found types.Type) {
	for queue, seen := []*types.TypeParam{param}, map[*types.TypeParam]bool{}; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		if declared := flow.declared[current]; declared != nil {
			current = declared
		}
		if flow.owner[current] == nil {
			return nil
		}
		for _, arg := range flow.given[current] {
			if outer, ok := arg.(*types.TypeParam); ok {
				if !seen[outer] {
					queue, seen[outer] = append(queue, outer), true
				}
			} else if !spellableAnywhere(arg) || found != nil && !types.Identical(found, arg) {
				return nil
			} else {
				found = arg
			}
		}
	}
	return found
}

func spellableAnywhere(t types.Type) bool {
	return !slices.ContainsFunc(namesIn(t), func(name types.Object) bool {
		_, isType := name.(*types.TypeName)
		return isType && name.Pkg() != nil && !isPackageLevel(name)
	})
}

func (p *program) specialise() {
	p.plain, p.aliasOf, p.erased = map[types.Object]bool{}, map[types.Object]*types.TypeName{}, map[ast.Node]bool{}
	flow := p.traceArguments()
	for _, u := range p.liveUnits() {
		if len(u.objects) != 1 || typeParams(u.objects[0]).Len() == 0 {
			continue
		}
		params := slices.Collect(typeParams(u.objects[0]).TypeParams())
		if slices.ContainsFunc(params, func(param *types.TypeParam) bool { return flow.only(param) == nil }) {
			continue
		}
		p.plain[u.objects[0]] = true
		for _, param := range params {
			p.aliasOf[param.Obj()] = p.aliasFor(param, flow.only(param))
		}
	}
	for own, declared := range flow.declared {
		if alias := p.aliasOf[declared.Obj()]; alias != nil {
			p.aliasOf[own.Obj()] = alias
		}
	}
	for _, u := range p.liveUnits() {
		p.walk(u, func(node ast.Node) { p.eraseParameters(u, node) })
	}
	p.markLive() // the constraints are gone, but p.dynamic still has their methods
	for _, alias := range p.aliases {
		for _, name := range namesIn(alias.Type()) {
			p.addReference(name, nil, token.NoPos)
		}
	}
	p.applyFolds()
}

// aliasFor gives a type a name that no variable of the library can hide.
func (p *program) aliasFor(param *types.TypeParam, t types.Type) *types.TypeName {
	for _, alias := range p.aliases {
		if types.Identical(alias.Type(), t) {
			return alias
		}
	}
	name := map[string]string{"S": "stateType", "M": "moveType"}[param.Obj().Name()]
	if name == "" {
		name = "itemType"
	}
	alias := types.NewTypeName(token.NoPos, param.Obj().Pkg(), name, t)
	p.aliases = append(p.aliases, alias)
	return alias
}

func (p *program) eraseParameters(u *unit, node ast.Node) {
	var params *ast.FieldList
	switch node := node.(type) {
	case *ast.FuncDecl:
		params = node.Type.TypeParams
	case *ast.TypeSpec:
		params = node.TypeParams
	}
	if params != nil && node == u.node && p.plain[u.objects[0]] {
		p.erased[params] = true
		u.file.splice(params.Pos(), params.End(), "")
	}
	if generic, args := splitIndex(node); generic != nil && p.plain[origin(u.file.info().Uses[nameOf(generic)])] {
		for _, arg := range args {
			p.erased[arg] = true
		}
		u.file.splice(generic.End(), node.End(), "")
	}
}

func splitIndex(node ast.Node) (ast.Expr, []ast.Expr) {
	switch node := node.(type) {
	case *ast.IndexExpr:
		return node.X, []ast.Expr{node.Index}
	case *ast.IndexListExpr:
		return node.X, node.Indices
	}
	return nil, nil
}

// spellTypeArguments writes out every inferred type argument for a Go older than
// 1.21, which infers far less than today's.
func (p *program) spellTypeArguments() (err error) {
	if version.Compare(p.judge.Go, "go1.21") >= 0 {
		return nil
	}
	for _, u := range p.liveUnits() {
		f, written := u.file, map[*ast.Ident][]ast.Expr{}
		p.walk(u, func(node ast.Node) {
			if spec, ok := node.(*ast.TypeSpec); ok && err == nil {
				err = p.refuseLocalType(u, spec)
			}
			if generic, args := splitIndex(node); generic != nil {
				written[nameOf(generic)] = args
			}
			name, _ := node.(*ast.Ident)
			instance, ok := f.info().Instances[name]
			given := written[name]
			if !ok || len(given) >= instance.TypeArgs.Len() || p.plain[origin(f.info().Uses[name])] {
				return
			}
			missing := slices.Collect(instance.TypeArgs.Types())[len(given):]
			for _, t := range missing {
				for _, used := range namesIn(t) {
					if p.hiddenLocalType(f, used, name.Pos()) {
						return // inference is the only way to say it
					}
					p.addReference(used, f, name.Pos())
				}
			}
			at, opening, closing := name.End(), "[", "]"
			if len(given) > 0 {
				at, opening, closing = given[len(given)-1].End(), ", ", ""
			}
			f.spliceLater(at, at, func() string {
				var texts []string
				for _, t := range missing {
					texts = append(texts, p.typeText(t))
				}
				return opening + strings.Join(texts, ", ") + closing
			})
		})
	}
	return err
}

// hiddenLocalType reports whether a type that cannot be renamed is out of sight.
func (p *program) hiddenLocalType(f *file, name types.Object, pos token.Pos) bool {
	if _, isType := name.(*types.TypeName); !isType || p.aliasOf[name] != nil {
		return false
	}
	if isPackageLevel(name) {
		return p.inside[name.Pkg()] == nil && !name.Exported()
	}
	_, visible := f.pkg.Types.Scope().Innermost(pos).LookupParent(name.Name(), pos)
	return visible != name && !isPackageLevel(visible)
}

func (p *program) refuseLocalType(u *unit, spec *ast.TypeSpec) error {
	if _, inFunc := u.node.(*ast.FuncDecl); !inFunc || len(u.objects) == 0 || version.Compare(p.judge.Go, "go1.20") >= 0 {
		return nil
	}
	if s := u.objects[0].(*types.Func).Signature(); s.TypeParams().Len()+s.RecvTypeParams().Len() > 0 {
		return p.errorAt(spec.Pos(), "a type declared inside a generic function requires go1.20, but %s has %s", p.judge.Name, p.judge.Go)
	}
	return nil
}
