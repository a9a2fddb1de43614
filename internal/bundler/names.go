package bundler

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// naming holds the names that things have in the bundle. A name is kept unless
// it clashes or would be hidden; a new one is unlike any in the program.
type naming struct {
	// references lists where each package-level or built-in name is used, and
	// importUses the same for the imported packages.
	references map[types.Object][]site
	importUses map[*types.Package][]site

	names       map[types.Object]string
	importNames map[*types.Package]string
	members     map[memberKey]string
	// embedded maps an embedded field to the type that it is named after.
	embedded map[types.Object]types.Object

	taken, everyName map[string]bool
}

type site struct {
	file *file
	pos  token.Pos
}

// referent returns what a name stands for in the bundle.
func (p *program) referent(object types.Object) types.Object {
	object = origin(object)
	if isEmbedFS(object) {
		return p.mapFS()
	}
	if standIn := p.standInFor(object); standIn != nil && !isMember(object) {
		return standIn
	}
	return object
}

func (p *program) isOutside(object types.Object) bool {
	return isPackageLevel(object) && (p.inside[object.Pkg()] == nil || p.judgeHas(object))
}

func (p *program) addReference(object types.Object, f *file, pos token.Pos) {
	if p.references == nil {
		p.references, p.importUses = map[types.Object][]site{}, map[*types.Package][]site{}
	}
	object = p.referent(object)
	if p.isOutside(object) {
		p.importUses[object.Pkg()] = append(p.importUses[object.Pkg()], site{f, pos})
	} else {
		p.references[object] = append(p.references[object], site{f, pos})
	}
}

// spell returns the text that names an object in the bundle.
func (p *program) spell(object types.Object) string {
	if argument := p.argumentFor(object); argument != nil {
		return argument.name
	}
	declared := object.Type()
	object = p.referent(object)
	if t := p.embedded[object]; t != nil {
		if p.isCopied(origin(t)) {
			return p.copyName(declared)
		}
		name := p.spell(t)
		return name[strings.IndexByte(name, '.')+1:]
	}
	if p.isOutside(object) {
		return p.importNames[object.Pkg()] + "." + object.Name()
	}
	if isMember(object) {
		return cmp.Or(p.members[memberKey{object.Pkg(), object.Name()}], object.Name())
	}
	return cmp.Or(p.names[object], object.Name())
}

func (p *program) typeText(t types.Type) string {
	return typeWriter{p.spell, p.copyName}.write(t)
}

func (p *program) assignNames() {
	p.names, p.importNames, p.embedded = map[types.Object]string{}, map[*types.Package]string{}, map[types.Object]types.Object{}
	p.taken, p.everyName = map[string]bool{"init": true}, map[string]bool{}
	for _, f := range p.files {
		for node := range ast.Preorder(f.syntax) {
			if name, ok := node.(*ast.Ident); ok {
				p.everyName[name.Name] = true
				if field, ok := f.info().Defs[name].(*types.Var); ok && field.Embedded() {
					p.embedded[field] = f.info().Uses[name]
				}
			}
		}
	}
	live := p.liveUnits()
	for _, u := range live {
		p.walk(u, func(node ast.Node) { p.editReference(u.file, node) })
	}
	for object := range p.references {
		if object.Parent() == types.Universe {
			p.taken[object.Name()] = true
		}
	}
	// The user's names have first pick, then the imports, then the libraries.
	p.nameObjects(live, true)
	for _, pkg := range slices.SortedFunc(maps.Keys(p.importUses), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) }) {
		p.importNames[pkg] = p.claim(pkg.Name(), "std", p.importUses[pkg])
	}
	p.nameObjects(live, false)
	p.nameCopies()
	p.separateMembers()
}

func (p *program) nameObjects(live []*unit, ofMain bool) {
	for _, u := range live {
		for _, object := range u.objects {
			keeps := object.Name() == "_" || isMember(object) || ofMain && u.isFunc("init")
			if (u.file.pkg == p.main) == ofMain && !keeps {
				p.names[object] = p.claim(object.Name(), u.file.pkg.Name, p.references[object])
			}
		}
	}
}

// editReference notes a use of a name, and arranges for it to be respelled.
func (p *program) editReference(f *file, node ast.Node) {
	name, _ := node.(*ast.Ident)
	if selector, ok := node.(*ast.SelectorExpr); ok {
		if qualifier, ok := selector.X.(*ast.Ident); ok {
			if _, isPackage := f.info().Uses[qualifier].(*types.PkgName); isPackage {
				f.splice(selector.Pos(), selector.Sel.Pos(), "")
			}
		}
	}
	object := cmp.Or(f.info().Uses[name], f.info().Defs[name])
	if _, isPackage := object.(*types.PkgName); object == nil || isPackage {
		return
	}
	p.addReference(object, f, name.Pos())
	instance, instantiated := f.info().Instances[name]
	f.spliceLater(name.Pos(), name.End(), func() string {
		switch {
		case !p.isCopied(origin(object)):
			return p.spell(object)
		case instantiated:
			return p.copyFor(origin(object), instance.TypeArgs).name
		default: // its declaration
			return p.current.name
		}
	})
}

// claim returns the name if it is free and no local name hides it where it is
// used, and otherwise a new one with the prefix.
func (p *program) claim(name, prefix string, uses []site) string {
	hidden := slices.ContainsFunc(uses, func(use site) bool {
		if use.file == nil {
			return false
		}
		scope, _ := use.file.pkg.Types.Scope().Innermost(use.pos).LookupParent(name, use.pos)
		return scope != nil && scope != types.Universe && scope != use.file.pkg.Types.Scope() && scope.Parent() != use.file.pkg.Types.Scope()
	})
	if hidden || p.taken[name] {
		return p.fresh(prefixed(prefix, name))
	}
	p.taken[name] = true
	return name
}

// prefixed keeps a name exported or unexported, since reflection can tell.
func prefixed(prefix, name string) string {
	withCase := func(word string, change func(rune) rune) string {
		first, size := utf8.DecodeRuneInString(word)
		return string(change(first)) + word[size:]
	}
	if !token.IsExported(name) {
		return withCase(prefix, unicode.ToLower) + withCase(name, unicode.ToUpper)
	}
	prefix = withCase(prefix, unicode.ToUpper)
	if !token.IsExported(prefix) {
		prefix = "X" + prefix
	}
	return prefix + name
}

func (p *program) fresh(base string) string {
	name := base
	for n := 2; p.taken[name] || p.everyName[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	p.taken[name] = true
	return name
}

// warnOfRenamedTypes finds code that could print the name of a type from another package of the user's.
func (p *program) warnOfRenamedTypes() {
	live := slices.DeleteFunc(p.liveUnits(), func(u *unit) bool { return isYaki(u.file.pkg) || p.isBorrowed(u.file.pkg) })
	moved := slices.IndexFunc(live, func(u *unit) bool {
		_, isType := u.node.(*ast.TypeSpec)
		return isType && u.file.pkg != p.main
	})
	var reveals token.Pos
	for _, u := range live {
		p.walk(u, func(node ast.Node) {
			literal, isLiteral := node.(*ast.BasicLit)
			call, isCall := node.(*ast.CallExpr)
			if isLiteral && typeVerb.MatchString(literal.Value) || isCall && slices.Contains(typeNamers, u.file.calleeName(call)) {
				reveals = cmp.Or(reveals, node.Pos())
			}
		})
	}
	if moved >= 0 && reveals.IsValid() {
		p.warn("%v", p.errorAt(reveals, "this can show a type's name, and in the bundle the types of %s are in package main", live[moved].file.pkg.PkgPath))
	}
}

var (
	typeVerb   = regexp.MustCompile(`%(T|#v)`)
	typeNamers = []string{"(reflect.Type).Name", "(reflect.Type).String", "(reflect.Type).PkgPath", "runtime.FuncForPC"}
)
