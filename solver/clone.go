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

// CopyRows makes dst a deep copy of src and returns it, reusing dst's memory. It is for a
// CopyFrom of a state with a slice of slices.
func CopyRows[T any](dst, src [][]T) [][]T {
	if len(dst) < len(src) {
		dst = append(dst, make([][]T, len(src)-len(dst))...)
	}
	for i, row := range src {
		dst[i] = append(dst[i][:0], row...)
	}
	return dst[:len(src)]
}
