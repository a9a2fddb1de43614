package bundler

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Go calls a method of a type parameter through a table, and never inlines it. So the bundle has
// a copy of each of yaki's searches, with no type parameters, for each type that it is used with.
// A generic function or type is either copied for all its uses or left as it is.
type specialisation struct {
	scope specialising
	// copies lists the copies of each generic that is specialised.
	copies map[types.Object][]*instance
	// aliases take the place of type parameters, as no variable of the library can hide them.
	aliases []*alias
	// erased holds the type parameters and arguments that are left out.
	erased map[ast.Node]bool
	// paramIndex gives the place of each type parameter in its list, also where a method declares it again.
	paramIndex map[types.Object]int
	// current is the copy being traced or written, if any.
	current *instance
}

// specialising says which generics are copied.
type specialising int

const (
	nothing specialising = iota
	searchesOnly
	// An old Go runs generic code slowly, so the functions that are borrowed for it are copied too.
	searchesAndBorrowed
)

// instance is a generic with all its type arguments known.
type instance struct {
	generic types.Object
	args    []*alias
	name    string
}

// alias is a type argument. Type parameters in it mean what they do within an instance.
type alias struct {
	t         types.Type
	within    *instance
	key, name string
}

func typeParams(object types.Object) *types.TypeParamList {
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		return generic.TypeParams()
	}
	return nil
}

// genericOf returns the generic function or type that a unit declares or is a method of, or nil.
func genericOf(u *unit) (generic types.Object, params *types.TypeParamList) {
	if len(u.objects) != 1 || u.variable() != nil {
		return nil, nil
	}
	generic, params = u.objects[0], typeParams(u.objects[0])
	if decl, ok := u.node.(*ast.FuncDecl); ok && decl.Recv != nil {
		receiver := decl.Recv.List[0].Type
		if pointer, ok := ast.Unparen(receiver).(*ast.StarExpr); ok {
			receiver = pointer.X
		}
		generic, params = u.file.info().Uses[nameOf(receiver)], generic.(*types.Func).Signature().RecvTypeParams()
	}
	if params.Len() == 0 {
		return nil, nil
	}
	return generic, params
}

// maySpecialise holds for yaki's searches, and for the user's own functions that could be
// one. The user's types keep their parameters, which show in their names under reflection.
func (p *program) maySpecialise(generic types.Object) bool {
	isSearch := func(pkg *types.Package) bool { return isSearchPackage(pkg.Path()) }
	if isSearch(generic.Pkg()) {
		return true
	}
	_, isFunc := generic.(*types.Func)
	if pkg := p.inside[generic.Pkg()]; p.isBorrowed(pkg) {
		return isFunc && pkg != p.standIn && p.scope == searchesAndBorrowed
	}
	return isFunc && !isYaki(p.inside[generic.Pkg()]) && slices.ContainsFunc(generic.Pkg().Imports(), isSearch)
}

// eachInstance visits the places in a unit that give a generic its type arguments.
func (p *program) eachInstance(u *unit, visit func(generic types.Object, args *types.TypeList)) {
	p.walk(u, func(node ast.Node) {
		name, _ := node.(*ast.Ident)
		if instance, ok := u.file.info().Instances[name]; ok {
			visit(origin(u.file.info().Uses[name]), instance.TypeArgs)
		}
	})
}

// chooseGenerics returns the units of each generic whose type arguments can always be named.
func (p *program) chooseGenerics() map[types.Object][]*unit {
	chosen, owner := map[types.Object][]*unit{}, map[types.Object]types.Object{}
	for _, u := range p.liveUnits() {
		if generic, params := genericOf(u); generic != nil && p.maySpecialise(generic) {
			chosen[generic] = append(chosen[generic], u)
			for param := range params.TypeParams() {
				owner[param.Obj()], p.paramIndex[param.Obj()] = generic, param.Index()
			}
		}
	}
	isLocal := func(name types.Object) bool {
		_, isType := name.(*types.TypeName)
		return isType && name.Pkg() != nil && !isPackageLevel(name) && chosen[owner[name]] == nil
	}
	for before := -1; len(chosen) != before; {
		before = len(chosen)
		for _, u := range p.liveUnits() {
			p.eachInstance(u, func(generic types.Object, args *types.TypeList) {
				for arg := range args.Types() {
					if slices.ContainsFunc(namesIn(arg), isLocal) {
						delete(chosen, generic)
					}
				}
			})
		}
	}
	return chosen
}

func (p *program) specialise() {
	p.copies, p.erased, p.paramIndex = map[types.Object][]*instance{}, map[ast.Node]bool{}, map[types.Object]int{}
	chosen := p.chooseGenerics()
	clear(p.paramIndex)
	for generic, units := range chosen {
		p.copies[generic] = []*instance{}
		for _, u := range units {
			_, params := genericOf(u)
			for param := range params.TypeParams() {
				p.paramIndex[param.Obj()] = param.Index()
			}
		}
	}
	live := p.liveUnits()
	for _, u := range live {
		p.walk(u, func(node ast.Node) { p.eraseConstraints(u, node) })
	}
	p.markLive() // the constraints are gone, but p.dynamic still has their methods
	p.traceCopies(chosen)
	for _, u := range live {
		p.walk(u, func(node ast.Node) { p.eraseArguments(u, node) })
	}
	for _, a := range p.aliases {
		for _, name := range namesIn(a.t) {
			p.addReference(name, nil, token.NoPos)
		}
	}
}

// traceCopies finds the copies that plain code needs, and then those that each copy needs.
func (p *program) traceCopies(chosen map[types.Object][]*unit) {
	var queue []*instance
	trace := func(u *unit) {
		p.eachInstance(u, func(generic types.Object, args *types.TypeList) {
			if p.isCopied(generic) && p.copyFor(generic, args) == nil {
				added := &instance{generic: generic, args: p.aliasesFor(generic, args)}
				p.copies[generic] = append(p.copies[generic], added)
				queue = append(queue, added)
			}
		})
	}
	for _, u := range p.liveUnits() {
		if generic, _ := genericOf(u); !p.isCopied(generic) {
			trace(u)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p.current = queue[0]
		for _, u := range chosen[p.current.generic] {
			if u.live {
				trace(u)
			}
		}
	}
	p.current = nil
}

func (p *program) isCopied(generic types.Object) bool { return p.copies[generic] != nil }

// copyFor returns the copy that has these arguments, as they are meant in the current one, or nil.
func (p *program) copyFor(generic types.Object, args *types.TypeList) *instance {
	wanted := p.aliasesFor(generic, args)
	for _, known := range p.copies[generic] {
		if slices.Equal(known.args, wanted) {
			return known
		}
	}
	return nil
}

func (p *program) aliasesFor(generic types.Object, args *types.TypeList) (aliases []*alias) {
	for i := range args.Len() {
		key := p.typeKey(args.At(i))
		at := slices.IndexFunc(p.aliases, func(a *alias) bool { return a.key == key })
		if at < 0 {
			role := map[string]string{"S": "stateType", "M": "moveType"}[typeParams(generic).At(i).Obj().Name()]
			at = len(p.aliases)
			p.aliases = append(p.aliases, &alias{args.At(i), p.current, key, cmp.Or(role, "itemType")})
		}
		aliases = append(aliases, p.aliases[at])
	}
	return aliases
}

// argumentFor returns what a type parameter stands for in the current copy, or nil.
func (p *program) argumentFor(name types.Object) *alias {
	if index, replaced := p.paramIndex[name]; replaced && p.current != nil {
		return p.current.args[index]
	}
	return nil
}

// typeKey is the same for identical types.
func (p *program) typeKey(t types.Type) string {
	return typeWriter{name: func(name types.Object) string {
		if argument := p.argumentFor(name); argument != nil {
			return argument.key
		}
		if name.Pkg() == nil {
			return strings.NewReplacer("byte", "uint8", "rune", "int32").Replace(name.Name())
		}
		if isMember(name) {
			return name.Id()
		}
		return fmt.Sprint(name.Pkg().Path(), ".", name.Name())
	}}.write(t)
}

// copyName returns the name of the copy that a type is an instance of, or "".
func (p *program) copyName(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && p.isCopied(named.Obj()) {
		if copied := p.copyFor(named.Obj(), named.TypeArgs()); copied != nil {
			return copied.name
		}
	}
	return ""
}

// nameCopies gives a generic's own name to its first copy.
func (p *program) nameCopies() {
	for _, a := range p.aliases {
		a.name = p.fresh(a.name)
	}
	for _, u := range p.liveUnits() {
		for _, object := range u.objects {
			for i, copied := range p.copies[object] {
				copied.name = p.names[object]
				if i > 0 {
					copied.name = p.fresh(copied.name)
				}
			}
		}
	}
}

func (p *program) eraseConstraints(u *unit, node ast.Node) {
	var params *ast.FieldList
	switch node := node.(type) {
	case *ast.FuncDecl:
		params = node.Type.TypeParams
	case *ast.TypeSpec:
		params = node.TypeParams
	}
	if params != nil && node == u.node && p.isCopied(u.objects[0]) {
		p.erased[params] = true
		u.file.splice(params.Pos(), params.End(), "")
	}
}

func (p *program) eraseArguments(u *unit, node ast.Node) {
	if generic, args := splitIndex(node); generic != nil && p.isCopied(origin(u.file.info().Uses[nameOf(generic)])) {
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
