package tsp

// tour is a complete solution, for local search. It is a cycle kept in an
// array, and every change is a series of reversals, which Undo repeats backwards.
type tour struct {
	*atlas
	order, position []int32

	reversals []stretch
	// awake lists the cities at which a repair should look.
	awake []int32
}

// stretch is a run of positions, which may wrap round the end of the array.
type stretch struct{ first, count int32 }

func newTour(a *atlas, order []int32) *tour {
	t := &tour{atlas: a, order: order, position: make([]int32, a.n)}
	t.index()
	return t
}

func (t *tour) index() {
	for i, city := range t.order {
		t.position[city] = int32(i)
	}
}

func (t *tour) CopyFrom(src *tour) {
	t.atlas = src.atlas
	t.order = append(t.order[:0], src.order...)
	t.position = append(t.position[:0], src.position...)
}

func (t *tour) Score() float64 { return -float64(t.length(t.order)) }

// next returns the city after one, going in direction 1 or -1.
func (t *tour) next(city, direction int32) int32 {
	i := int(t.position[city] + direction)
	if i < 0 {
		i = len(t.order) - 1
	} else if i == len(t.order) {
		i = 0
	}
	return t.order[i]
}

// steps counts the edges from one city to another, going in a direction.
func (t *tour) steps(from, to, direction int32) int32 {
	steps := (t.position[to] - t.position[from]) * direction
	return steps + steps>>31&int32(t.n)
}

// exchange replaces the edges a-b and c-d, which point the same way round, by
// a-c and b-d. It reverses the shorter side.
func (t *tour) exchange(a, b, c, d int32) {
	if t.next(a, 1) != b {
		b, c, d = c, b, a
	}
	s := stretch{t.position[b], t.steps(b, c, 1) + 1}
	if rest := int32(t.n) - s.count; rest < s.count {
		s = stretch{t.position[d], rest}
	}
	t.reverse(s)
	t.reversals = append(t.reversals, s)
}

func (t *tour) reverse(s stretch) {
	order, position, n := t.order, t.position, int32(t.n)
	i, j := s.first, s.first+s.count-1
	if j >= n {
		j -= n
	}
	for swaps := s.count / 2; swaps > 0; swaps-- {
		a, b := order[i], order[j]
		order[i], order[j], position[a], position[b] = b, a, j, i
		i++
		if i == n {
			i = 0
		}
		j--
		if j < 0 {
			j = n - 1
		}
	}
}

func (t *tour) Undo() {
	for i := len(t.reversals) - 1; i >= 0; i-- {
		t.reverse(t.reversals[i])
	}
}
