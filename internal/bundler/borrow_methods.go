package bundler

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// useStandInMethods turns d.Abs into Duration(d).Abs, and time.Duration.Abs into a function that calls it so.
func (p *program) useStandInMethods() {
	for _, u := range p.liveUnits() {
		f := u.file
		p.walk(u, func(node ast.Node) {
			selector, _ := node.(*ast.SelectorExpr)
			selection := f.info().Selections[selector]
			if selection == nil {
				return
			}
			standIn, _ := p.standInFor(selection.Obj()).(*types.Func)
			if standIn == nil {
				return
			}
			opening, closing := p.receiverConversion(f, selection, standIn, selector.Pos())
			if selection.Kind() == types.MethodExpr {
				p.replaceMethodExpression(f, selector, opening, closing)
				return
			}
			f.spliceLater(selector.Pos(), selector.Pos(), opening)
			f.spliceLater(selector.X.End(), selector.X.End(), closing)
		})
	}
}

// receiverConversion returns the texts before and after a value that make it the receiver of a stand-in method.
func (p *program) receiverConversion(f *file, selection *types.Selection, standIn *types.Func, at token.Pos) (opening, closing func() string) {
	host := ownerOf(standIn)
	p.addReference(host, f, at)
	var embedded []*types.Var
	receiver := selection.Recv()
	for _, index := range selection.Index()[:len(selection.Index())-1] {
		if pointer, ok := receiver.Underlying().(*types.Pointer); ok {
			receiver = pointer.Elem()
		}
		field := receiver.Underlying().(*types.Struct).Field(index)
		embedded, receiver = append(embedded, field), field.Type()
	}
	format := "%s("
	switch wantsPointer, isPointer := isA[*types.Pointer](standIn.Signature().Recv().Type()), isA[*types.Pointer](receiver.Underlying()); {
	case wantsPointer && isPointer:
		format = "(*%s)("
	case wantsPointer:
		format = "(*%s)(&"
	case isPointer:
		format = "%s(*"
	}
	opening = func() string { return fmt.Sprintf(format, p.spell(host)) }
	closing = func() (path string) {
		for _, field := range embedded {
			path += "." + p.spell(origin(field))
		}
		return path + ")"
	}
	return opening, closing
}

func (p *program) replaceMethodExpression(f *file, selector *ast.SelectorExpr, opening, closing func() string) {
	signature := f.info().TypeOf(selector).(*types.Signature)
	for _, used := range namesIn(signature) {
		p.addReference(used, f, selector.Pos())
	}
	f.replaceLater(selector, func() string {
		var names, parameters []string
		for i := range signature.Params().Len() {
			names = append(names, fmt.Sprint("argument", i))
			parameters = append(parameters, names[i]+" "+p.typeText(signature.Params().At(i).Type()))
		}
		call := fmt.Sprintf("%s%s%s.%s(%s)", opening(), names[0], closing(), selector.Sel.Name, strings.Join(names[1:], ", "))
		if signature.Results().Len() == 0 {
			return fmt.Sprintf("func(%s) { %s }", strings.Join(parameters, ", "), call)
		}
		return fmt.Sprintf("func(%s) %s { return %s }", strings.Join(parameters, ", "), p.typeText(signature.Results().At(0).Type()), call)
	})
}
