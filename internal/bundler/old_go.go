package bundler

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"
)

// spellTypeArguments writes out every inferred type argument for a Go older than
// 1.21, which infers far less than today's.
func (p *program) spellTypeArguments() {
	if version.Compare(p.judge.Go, "go1.21") >= 0 {
		return
	}
	for _, u := range p.liveUnits() {
		f, written := u.file, map[*ast.Ident][]ast.Expr{}
		p.walk(u, func(node ast.Node) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				p.refuseLocalType(u, spec)
			}
			if generic, args := splitIndex(node); generic != nil {
				written[nameOf(generic)] = args
			}
			name, _ := node.(*ast.Ident)
			instance, ok := f.info().Instances[name]
			given := written[name]
			if !ok || len(given) >= instance.TypeArgs.Len() || p.isCopied(origin(f.info().Uses[name])) {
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
}

// hiddenLocalType reports whether a type that cannot be renamed is out of sight.
func (p *program) hiddenLocalType(f *file, name types.Object, pos token.Pos) bool {
	_, replaced := p.paramIndex[name]
	if _, isType := name.(*types.TypeName); !isType || replaced {
		return false
	}
	if isPackageLevel(name) {
		return p.inside[name.Pkg()] == nil && !name.Exported()
	}
	_, visible := f.pkg.Types.Scope().Innermost(pos).LookupParent(name.Name(), pos)
	return visible != name && !isPackageLevel(visible)
}

func (p *program) refuseLocalType(u *unit, spec *ast.TypeSpec) {
	if _, inFunc := u.node.(*ast.FuncDecl); !inFunc || len(u.objects) == 0 || version.Compare(p.judge.Go, "go1.20") >= 0 {
		return
	}
	if generic, _ := genericOf(u); generic != nil && !p.isCopied(generic) {
		p.refuse(spec.Pos(), "a type declared inside a generic function requires go1.20, but %s has %s", p.judge.Name, p.judge.Go)
	}
}

// refuseConstraintCycles finds a constraint that leads back to the type being declared, which
// only Go 1.26 allows. It meets the declarations in the order in which an older compiler does.
func (p *program) refuseConstraintCycles() {
	if version.Compare(p.judge.Go, "go1.26") >= 0 {
		return
	}
	open, done := map[*unit]bool{}, map[*unit]bool{}
	var visit func(u *unit)
	visit = func(u *unit) {
		spec, isType := u.node.(*ast.TypeSpec)
		if !isType || done[u] {
			return
		}
		open[u], done[u] = true, true
		p.walk(u, func(node ast.Node) {
			name, _ := node.(*ast.Ident)
			used := p.unitOf[u.file.info().Uses[name]]
			if used == nil {
				return
			}
			inConstraint := spec.TypeParams != nil && name.Pos() < spec.TypeParams.End()
			if generic, _ := genericOf(used); inConstraint && open[used] && generic != nil {
				p.refuse(name.Pos(), "a constraint that leads back to %s requires go1.26, but %s has %s; constrain the parameter with any here",
					name.Name, p.judge.Name, p.judge.Go)
			}
			visit(used)
		})
		open[u] = false
	}
	for _, u := range p.liveUnits() {
		visit(u)
	}
}
