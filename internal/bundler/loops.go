package bundler

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"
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
func (p *program) keepLoopSemantics() error {
	var modern []leakyLoop
	for _, u := range p.liveUnits() {
		if isYaki(u.file.pkg) {
			continue // written to mean the same either way
		}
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
		return nil
	}
	for _, loop := range modern {
		if err := p.copyLoopVariables(loop); err != nil {
			return err
		}
	}
	return nil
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
				transient[arg] = !lasting[node] && (strings.HasPrefix(callee, "sort.S") || strings.HasPrefix(callee, "slices.Sort"))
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

// copyLoopVariables is exact for a range loop. In a three-clause loop, a change
// to the copy would not reach the next iteration.
func (p *program) copyLoopVariables(l leakyLoop) error {
	var names []string
	for _, v := range l.variables {
		names = append(names, v.Name())
		loop, threeClause := l.loop.(*ast.ForStmt)
		if !threeClause {
			continue
		}
		_, addressed, assigned := l.file.usage(l.body, v)
		inexact := addressed || assigned
		for _, clause := range []ast.Node{loop.Init, loop.Cond, loop.Post} {
			if clause != nil {
				captured, addressed, _ := l.file.usage(clause, v)
				inexact = inexact || captured || addressed
			}
		}
		if inexact {
			return p.errorAt(loop.Pos(), "loop variable %s may outlive its iteration, and %s shares it between iterations; declare it before the loop, or use a copy", v.Name(), p.language)
		}
	}
	list, opening := strings.Join(names, ", "), ""
	scope := l.file.info().Scopes[l.body]
	if slices.ContainsFunc(names, func(name string) bool { return scope.Lookup(name) != nil }) {
		opening = "\n{" // the body declares the name again
		l.file.splice(l.body.Rbrace, l.body.Rbrace, "}\n")
	}
	l.file.splice(l.body.Lbrace, l.body.Lbrace+1, "{\n"+list+" := "+list+";"+opening)
	return nil
}
