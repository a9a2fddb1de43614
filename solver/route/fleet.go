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
	// overload is the sum of the routes' excess as last booked, and changed lists those that have changed since.
	overload int
	changed  []int32
}

// depot is what all copies of a fleet share.
type depot struct {
	*Map
	demands            []int
	capacity, vehicles int
	// signed says that some demand is negative, so a route's total does not tell whether it fits.
	signed bool
	// A route's length, with service for each stop, is at most longest. Zero means no limit.
	longest, service float64
}

// trip is one route. Its last visit is the return to the depot.
type trip struct {
	visits []visit
	sums   sums
	// booked is the route's part of the fleet's overload.
	booked     int
	hasChanged bool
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

// LimitLength makes a route fit only if its length, with a service time for each of its stops, is within a limit.
// Call it before the fleet serves any stop.
func (f *Fleet) LimitLength(limit, service float64) {
	if !(limit > 0 && service >= 0) || f.inUse > 0 {
		panic("route.Fleet.LimitLength needs a positive limit, no negative service time, and a fleet that serves no stop yet")
	}
	limited := *f.depot
	limited.longest, limited.service = limit, service
	f.depot = &limited
}

// touch notes that a route has changed.
func (f *Fleet) touch(route int32) {
	t := &f.routes[route]
	t.sums.valid = false
	if !t.hasChanged {
		t.hasChanged = true
		f.changed = append(f.changed, route)
	}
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
		own, other := &f.routes[i], &src.routes[i]
		own.visits = append(own.visits[:0], other.visits...)
		own.booked, own.hasChanged = other.booked, other.hasChanged
		own.sums.valid = false
	}
	f.overload, f.changed = src.overload, append(f.changed[:0], src.changed...)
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
	t.visits = visits
	f.touch(at.Route)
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
	t.visits = visits[:len(visits)-1]
	f.touch(from.Route)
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
	t.visits = append(t.visits[:0], visit{stop: Depot})
	f.loads[route] = 0
	f.touch(int32(route))
}

// Append adds a stop at the end of a route, in O(1).
func (f *Fleet) Append(route, stop int) { f.Insert(stop, Place{int32(route), int32(f.Len(route))}) }
