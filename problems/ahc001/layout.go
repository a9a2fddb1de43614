package ahc001

// layout is a complete solution in which every rectangle covers its cell. Its
// score is the sum of the satisfactions.
type layout struct {
	*Input
	rects []rect
	index index

	// changes and gain describe the move being tried.
	changes []change
	gain    float64
	victims []int
}

type change struct {
	company int
	was     rect
}

func newLayout(p *Input) *layout {
	l := &layout{Input: p}
	for i, c := range p.companies {
		l.rects = append(l.rects, c.cell)
		for k, reach := range c.cell {
			l.index.toggle(i, k, 0, band(k, reach))
		}
	}
	return l
}

func (l *layout) CopyFrom(src *layout) {
	l.Input, l.index = src.Input, src.index
	l.rects = append(l.rects[:0], src.rects...)
}

func (l *layout) Score() (sum float64) {
	for i := range l.rects {
		sum += l.companies[i].satisfaction(l.rects[i].area())
	}
	return sum
}

func (l *layout) place(i int, r *rect) {
	old := &l.rects[i]
	for k := range r {
		if r[k] != old[k] {
			l.index.toggle(i, k, band(k, old[k]), band(k, r[k]))
		}
	}
	*old = *r
}

// set changes a rectangle as part of the move being tried.
func (l *layout) set(i int, r *rect) {
	c := &l.companies[i]
	l.gain += c.satisfaction(r.area()) - c.satisfaction(l.rects[i].area())
	l.changes = append(l.changes, change{i, l.rects[i]})
	l.place(i, r)
}

func (l *layout) Undo() {
	for n := len(l.changes) - 1; n >= 0; n-- {
		l.place(l.changes[n].company, &l.changes[n].was)
	}
}
