package ahc002

// What walk.owner holds for a tile that no step of the walk is on.
const (
	free    = -1
	blocked = -2
)

// walk is a complete solution.
type walk struct {
	*Input
	cells []int16
	// before[i] is the sum of the points on cells[:i].
	before []int32
	// owner is the index of the step on each tile.
	owner [floorSize]int16

	search detourSearch
}

// detour replaces the steps between two that stay by the search's best cells.
// When to is past the last step, the detour is the walk's new end.
type detour struct {
	from, to int
	gain     int32
	// turns makes the detour lead to the old end, and back along the walk to step to.
	turns bool
}

func newWalk(p *Input) *walk {
	w := &walk{Input: p, cells: []int16{int16(p.start)}, before: []int32{0}}
	for tile := range w.owner {
		w.owner[tile] = free
	}
	w.owner[wall] = blocked
	w.index(0)
	return w
}

func (w *walk) index(from int) {
	w.before = append(w.before[:from+1], make([]int32, len(w.cells)-from)...)
	sum, before := w.before[from], w.before[1:]
	for i := from; i < len(w.cells); i++ {
		cell := uint(w.cells[i]) % floorSize
		w.owner[uint(w.tile[cell])%floorSize] = int16(i)
		sum += int32(w.points[cell])
		before[i] = sum
	}
}

func (w *walk) CopyFrom(src *walk) {
	w.Input, w.owner = src.Input, src.owner
	w.cells = append(w.cells[:0], src.cells...)
	w.before = append(w.before[:0], src.before...)
}

func (w *walk) Score() float64 {
	sum := 0
	for _, cell := range w.cells {
		sum += int(w.points[cell])
	}
	return float64(sum)
}

func (w *walk) Delta(d detour, _ float64) float64 { return float64(d.gain) }

func (w *walk) Apply(d detour) {
	for _, cell := range w.cells[d.from+1 : d.to] {
		w.owner[w.tile[cell]] = free
	}
	inserted, old := w.search.best, len(w.cells)
	length := old + len(inserted) - (d.to - d.from - 1)
	w.cells = append(w.cells, inserted...)
	rest := w.cells[d.from+1+len(inserted) : length]
	copy(rest, w.cells[d.to:old])
	copy(w.cells[d.from+1:], inserted)
	w.cells = w.cells[:length]
	if d.turns {
		reverse(rest)
	}
	w.index(d.from)
}

func (w *walk) Kind(d detour) string {
	switch {
	case d.turns:
		return "turn round"
	case d.to == len(w.cells):
		return "new end"
	}
	return "detour"
}

func reverse(cells []int16) {
	for i, j := 0, len(cells)-1; i < j; i, j = i+1, j-1 {
		cells[i], cells[j] = cells[j], cells[i]
	}
}
