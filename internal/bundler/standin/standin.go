// Package standin has the additions to the standard library whose own source cannot be copied into a
// bundle, as it reaches into the runtime or into private fields. It is bundled, and never imported.
package standin

import (
	"errors"
	"fmt"
	"hash/maphash"
	"reflect"
	"sync"
	"time"
)

// CloneMap stands in for maps.Clone.
func CloneMap[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil {
		return nil
	}
	clone := make(M, len(m))
	for key, value := range m {
		clone[key] = value
	}
	return clone
}

// RandomBits stands in for the runtime's generator, which seeds each new hash.
func RandomBits() uint64 { return new(maphash.Hash).Sum64() }

// Append stands in for fmt.Append.
func Append(text []byte, args ...any) []byte { return append(text, fmt.Sprint(args...)...) }

// Appendf stands in for fmt.Appendf.
func Appendf(text []byte, format string, args ...any) []byte {
	return append(text, fmt.Sprintf(format, args...)...)
}

// Appendln stands in for fmt.Appendln.
func Appendln(text []byte, args ...any) []byte { return append(text, fmt.Sprintln(args...)...) }

// TypeFor stands in for reflect.TypeFor.
func TypeFor[T any]() reflect.Type { return reflect.TypeOf((*T)(nil)).Elem() }

// A value is converted to one of the following types where it needs a method that the judge lacks.
type (
	// Duration stands in for time.Duration.
	Duration time.Duration
	// Time stands in for time.Time.
	Time time.Time
	// WaitGroup stands in for sync.WaitGroup.
	WaitGroup sync.WaitGroup
	// LittleEndianOrder stands in for the type of binary.LittleEndian.
	LittleEndianOrder struct{}
	// BigEndianOrder stands in for the type of binary.BigEndian.
	BigEndianOrder struct{}
)

// Abs stands in for the method of that name.
func (d Duration) Abs() time.Duration { return time.Duration(max(d, -d, -(d + 1))) }

// Compare stands in for the method of that name.
func (t Time) Compare(other time.Time) int { return int(min(max(time.Time(t).Sub(other), -1), 1)) }

// Go stands in for the method of that name.
func (g *WaitGroup) Go(task func()) {
	group := (*sync.WaitGroup)(g)
	group.Add(1)
	go func() {
		task()
		group.Done()
	}()
}

// AppendUint16 stands in for the method of that name.
func (LittleEndianOrder) AppendUint16(text []byte, v uint16) []byte {
	return append(text, byte(v), byte(v>>8))
}

// AppendUint32 stands in for the method of that name.
func (o LittleEndianOrder) AppendUint32(text []byte, v uint32) []byte {
	return o.AppendUint16(o.AppendUint16(text, uint16(v)), uint16(v>>16))
}

// AppendUint64 stands in for the method of that name.
func (o LittleEndianOrder) AppendUint64(text []byte, v uint64) []byte {
	return o.AppendUint32(o.AppendUint32(text, uint32(v)), uint32(v>>32))
}

// AppendUint16 stands in for the method of that name.
func (BigEndianOrder) AppendUint16(text []byte, v uint16) []byte {
	return append(text, byte(v>>8), byte(v))
}

// AppendUint32 stands in for the method of that name.
func (o BigEndianOrder) AppendUint32(text []byte, v uint32) []byte {
	return o.AppendUint16(o.AppendUint16(text, uint16(v>>16)), uint16(v))
}

// AppendUint64 stands in for the method of that name.
func (o BigEndianOrder) AppendUint64(text []byte, v uint64) []byte {
	return o.AppendUint32(o.AppendUint32(text, uint32(v>>32)), uint32(v))
}

// joined answers errors.Is and errors.As itself, as those of an old Go do not look into lists.
type joined []error

// JoinErrors stands in for errors.Join.
func JoinErrors(errs ...error) error {
	var all joined
	for _, err := range errs {
		if err != nil {
			all = append(all, err)
		}
	}
	if all == nil {
		return nil
	}
	return &all
}

func (j *joined) Error() string {
	text := (*j)[0].Error()
	for _, err := range (*j)[1:] {
		text += "\n" + err.Error()
	}
	return text
}

func (j *joined) Is(target error) (found bool) {
	for _, err := range *j {
		found = found || errors.Is(err, target)
	}
	return found
}

func (j *joined) As(target any) (found bool) {
	for _, err := range *j {
		found = found || errors.As(err, target)
	}
	return found
}

// Pull stands in for iter.Pull. The sequence runs in a goroutine, which takes turns with the caller.
func Pull[V any](seq func(yield func(V) bool)) (next func() (V, bool), stop func()) {
	wanted, values := make(chan bool), make(chan V)
	go func() {
		defer close(values)
		if <-wanted {
			seq(func(value V) bool {
				values <- value
				return <-wanted
			})
		}
	}()
	open := true
	resume := func(more bool) (value V, ok bool) {
		if open {
			wanted <- more
			value, open = <-values
		}
		return value, open
	}
	return func() (V, bool) { return resume(true) }, func() { resume(false) }
}

type pair[K, V any] struct {
	key   K
	value V
}

// Pull2 stands in for iter.Pull2.
func Pull2[K, V any](seq func(yield func(K, V) bool)) (next func() (K, V, bool), stop func()) {
	nextPair, stop := Pull(func(yield func(pair[K, V]) bool) {
		seq(func(key K, value V) bool { return yield(pair[K, V]{key, value}) })
	})
	return func() (K, V, bool) {
		p, ok := nextPair()
		return p.key, p.value, ok
	}, stop
}
