package check

import (
	"hash/fnv"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// Comparing fields proves nothing, since scratch space may differ or be shared. It only
// says where to look for a difference in behaviour, and explains one that is found.

const (
	maxNesting = 8
	// A field's values are compared up to this many.
	maxWords = 1 << 16
)

// field is a part of a state that is not itself a struct, in two copies of that state.
type field struct {
	name string
	// lasting says that it is meant to outlive an Undo: it is a generator's, or has the tag yaki:"lasting".
	lasting bool
	a, b    reflect.Value
	// wordsA and wordsB hold all that the two copies contain, in order.
	wordsA, wordsB []uint64
}

type fields []field

func (list fields) String() string {
	var names []string
	for _, f := range list {
		names = append(names, f.name)
	}
	return strings.Join(names, ", ")
}

func (list fields) has(name string) bool {
	return slices.ContainsFunc(list, func(f field) bool { return f.name == name })
}

func (list fields) where(test func(field) bool) (chosen fields) {
	for _, f := range list {
		if test(f) {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// eachField visits the fields of two states, through structs and the pointers that they do not share.
func eachField(name string, a, b reflect.Value, nesting int, visit func(field)) {
	switch {
	case nesting > maxNesting || a.Kind() == reflect.Pointer && a.Pointer() == b.Pointer():
	case a.Kind() == reflect.Pointer && !a.IsNil() && !b.IsNil():
		eachField(name, a.Elem(), b.Elem(), nesting+1, visit)
	case a.Kind() == reflect.Struct:
		for i := 0; i < a.NumField(); i++ {
			part := a.Type().Field(i)
			lasting := part.Tag.Get("yaki") == "lasting" || a.Type() == reflect.TypeOf(solver.Rand{})
			eachField(strings.TrimPrefix(name+"."+part.Name, "."), a.Field(i), b.Field(i), nesting+1, func(f field) {
				f.lasting = f.lasting || lasting
				visit(f)
			})
		}
	default:
		visit(field{name: name, a: a, b: b})
	}
}

func differingFields[S any](a, b S) (list fields) {
	recorder.Beat()
	eachField("", reflect.ValueOf(a), reflect.ValueOf(b), 0, func(f field) {
		if f.a.Kind() == reflect.Slice && f.a.Pointer() == f.b.Pointer() && f.a.Len() == f.b.Len() {
			return
		}
		f.wordsA, f.wordsB = appendWords(nil, f.a, 0), appendWords(nil, f.b, 0)
		if !sameWords(f.wordsA, f.wordsB) {
			list = append(list, f)
		}
	})
	return list
}

func sameWords(a, b []uint64) bool {
	for i := 0; len(a) == len(b) && i < len(a); i++ {
		if a[i] != b[i] {
			return false
		}
	}
	return len(a) == len(b)
}

// sharedFields lists the slices and maps that two states hold in common.
func sharedFields[S any](a, b S) (list fields) {
	eachField("", reflect.ValueOf(a), reflect.ValueOf(b), 0, func(f field) {
		if shares(f.a, f.b) {
			list = append(list, f)
		}
	})
	return list
}

func shares(a, b reflect.Value) bool {
	kind := a.Kind()
	if kind != reflect.Slice && kind != reflect.Map && kind != reflect.Array || a.Len() == 0 || b.Len() == 0 {
		return false
	}
	return kind != reflect.Array && a.Pointer() == b.Pointer() || kind != reflect.Map && shares(a.Index(0), b.Index(0))
}

func appendWords(words []uint64, v reflect.Value, nesting int) []uint64 {
	switch kind := v.Kind(); {
	case nesting > maxNesting || len(words) >= maxWords:
	case v.CanInt():
		return append(words, uint64(v.Int()))
	case v.CanUint():
		return append(words, v.Uint())
	case v.CanFloat():
		return append(words, uint64(math.Float32bits(float32(v.Float())))) // sums that are taken back leave rounding errors
	case kind == reflect.Bool && v.Bool():
		return append(words, 1)
	case kind == reflect.Bool:
		return append(words, 0)
	case kind == reflect.String:
		hash := fnv.New64a()
		hash.Write([]byte(v.String()))
		return append(words, hash.Sum64())
	case kind == reflect.Pointer && !v.IsNil():
		return appendWords(words, v.Elem(), nesting+1)
	case kind == reflect.Map:
		return append(words, sumOfEntries(v, nesting))
	case kind == reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			words = appendWords(words, v.Field(i), nesting+1)
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for i := 0; i < v.Len() && len(words) < maxWords; i++ {
			words = appendWords(words, v.Index(i), nesting+1)
		}
	}
	return words
}

func sumOfEntries(m reflect.Value, nesting int) (sum uint64) {
	for entry := m.MapRange(); entry.Next(); {
		hash := uint64(1)
		for _, word := range appendWords(appendWords(nil, entry.Key(), nesting+1), entry.Value(), nesting+1) {
			hash = solver.Scramble(hash + word)
		}
		sum += hash
	}
	return sum
}

// blankInB reports whether the second copy holds nothing but zeros.
func (f field) blankInB() bool {
	for _, word := range f.wordsB {
		if word != 0 {
			return false
		}
	}
	return true
}

func (f field) isScalar() bool {
	return f.a.CanInt() || f.a.CanUint() || f.a.CanFloat() || f.a.Kind() == reflect.Bool
}

// isReordered reports whether a value that could be an item's name has moved to another place. A
// set or a list whose order does not matter is often restored in another order.
func (f field) isReordered() bool {
	const rare = 2
	places := map[uint64][]int{}
	for i, word := range f.wordsA {
		places[word] = append(places[word], i)
	}
	changed := func(i int) bool { return i >= len(f.wordsA) || i >= len(f.wordsB) || f.wordsA[i] != f.wordsB[i] }
	for i, word := range f.wordsB {
		if !changed(i) || len(places[word]) > rare {
			continue
		}
		if slices.ContainsFunc(places[word], changed) {
			return true
		}
	}
	return false
}

// assign sets a field, exported or not.
func assign(to, from reflect.Value) {
	open := func(v reflect.Value) reflect.Value {
		return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	}
	open(to).Set(open(from))
}
