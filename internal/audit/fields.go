package audit

import (
	"reflect"
	"strings"
)

// Comparing fields proves nothing, since scratch space may differ or be shared.
// It only explains a fault that rescoring has found.

// fieldsWhere names the fields of two states, pointers to structs, that pass a test.
func fieldsWhere[S any](a, b S, test func(x, y reflect.Value) bool) string {
	x, y := reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem()
	var names []string
	for i := 0; x.Kind() == reflect.Struct && i < x.NumField(); i++ {
		if test(x.Field(i), y.Field(i)) {
			names = append(names, x.Type().Field(i).Name)
		}
	}
	return strings.Join(names, ", ")
}

func differingFields[S any](a, b S) string {
	return fieldsWhere(a, b, func(x, y reflect.Value) bool { return !equal(x, y, 0) })
}

func sharedFields[S any](a, b S) string {
	return fieldsWhere(a, b, func(x, y reflect.Value) bool { return shares(x, y, 0) })
}

const maxNesting = 8

// equal is reflect.DeepEqual for unexported fields, with nil equal to empty.
func equal(x, y reflect.Value, nesting int) bool {
	if nesting > maxNesting {
		return true
	}
	switch {
	case x.CanInt():
		return x.Int() == y.Int()
	case x.CanUint():
		return x.Uint() == y.Uint()
	case x.CanFloat():
		return x.Float() == y.Float()
	}
	switch x.Kind() {
	case reflect.Bool:
		return x.Bool() == y.Bool()
	case reflect.String:
		return x.String() == y.String()
	case reflect.Pointer:
		return x.Pointer() == y.Pointer() || !x.IsNil() && !y.IsNil() && equal(x.Elem(), y.Elem(), nesting+1)
	case reflect.Map:
		return x.Len() == y.Len()
	case reflect.Slice, reflect.Array, reflect.Struct:
		return partCount(x) == partCount(y) && !anyPart(x, y, func(p, q reflect.Value) bool { return !equal(p, q, nesting+1) })
	}
	return true
}

// shares reports whether two values hold the same slice or map. It does not
// follow a pointer that they share, which is how states refer to their input.
func shares(x, y reflect.Value, nesting int) bool {
	switch kind := x.Kind(); {
	case nesting > maxNesting:
		return false
	case (kind == reflect.Slice || kind == reflect.Map) && x.Len() > 0 && x.Pointer() == y.Pointer():
		return true
	case kind == reflect.Pointer:
		return x.Pointer() != y.Pointer() && !x.IsNil() && !y.IsNil() && shares(x.Elem(), y.Elem(), nesting+1)
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Struct:
		return anyPart(x, y, func(p, q reflect.Value) bool { return shares(p, q, nesting+1) })
	}
	return false
}

func partCount(v reflect.Value) int {
	if v.Kind() == reflect.Struct {
		return v.NumField()
	}
	return v.Len()
}

func anyPart(x, y reflect.Value, test func(p, q reflect.Value) bool) bool {
	part := reflect.Value.Index
	if x.Kind() == reflect.Struct {
		part = reflect.Value.Field
	}
	for i := 0; i < partCount(x) && i < partCount(y); i++ {
		if test(part(x, i), part(y, i)) {
			return true
		}
	}
	return false
}
