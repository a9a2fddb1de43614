package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// fresh returns a name that is nowhere in the file.
func (l *lowering) fresh(base string) string {
	name := base
	for n := 2; l.taken[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	l.taken[name] = true
	return name
}

// local returns a name for a variable of a statement, which hides nothing that the statement uses.
func (r *round) local(base string, statement ast.Node) string {
	used := map[string]bool{}
	for node := range ast.Preorder(statement) {
		if name, ok := node.(*ast.Ident); ok {
			used[name.Name] = true
		}
	}
	if used[base] {
		return r.fresh(base)
	}
	return base
}

// helper adds a declaration to the file, once, and returns its name. In its text, NAME stands for that.
func (r *round) helper(base, declaration string) string {
	if r.helpers[declaration] == "" {
		r.helpers[declaration] = r.fresh(base)
		r.added.WriteString("\n" + strings.Replace(declaration, "NAME", r.helpers[declaration], 1) + "\n")
	}
	return r.helpers[declaration]
}

// importName returns the name of a package outside any function, and imports it if need be.
func (r *round) importName(pkg *types.Package) string {
	if pkg == r.pkg {
		return ""
	}
	if r.imported[pkg.Path()] == "" {
		r.imported[pkg.Path()] = r.fresh(pkg.Name())
		r.insert(r.syntax.Name.End(), fmt.Sprintf("; import %s %q", r.imported[pkg.Path()], pkg.Path()))
	}
	return r.imported[pkg.Path()]
}

// means reports whether a text stands for a type at a place.
func (r *round) means(text string, t types.Type, at token.Pos) bool {
	found, err := types.Eval(r.fset, r.pkg, at, text)
	return err == nil && found.IsType() && types.Identical(found.Type, t)
}

// globalName spells a type outside any function, or gives "" if it has a local part.
func (r *round) globalName(t types.Type) string {
	for part := range partsOf(t) {
		switch part := part.(type) {
		case *types.TypeParam:
			return ""
		case interface{ Obj() *types.TypeName }:
			if name := part.Obj(); name.Pkg() != nil && (name.Parent() != name.Pkg().Scope() || name.Pkg() != r.pkg && !name.Exported()) {
				return ""
			}
		}
	}
	return types.TypeString(t, r.importName)
}

// typeName spells a type at a place, through an alias if its own name is hidden there. It gives "" if nothing can.
func (r *round) typeName(t types.Type, at token.Pos) string {
	text := types.TypeString(t, func(pkg *types.Package) string { return r.imported[pkg.Path()] })
	if r.means(text, t, at) {
		return text
	}
	if global := r.globalName(t); global != "" {
		return r.helper("hiddenType", "type NAME = "+global)
	}
	return ""
}

// partsOf visits a type and all that its spelling mentions.
func partsOf(t types.Type) iter.Seq[types.Type] {
	return func(yield func(types.Type) bool) {
		for queue := []types.Type{t}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			switch t := queue[0].(type) {
			case interface{ TypeArgs() *types.TypeList }:
				queue = slices.AppendSeq(queue, t.TypeArgs().Types())
			case *types.Map:
				queue = append(queue, t.Key(), t.Elem())
			case interface{ Elem() types.Type }:
				queue = append(queue, t.Elem())
			case *types.Signature:
				queue = append(queue, t.Params(), t.Results())
			case *types.Tuple:
				for v := range t.Variables() {
					queue = append(queue, v.Type())
				}
			case *types.Struct:
				for field := range t.Fields() {
					queue = append(queue, field.Type())
				}
			}
		}
	}
}

// coreOf returns a type's underlying type. For a type parameter it is that of the first term of its constraint.
func coreOf(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if _, isParam := types.Unalias(t).(*types.TypeParam); !isParam {
		return t.Underlying()
	}
	return firstTerm(t.Underlying())
}

func firstTerm(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Union:
		return firstTerm(t.Term(0).Type())
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if term := firstTerm(embedded); term != nil {
				return term
			}
		}
		return nil
	default:
		return t
	}
}
