package bundler

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/version"
)

// style says how a bundle is written out.
type style struct {
	// comments keeps those of all code but yaki's and the standard library's.
	comments bool
	// lines adds directives that lead errors back to the original files.
	lines bool
}

type emitter struct {
	*program
	style
	out     bytes.Buffer
	copiers map[*file]copier
}

// emit writes the user's code, and then the libraries in order of
// initialisation. Variables are initialised in the order of the text, so each
// library's init functions are called from a variable at its end, and main's
// variables that could notice come last of all.
func (p *program) emit(s style) []byte {
	e := &emitter{program: p, style: s, copiers: map[*file]copier{}}
	deferred := p.deferVariables()
	for _, f := range p.liveFiles() {
		var lines *token.FileSet
		if s.lines {
			lines = p.fset
		}
		e.copiers[f] = newCopier(f, f.commentEdits(s.comments && !isYaki(f.pkg) && !p.isBorrowed(f.pkg)), lines)
	}
	e.header()
	e.imports()
	e.pkg(p.main)
	firstOfYaki := slices.IndexFunc(p.packages, isYaki)
	for i, pkg := range p.packages[:len(p.packages)-1] {
		if i == firstOfYaki && p.address != "" {
			fmt.Fprintf(&e.out, "\n// The yaki library, published at %s\n", p.address)
		}
		e.pkg(pkg)
	}
	for _, a := range p.aliases {
		p.current = a.within
		fmt.Fprintf(&e.out, "\ntype %s = %s\n", a.name, p.typeText(a.t))
	}
	p.current = nil
	e.out.WriteString(p.unpacker() + p.classifier())
	if len(deferred) > 0 && s.comments {
		e.out.WriteString("\n// ---- Variables of main that are set after the libraries ----\n")
	}
	for _, u := range deferred {
		e.out.WriteString("\nvar ")
		e.copiers[u.file].copy(&e.out, u.node.Pos(), u.node.End())
		e.out.WriteString("\n")
	}
	return e.out.Bytes()
}

func (p *program) liveFiles() (files []*file) {
	for _, u := range p.liveUnits() {
		files = append(files, u.file)
	}
	return slices.Compact(files)
}

// deferVariables returns main's variables whose initialisers must not run
// before a library's, in the order in which they run.
func (p *program) deferVariables() (deferred []*unit) {
	if !slices.ContainsFunc(p.liveUnits(), func(u *unit) bool {
		return u.file.pkg != p.main && (u.isFunc("init") || u.variable() != nil && len(u.variable().Values) > 0)
	}) {
		return nil
	}
	for _, initialiser := range p.main.TypesInfo.InitOrder {
		if u := p.unitOf[initialiser.Lhs[0]]; u.live && !u.constant && !slices.Contains(deferred, u) {
			if acts, reads := u.inspectInitialiser(); acts || reads {
				u.deferred, deferred = true, append(deferred, u)
			}
		}
	}
	return deferred
}

func (e *emitter) header() {
	fmt.Fprintf(&e.out, "%s for %s (Go %s).\n", gotool.BundleMark, e.judge.Name, strings.TrimPrefix(e.judge.Go, "go"))
	libraries := map[string]string{}
	for _, u := range e.liveUnits() {
		if module := u.file.pkg.Module; module != nil && (e.main.Module == nil || module.Path != e.main.Module.Path || isYaki(u.file.pkg)) {
			libraries[module.Path] = cmp.Or(module.Version, "(working copy)")
			if module.Replace != nil && module.Replace.Version != "" {
				libraries[module.Path] += ", replaced by " + module.Replace.Path + " " + module.Replace.Version
			}
		}
	}
	for _, library := range slices.Sorted(maps.Keys(libraries)) {
		fmt.Fprintf(&e.out, "// Library: %s %s\n", library, libraries[library])
	}
	if e.address != "" {
		fmt.Fprintf(&e.out, "// Yaki was written by AI models, and is published at %s\n", e.address)
	}
	if e.language != e.judge.Go {
		fmt.Fprintf(&e.out, "\n// The source relies on loop variables that iterations share.\n//go:build %s\n", e.language)
	}
	e.out.WriteString("\n")
	for _, setting := range e.runtimeSettings {
		fmt.Fprintf(&e.out, "//go:debug %s\n", setting)
	}
	for _, f := range e.files {
		for _, group := range f.syntax.Comments {
			for _, comment := range group.List {
				ordinary := !strings.HasPrefix(comment.Text, "//go:") && !strings.HasPrefix(comment.Text, version.OriginMark)
				if f.pkg == e.main && e.comments && group == f.syntax.Doc && ordinary {
					e.out.WriteString(comment.Text + "\n")
				}
			}
		}
	}
	e.out.WriteString("package main\n")
}

func (e *emitter) imports() {
	lines := map[string]string{}
	for _, f := range e.files {
		for _, spec := range f.syntax.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if spec.Name != nil && spec.Name.Name == "_" && imported != "embed" && e.outside[imported] != nil && !e.isBorrowed(f.pkg) {
				lines[imported] = "_ "
			}
		}
	}
	for pkg, name := range e.importNames {
		lines[pkg.Path()] = name + " "
		if name == pkg.Name() && name == path.Base(pkg.Path()) {
			lines[pkg.Path()] = ""
		}
	}
	// A package that the judge has may register something, used or not.
	for _, pkg := range e.packages {
		for _, imported := range pkg.Types.Imports() {
			if _, listed := lines[imported.Path()]; !listed && e.inside[imported] == nil && registers(imported) && !e.isBorrowed(pkg) {
				lines[imported.Path()] = "_ "
			}
		}
	}
	if len(lines) == 0 {
		return
	}
	e.out.WriteString("\nimport (\n")
	for _, imported := range slices.Sorted(maps.Keys(lines)) {
		fmt.Fprintf(&e.out, "%s%q\n", lines[imported], imported)
	}
	e.out.WriteString(")\n")
}

// registers reports whether importing a package adds an image format or a hash.
func registers(pkg *types.Package) bool {
	return strings.HasPrefix(pkg.Path(), "image/") || strings.HasPrefix(pkg.Path(), "crypto/sha") || pkg.Path() == "crypto/md5"
}

func (e *emitter) pkg(pkg *packages.Package) {
	units := slices.DeleteFunc(slices.Clone(e.units), func(u *unit) bool { return u.file.pkg != pkg })
	if pkg != e.main && e.comments && slices.ContainsFunc(units, func(u *unit) bool { return u.live }) {
		fmt.Fprintf(&e.out, "\n// ---- %s ----\n", pkg.PkgPath)
	}
	var inits []string
	credited := map[*file]bool{}
	for len(units) > 0 {
		n := 1
		for n < len(units) && units[n].decl == units[0].decl {
			n++
		}
		if f := units[0].file; !credited[f] && slices.ContainsFunc(units[:n], func(u *unit) bool { return u.live }) {
			credited[f] = true
			e.credit(f)
		}
		e.decl(units[:n])
		if pkg != e.main && units[0].live && units[0].isFunc("init") {
			inits = append(inits, e.spell(units[0].objects[0])+"()\n")
		}
		units = units[n:]
	}
	if len(inits) > 0 {
		fmt.Fprintf(&e.out, "\nvar _ = func() bool {\n%sreturn true\n}()\n", strings.Join(inits, ""))
	}
}

// credit says where a file's code comes from. Shrinking never removes it.
func (e *emitter) credit(f *file) {
	e.out.WriteString(e.originOf(f))
	if licence := licenceOf(f); e.isBorrowed(f.pkg) && !bytes.Contains(e.out.Bytes(), []byte(licence)) {
		e.out.WriteString("\n" + licence)
	}
}

// decl copies a declaration without its unwanted specs.
func (e *emitter) decl(units []*unit) {
	apart := func(u *unit) bool {
		generic, _ := genericOf(u)
		return u.constant || e.isCopied(generic)
	}
	unwanted := func(u *unit) bool { return !u.live || u.deferred || apart(u) }
	for _, u := range units {
		if u.live && u.constant {
			e.constant(u)
		} else if u.live && apart(u) {
			e.eachCopy(u)
		}
	}
	if !slices.ContainsFunc(units, func(u *unit) bool { return !unwanted(u) }) {
		return
	}
	f, c := units[0].file, e.copiers[units[0].file]
	from, to := f.withComments(units[0].decl)
	e.out.WriteString("\n")
	for _, u := range units {
		if unwanted(u) {
			start, end := f.withComments(u.node)
			if rest := bytes.TrimLeft(f.text[f.offset(end):], " \t"); bytes.HasPrefix(rest, []byte(";")) {
				end = f.syntax.FileStart + token.Pos(len(f.text)-len(rest)+1)
			}
			start, end = f.wholeLines(start, end)
			c.copy(&e.out, from, start)
			from = end
		}
	}
	c.copy(&e.out, from, to)
	e.out.WriteString("\n")
}

// eachCopy writes a generic declaration once for each list of type arguments.
func (e *emitter) eachCopy(u *unit) {
	generic, _ := genericOf(u)
	from, to := u.file.withComments(u.node)
	opening := "\n"
	if _, isType := u.node.(*ast.TypeSpec); isType {
		from, opening = u.node.Pos(), "\ntype "
	}
	for _, e.current = range e.copies[generic] {
		e.out.WriteString(opening)
		e.copiers[u.file].copy(&e.out, from, to)
		e.out.WriteString("\n")
	}
	e.current = nil
}

func (e *emitter) constant(u *unit) {
	c := e.copiers[u.file]
	from, to := u.file.withComments(u.node)
	if group := u.decl.(*ast.GenDecl); !group.Lparen.IsValid() {
		from, _ = u.file.withComments(group)
		e.out.WriteString("\n")
		c.copy(&e.out, from, group.Pos())
	} else {
		e.out.WriteString("\n")
		c.copy(&e.out, from, u.node.Pos())
	}
	e.out.WriteString("const ")
	c.copy(&e.out, u.node.Pos(), to)
	e.out.WriteString("\n")
}

// withComments widens a declaration or spec to the comments that belong to it.
func (f *file) withComments(node ast.Node) (from, to token.Pos) {
	var before, after *ast.CommentGroup
	switch node := node.(type) {
	case *ast.FuncDecl:
		before = node.Doc
	case *ast.GenDecl:
		before = node.Doc
		if !node.Lparen.IsValid() {
			_, to = f.withComments(node.Specs[0])
		}
	case *ast.ValueSpec:
		before, after = node.Doc, node.Comment
	case *ast.TypeSpec:
		before, after = node.Doc, node.Comment
	}
	from, to = node.Pos(), max(to, node.End())
	if before != nil {
		from, _ = f.wholeLines(before.Pos(), before.List[0].End())
	}
	if after != nil {
		to = after.End()
		if f.offset(to) < len(f.text) && f.text[f.offset(to)] == '\r' {
			to++
		}
	}
	return from, to
}
