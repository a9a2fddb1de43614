package bundler

import (
	"fmt"
	"go/ast"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver/trace"
)

// classChange gives one parameter its value for one class of input.
type classChange struct {
	declaration
	class    trace.Class
	variable types.Object
	// kinds is the variable that the parameter is a weight of, if any.
	kinds types.Object
	value string
}

func (p *program) planClasses(classes []trace.Class, declarations []declaration) error {
	var params []trace.Param
	for _, d := range declarations {
		params = append(params, d.param)
	}
	for _, class := range classes {
		if err := trace.CheckSet(params, class.Set...); err != nil {
			return fmt.Errorf("the values for %v: %w", class, err)
		}
		for _, assignment := range class.Set {
			name, value, _ := strings.Cut(assignment, "=")
			d := declarations[slices.IndexFunc(params, func(param trace.Param) bool { return param.Name == name })]
			change := classChange{declaration: d, class: class, variable: p.variableHolding(d.call), value: value}
			if d.param.Kind == "choice" {
				change.value = strconv.Quote(value)
			}
			isWeight := d.file.calleeName(d.call) == addKind
			if isWeight {
				change.kinds = d.file.info().Uses[nameOf(d.call.Fun.(*ast.SelectorExpr).X)]
			}
			if change.variable == nil || isWeight && !isPackageLevel(change.kinds) {
				return p.errorAt(d.call.Pos(), "%s has values for classes of input, so it must be a package variable of its own", name)
			}
			p.classChanges = append(p.classChanges, change)
		}
	}
	return nil
}

func (p *program) variableHolding(value ast.Expr) types.Object {
	for _, u := range p.units {
		if spec := u.variable(); spec != nil && len(spec.Values) == len(spec.Names) {
			if at := slices.Index(spec.Values, value); at >= 0 && spec.Names[at].Name != "_" {
				return u.file.info().Defs[spec.Names[at]]
			}
		}
	}
	return nil
}

// inSolver returns a function, method or variable of package solver, or nil if that has none.
func (p *program) inSolver(name string) types.Object {
	for object := range p.unitOf {
		if object.Name() == name && object.Pkg().Path() == solverPath {
			return object
		}
	}
	return nil
}

// markClasses keeps what the classifier will use.
func (p *program) markClasses() {
	for _, change := range p.classChanges {
		p.mark(p.unitOf[change.variable])
		if change.kinds != nil {
			p.mark(p.unitOf[p.inSolver("reweigh")])
		}
	}
}

func (p *program) classifies() bool {
	hook := p.unitOf[p.inSolver("applyClasses")]
	return len(p.classChanges) > 0 && hook != nil && hook.live
}

func (p *program) warnOfUnusedClasses() {
	if len(p.classChanges) > 0 && !p.classifies() {
		p.warn("the values for classes of input are not used, as the solver never calls run.Classify")
	}
}

// classifier returns the source of the function that changes the parameters for an input's class.
func (p *program) classifier() string {
	if !p.classifies() {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\nfunc init() {\n%s = func(inputFeature string, inputValue float64) {\n", p.spell(p.inSolver("applyClasses")))
	for _, change := range p.classChanges {
		fmt.Fprintf(&text, "if inputFeature == %q", change.class.Feature)
		if !math.IsInf(change.class.From, 0) {
			fmt.Fprint(&text, " && inputValue >= ", change.class.From)
		}
		if !math.IsInf(change.class.Below, 0) {
			fmt.Fprint(&text, " && inputValue < ", change.class.Below)
		}
		if change.kinds != nil {
			fmt.Fprintf(&text, " {\n%s.%s(%s, %s)\n}\n", p.spell(change.kinds), p.spell(p.inSolver("reweigh")), p.spell(change.variable), change.value)
		} else {
			fmt.Fprintf(&text, " {\n%s = %s\n}\n", p.spell(change.variable), change.value)
		}
	}
	return text.String() + "}\n}\n"
}
