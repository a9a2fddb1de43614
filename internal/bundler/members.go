package bundler

import (
	"go/ast"
	"go/types"
)

// Unexported fields and methods of two packages are different even when they
// are spelled alike. In one package they would be the same, which matters where
// they meet: in an interface, or through embedding.

type memberKey struct {
	pkg  *types.Package
	name string
}

func isMember(object types.Object) bool {
	switch object := object.(type) {
	case *types.Var:
		return object.IsField()
	case *types.Func:
		return object.Signature().Recv() != nil
	}
	return false
}

// separateMembers renames a library's members that would meet a namesake.
func (p *program) separateMembers() {
	p.members = map[memberKey]string{}
	var interfaceMethods, methods []types.Object
	for _, u := range p.liveUnits() {
		info := u.file.info()
		p.walk(u, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				p.separate(promoted(info.Defs[node.Name].Type(), map[types.Type]bool{}))
			case *ast.StructType:
				p.separate(promoted(info.TypeOf(node), map[types.Type]bool{}))
			case *ast.InterfaceType:
				for method := range info.TypeOf(node).(*types.Interface).Methods() {
					interfaceMethods, methods = append(interfaceMethods, method), append(methods, method)
				}
			case *ast.FuncDecl:
				if node.Recv != nil {
					methods = append(methods, u.objects...)
				}
			}
		})
	}
	for _, wanted := range interfaceMethods {
		for _, method := range methods {
			if method.Name() == wanted.Name() {
				p.separate([]types.Object{method, wanted})
			}
		}
	}
}

// promoted lists the fields and methods of a type and of all that it embeds.
func promoted(t types.Type, seen map[types.Type]bool) (members []types.Object) {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		t = named.Origin()
		if seen[t] {
			return nil
		}
		seen[t] = true
		for method := range named.Methods() {
			members = append(members, method)
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Interface:
		for method := range t.Methods() {
			members = append(members, method)
		}
	case *types.Struct:
		for field := range t.Fields() {
			members = append(members, field)
			if field.Embedded() {
				members = append(members, promoted(field.Type(), seen)...)
			}
		}
	}
	return members
}

func (p *program) separate(members []types.Object) {
	first := map[string]*types.Package{}
	for _, member := range members {
		if member.Exported() || member.Name() == "_" || p.inside[member.Pkg()] == nil {
			continue
		}
		other := first[member.Name()]
		if other == nil {
			first[member.Name()] = member.Pkg()
		}
		for _, pkg := range []*types.Package{other, member.Pkg()} {
			key := memberKey{pkg, member.Name()}
			if other != nil && other != member.Pkg() && pkg != p.main.Types && p.members[key] == "" {
				p.members[key] = p.fresh(prefixed(pkg.Name(), member.Name()))
			}
		}
	}
}
