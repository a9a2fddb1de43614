package ahc001

import "github.com/yaki/yaki/solver"

// The kinds of move. Each moves one side, and makes up the area with another.
var (
	kinds   solver.Kinds
	push    = kinds.Add("push", 2)
	slide   = kinds.Add("slide", 1)
	stretch = kinds.Add("stretch", 3)
	reshape = kinds.Add("reshape", 3)
)

// Try gives one rectangle a new shape, cuts back those in its way, and lets
// them all grow into any room that is left.
func (l *layout) Try(r *solver.Rand, _ float64) (float64, bool) {
	l.changes, l.gain = l.changes[:0], 0
	i := r.Intn(len(l.rects))
	shape := l.newShape(i, r)
	if shape == l.rects[i] {
		return 0, false
	}
	l.victims = l.index.overlapping(&shape, l.rects, i, l.victims[:0])
	for _, j := range l.victims {
		if shape.overlaps(&l.companies[j].cell) {
			return 0, false
		}
	}
	l.set(i, &shape)
	for _, j := range l.victims {
		l.cutBack(j, &shape)
	}
	for _, j := range l.victims {
		l.grow(j, r)
	}
	l.grow(i, r)
	return l.gain, true
}

func clamp(v, lo, hi int32) int32 { return max(lo, min(v, hi)) }

func (l *layout) newShape(i int, r *solver.Rand) rect {
	c, s := &l.companies[i], l.rects[i]
	k, scale := r.Two(4, 7)
	step := int32(1 + r.Intn(16<<uint(scale)))
	move := func(k int, by int32) { s[k&3] = clamp(s[k&3]+by, c.cell[k&3], canvas[k&3]) }
	// fit moves one side so that the area is as wanted, or as near as it can be.
	fit := func(k int) { move(k, c.want/s.extent(k^1)-s.extent(k)) }
	switch kinds.Pick(r) {
	case push:
		move(k, step)
		if s.area() > c.want {
			fit(k ^ (1 + r.Intn(3)))
		}
	case slide:
		move(k, -step)
		fit(k ^ 2)
	case stretch:
		move(k, -step)
		fit(k ^ (1 + 2*r.Intn(2)))
	case reshape:
		s[k] = c.cell[k] + int32(r.Intn(int(s[k]-c.cell[k])+1))/4
		fit(k ^ (1 + r.Intn(3)))
	}
	if s.area() > c.want {
		fit(k)
	}
	return s
}

// cutBack moves the side of rectangle j that clears an intruder at least cost.
func (l *layout) cutBack(j int, intruder *rect) {
	var best rect
	for k := range best {
		cut := l.rects[j]
		cut[k] = -intruder[k^2]
		if cut[k] >= l.companies[j].cell[k] && cut.area() > best.area() {
			best = cut
		}
	}
	l.set(j, &best)
}

// grow extends a rectangle over free room, side by side, up to its wanted area.
func (l *layout) grow(j int, r *solver.Rand) {
	s, want, first := l.rects[j], l.companies[j].want, r.Intn(4)
	for turn := range 4 {
		k := (first + turn) & 3
		missing, across := want-s.area(), s.extent(k^1)
		if missing < across {
			break
		}
		strip := s
		strip[k^2], strip[k] = -s[k], clamp(s[k]+missing/across, s[k], canvas[k])
		s[k] = l.index.clearance(&strip, k, l.rects)
	}
	if s != l.rects[j] {
		l.set(j, &s)
	}
}
