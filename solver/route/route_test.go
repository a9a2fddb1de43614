package route_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/route"
	"github.com/yaki/yaki/solver/undo"
)

func Example() {
	places := []int{0, 30, 20, 10, 40}
	distances := route.NewDistances(len(places), func(a, b int) int { return max(places[a]-places[b], places[b]-places[a]) })
	tour := route.New(len(places), 0, 1, 2, 3, 4)
	added := distances.Reverse(&tour, 1, 3)
	tour.Reverse(1, 3)
	fmt.Println(added, distances.Length(&tour), tour.Stops(), distances.Nearest(2)[0])
	// Output: -40 80 [0 3 2 1 4] [3 2]
}

func TestMovesMatchASliceAndTheirPrices(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		limit, symmetric := 1+r.Intn(8), r.Bool()
		d := route.NewDistances(limit, func(a, b int) int {
			if symmetric {
				a, b = min(a, b), max(a, b)
			}
			return int(solver.Scramble(uint64(a*limit+b)) % 100)
		})
		var j undo.Journal
		var before route.Route
		tour, twin := route.New(limit), []int32{}
		for range 100 {
			before.CopyFrom(&tour)
			stop, next := r.Intn(limit), slices.Clone(twin)
			var price int
			a, b := r.Two(len(twin), len(twin))
			switch kind := r.Intn(4); {
			case tour.Index(stop) < 0:
				a = r.Intn(len(twin) + 1)
				price, next = d.Insert(&tour, a, stop), slices.Insert(next, a, int32(stop))
				tour.InsertWith(&j, a, stop)
			case kind == 0:
				price, next = d.Remove(&tour, a), slices.Delete(next, a, a+1)
				tour.RemoveWith(&j, a)
			case kind == 1 && symmetric:
				price = d.Reverse(&tour, min(a, b), max(a, b))
				slices.Reverse(next[min(a, b) : max(a, b)+1])
				tour.ReverseWith(&j, min(a, b), max(a, b))
			default:
				price, next = d.Relocate(&tour, a, b), slices.Insert(slices.Delete(next, a, a+1), b, twin[a])
				tour.RelocateWith(&j, a, b)
			}
			require.Equal(t, next, tour.Stops())
			require.Equal(t, d.Length(&before)+price, d.Length(&tour))
			for stop := range limit {
				require.Equal(t, slices.Index(next, int32(stop)), tour.Index(stop))
			}
			if r.Intn(3) == 0 {
				j.Undo()
				require.Equal(t, before, tour)
			} else {
				j.Kept()
				twin = next
			}
		}
	})
}
