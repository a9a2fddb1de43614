package solver

import "reflect"

// Clone returns a new copy of a state, which must be a pointer.
func Clone[S Copier[S]](state S) S {
	kind := reflect.TypeOf(state)
	if kind.Kind() != reflect.Pointer {
		panic("solver: a state must be a pointer, not " + kind.String())
	}
	clone := reflect.New(kind.Elem()).Interface().(S)
	clone.CopyFrom(state)
	return clone
}
