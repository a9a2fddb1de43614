package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// funcLoop is a range over a function. Its body becomes the function that is passed as yield:
//
//	{ exit := 0; seq(func(v T) bool { …; return true }); if exit == 1 { break outer } }
//
// A jump out of the body notes its number and returns false, and is made after the call.
type funcLoop struct {
	*round
	*ast.RangeStmt
	cursor inspector.Cursor
	label  *ast.LabeledStmt
	exit   string
	// jumps holds the statement for each number, from 1.
	jumps []string
	// results names the variables that carry what a return gives, and declarations declares all that the loop needs.
	results      []string
	declarations string
}

func (r *round) yieldOf(node ast.Node) *types.Signature {
	if loop, ok := node.(*ast.RangeStmt); ok {
		if seq, ok := coreOf(r.info.TypeOf(loop.X)).(*types.Signature); ok {
			return coreOf(seq.Params().At(0).Type()).(*types.Signature)
		}
	}
	return nil
}

// rangeOverFunc lowers the innermost such loops. The jumps that they make after their call are then part of the next one's body.
func (r *round) rangeOverFunc(at inspector.Cursor) bool {
	yield := r.yieldOf(at.Node())
	if yield == nil {
		return true
	}
	for inner := range at.Preorder((*ast.RangeStmt)(nil)) {
		if inner != at && r.yieldOf(inner.Node()) != nil {
			return true
		}
	}
	l := &funcLoop{round: r, RangeStmt: at.Node().(*ast.RangeStmt), cursor: at, exit: r.fresh("exit")}
	l.label, _ = at.Parent().Node().(*ast.LabeledStmt)
	l.rewriteBody()
	parameters, opening := l.bind(yield)
	before, after := "", ""
	for i, jump := range l.jumps {
		after += fmt.Sprintf("; if %s == %d { %s }", l.exit, i+1, jump)
	}
	if len(l.jumps) > 0 {
		before = fmt.Sprintf("{ %s%s := 0; ", l.declarations, l.exit)
		after += " }"
	}
	l.dropLabel()
	closing := "return true })"
	if l.declaresAgain() {
		opening, closing = opening+"{", "}; "+closing
	}
	r.replace(l.For, l.X.Pos(), before+"(")
	r.replace(l.X.End(), l.Body.Lbrace+1, fmt.Sprintf(")(func(%s) bool {%s", parameters, opening))
	r.replace(l.Body.Rbrace, l.Body.Rbrace+1, ";"+closing+after)
	return false
}

func (l *funcLoop) spell(t types.Type) string {
	name := l.typeName(t, l.For)
	if name == "" {
		l.refuse(l.RangeStmt, "the type %v is hidden here by another name; rename one of them", t)
	}
	return cmp.Or(name, "any")
}

// bind returns yield's parameters, and the statement that assigns them if the loop declares no variables.
func (l *funcLoop) bind(yield *types.Signature) (parameters, opening string) {
	var declared, targets, values []string
	for i, variable := range []ast.Expr{l.Key, l.Value}[:yield.Params().Len()] {
		name := "_"
		switch {
		case isBlank(variable):
		case l.Tok == token.DEFINE:
			name = l.text(variable)
		default:
			name = l.fresh("yielded")
			targets, values = append(targets, l.text(variable)), append(values, name)
		}
		declared = append(declared, name+" "+l.spell(yield.Params().At(i).Type()))
	}
	if len(targets) > 0 {
		opening = strings.Join(targets, ", ") + " = " + strings.Join(values, ", ") + ";"
	}
	return strings.Join(declared, ", "), opening
}

func (l *funcLoop) declaresAgain() bool {
	return l.Tok == token.DEFINE && slices.ContainsFunc([]ast.Expr{l.Key, l.Value}, func(variable ast.Expr) bool {
		return !isBlank(variable) && l.redeclares(l.Body, l.text(variable))
	})
}

func (l *funcLoop) rewriteBody() {
	l.cursor.Child(l.Body).Inspect(nil, func(at inspector.Cursor) bool {
		switch node := at.Node().(type) {
		case *ast.FuncLit:
			return false
		case *ast.DeferStmt:
			l.refuse(node, "defer cannot be lowered inside a range over a function; move the body into a function of its own")
		case *ast.ReturnStmt:
			l.rewriteReturn(node)
		case *ast.BranchStmt:
			l.rewriteBranch(at, node)
		}
		return true
	})
}

// leave returns the statements that end the loop, and have a jump made after it.
func (l *funcLoop) leave(jump string) string {
	if !slices.Contains(l.jumps, jump) {
		l.jumps = append(l.jumps, jump)
	}
	return fmt.Sprintf("%s = %d; return false", l.exit, 1+slices.Index(l.jumps, jump))
}

func (l *funcLoop) rewriteReturn(statement *ast.ReturnStmt) {
	if len(statement.Results) == 0 {
		l.replace(statement.Pos(), statement.End(), l.leave("return"))
		return
	}
	if l.results == nil {
		for result := range l.enclosingResults().Variables() {
			name := l.fresh("result")
			l.results = append(l.results, name)
			l.declarations += fmt.Sprintf("var %s %s; ", name, l.spell(result.Type()))
		}
	}
	results := strings.Join(l.results, ", ")
	l.replace(statement.Pos(), statement.Results[0].Pos(), results+" = ")
	l.insert(statement.End(), "; "+l.leave("return "+results))
}

func (l *funcLoop) enclosingResults() *types.Tuple {
	for function := range l.cursor.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		if literal, ok := function.Node().(*ast.FuncLit); ok {
			return l.info.TypeOf(literal).(*types.Signature).Results()
		}
		return l.info.TypeOf(function.Node().(*ast.FuncDecl).Name).(*types.Signature).Results()
	}
	return nil
}

func (l *funcLoop) rewriteBranch(at inspector.Cursor, branch *ast.BranchStmt) {
	switch target := l.targetOf(at, branch); {
	case target > l.Body.Lbrace && target < l.Body.Rbrace:
	case target == l.For && branch.Tok != token.GOTO:
		l.replace(branch.Pos(), branch.End(), fmt.Sprint("return ", branch.Tok == token.CONTINUE))
	default:
		l.replace(branch.Pos(), branch.End(), l.leave(l.text(branch)))
	}
}

// targetOf returns where the statement that a branch refers to begins.
func (l *funcLoop) targetOf(at inspector.Cursor, branch *ast.BranchStmt) token.Pos {
	if branch.Label != nil {
		label := l.info.Uses[branch.Label]
		if l.label != nil && label.Pos() == l.label.Pos() {
			return l.For
		}
		return label.Pos()
	}
	kinds := []ast.Node{(*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)}
	if branch.Tok != token.CONTINUE {
		kinds = append(kinds, (*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil))
	}
	for statement := range at.Enclosing(kinds...) {
		return statement.Node().Pos()
	}
	return token.NoPos
}

// dropLabel removes the loop's label, unless a goto still needs it.
func (l *funcLoop) dropLabel() {
	if l.label == nil {
		return
	}
	for node := range ast.Preorder(l.syntax) {
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.GOTO && l.info.Uses[jump.Label].Pos() == l.label.Pos() {
			return
		}
	}
	l.replace(l.label.Pos(), l.label.Colon+1, "")
}
