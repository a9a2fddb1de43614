package bundler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// fold is an if or switch statement whose outcome is settled, or a call that a submission drops.
type fold struct {
	statement ast.Stmt
	init      ast.Stmt
	// kept is the branch taken, and from and to bound its text. It may be empty.
	kept     []ast.Stmt
	from, to token.Pos
}

// foldOf returns how a statement folds, or nil.
func (p *program) foldOf(f *file, node ast.Node) *fold {
	var result *fold
	switch s := node.(type) {
	case *ast.IfStmt:
		result = p.foldIf(f, s)
	case *ast.SwitchStmt:
		result = p.foldSwitch(f, s)
	case *ast.ExprStmt:
		return p.foldAddedFrame(f, s)
	}
	if result == nil {
		return nil
	}
	// Jumps could lose their target, or a label its last use.
	for inner := range ast.Preorder(node) {
		if jump, ok := inner.(*ast.BranchStmt); ok && (jump.Label != nil || jump.Tok == token.FALLTHROUGH) {
			return nil
		}
	}
	return result
}

// foldAddedFrame drops a call of solver.AddFrame, and so whatever only its drawing needs.
func (p *program) foldAddedFrame(f *file, s *ast.ExprStmt) *fold {
	call, isCall := s.X.(*ast.CallExpr)
	if !isCall {
		return nil
	}
	called := typeutil.StaticCallee(f.info(), call)
	if called == nil || called.FullName() != solverPath+".AddFrame" || !p.isSubmission() {
		return nil
	}
	return &fold{statement: s, from: s.End(), to: s.End()}
}

func (p *program) foldIf(f *file, s *ast.IfStmt) *fold {
	value := p.settled(f, s.Cond)
	if value == nil {
		return nil
	}
	taken := s.Else
	if constant.BoolVal(value) {
		taken = s.Body
	}
	switch taken := taken.(type) {
	case nil:
		return &fold{s, s.Init, nil, s.End(), s.End()}
	case *ast.BlockStmt:
		return &fold{s, s.Init, taken.List, taken.Lbrace + 1, taken.Rbrace}
	default:
		return &fold{s, s.Init, []ast.Stmt{taken}, taken.Pos(), taken.End()}
	}
}

func (p *program) foldSwitch(f *file, s *ast.SwitchStmt) *fold {
	tag := constant.MakeBool(true)
	if s.Tag != nil {
		tag = p.settled(f, s.Tag)
	}
	if tag == nil || len(s.Body.List) == 0 {
		return nil
	}
	result := &fold{s, s.Init, nil, s.End(), s.End()}
	for _, statement := range s.Body.List {
		clause, matched := statement.(*ast.CaseClause), false
		for _, expr := range clause.List {
			value := p.settled(f, expr)
			if value == nil && s.Tag != nil {
				value = f.info().Types[expr].Value
			}
			if value == nil {
				return nil
			}
			matched = matched || constant.Compare(tag, token.EQL, value)
		}
		if matched || clause.List == nil {
			result.kept, result.from, result.to = clause.Body, clause.Colon+1, clause.End()
		}
		if matched {
			break
		}
	}
	return result
}

// apply replaces the statement by its branch, with braces only if they matter.
// orphans are the variables that only the dropped branches read.
func (d *fold) apply(f *file, isElse bool, orphans []string) {
	opening, closing := "", ""
	if _, isSwitch := d.statement.(*ast.SwitchStmt); isSwitch && slices.ContainsFunc(d.kept, mayBreak) {
		opening, closing = "switch {\ndefault:\n", "\n}"
	} else if slices.ContainsFunc(d.kept, declares) {
		opening, closing = "{\n", "\n}"
	}
	if len(orphans) > 0 {
		opening = "_ = " + strings.Join(orphans, "\n_ = ") + "\n" + opening
	}
	start, outer := d.statement.Pos(), ""
	if d.init != nil && declares(d.init) || isElse {
		outer, closing = "{\n", closing+"\n}"
	}
	if d.init != nil {
		f.splice(start, d.init.Pos(), outer)
		start, outer = d.init.End(), "\n"
	}
	from, to := f.trimSpace(d.from, d.to)
	if from == to && outer+opening == "" {
		f.remove(start, d.statement.End())
		return
	}
	f.splice(start, from, outer+opening)
	f.splice(to, d.statement.End(), closing)
}

func declares(statement ast.Stmt) bool {
	assign, ok := statement.(*ast.AssignStmt)
	_, isDecl := statement.(*ast.DeclStmt)
	return isDecl || ok && assign.Tok == token.DEFINE
}

func mayBreak(statement ast.Stmt) bool {
	for node := range ast.Preorder(statement) {
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.BREAK {
			return true
		}
	}
	return false
}

// applyFolds edits every live fold. A local variable that is then never read
// would not compile, so it gets a blank use.
func (p *program) applyFolds() {
	for _, u := range p.liveUnits() {
		f, read, elses := u.file, map[types.Object]bool{}, map[ast.Stmt]bool{}
		written, folds := map[ast.Expr]bool{}, []*fold{}
		p.walk(u, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.AssignStmt:
				for _, target := range node.Lhs {
					written[target] = true
				}
			case *ast.IncDecStmt:
				written[node.X] = true
			case *ast.Ident:
				read[f.info().Uses[node]] = read[f.info().Uses[node]] || !written[node]
			case *ast.IfStmt:
				elses[node.Else] = true
			}
			if d := p.foldOf(f, node); d != nil {
				folds = append(folds, d)
				if s, ok := node.(*ast.IfStmt); ok {
					delete(elses, s.Else)
				}
			}
		})
		for _, d := range folds {
			var orphans []string
			for node := range ast.Preorder(d.statement) {
				name, _ := node.(*ast.Ident)
				v, ok := f.info().Uses[name].(*types.Var)
				if ok && v.Kind() == types.LocalVar && !read[v] && d.inScope(v) {
					orphans, read[v] = append(orphans, v.Name()), true
				}
			}
			d.apply(f, elses[d.statement], orphans)
		}
	}
}

// inScope reports whether a variable is declared before the branches.
func (d *fold) inScope(v *types.Var) bool {
	return v.Pos() < d.statement.Pos() || d.init != nil && v.Pos() < d.init.End()
}
