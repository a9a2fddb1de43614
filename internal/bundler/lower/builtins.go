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

// clear turns the call into one of a helper, whose loop the compiler knows and makes a bulk operation.
func (r *round) clear(at inspector.Cursor) bool {
	call, _ := r.builtin(at, "clear")
	if call == nil {
		return true
	}
	switch t := coreOf(r.info.TypeOf(call.Args[0])).(type) {
	case *types.Slice:
		r.replace(call.Pos(), call.Lparen, r.sliceClearer(t.Elem(), call.Pos()))
	case *types.Map:
		r.replace(call.Pos(), call.Lparen, r.mapClearer(t, call.Pos()))
	}
	return true
}

func (r *round) sliceClearer(elem types.Type, at token.Pos) string {
	const loop = "for i := range s {\ns[i] = %s\n}"
	// Only a literal zero makes the loop a bulk operation.
	if name := r.globalName(elem); name != "" {
		return r.helper("clearSlice", fmt.Sprintf("func NAME(s []%s) {\n"+loop+"\n}", name, zeroOf(elem, name)))
	}
	return r.helper("clearAnySlice", fmt.Sprintf("func NAME[T any](s []T) {\nvar zero T\n"+loop+"\n}", "zero")) + r.typeArguments(at, elem)
}

func zeroOf(t types.Type, name string) string {
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return name + "{}"
	case *types.Basic:
		switch {
		case t.Info()&types.IsNumeric != 0:
			return "0"
		case t.Info()&types.IsString != 0:
			return `""`
		case t.Info()&types.IsBoolean != 0:
			return "false"
		}
	}
	return "nil"
}

// typeArguments spells them in brackets, or leaves them to inference if one cannot be named.
func (r *round) typeArguments(at token.Pos, args ...types.Type) string {
	var names []string
	for _, arg := range args {
		names = append(names, r.typeName(arg, at))
	}
	if slices.Contains(names, "") {
		return ""
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// No key equals NaN, so delete leaves such entries. The map's header, of six words, is then replaced by an empty one's.
const dropNaNKeys = `
if len(m) > 0 {
empty := map[int]int{}
**(**[6]uintptr)(%s.Pointer(&m)) = **(**[6]uintptr)(%[1]s.Pointer(&empty))
}`

func (r *round) mapClearer(t *types.Map, at token.Pos) string {
	signature := "[K comparable, V any](m map[K]V)"
	rest, arguments := "", r.typeArguments(at, t.Key(), t.Elem())
	// An old Go does not take an interface for comparable, so the types are spelled out where they can be.
	if name := r.globalName(t); name != "" {
		signature, arguments = "(m "+name+")", ""
	}
	if mayBeNaN(t.Key()) {
		rest = fmt.Sprintf(dropNaNKeys, r.importName(types.Unsafe))
	}
	return r.helper("clearMap", "func NAME"+signature+" {\nfor key := range m {\ndelete(m, key)\n}"+rest+"\n}") + arguments
}

func mayBeNaN(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsFloat|types.IsComplex) != 0
	case *types.Array:
		return mayBeNaN(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return mayBeNaN(field.Type()) })
	case *types.Interface:
		return true
	}
	return false
}

// sliceToArray turns [4]int(s) into (*(*[4]int)(s)).
func (r *round) sliceToArray(at inspector.Cursor) bool {
	call, ok := at.Node().(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || !r.info.Types[call.Fun].IsType() {
		return true
	}
	array, toArray := coreOf(r.info.TypeOf(call.Fun)).(*types.Array)
	if _, fromSlice := coreOf(r.info.TypeOf(call.Args[0])).(*types.Slice); !toArray || !fromSlice {
		return true
	}
	if array.Len() == 0 { // a nil slice would give a nil pointer
		r.replace(call.Pos(), call.Lparen, fmt.Sprintf("func(interface{}) (_ %s) { return }", r.text(call.Fun)))
		return false
	}
	r.insert(call.Pos(), "(*(*")
	r.replace(call.Lparen, call.Lparen+1, ")(")
	r.replace(call.Rparen, call.Rparen+1, "))")
	return true
}

// newOfValue lowers new(5).
func (r *round) newOfValue(at inspector.Cursor) bool {
	if call, _ := r.builtin(at, "new"); call != nil && r.info.Types[call.Args[0]].IsValue() {
		r.replace(call.Pos(), call.Lparen, r.helper("pointerTo", "func NAME[T any](value T) *T { return &value }"))
	}
	return true
}
