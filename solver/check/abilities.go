package check

import (
	"fmt"
	"reflect"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/recorder"
)

// slipsInTests lets a test look for slips in a build that is not checked.
var slipsInTests func(state, ability reflect.Type) []string

// Ability tells `yaki check` of each method of a state that has a name of the optional interface I, but cannot serve for it.
func Ability[I, S any](search recorder.Search, state S) {
	findSlips := slipsInTests
	// Looking methods up by name keeps the linker from dropping any, so only a checked build does it.
	if misuse.Checked {
		findSlips = slips
	}
	if findSlips == nil {
		return
	}
	for _, slip := range findSlips(reflect.TypeOf(state), reflect.TypeFor[I]()) {
		search.Slipped(slip)
	}
}

func commonAbilities[S any](search recorder.Search, state S) {
	Ability[solver.Hasher](search, state)
	Ability[solver.Validator](search, state)
	Ability[solver.Printer](search, state)
	Ability[solver.Drawer](search, state)
}

func localAbilities[S any](search recorder.Search, state S) {
	commonAbilities(search, state)
	Ability[solver.Judged](search, state)
	Ability[solver.Adaptive](search, state)
	Ability[solver.Steered](search, state)
	Ability[solver.Genome[S]](search, state)
	Ability[solver.Mutator](search, state)
	Ability[solver.Distanced[S]](search, state)
}

func builderAbilities[M, S any](search recorder.Search, state S) {
	commonAbilities(search, state)
	Ability[solver.Lengthy[M]](search, state)
	Ability[solver.Grouped[M]](search, state)
	Ability[solver.Evaluator](search, state)
	Ability[solver.Sampler[M]](search, state)
	Ability[solver.Completer](search, state)
	Ability[solver.PathPrinter[M]](search, state)
	// A state that has tried moves too needs these two names for those.
	if _, tries := any(state).(solver.Trial[S]); !tries {
		Ability[solver.Undoer[M]](search, state)
		Ability[solver.Kinded[M]](search, state)
	}
}

// changesState holds the methods that are called for what they do to their receiver.
var changesState = map[string]bool{"Adapt": true, "SteeredWeight": true, "Kept": true, "Randomize": true, "Cross": true, "Mutate": true, "Undo": true}

// everydayNames holds the methods that a state may have for ends of its own, as a tour has Distance(from, to).
// With another number of parameters, such a method is no attempt at the ability.
var everydayNames = map[string]bool{"Distance": true, "List": true, "Attributes": true}

func slips(state, ability reflect.Type) (found []string) {
	for i := 0; i < ability.NumMethod(); i++ {
		if slip := slipIn(state, ability.Method(i)); slip != "" {
			found = append(found, fmt.Sprintf("the method %s of %v %s", ability.Method(i).Name, state, slip))
		}
	}
	return found
}

func slipIn(state reflect.Type, want reflect.Method) string {
	has := reflect.Zero(state).MethodByName(want.Name)
	switch {
	case !has.IsValid() && hasMethod(reflect.PointerTo(state), want.Name):
		return "has a pointer receiver, but the search is given a value, and so goes without it"
	case !has.IsValid() || everydayNames[want.Name] && has.Type().NumIn() != want.Type.NumIn():
		return ""
	case has.Type() != want.Type:
		return fmt.Sprintf("is a %v, and the search goes without it; it must be a %v", has.Type(), want.Type)
	case changesState[want.Name] && declaredOnValue(state, want.Name):
		return "has a value receiver, so all that it assigns to fields is lost; give it a pointer receiver"
	}
	return ""
}

func hasMethod(t reflect.Type, name string) bool {
	_, has := t.MethodByName(name)
	return has
}

// declaredOnValue reports whether a pointer to a struct has a method that gets a copy of that struct.
func declaredOnValue(state reflect.Type, name string) bool {
	if state.Kind() != reflect.Pointer || state.Elem().Kind() != reflect.Struct || !hasMethod(state.Elem(), name) {
		return false
	}
	for _, field := range reflect.VisibleFields(state.Elem()) {
		if field.Anonymous && field.Type.Kind() != reflect.Struct && hasMethod(field.Type, name) {
			return false // it comes through an embedded pointer or interface
		}
	}
	return true
}
