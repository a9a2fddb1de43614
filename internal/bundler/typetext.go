package bundler

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"
)

// typeWriter spells a type. It is go/types' own printer, but with the choice of
// names left to the caller, since a bundle renames things.
type typeWriter struct {
	name func(types.Object) string
	// copyName, if set, names the copy that takes the place of a generic type, or gives "".
	copyName func(types.Type) string
}

func (w typeWriter) write(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return w.name(types.Unsafe.Scope().Lookup("Pointer"))
		}
		return w.name(types.Universe.Lookup(types.Default(t).(*types.Basic).Name()))
	case *types.TypeParam:
		return w.name(t.Obj())
	case *types.Named:
		if w.copyName != nil && w.copyName(t) != "" {
			return w.copyName(t)
		}
		name, args := w.name(t.Obj()), []string{}
		for arg := range t.TypeArgs().Types() {
			args = append(args, w.write(arg))
		}
		if len(args) == 0 {
			return name
		}
		return name + "[" + strings.Join(args, ", ") + "]"
	case *types.Pointer:
		return "*" + w.write(t.Elem())
	case *types.Slice:
		return "[]" + w.write(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.write(t.Elem()))
	case *types.Map:
		return "map[" + w.write(t.Key()) + "]" + w.write(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()] + " (" + w.write(t.Elem()) + ")"
	case *types.Signature:
		return "func" + w.signature(t)
	case *types.Struct:
		return w.structure(t)
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, w.name(method)+w.signature(method.Signature()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	return t.String()
}

func (w typeWriter) signature(s *types.Signature) string {
	list := func(tuple *types.Tuple) (items []string) {
		for v := range tuple.Variables() {
			items = append(items, w.write(v.Type()))
		}
		return items
	}
	params := list(s.Params())
	if last := len(params) - 1; s.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	return "(" + strings.Join(params, ", ") + ") (" + strings.Join(list(s.Results()), ", ") + ")"
}

func (w typeWriter) structure(s *types.Struct) string {
	var fields []string
	for i := range s.NumFields() {
		field := w.write(s.Field(i).Type())
		if !s.Field(i).Embedded() {
			field = w.name(s.Field(i)) + " " + field
		}
		if s.Tag(i) != "" {
			field += " " + strconv.Quote(s.Tag(i))
		}
		fields = append(fields, field)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

// namesIn lists the named things that spelling a type needs.
func namesIn(t types.Type) (names []types.Object) {
	typeWriter{
		name: func(object types.Object) string { names = append(names, object); return "" },
	}.write(t)
	return names
}

func isGeneric(t types.Type) bool {
	for _, name := range namesIn(t) {
		if _, ok := name.Type().(*types.TypeParam); ok {
			return true
		}
	}
	return false
}
