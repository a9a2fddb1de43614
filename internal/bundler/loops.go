package bundler

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Since Go 1.22 each iteration of a loop has its own variables. That shows only
// when one outlives its iteration, in a closure or behind a pointer.

const ownLoopVariables = "go1.22"

// leakyLoop is a loop with variables that may outlive an iteration.
type leakyLoop struct {
	file      *file
	loop      ast.Stmt
	body      *ast.BlockStmt
	variables []types.Object
}

// keepLoopSemantics makes each loop mean on the judge what it means at home.
// Shared variables are had by setting the file's language version back, and
// variables for each iteration by copying them.
func (p *program) keepLoopSemantics() {
	var modern []leakyLoop
	for _, u := range p.liveUnits() {
		home := u.file.info().FileVersions[u.file.syntax]
		p.walk(u, func(node ast.Node) {
			switch loop := u.file.leaks(node); {
			case loop.variables == nil:
			case home == "" || version.Compare(home, ownLoopVariables) >= 0:
				modern = append(modern, loop)
			case version.Compare(p.language, ownLoopVariables) >= 0:
				p.language = "go1.21"
			}
		})
	}
	if version.Compare(p.language, ownLoopVariables) >= 0 {
		return
	}
	for _, loop := range modern {
		if counted, ok := loop.loop.(*ast.ForStmt); ok && loop.changesAcross(counted) {
			p.carryLoopVariables(loop, counted)
		} else {
			loop.copyVariables()
		}
	}
}

func (f *file) leaks(node ast.Node) leakyLoop {
	var declared []ast.Expr
	result := leakyLoop{file: f}
	switch loop := node.(type) {
	case *ast.RangeStmt:
		result.loop, result.body, declared = loop, loop.Body, []ast.Expr{loop.Key, loop.Value}
	case *ast.ForStmt:
		if init, ok := loop.Init.(*ast.AssignStmt); ok {
			result.loop, result.body, declared = loop, loop.Body, init.Lhs
		}
	}
	for _, expr := range declared {
		name, _ := expr.(*ast.Ident)
		if v := f.info().Defs[name]; v != nil {
			if captured, addressed, _ := f.usage(node, v); captured || addressed {
				result.variables = append(result.variables, v)
			}
		}
	}
	return result
}

// usage tells how the code under a node treats a variable.
func (f *file) usage(root ast.Node, v types.Object) (captured, addressed, assigned bool) {
	is := func(expr ast.Expr) bool { return f.storageOf(expr) == v }
	transient := map[ast.Node]bool{} // closures that cannot outlive their statement
	lasting := map[ast.Node]bool{}
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.GoStmt:
			lasting[node.Call] = true
		case *ast.DeferStmt:
			lasting[node.Call] = true
		case *ast.CallExpr:
			transient[ast.Unparen(node.Fun)] = !lasting[node]
			callee := f.calleeName(node)
			for _, arg := range node.Args {
				transient[arg] = !lasting[node] && (strings.HasPrefix(callee, "sort.S") || strings.HasPrefix(callee, "slices.") && strings.HasSuffix(callee, "Func"))
			}
		case *ast.FuncLit:
			for inner := range ast.Preorder(node) {
				name, _ := inner.(*ast.Ident)
				captured = captured || !transient[node] && f.info().Uses[name] == v
			}
		case *ast.UnaryExpr:
			addressed = addressed || node.Op == token.AND && is(node.X)
		case *ast.SliceExpr:
			addressed = addressed || isA[*types.Array](f.info().TypeOf(node.X)) && is(node.X)
		case *ast.SelectorExpr:
			if method, ok := f.info().Uses[node.Sel].(*types.Func); ok && method.Signature().Recv() != nil && is(node.X) {
				addressed = addressed || isA[*types.Pointer](method.Signature().Recv().Type()) && !isA[*types.Pointer](f.info().TypeOf(node.X))
			}
		case *ast.AssignStmt:
			assigned = assigned || slices.ContainsFunc(node.Lhs, is)
		case *ast.IncDecStmt:
			assigned = assigned || is(node.X)
		case *ast.RangeStmt:
			assigned = assigned || node.Tok == token.ASSIGN && (is(node.Key) || is(node.Value))
		}
	}
	return captured, addressed, assigned
}

func isA[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

// storageOf returns the variable whose own memory an expression names.
func (f *file) storageOf(expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return f.info().Uses[expr]
	case *ast.SelectorExpr:
		if !isA[*types.Pointer](f.info().TypeOf(expr.X)) {
			return f.storageOf(expr.X)
		}
	case *ast.IndexExpr:
		if isA[*types.Array](f.info().TypeOf(expr.X)) {
			return f.storageOf(expr.X)
		}
	}
	return nil
}

// changesAcross reports whether a copy in the body would miss a change, or keep one from the next iteration.
func (l leakyLoop) changesAcross(loop *ast.ForStmt) bool {
	for _, v := range l.variables {
		if _, addressed, assigned := l.file.usage(l.body, v); addressed || assigned {
			return true
		}
		for _, clause := range []ast.Node{loop.Cond, loop.Post} {
			if clause == nil {
				continue
			}
			if captured, addressed, _ := l.file.usage(clause, v); captured || addressed {
				return true
			}
		}
	}
	return false
}

func (l leakyLoop) names() (names []string) {
	for _, v := range l.variables {
		names = append(names, v.Name())
	}
	return names
}

// nestBody returns what opens the body after statements that declare the variables again.
func (l leakyLoop) nestBody() string {
	scope := l.file.info().Scopes[l.body]
	if !slices.ContainsFunc(l.names(), func(name string) bool { return scope.Lookup(name) != nil }) {
		return ""
	}
	l.file.splice(l.body.Rbrace, l.body.Rbrace, "}\n")
	return "\n{"
}

func (l leakyLoop) copyVariables() {
	list := strings.Join(l.names(), ", ")
	l.file.splice(l.body.Lbrace, l.body.Lbrace+1, "{\n"+list+" := "+list+";"+l.nestBody())
}

// carryLoopVariables starts each iteration with a copy of the last one's variables, as Go itself does:
//
//	{ INIT; for last, first := &i, true; ; first = false { i := *last; last = &i; STEP unless first; break unless CONDITION; BODY } }
func (p *program) carryLoopVariables(l leakyLoop, loop *ast.ForStmt) {
	f := l.file
	var pointers, addresses, values []string
	for _, name := range l.names() {
		pointer := f.unusedName("last" + name)
		pointers, addresses, values = append(pointers, pointer), append(addresses, "&"+name), append(values, "*"+pointer)
	}
	list := func(items []string) string { return strings.Join(items, ", ") }
	first, start, label := f.unusedName("firstIteration"), loop.For, ""
	for node := range ast.Preorder(f.syntax) {
		if labelled, ok := node.(*ast.LabeledStmt); ok && labelled.Stmt == loop {
			start, label = labelled.Pos(), labelled.Label.Name+": "
		}
	}
	head := fmt.Sprintf("; %sfor %s, %s := %s, true; ; %[3]s = false { %[5]s := %s; %[2]s = %[4]s; ",
		label, list(pointers), first, list(addresses), list(l.names()), list(values))
	// The text has the condition before the step, so it waits in a function.
	condition := f.unusedName("goesOn")
	f.splice(start, loop.Init.Pos(), "{ ")
	done := loop.Init.End()
	check := ""
	if loop.Cond != nil {
		f.splice(done, loop.Cond.Pos(), head+condition+" := func() bool { return bool(")
		done, head, check = loop.Cond.End(), ") }; ", fmt.Sprintf("if !%s() { break }; ", condition)
	}
	if loop.Post != nil {
		f.splice(done, loop.Post.Pos(), head+"if !"+first+" { ")
		done, head = loop.Post.End(), " }; "
	}
	f.splice(done, l.body.Lbrace+1, head+"_ = "+first+"; "+check+l.nestBody())
	f.splice(l.body.Rbrace, l.body.Rbrace+1, "} }")
}

// unusedName returns a name that the file does not have.
func (f *file) unusedName(name string) string {
	for bytes.Contains(f.text, []byte(name)) {
		name += "_"
	}
	return name
}

// SharedLoops lists the loops of a module whose meaning would change if each iteration had its own variables.
// overlay holds files that are read in place of those on disk.
func SharedLoops(ctx context.Context, dir string, overlay map[string][]byte) (loops []token.Position, err error) {
	config := &packages.Config{
		Context: ctx, Dir: dir, Env: append(os.Environ(), "GOWORK=off"), Fset: token.NewFileSet(), Tests: true, Overlay: overlay,
		Mode: packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo,
	}
	loaded, err := packages.Load(config, "./...")
	for _, pkg := range loaded {
		for _, syntax := range pkg.Syntax {
			f := &file{pkg: pkg, syntax: syntax}
			for node := range ast.Preorder(syntax) {
				if at := config.Fset.Position(node.Pos()); f.leaks(node).variables != nil && !slices.Contains(loops, at) {
					loops = append(loops, at)
				}
			}
		}
	}
	return loops, err
}
