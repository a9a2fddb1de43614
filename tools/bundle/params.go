package bundle

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
)

var paramKinds = map[string]string{
	solverPath + ".Float": "float", solverPath + ".LogFloat": "log", solverPath + ".Int": "int", solverPath + ".Choice": "choice",
}

// declaration is a call that declares a parameter.
type declaration struct {
	file  *file
	call  *ast.CallExpr
	param solver.Param
}

// fixParams writes the given values into the declarations, and notes the value
// of each choice, so that the branches for the others can be dropped.
func (p *program) fixParams(assignments []string) error {
	declarations := p.findDeclarations()
	var params []solver.Param
	for _, d := range declarations {
		params = append(params, d.param)
	}
	if _, err := solver.ParseSettings(params, assignments...); err != nil {
		return err
	}
	set := map[string]string{}
	for _, assignment := range assignments {
		name, value, _ := strings.Cut(assignment, "=")
		set[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	chosen := map[ast.Expr]string{}
	for _, d := range declarations {
		value, isSet := set[d.param.Name]
		number, _ := strconv.ParseFloat(value, 64)
		switch {
		case d.param.Kind == "choice" && !isSet:
			chosen[d.call] = d.param.Choices[0]
		case d.param.Kind == "choice":
			chosen[d.call] = value
			d.file.replace(d.call.Args[1], strconv.Quote(value))
		case isSet:
			d.file.replace(d.call.Args[1], strconv.FormatFloat(number, 'g', -1, 64))
		}
	}
	p.choices = map[types.Object]string{}
	for _, u := range p.units {
		if spec := u.variable(); spec != nil && len(spec.Values) == len(spec.Names) {
			for i, call := range spec.Values {
				if value, ok := chosen[call]; ok {
					p.choices[u.file.info().Defs[spec.Names[i]]] = value
				}
			}
		}
	}
	p.forgetChangeableChoices()
	return nil
}

// findDeclarations finds the parameters whose arguments are constants.
func (p *program) findDeclarations() (found []declaration) {
	for _, f := range p.files {
		for node := range ast.Preorder(f.syntax) {
			call, ok := node.(*ast.CallExpr)
			if !ok || paramKinds[f.calleeName(call)] == "" {
				continue
			}
			var args []constant.Value
			for _, arg := range call.Args {
				args = append(args, f.info().Types[arg].Value)
			}
			if slices.Contains(args, nil) {
				continue
			}
			param := solver.Param{Name: constant.StringVal(args[0]), Kind: paramKinds[f.calleeName(call)]}
			for i, arg := range args[1:] {
				if param.Kind != "choice" {
					*[]*float64{&param.Default, &param.Min, &param.Max}[i], _ = constant.Float64Val(arg)
				} else if choice := constant.StringVal(arg); !slices.Contains(param.Choices, choice) {
					param.Choices = append(param.Choices, choice)
				}
			}
			found = append(found, declaration{f, call, param})
		}
	}
	return found
}

func (p *program) forgetChangeableChoices() {
	for _, f := range p.files {
		for node := range ast.Preorder(f.syntax) {
			var targets []ast.Expr
			if assign, ok := node.(*ast.AssignStmt); ok {
				targets = assign.Lhs
			} else if unary, ok := node.(*ast.UnaryExpr); ok && unary.Op == token.AND {
				targets = []ast.Expr{unary.X}
			}
			for _, target := range targets {
				delete(p.choices, f.info().Uses[nameOf(target)])
			}
		}
	}
}

// settled returns the value of an expression that is known in a submission but
// not before: one built on solver.Submission or a choice. Otherwise it is nil.
func (p *program) settled(f *file, expr ast.Expr) constant.Value {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		if c, ok := f.info().Uses[nameOf(expr)].(*types.Const); ok && c.Name() == "Submission" && c.Pkg().Path() == solverPath {
			return c.Val()
		}
	case *ast.CallExpr:
		if get, ok := expr.Fun.(*ast.SelectorExpr); ok && get.Sel.Name == "Get" && len(expr.Args) == 1 {
			_, plainArgument := expr.Args[0].(*ast.Ident)
			if value, ok := p.choices[f.info().Uses[nameOf(get.X)]]; ok && plainArgument {
				return constant.MakeString(value)
			}
		}
	case *ast.UnaryExpr:
		if x := p.settled(f, expr.X); x != nil && expr.Op == token.NOT {
			return constant.UnaryOp(token.NOT, x, 0)
		}
	case *ast.BinaryExpr:
		return p.settledBinary(f, expr)
	}
	return nil
}

func (p *program) settledBinary(f *file, expr *ast.BinaryExpr) constant.Value {
	x, y := p.settled(f, expr.X), p.settled(f, expr.Y)
	switch expr.Op {
	case token.LAND, token.LOR:
		if x == nil || constant.BoolVal(x) == (expr.Op == token.LOR) {
			return x
		}
		return y
	case token.EQL, token.NEQ:
		if x == nil {
			x, y = y, f.info().Types[expr.X].Value
		} else if y == nil {
			y = f.info().Types[expr.Y].Value
		}
		if x != nil && y != nil && x.Kind() == y.Kind() {
			return constant.MakeBool(constant.Compare(x, expr.Op, y))
		}
	}
	return nil
}
