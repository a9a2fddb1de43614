package bundler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver/trace"
)

var paramKinds = map[string]string{
	solverPath + ".Float": "float", solverPath + ".LogFloat": "log", solverPath + ".Int": "int", solverPath + ".Choice": "choice",
}

// buildSwitches are the constants whose branches a bundle settles.
var buildSwitches = []string{solverPath + ".Submission", solverPath + "/internal/misuse.Checked"}

// inlinesMoves is the constant that tells a search that it has been specialised.
const inlinesMoves = heuristicsPath + ".inlinesMoves"

const addKind = "(*" + solverPath + ".Kinds).Add"

// declaration is a call that declares a parameter.
type declaration struct {
	file  *file
	call  *ast.CallExpr
	param trace.Param
}

// fixParams writes the given values into the declarations, and notes the value
// of each choice, so that the branches for the others can be dropped.
func (p *program) fixParams(assignments []string, classes []trace.Class) error {
	declarations := p.findDeclarations()
	var params []trace.Param
	for _, d := range declarations {
		params = append(params, d.param)
	}
	if err := trace.CheckSet(params, assignments...); err != nil {
		return err
	}
	set := map[string]string{}
	for _, assignment := range assignments {
		name, value, _ := strings.Cut(assignment, "=")
		set[strings.TrimSpace(name)] = strings.TrimSpace(value)
		if strings.HasPrefix(name, trace.TunedPrefix) {
			p.temperatures = append(p.temperatures, assignment)
		}
	}
	fixed := map[ast.Expr]constant.Value{}
	for _, d := range declarations {
		text, isSet := set[d.param.Name]
		number, _ := strconv.ParseFloat(text, 64)
		switch {
		case !isSet:
			fixed[d.call] = d.file.info().Types[d.call.Args[1]].Value
		case d.param.Kind == "choice":
			fixed[d.call] = constant.MakeString(text)
			d.file.replace(d.call.Args[1], strconv.Quote(text))
		default:
			fixed[d.call] = constant.MakeFloat64(number)
			d.file.replace(d.call.Args[1], strconv.FormatFloat(number, 'g', -1, 64))
		}
	}
	if err := p.planClasses(classes, declarations); err != nil {
		return err
	}
	for _, change := range p.classChanges {
		delete(fixed, change.call)
	}
	p.makeConstants(fixed)
	for _, home := range []string{heuristicsPath, solverPath + "/trace"} { // a folder that has not been refreshed has the latter
		p.fixConstant(home+".bundledTuned", strconv.Quote(strings.Join(p.temperatures, ",")))
	}
	return nil
}

// fixConstant gives a constant of the library, named with its package's path, another value.
func (p *program) fixConstant(name, value string) {
	for _, u := range p.units {
		for _, object := range u.objects {
			if object.Pkg() != nil && object.Pkg().Path()+"."+object.Name() == name {
				u.file.replace(u.node.(*ast.ValueSpec).Values[0], value)
			}
		}
	}
}

// makeConstants turns each variable that only ever holds a parameter into a constant.
func (p *program) makeConstants(fixed map[ast.Expr]constant.Value) {
	p.choices = map[types.Object]string{}
	changeable := p.changeableVariables()
	for _, u := range p.units {
		spec := u.variable()
		if spec == nil || len(spec.Values) != len(spec.Names) {
			continue
		}
		for i, initial := range spec.Values {
			variable := u.file.info().Defs[spec.Names[i]]
			value := fixed[initial]
			if value == nil || changeable[variable] || u.file.calleeName(initial.(*ast.CallExpr)) == addKind {
				continue
			}
			if value.Kind() == constant.String {
				p.choices[variable] = constant.StringVal(value)
			}
			if len(spec.Names) == 1 && spec.Type == nil {
				p.makeConstant(u, variable.Type(), value)
			}
		}
	}
}

// makeConstant rewrites solver.Float("name", 1, 0, 2) as FloatParam(1). The type
// stays, so the methods do, and no expression becomes constant that was not.
func (p *program) makeConstant(u *unit, t types.Type, value constant.Value) {
	call, typeName := u.variable().Values[0], t.(*types.Named).Obj()
	text := value.ExactString()
	if value.Kind() != constant.String {
		number, _ := constant.Float64Val(value)
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	u.constant, u.needs = true, p.unitOf[typeName]
	u.file.replaceLater(call, func() string { return p.spell(typeName) + "(" + text + ")" })
	p.addReference(typeName, u.file, call.Pos())
}

// findDeclarations finds the parameters whose arguments are constants.
func (p *program) findDeclarations() (found []declaration) {
	for _, f := range p.files {
		for node := range ast.Preorder(f.syntax) {
			call, ok := node.(*ast.CallExpr)
			if !ok || paramKinds[f.calleeName(call)] == "" && f.calleeName(call) != addKind {
				continue
			}
			var args []constant.Value
			for _, arg := range call.Args {
				args = append(args, f.info().Types[arg].Value)
			}
			if !slices.Contains(args, nil) {
				found = append(found, declaration{f, call, declaredBy(f.calleeName(call), args)})
			}
		}
	}
	return found
}

// declaredBy returns the parameter that a call to package solver declares.
func declaredBy(callee string, args []constant.Value) trace.Param {
	number := func(i int) float64 {
		value, _ := constant.Float64Val(args[i])
		return value
	}
	param := trace.Param{Name: constant.StringVal(args[0]), Kind: paramKinds[callee]}
	switch {
	case callee == addKind:
		return trace.Weight(param.Name, number(1))
	case param.Kind == "choice":
		for _, arg := range args[1:] {
			if !slices.Contains(param.Choices, constant.StringVal(arg)) {
				param.Choices = append(param.Choices, constant.StringVal(arg))
			}
		}
	default:
		param.Default, param.Min, param.Max = number(1), number(2), number(3)
	}
	return param
}

// changeableVariables returns those that are assigned to, or whose address is taken.
func (p *program) changeableVariables() map[types.Object]bool {
	changeable := map[types.Object]bool{}
	for _, f := range p.files {
		for node := range ast.Preorder(f.syntax) {
			var targets []ast.Expr
			switch node := node.(type) {
			case *ast.AssignStmt:
				targets = node.Lhs
			case *ast.RangeStmt:
				targets = []ast.Expr{node.Key, node.Value}
			case *ast.UnaryExpr:
				if node.Op == token.AND {
					targets = []ast.Expr{node.X}
				}
			}
			for _, target := range targets {
				changeable[f.info().Uses[nameOf(target)]] = true
			}
		}
	}
	return changeable
}

// abilitySwitches are the library's constants that say whether any state may have a method.
var abilitySwitches = map[string]string{
	heuristicsPath + ".mayJudge": "Judge",
	heuristicsPath + ".mayAdapt": "Adapt",
	heuristicsPath + ".maySteer": "SteeredWeight",
	heuristicsPath + ".mayList":  "Attributes",
}

// targetSwitches are the constants that say whether any run may have a target.
var targetSwitches = []string{solverPath + ".mayAim", heuristicsPath + ".tellsScores"}

// isSubmission is false for a specialised build, which the tools can give a target.
func (p *program) isSubmission() bool {
	for pkg := range p.inside {
		if pkg.Path() == solverPath {
			submission, ok := pkg.Scope().Lookup("Submission").(*types.Const)
			return ok && constant.BoolVal(submission.Val())
		}
	}
	return false
}

// mentionsMethod reports whether any file selects a name, as a call of a method does.
func (p *program) mentionsMethod(name string) bool {
	for _, f := range p.files {
		for node := range ast.Preorder(f.syntax) {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == name {
				return true
			}
		}
	}
	return false
}

func (p *program) declaresFunc(name string) bool {
	return slices.ContainsFunc(p.units, func(u *unit) bool {
		declared, ok := u.node.(*ast.FuncDecl)
		return ok && declared.Name.Name == name
	})
}

// settled returns the value of an expression that is known in a submission but
// not before: one built on solver.Submission or a choice. Otherwise it is nil.
func (p *program) settled(f *file, expr ast.Expr) constant.Value {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		c, ok := f.info().Uses[nameOf(expr)].(*types.Const)
		if !ok || c.Pkg() == nil {
			return nil
		}
		switch name := c.Pkg().Path() + "." + c.Name(); {
		case name == inlinesMoves:
			return constant.MakeBool(true)
		case name == heuristicsPath+".mayBeTuned":
			return constant.MakeBool(constant.BoolVal(c.Val()) || len(p.temperatures) > 0)
		case abilitySwitches[name] != "":
			return constant.MakeBool(p.declaresFunc(abilitySwitches[name]) || p.importedMethods[abilitySwitches[name]])
		case slices.Contains(targetSwitches, name):
			return constant.MakeBool(!p.isSubmission() || p.mentionsMethod("UntilScore") || p.mentionsMethod("UntilBound"))
		case name == solverPath+".hasMemoryLimit":
			return constant.MakeBool(p.judge.Go == "" || version.Compare(p.judge.Go, "go1.19") >= 0)
		case slices.Contains(buildSwitches, name):
			return c.Val()
		}
	case *ast.CallExpr:
		method, ok := expr.Fun.(*ast.SelectorExpr)
		// An argument that is not a plain name could have an effect.
		if ok && !slices.ContainsFunc(expr.Args, func(arg ast.Expr) bool { return nameOf(arg) != arg }) {
			if value, ok := p.choices[f.info().Uses[nameOf(method.X)]]; ok {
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
