package tsp

import "github.com/yaki/yaki/solver"

// fallbackReach is how many unvisited cities are tried on each side, in the
// atlas's order, when all of a city's neighbours are visited.
const fallbackReach = 200

// What a Zobrist key says of a city.
const isVisited, isEnd = 0, 1

// leg travels from the route's end to an unvisited city.
type leg struct{ from, to int32 }

// route is a path from city 0, for greedy and beam search. Its evaluation is its
// length less what its cities cost at the least, so that it gains nothing by
// leaving the remote ones for last.
type route struct {
	*atlas
	keys solver.Zobrist

	end, left int32
	visited   []bool
	// The unvisited cities form a ring. A city keeps its links when it leaves,
	// which lets it return, and leads to the unvisited cities nearest in number.
	ring           [][2]int32
	spent, allowed int
	hash           uint64
}

func newRoute(a *atlas) *route {
	r := &route{atlas: a, keys: solver.NewZobrist(solver.NewRand(1), a.n, 2), left: int32(a.n), visited: make([]bool, a.n)}
	for i := 0; i < a.n; i++ {
		r.ring = append(r.ring, [2]int32{int32((i + a.n - 1) % a.n), int32((i + 1) % a.n)})
	}
	r.visit(0)
	return r
}

func (r *route) CopyFrom(src *route) {
	visited, ring := append(r.visited[:0], src.visited...), append(r.ring[:0], src.ring...)
	*r = *src
	r.visited, r.ring = visited, ring
}

func (r *route) allowance(city int32) int {
	if near := r.near[city]; len(near) > 1 {
		return (near[0].distance + near[1].distance) / 2
	}
	return 0
}

func (r *route) Expand(out *solver.Candidates[leg]) {
	if r.left == 0 { // the way home
		out.Finish(leg{r.end, 0}, -float64(r.spent+r.distance(r.end, 0)))
		return
	}
	listed := false
	for _, next := range r.near[r.end] {
		if !r.visited[next.city] {
			r.list(next, out)
			listed = true
		}
	}
	if listed {
		return
	}
	nearest := make([]neighbour, 0, 3)
	sides := r.ring[r.end]
	for i := 0; i < int(r.left) && i < 2*fallbackReach; i++ {
		city := sides[i%2]
		nearest = insert(nearest, neighbour{city, r.distance(r.end, city)})
		sides[i%2] = r.ring[city][i%2]
	}
	for _, next := range nearest {
		r.list(next, out)
	}
}

func (r *route) list(next neighbour, out *solver.Candidates[leg]) {
	eval := r.allowed + r.allowance(next.city) - r.spent - next.distance
	out.Add(leg{r.end, next.city}, float64(eval), r.hash^r.keys.Key(int(next.city), isVisited)^r.keys.Key(int(next.city), isEnd))
}

func (r *route) visit(city int32) {
	before, after := r.ring[city][0], r.ring[city][1]
	r.ring[before][1], r.ring[after][0] = after, before
	r.visited[city], r.end = true, city
	r.left--
	r.allowed += r.allowance(city)
	r.hash ^= r.keys.Key(int(city), isVisited)
}

func (r *route) Apply(l leg) {
	r.spent += r.distance(l.from, l.to)
	if l.to != 0 {
		r.visit(l.to)
	}
}

func (r *route) Undo(l leg) {
	r.spent -= r.distance(l.from, l.to)
	if l.to != 0 {
		r.ring[r.ring[l.to][0]][1], r.ring[r.ring[l.to][1]][0] = l.to, l.to
		r.visited[l.to], r.end = false, l.from
		r.left++
		r.allowed -= r.allowance(l.to)
		r.hash ^= r.keys.Key(int(l.to), isVisited)
	}
}

// Hash recomputes what Expand claims, for the checker.
func (r *route) Hash() uint64 {
	hash := r.keys.Key(int(r.end), isEnd)
	for city, visited := range r.visited {
		if visited {
			hash ^= r.keys.Key(city, isVisited)
		}
	}
	return hash
}
