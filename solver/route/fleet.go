package route

import "github.com/yaki/yaki/solver/internal/misuse"

// Depot is the stop at which every route of a Fleet begins and ends.
const Depot = 0

// Place is a position on one of a fleet's routes. Index counts the stops before it.
type Place struct{ Route, Index int32 }

// Fleet holds routes with loads. Each stop changes a vehicle's load by its demand, which may be negative.
// A route fits if its highest and lowest load are at most the capacity apart.
type Fleet struct {
	*depot
	routes []trip
	// loads holds each route's total demand, and routeOf each stop's route or -1.
	loads   []int
	routeOf []int32
	// ruined lists the routes that Strings last chose. listed is scratch space.
	ruined, listed []int32
	// inUse counts the routes with stops, and none before firstEmpty is empty. No choice depends on
	// the number of empty routes, so a move that is undone leaves no trace.
	inUse, firstEmpty int
}

// depot is what all copies of a fleet share.
type depot struct {
	*Map
	demands            []int
	capacity, vehicles int
	// signed says that some demand is negative, so a route's total does not tell whether it fits.
	signed bool
}

// trip is one route. Its last visit is the return to the depot.
type trip struct {
	visits []visit
	sums   sums
}

type visit struct {
	// leg is the distance from the stop before.
	leg  float64
	stop int32
}

// NewFleet returns a fleet that serves no stop yet. demands has one for each stop of the map. With zero vehicles there may be any number.
func NewFleet(m *Map, demands []int, capacity, vehicles int) Fleet {
	f := Fleet{depot: &depot{Map: m, demands: demands, capacity: capacity, vehicles: vehicles}, routeOf: make([]int32, m.stops)}
	for stop := range f.routeOf {
		f.routeOf[stop] = -1
		f.signed = f.signed || demands[stop] < 0
	}
	for len(f.routes) < vehicles {
		f.addRoute()
	}
	return f
}

func (f *Fleet) addRoute() {
	f.routes = append(f.routes, trip{visits: []visit{{stop: Depot}}})
	f.loads = append(f.loads, 0)
}

// CopyFrom makes f a copy of src, in O(stops).
func (f *Fleet) CopyFrom(src *Fleet) {
	for len(f.routes) < len(src.routes) {
		f.addRoute()
	}
	f.depot, f.routes, f.inUse, f.firstEmpty = src.depot, f.routes[:len(src.routes)], src.inUse, src.firstEmpty
	for i := range f.routes {
		f.routes[i].visits, f.routes[i].sums.valid = append(f.routes[i].visits[:0], src.routes[i].visits...), false
	}
	f.loads, f.routeOf = append(f.loads[:0], src.loads...), append(f.routeOf[:0], src.routeOf...)
	f.ruined = f.ruined[:0]
}

// Routes returns the number of routes, of which some may be empty.
func (f *Fleet) Routes() int { return len(f.routes) }

// Len returns the number of stops on a route.
func (f *Fleet) Len(route int) int { return len(f.routes[route].visits) - 1 }

// At returns the stop at an index of a route.
func (f *Fleet) At(route, index int) int { return int(f.routes[route].visits[index].stop) }

// RouteOf returns the route that serves a stop, or -1.
func (f *Fleet) RouteOf(stop int) int { return int(f.routeOf[stop]) }

// Where returns the place of a stop that is served, in O(its route's length).
func (f *Fleet) Where(stop int) Place {
	route := f.routeOf[stop]
	if misuse.Checked {
		misuse.Require(route >= 0, "route.Fleet: stop %d is on no route", stop)
	}
	visits, index := f.routes[route].visits, 0
	for int(visits[index].stop) != stop {
		index++
	}
	return Place{route, int32(index)}
}

// Length returns the total distance, in O(stops).
func (f *Fleet) Length() (length float64) {
	for i := range f.routes {
		for _, v := range f.routes[i].visits {
			length += v.leg
		}
	}
	return length
}

// Empty returns the first route with no stops, or -1 if every vehicle is in use.
func (f *Fleet) Empty() int {
	for ; f.firstEmpty < len(f.routes); f.firstEmpty++ {
		if f.Len(f.firstEmpty) == 0 {
			return f.firstEmpty
		}
	}
	if f.vehicles > 0 {
		return -1
	}
	f.addRoute()
	return f.firstEmpty
}

func stopBefore(visits []visit, index int32) int {
	if index == 0 {
		return Depot
	}
	return int(visits[index-1].stop)
}

// Insert puts a stop that is on no route in a place, whether or not it fits. It takes O(the route's length).
func (f *Fleet) Insert(stop int, at Place) {
	if misuse.Checked {
		misuse.Require(stop != Depot && f.routeOf[stop] < 0, "route.Fleet.Insert: stop %d is the depot, or on a route already", stop)
	}
	t := &f.routes[at.Route]
	if len(t.visits) == 1 {
		f.inUse++
	}
	visits := append(t.visits, visit{})
	copy(visits[at.Index+1:], visits[at.Index:])
	next := &visits[at.Index+1]
	visits[at.Index].leg, visits[at.Index].stop = f.Between(stop, stopBefore(visits, at.Index)), int32(stop)
	next.leg = f.Between(stop, int(next.stop))
	t.visits, t.sums.valid = visits, false
	f.loads[at.Route] += f.demands[stop]
	f.routeOf[stop] = at.Route
}

// Remove takes a stop off its route, and returns where it was and the distance saved. It takes O(the route's length).
func (f *Fleet) Remove(stop int) (from Place, saved float64) {
	from = f.Where(stop)
	t := &f.routes[from.Route]
	visits := t.visits
	next := &visits[from.Index+1]
	shortcut := f.Between(stopBefore(visits, from.Index), int(next.stop))
	saved = visits[from.Index].leg + next.leg - shortcut
	next.leg = shortcut
	copy(visits[from.Index:], visits[from.Index+1:])
	t.visits, t.sums.valid = visits[:len(visits)-1], false
	f.loads[from.Route] -= f.demands[stop]
	f.routeOf[stop] = -1
	if len(t.visits) == 1 {
		f.retire(int(from.Route))
	}
	return from, saved
}

// retire notes that a route loses its last stop.
func (f *Fleet) retire(route int) {
	f.inUse--
	f.firstEmpty = min(f.firstEmpty, route)
}

// Clear takes all stops off a route, in O(their number).
func (f *Fleet) Clear(route int) {
	t := &f.routes[route]
	if len(t.visits) > 1 {
		f.retire(route)
	}
	for _, v := range t.visits[:len(t.visits)-1] {
		f.routeOf[v.stop] = -1
	}
	t.visits, t.sums.valid, f.loads[route] = append(t.visits[:0], visit{stop: Depot}), false, 0
}

// Append adds a stop at the end of a route, in O(1).
func (f *Fleet) Append(route, stop int) { f.Insert(stop, Place{int32(route), int32(f.Len(route))}) }
