package container_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/undo"
)

func Example() {
	free := container.NewIndexSet(10)
	free.Add(7)
	var jobs container.Heap[float64, int]
	jobs.Push(2.5, 1)
	jobs.Push(0.5, 2)
	_, first := jobs.Pop()
	waiting := container.NewQueue[int](4)
	waiting.Push(3)
	seen := container.NewStamped[bool](10)
	seen.Set(4, true)
	seen.Clear()
	scores := container.NewCache(1 << 10)
	scores.Put(0xbeef, 12)
	score, known := scores.Get(0xbeef)
	fmt.Println(free.Random(solver.NewRand(1)), first, waiting.Pop(), seen.Has(4), score, known)
	// Output: 7 2 3 false 12 true
}

// withUndo makes random changes to a piece and its twin, a slice, and now and then takes them back.
func withUndo(t *testing.T, begin func(t *rapid.T, r *solver.Rand, j *undo.Journal) (change func(twin []int) []int)) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		var j undo.Journal
		var twin, kept []int
		change := begin(t, r, &j)
		for range 300 {
			switch r.Intn(12) {
			case 0:
				j.Undo()
				twin = slices.Clone(kept)
			case 1, 2:
				j.Kept()
				kept = slices.Clone(twin)
			default:
				twin = change(twin)
			}
		}
	})
}

func TestIndexSetMatchesASlice(t *testing.T) {
	withUndo(t, func(t *rapid.T, r *solver.Rand, j *undo.Journal) func([]int) []int {
		limit := 1 + r.Intn(12)
		set, clone := container.NewIndexSet(limit), container.IndexSet{}
		return func(twin []int) []int {
			x := r.Intn(limit)
			require.Equal(t, slices.Contains(twin, x), set.Has(x))
			if r.Intn(30) == 0 {
				set.ClearWith(j)
				return nil
			} else if set.Has(x) {
				require.Contains(t, twin, set.Random(r))
				set.RemoveWith(j, x)
				twin = slices.DeleteFunc(twin, func(y int) bool { return y == x })
			} else {
				set.AddWith(j, x)
				twin = append(twin, x)
			}
			clone.CopyFrom(&set)
			require.Len(t, twin, clone.Len())
			for _, item := range clone.Items() {
				require.Contains(t, twin, int(item))
			}
			return twin
		}
	})
}

func TestHeapMatchesSorting(t *testing.T) {
	withUndo(t, func(t *rapid.T, r *solver.Rand, j *undo.Journal) func([]int) []int {
		h, clone := container.NewHeap[int, int](300), container.Heap[int, int]{}
		return func(twin []int) []int {
			require.Len(t, twin, h.Len())
			if len(twin) == 0 || r.Intn(5) < 3 {
				key := r.Intn(20)
				h.PushWith(j, key, -key)
				return append(twin, key)
			}
			slices.Sort(twin)
			clone.CopyFrom(&h)
			key, value := h.PopWith(j)
			top, _ := clone.Top()
			require.Equal(t, []int{twin[0], -twin[0], twin[0]}, []int{key, value, top})
			return twin[1:]
		}
	})
}

func TestQueueMatchesASlice(t *testing.T) {
	withUndo(t, func(t *rapid.T, r *solver.Rand, j *undo.Journal) func([]int) []int {
		capacity := 1 + r.Intn(9)
		q, clone := container.NewQueue[int](capacity), container.Queue[int]{}
		return func(twin []int) []int {
			clone.CopyFrom(&q)
			if len(twin) < capacity {
				clone.PushFront(-1)
				require.Equal(t, -1, clone.Pop())
			}
			require.Len(t, twin, clone.Len())
			for i, item := range twin {
				require.Equal(t, item, clone.At(i))
			}
			if len(twin) == 0 || len(twin) < capacity && r.Bool() {
				twin = append(twin, r.Intn(99))
				q.PushWith(j, twin[len(twin)-1])
				return twin
			}
			require.Equal(t, twin[0], q.PopWith(j))
			return twin[1:]
		}
	})
}

func TestStampedAndCacheMatchMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		array, cache, twin := container.NewStamped[float64](20), container.NewCache(1+r.Intn(40)), map[int]float64{}
		for range 200 {
			i := r.Intn(20)
			want, set := twin[i]
			require.Equal(t, []any{want, set}, []any{array.Get(i), array.Has(i)})
			if score, known := cache.Get(uint64(i)); known {
				require.True(t, set)
				require.Equal(t, want, score)
			}
			twin[i] = r.Float64()
			array.Set(i, twin[i])
			cache.Put(uint64(i), twin[i])
			_, known := cache.Get(uint64(i))
			require.True(t, known)
			if r.Intn(30) == 0 {
				array.Clear()
				cache.Clear()
				clear(twin)
			}
		}
	})
}
