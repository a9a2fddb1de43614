package bundler

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// reachability is the state of the search for live code.
type reachability struct {
	queue []*unit
	// dynamic holds the methods that may be called through an interface, by name.
	dynamic map[string][]*types.Func
	// reflective is set when any exported method may be called by its name.
	reflective bool
	// wantedOutside holds the methods of all interfaces in the code that is not bundled.
	wantedOutside map[methodShape]bool
}

// The standard library looks for these through interfaces without a name.
var informalMethods = []string{"Error", "Unwrap", "Is", "As", "Timeout", "Temporary", "IsZero", "IsBoolFlag"}

var reflectiveCallers = []string{"text/template", "html/template", "net/rpc"}

// walk visits the nodes of a unit that go into the bundle.
func (p *program) walk(u *unit, visit func(ast.Node)) {
	var inspect func(node ast.Node) bool
	inspect = func(node ast.Node) bool {
		if node == nil || p.erased[node] || u.file.replaced(node) {
			return false
		}
		visit(node)
		d := p.foldOf(u.file, node)
		if d == nil {
			return true
		}
		if d.init != nil {
			ast.Inspect(d.init, inspect)
		}
		for _, statement := range d.kept {
			ast.Inspect(statement, inspect)
		}
		return false
	}
	ast.Inspect(u.node, inspect)
}

func (p *program) liveUnits() []*unit {
	return slices.DeleteFunc(slices.Clone(p.units), func(u *unit) bool { return !u.live })
}

// markLive finds what main, the init functions and the initialisers with effects
// can reach. A method lives if it is named, or if its type lives and an
// interface could call it.
func (p *program) markLive() {
	if p.dynamic == nil {
		p.dynamic = map[string][]*types.Func{}
		p.scanOutside()
		for _, pkg := range p.outside {
			for _, name := range pkg.Scope().Names() {
				if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
					p.noteInterface(object.Type())
				}
			}
		}
	}
	for _, u := range p.units {
		u.live = false
	}
	for _, u := range p.units {
		acts := u.isFunc("init") || u.isFunc("main") && u.file.pkg == p.main
		if u.variable() != nil {
			acts, _ = u.inspectInitialiser()
			acts = acts || p.measuring && !isSearchPackage(u.file.pkg.PkgPath) // it may declare a parameter
		}
		if acts && !p.isBorrowed(u.file.pkg) {
			p.mark(u)
		}
	}
	p.markClasses()
	if p.namesAnneals {
		p.mark(p.unitOf[p.inSolver("namedByDefault")])
	}
	for len(p.queue) > 0 {
		for len(p.queue) > 0 {
			u := p.queue[0]
			p.queue = p.queue[1:]
			p.mark(u.needs)
			p.walk(u, func(node ast.Node) { p.markUses(u.file, node) })
		}
		p.markDynamicMethods()
	}
}

func (p *program) mark(u *unit) {
	if u != nil && !u.live {
		u.live, p.queue = true, append(p.queue, u)
	}
}

func (p *program) markUses(f *file, node ast.Node) {
	switch node := node.(type) {
	case *ast.InterfaceType:
		p.noteInterface(f.info().TypeOf(node))
	case *ast.Ident:
		object := origin(f.info().Uses[node])
		if object == nil || object.Pkg() == nil {
			return
		}
		p.mark(p.unitOf[cmp.Or(p.standInFor(object), object)])
		path := object.Pkg().Path()
		if slices.Contains(reflectiveCallers, path) || path == "reflect" && slices.Contains([]string{"Method", "Methods", "MethodByName", "NumMethod"}, object.Name()) {
			p.reflective = true
		}
	}
}

func (p *program) noteInterface(t types.Type) {
	if methods, ok := t.Underlying().(*types.Interface); ok {
		for method := range methods.Methods() {
			if !slices.Contains(p.dynamic[method.Name()], method) {
				p.dynamic[method.Name()] = append(p.dynamic[method.Name()], method)
			}
		}
	}
}

func (p *program) markDynamicMethods() {
	for _, u := range p.liveUnits() {
		if _, isType := u.node.(*ast.TypeSpec); !isType || len(u.objects) == 0 {
			continue
		}
		named, ok := u.objects[0].Type().(*types.Named)
		for i := 0; ok && i < named.NumMethods(); i++ {
			if method := named.Method(i); p.mayBeDynamic(method) {
				p.mark(p.unitOf[method])
			}
		}
	}
}

func (p *program) mayBeDynamic(method *types.Func) bool {
	if p.reflective && method.Exported() || slices.Contains(informalMethods, method.Name()) {
		return true
	}
	have := method.Signature()
	// The types of yaki and of the standard library meet only the interfaces that are named.
	home := p.inside[method.Pkg()]
	ownCode := !isYaki(home) && !p.isBorrowed(home)
	if ownCode && (p.measuring && method.Exported() || p.wantedOutside[methodShape{method.Name(), have.Params().Len(), have.Results().Len()}]) {
		return true
	}
	return slices.ContainsFunc(p.dynamic[method.Name()], func(candidate *types.Func) bool {
		want := candidate.Signature()
		return candidate.Id() == method.Id() && mayMatch(have.Params(), want.Params()) && mayMatch(have.Results(), want.Results())
	})
}

// mayMatch compares two parameter lists, taking generic types to match anything.
func mayMatch(a, b *types.Tuple) bool {
	for i := 0; i < a.Len() && a.Len() == b.Len(); i++ {
		x, y := a.At(i).Type(), b.At(i).Type()
		if !types.Identical(x, y) && !isGeneric(x) && !isGeneric(y) {
			return false
		}
	}
	return a.Len() == b.Len()
}
