package route_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/route"
	"github.com/yaki/yaki/solver/ruin"
)

const fleetStops, fleetCapacity, vehicles = 25, 12, 3

func randomFleet(r *solver.Rand, leastDemand int) (route.Fleet, []int) {
	points, demands := make([]route.Point, fleetStops), make([]int, fleetStops)
	for stop := range points {
		points[stop], demands[stop] = route.Point{X: 100 * r.Float64(), Y: 100 * r.Float64()}, r.Range(leastDemand, 3)
	}
	f := route.NewFleet(route.NewPlane(points, r.Bool()), demands, fleetCapacity, vehicles)
	for stop := 1; stop < fleetStops; stop++ {
		f.Append(r.Intn(vehicles), stop)
	}
	return f, demands
}

// driven is the naive twin: it follows every route.
func driven(f *route.Fleet, demands []int) (length float64, excess int, stops []int) {
	for i := range f.Routes() {
		last, load, low, high := route.Depot, 0, 0, 0
		for index := range f.Len(i) + 1 {
			stop := f.At(i, index)
			length += f.Between(last, stop)
			if last = stop; stop != route.Depot {
				load += demands[stop]
			}
			low, high, stops = min(low, load), max(high, load), append(stops, stop)
		}
		excess += max(0, high-low-fleetCapacity)
	}
	return length, excess, stops
}

func TestFleetPricesMatchDrivingTheRoutes(t *testing.T) {
	for seed := range uint64(20) {
		r := solver.NewRand(seed)
		f, demands := randomFleet(r, -3*int(seed%2))
		segment := func() route.Segment {
			i := r.Intn(vehicles)
			a, b := r.Two(f.Len(i)+1, f.Len(i)+1)
			return route.Segment{Route: int32(i), From: int32(min(a, b)), To: int32(max(a, b)), Reversed: r.Bool()}
		}
		for range 300 {
			a, b := segment(), segment()
			moves, place := []route.Move{f.Reverse(a)}, route.Place{Route: b.Route, Index: b.From}
			if a.Route != b.Route || a.To <= b.From || b.To <= a.From {
				moves = append(moves, f.Swap(a, b), f.Relocate(a, place))
			}
			if a.Route != b.Route {
				moves = append(moves, f.ExchangeTails(route.Place{Route: a.Route, Index: a.From}, place))
			}
			move := &moves[r.Intn(len(moves))]
			length, excess, _ := driven(&f, demands)
			added, moreExcess := f.Price(move)
			f.Apply(move)
			newLength, newExcess, stops := driven(&f, demands)
			require.InDeltaSlice(t, []float64{newLength, newLength}, []float64{length + added, f.Length()}, 1e-9)
			require.Equal(t, newExcess, excess+moreExcess)
			require.Len(t, slices.Compact(slices.Sorted(slices.Values(stops))), fleetStops)
		}
	}
}

func TestRebuildingIsPricedAndUndoneExactly(t *testing.T) {
	for seed := range uint64(20) {
		r := solver.NewRand(seed)
		f, demands := randomFleet(r, -3*int(seed%2))
		rebuilder := ruin.Rebuilder[route.Place]{Blink: 0.1}
		for range 200 {
			length, _, stops := driven(&f, demands)
			gain := rebuilder.Try(r, &f, f.Strings(r, 5, nil), -50)
			if gain >= -50 {
				require.InDelta(t, length-gain, f.Length(), 1e-9)
			}
			if gain < -50 || r.Bool() {
				rebuilder.Undo()
				_, _, restored := driven(&f, demands)
				require.Equal(t, stops, restored)
			}
		}
	}
}

func TestAStopGoesToItsCheapestPlaceThatFits(t *testing.T) {
	for seed := range uint64(200) {
		f, demands := randomFleet(solver.NewRand(seed), -3*int(seed%2))
		f.Remove(1)
		var lengths []float64
		for i := range f.Routes() {
			for index := range f.Len(i) + 1 {
				f.Insert(1, route.Place{Route: int32(i), Index: int32(index)})
				if length, _, _ := driven(&f, demands); f.Excess(i) == 0 {
					lengths = append(lengths, length)
				}
				f.Remove(1)
			}
		}
		require.Equal(t, len(lengths) > 0, ruin.Insert(&f, 1))
		if len(lengths) > 0 {
			require.InDelta(t, slices.Min(lengths), f.Length(), 1e-9)
		}
	}
}

// Half a unit more than whole distances keeps them out of the table, and adds the same to every insertion.
func TestTheTableFindsThePlacesThatAScanDoes(t *testing.T) {
	for seed := range uint64(50) {
		tabled, demands := randomFleet(solver.NewRand(seed), -3*int(seed%2))
		whole := func(a, b int) float64 { return math.Round(1000 * tabled.Between(a, b) / 3) }
		var orders [2][]int
		for i, extra := range []float64{0, 0.5} {
			f := route.NewFleet(route.NewMap(fleetStops, func(a, b int) float64 { return whole(a, b) + extra }), demands, 2*fleetCapacity, 1)
			for stop := 1; stop < fleetStops; stop++ {
				ruin.Insert(&f, stop)
			}
			_, _, orders[i] = driven(&f, demands)
		}
		require.Equal(t, orders[0], orders[1])
	}
}

func TestInALargeFleetAStopJoinsTheRouteBesideItIfThatHasRoom(t *testing.T) {
	const pairs = 150
	points := []route.Point{{Y: -1000}}
	for pair := range pairs {
		points = append(points, route.Point{X: float64(10 * pair)}, route.Point{X: float64(10 * pair), Y: 1})
	}
	f := route.NewFleet(route.NewPlane(points, false), slices.Repeat([]int{1}, len(points)), 2, 0)
	for pair := range pairs {
		f.Append(f.Empty(), 2*pair+1)
	}
	f.Append(70, 2)
	require.True(t, ruin.Insert(&f, 2*120+2))
	require.True(t, ruin.Insert(&f, 2*70+2))
	assert.Equal(t, 120, f.RouteOf(2*120+2))
	assert.Contains(t, []int{69, 71}, f.RouteOf(2*70+2))
}

func TestInALargeFleetAFullRouteHidesNoOther(t *testing.T) {
	const routes, full, stop = 150, 5, 151
	for roomy := range routes {
		points, demands := make([]route.Point, stop+1), slices.Repeat([]int{1}, stop+1)
		for i := range routes {
			points[i+1] = route.Point{X: float64(1000 + i)}
		}
		points[stop], points[full+1], demands[full+1] = route.Point{Y: 500}, route.Point{Y: 501}, 2
		if roomy == full {
			continue
		}
		points[roomy+1] = route.Point{Y: 502}
		f := route.NewFleet(route.NewPlane(points, false), demands, 2, 0)
		for i := range routes {
			f.Append(f.Empty(), i+1)
		}
		require.True(t, ruin.Insert(&f, stop))
		require.Equal(t, roomy, f.RouteOf(stop))
	}
}

func TestNearestStopsMatchASort(t *testing.T) {
	r, points := solver.NewRand(1), make([]route.Point, 400)
	for i := range points {
		points[i] = route.Point{X: r.Float64(), Y: r.Float64()}
	}
	plane := route.NewPlane(points, false)
	plain := route.NewMap(len(points), plane.Between)
	for stop := 1; stop < len(points); stop++ {
		require.Equal(t, plain.Near(stop), plane.Near(stop))
	}
}

func TestRoutesThatFitGoOnFitting(t *testing.T) {
	const stops, capacity, longest, service = 60, 15, 330, 7
	for seed := range uint64(6) {
		r, points, demands := solver.NewRand(seed), make([]route.Point, stops), make([]int, stops)
		for stop := 1; stop < stops; stop++ {
			points[stop], demands[stop] = route.Point{X: 100 * r.Float64(), Y: 100 * r.Float64()}, r.Range(-10, 10)
		}
		f := route.NewFleet(route.NewPlane(points, seed%2 == 0), demands, capacity, 0)
		f.LimitLength(longest, service)
		for stop := 1; stop < stops; stop++ {
			require.True(t, ruin.Insert(&f, stop))
		}
		first, rebuilder := f.Length(), ruin.Rebuilder[route.Place]{Blink: 0.01}
		for range 2000 {
			if rebuilder.Try(r, &f, f.Strings(r, 10, nil), -20) < -20 {
				rebuilder.Undo()
			}
			require.Zero(t, excessOf(&f, demands, capacity, longest, service))
		}
		require.Less(t, f.Length(), first)
	}
}

// excessOf is the naive twin of Overload.
func excessOf(f *route.Fleet, demands []int, capacity int, longest, service float64) (excess int) {
	for i := range f.Routes() {
		last, load, low, high, taken := route.Depot, 0, 0, 0, 0.0
		for index := range f.Len(i) {
			stop := f.At(i, index)
			taken += f.Between(last, stop) + service
			last, load = stop, load+demands[stop]
			low, high = min(low, load), max(high, load)
		}
		excess += max(0, high-low-capacity) + int(math.Ceil(max(0, taken+f.Between(last, route.Depot)-longest)))
	}
	return excess
}

func TestOverloadAndPricesHeedALimitOnLength(t *testing.T) {
	const longest, service = 400, 3
	r := solver.NewRand(1)
	unlimited, demands := randomFleet(r, -3)
	f := route.NewFleet(unlimited.Map, demands, fleetCapacity, vehicles)
	f.LimitLength(longest, service)
	for stop := 1; stop < fleetStops; stop++ {
		f.Append(r.Intn(vehicles), stop)
	}
	var copied route.Fleet
	for range 300 {
		before := f.Overload()
		move := f.ExchangeTails(route.Place{Route: 0, Index: int32(r.Range(0, f.Len(0)))}, route.Place{Route: 2, Index: int32(r.Range(0, f.Len(2)))})
		_, added := f.Price(&move)
		f.Apply(&move)
		copied.CopyFrom(&f)
		want := excessOf(&f, demands, fleetCapacity, longest, service)
		require.Equal(t, []int{want, want, want}, []int{before + added, f.Overload(), copied.Overload()})
	}
	require.Panics(t, func() { f.LimitLength(longest, service) })
}

func TestParallelThreadsFindTheSameNearestStops(t *testing.T) {
	r, points := solver.NewRand(1), make([]route.Point, 300)
	for i := range points {
		points[i] = route.Point{X: float64(r.Intn(20)), Y: float64(r.Intn(20))}
	}
	plane := route.NewPlane(points, false)
	var threads sync.WaitGroup
	for range 4 {
		threads.Go(func() {
			for stop := 1; stop < len(points); stop++ {
				var all, got []float64
				for other := 1; other < len(points); other++ {
					if other != stop {
						all = append(all, plane.Between(stop, other))
					}
				}
				for _, other := range plane.Near(stop) {
					got = append(got, plane.Between(stop, int(other)))
				}
				assert.Equal(t, slices.Sorted(slices.Values(all))[:100], got)
			}
		})
	}
	threads.Wait()
}
