package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// rangeOverInt turns `for i := range n` into `for i, end := 0, n; i < end; i++`. A variable that
// outlives its iteration must have been copied already, as for any loop.
func (r *round) rangeOverInt(at inspector.Cursor) bool {
	loop, ok := at.Node().(*ast.RangeStmt)
	if !ok {
		return true
	}
	t := r.info.TypeOf(loop.X)
	if basic, ok := coreOf(t).(*types.Basic); !ok || basic.Info()&types.IsInteger == 0 {
		return true
	}
	t = types.Default(t)
	zero, convert := "0", ""
	if !types.Identical(t, types.Typ[types.Int]) {
		if convert = r.typeName(t, loop.Pos()); convert == "" {
			r.refuse(loop, "the type of this range is hidden by another name; rename one of them")
			return true
		}
		zero = convert + "(0)"
	}
	counter, opening := r.counterOf(loop)
	step := fmt.Sprintf("; %s++ {%s", counter, opening)
	if r.isPlainBound(loop, counter) {
		r.replace(loop.For, loop.X.Pos(), fmt.Sprintf("for %s := %s; %[1]s < ", counter, zero))
		r.replace(loop.X.End(), loop.Body.Lbrace+1, step)
	} else {
		end, closing := r.local("end", loop), ""
		if convert != "" { // the bound may be untyped
			convert, closing = convert+"(", ")"
		}
		r.replace(loop.For, loop.X.Pos(), fmt.Sprintf("for %s, %s := %s, %s", counter, end, zero, convert))
		r.replace(loop.X.End(), loop.Body.Lbrace+1, fmt.Sprintf("%s; %s < %s%s", closing, counter, end, step))
	}
	if strings.HasSuffix(opening, "{") {
		r.insert(loop.Body.Rbrace, "}")
	}
	return true
}

// isPlainBound reports whether the bound is a constant that can be read anew in each iteration.
func (r *round) isPlainBound(loop *ast.RangeStmt, counter string) bool {
	switch bound := loop.X.(type) {
	case *ast.BasicLit:
		return true
	case *ast.Ident:
		return r.info.Types[bound].Value != nil && bound.Name != counter
	}
	return false
}

// counterOf returns the variable that counts, and the statement that gives the loop's own variable its value if that is another.
func (r *round) counterOf(loop *ast.RangeStmt) (counter, opening string) {
	if isBlank(loop.Key) {
		return r.local("count", loop), ""
	}
	name, _ := loop.Key.(*ast.Ident)
	if loop.Tok == token.DEFINE && !r.mayChange(loop.Body, r.info.Defs[name]) {
		return name.Name, ""
	}
	counter = r.local("count", loop)
	opening = fmt.Sprintf("%s %s %s;", r.text(loop.Key), loop.Tok, counter)
	if loop.Tok == token.DEFINE && r.redeclares(loop.Body, name.Name) {
		opening += "{"
	}
	return counter, opening
}

func isBlank(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return expr == nil || ok && name.Name == "_"
}

func (r *round) redeclares(body *ast.BlockStmt, name string) bool {
	return r.info.Scopes[body].Lookup(name) != nil
}

// mayChange reports whether code assigns to an integer variable, or lets anything else do so.
func (r *round) mayChange(body ast.Node, variable types.Object) bool {
	is := func(expr ast.Expr) bool {
		name, _ := ast.Unparen(expr).(*ast.Ident)
		return name != nil && r.info.Uses[name] == variable
	}
	for node := range ast.Preorder(body) {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		case *ast.RangeStmt:
			targets = []ast.Expr{node.Key, node.Value}
		case *ast.SelectorExpr: // the method may have a pointer receiver
			targets = []ast.Expr{node.X}
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				targets = []ast.Expr{node.X}
			}
		}
		if slices.ContainsFunc(targets, is) {
			return true
		}
	}
	return false
}
