package bundler

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/sourcegraph/conc/iter"
)

// A library that is not bundled can ask any value for a method, through an interface that it does
// not export or even name. Only its source shows those.

// methodShape is as much of a method as can be told without types.
type methodShape struct {
	name            string
	params, results int
}

// mayCallMethods leaves out the large packages that never meet a user's value.
func mayCallMethods(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	return top != "runtime" && top != "syscall" && top != "unicode" && top != "internal" && top != "vendor"
}

func (p *program) scanOutside() {
	p.wantedOutside = map[methodShape]bool{}
	if p.measuring {
		return // every exported method stays
	}
	for i, syntax := range iter.Map(p.outsideFiles, parseIfTelling) {
		if syntax == nil {
			continue
		}
		definesReflection := filepath.Base(filepath.Dir(p.outsideFiles[i])) == "reflect"
		for node := range ast.Preorder(syntax) {
			switch node := node.(type) {
			case *ast.InterfaceType:
				p.noteShapes(node)
			case *ast.SelectorExpr:
				p.reflective = p.reflective || node.Sel.Name == "MethodByName" && !definesReflection
			}
		}
	}
}

// parseIfTelling returns nil for a file that cannot ask for a method.
func parseIfTelling(path *string) *ast.File {
	text, err := os.ReadFile(*path)
	if err != nil || !bytes.Contains(text, []byte("interface")) && !bytes.Contains(text, []byte("MethodByName")) {
		return nil
	}
	syntax, _ := parser.ParseFile(token.NewFileSet(), *path, text, parser.SkipObjectResolution) // the go command has compiled it
	return syntax
}

func (p *program) noteShapes(methods *ast.InterfaceType) {
	for _, field := range methods.Methods.List {
		if signature, ok := field.Type.(*ast.FuncType); ok && len(field.Names) == 1 && field.Names[0].IsExported() {
			p.wantedOutside[methodShape{field.Names[0].Name, signature.Params.NumFields(), signature.Results.NumFields()}] = true
		}
	}
}
