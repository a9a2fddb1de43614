package heuristics

import (
	"reflect"

	"github.com/yaki/yaki/solver"
)

// A state may grow, so a search that builds measures it again at every so many depths.
const measureEvery = 64

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// footprint returns about how many bytes a copy of a state takes, without what copies share.
func footprint[S solver.Copier[S]](state S) int {
	// The allocator rounds sizes up by as much as an eighth.
	return ownBytes(reflect.ValueOf(solver.Clone(state)), reflect.ValueOf(state), map[uintptr]bool{}) * 9 / 8
}

// usedFootprint takes in the scratch space that a state makes on first use. What it shares with another used state does not count.
func usedFootprint[S solver.Copier[S]](state, other S) int {
	return max(footprint(state), ownBytes(reflect.ValueOf(state), reflect.ValueOf(other), map[uintptr]bool{})*9/8)
}

// ownBytes adds up the memory that a value points to and its original does not.
func ownBytes(own, original reflect.Value, seen map[uintptr]bool) (bytes int) {
	switch own.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if own.IsNil() || own.Pointer() == original.Pointer() || seen[own.Pointer()] {
			return 0
		}
		seen[own.Pointer()] = true
	}
	switch own.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !own.IsNil() && !original.IsNil() && own.Elem().Type() == original.Elem().Type() {
			bytes = int(own.Elem().Type().Size()) + ownBytes(own.Elem(), original.Elem(), seen)
		}
	case reflect.Map:
		const slack = 3
		bytes = slack * own.Len() * int(own.Type().Key().Size()+own.Type().Elem().Size())
	case reflect.Struct:
		for i := 0; i < own.NumField(); i++ {
			bytes += ownBytes(own.Field(i), original.Field(i), seen)
		}
	case reflect.Slice, reflect.Array:
		element := own.Type().Elem()
		if own.Kind() == reflect.Slice {
			bytes = own.Cap() * int(element.Size())
		}
		for i := 0; i < own.Len() && i < original.Len() && mayPoint(element); i++ {
			bytes += ownBytes(own.Index(i), original.Index(i), seen)
		}
	}
	return bytes
}

func mayPoint(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return mayPoint(t.Elem())
	case reflect.Struct:
		for i := 0; i < t.NumField(); i++ {
			if mayPoint(t.Field(i).Type) {
				return true
			}
		}
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return true
	}
	return false
}

// statesThatFit returns how many copies of a state the run's memory allows, up to those wanted.
func statesThatFit[S solver.Copier[S]](run *solver.Run, state S, wanted int, result *Result) int {
	// A search holds a few more for its own work.
	const working = 6
	fits := max(2, run.Memory()/(footprint(state)+1)-working)
	if fits < wanted {
		result.warn(run, "the memory limit allowed fewer states than the search wanted")
	}
	return min(fits, wanted)
}
