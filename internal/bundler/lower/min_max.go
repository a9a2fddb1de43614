package lower

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

const (
	exactTypes = "~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr | ~string"
	floatTypes = "~float32 | ~float64"
)

// extremum is a family of helpers for two values. In a body, BEATS is the comparison by which one wins.
type extremum struct {
	name, constraint, body string
	// tie is the result for NaN, and for two zeros, of which the negative one is less.
	tie map[string]string
}

const (
	exactBody = "if b BEATS a {\nreturn b\n}\nreturn a"
	floatBody = "if b BEATS a {\nreturn b\n}\nif a BEATS b || a == b && a != 0 {\nreturn a\n}\nreturn TIE"
	// A string has no minus, so the sign of a zero is read from its last byte.
	mixedBody = `var zero T
if b BEATS a || b != b {
return b
}
if c := b; a == zero && b == zero && *(*byte)(UNSAFE.Add(UNSAFE.Pointer(&c), UNSAFE.Sizeof(c)-1)) TIE 0 {
return b
}
return a`
)

var (
	ofExact = extremum{"Of", exactTypes, exactBody, nil}
	ofFloat = extremum{"OfFloats", floatTypes, floatBody, map[string]string{"min": "-(-a - b)", "max": "a + b"}}
	ofMixed = extremum{"OfAny", exactTypes + " | " + floatTypes, mixedBody, map[string]string{"min": "!=", "max": "=="}}
)

// extremumFor returns the cheapest family that is right for all that a type may be.
func extremumFor(t types.Type) extremum {
	for _, e := range []extremum{ofExact, ofFloat} {
		constraint, _ := types.Eval(token.NewFileSet(), nil, token.NoPos, "interface{"+e.constraint+"}") // it is valid
		if types.Satisfies(t, constraint.Type.(*types.Interface)) {
			return e
		}
	}
	return ofMixed
}

// minOrMax turns min(a, b, c) into minIntOf3(a, b, c). Go orders the built-in as one call, so
// nested calls would read a and b before a call in c could change them.
func (r *round) minOrMax(at inspector.Cursor) bool {
	call, name := r.builtin(at, "min", "max")
	if call == nil {
		return true
	}
	if r.info.Types[call].Value != nil {
		r.constantExtremum(at, call, name)
		return false
	}
	count := len(call.Args)
	if results, ok := r.info.TypeOf(call.Args[0]).(*types.Tuple); ok {
		count = results.Len()
	}
	r.replace(call.Pos(), call.Lparen, r.extremumHelper(name, count, r.info.TypeOf(call), call.Pos()))
	return true
}

// extremumHelper returns the function that takes the min or max of so many values of a type.
func (r *round) extremumHelper(name string, count int, t types.Type, at token.Pos) string {
	e := extremumFor(t)
	body := strings.NewReplacer("BEATS", map[string]string{"min": "<", "max": ">"}[name], "TIE", e.tie[name]).Replace(e.body)
	if strings.Contains(body, "UNSAFE") {
		body = strings.ReplaceAll(body, "UNSAFE", r.importName(types.Unsafe))
	}
	if basic, ok := types.Unalias(t).(*types.Basic); ok {
		basic = types.Typ[basic.Kind()] // uint8 for byte
		title := strings.ToUpper(basic.Name()[:1]) + basic.Name()[1:]
		return r.extremumOfMany(name+title, count, "", basic.Name(), body)
	}
	generic := r.extremumOfMany(name+e.name, count, "[T "+e.constraint+"]", "T", body)
	if typeName := r.typeName(t, at); typeName != "" {
		return generic + "[" + typeName + "]"
	}
	return generic
}

// extremumOfMany declares a function of so many values of a type, given its body for two.
func (r *round) extremumOfMany(name string, count int, typeParameters, typeName, body string) string {
	declare := func(name, parameters, body string) string {
		return r.helper(name, fmt.Sprintf("func NAME%s(%s %s) %s {\n%s\n}", typeParameters, parameters, typeName, typeName, body))
	}
	if count == 2 {
		return declare(name, "a, b", body)
	}
	parameters, result := "v1", "v1"
	for i := 2; i <= count; i++ {
		parameters += fmt.Sprintf(", v%d", i)
		result = fmt.Sprintf("%s(%s, v%d)", declare(name, "a, b", body), result, i)
	}
	return declare(fmt.Sprintf("%sOf%d", name, count), parameters, "return "+result)
}

// constantExtremum writes the winner, plus zero times each other argument. That has the type and the kind that the
// call had, and leaves no name unused.
func (r *round) constantExtremum(at inspector.Cursor, call *ast.CallExpr, name string) {
	if r.repeatsWithIota(at) {
		r.refuse(call, "%s of iota cannot be repeated by the constants below it; write each out", name)
		return
	}
	result := r.info.Types[call]
	beats, winner := map[string]token.Token{"min": token.LSS, "max": token.GTR}[name], 0
	for i, arg := range call.Args {
		if constant.Compare(r.info.Types[arg].Value, beats, r.info.Types[call.Args[winner]].Value) {
			winner = i
		}
	}
	text := "(" + r.text(call.Args[winner]) + ")"
	if result.Value.Kind() == constant.String {
		if _, isNamed := types.Unalias(result.Type).(*types.Named); isNamed {
			text = r.typeName(result.Type, call.Pos()) + text
		}
		r.replace(call.Pos(), call.End(), text)
		return
	}
	for i, arg := range call.Args {
		if literal, ok := arg.(*ast.BasicLit); i != winner && (!ok || literal.Kind != token.INT) {
			text += " + 0*(" + r.text(arg) + ")"
		}
	}
	r.replace(call.Pos(), call.End(), "("+text+")")
}

func (r *round) repeatsWithIota(at inspector.Cursor) bool {
	usesIota := false
	for name := range at.Preorder((*ast.Ident)(nil)) {
		usesIota = usesIota || r.info.Uses[name.Node().(*ast.Ident)] == types.Universe.Lookup("iota")
	}
	for spec := range at.Enclosing((*ast.ValueSpec)(nil)) {
		next, more := spec.NextSibling()
		return usesIota && more && len(next.Node().(*ast.ValueSpec).Values) == 0
	}
	return false
}
