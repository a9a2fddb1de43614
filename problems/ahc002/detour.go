package ahc002

import "github.com/yaki/yaki/solver"

const (
	// maxEffort is how many cells one search may enter.
	maxEffort = 25
	// maxDeficit is how many points behind a detour may fall on its way.
	maxDeficit = 1000
	// One search in endOdds starts near the end of the walk.
	endOdds = 8
)

// detourSearch is a short random depth-first search from one step of the walk.
// It may enter the tiles of later steps, and must then rejoin the walk beyond
// them. So one search prices many detours, and nothing is taken apart first.
type detourSearch struct {
	rand   *solver.Rand
	effort int
	// The search leaves at step from, and looks forwards (1) or backwards (-1).
	from, ahead int
	trail, best []int16
	entered     [floorSize]bool
	move        detour
}

const noDetour = -1 << 30

func (w *walk) Propose(r *solver.Rand) (detour, bool) {
	s := &w.search
	s.rand, s.effort, s.move.gain = r, maxEffort, noDetour
	s.from, s.ahead = r.Two(len(w.cells), 2)
	s.ahead = 2*s.ahead - 1
	if r.Intn(endOdds) == 0 {
		s.from = len(w.cells) - 1
		if s.ahead > 0 {
			s.from -= r.Intn(8)
			if s.from < 0 {
				s.from = 0
			}
		} else {
			w.bite(int(w.cells[s.from]), 0)
			return s.move, s.move.gain > noDetour
		}
	}
	w.explore(int(w.cells[s.from]), s.from, 0)
	if s.ahead < 0 {
		reverse(s.best)
	}
	return s.move, s.move.gain > noDetour
}

// explore goes on from a cell. The steps up to lost are given up so far.
func (w *walk) explore(cell, lost int, points int32) {
	s := &w.search
	if s.ahead > 0 && len(s.trail) > 0 {
		s.offer(detour{s.from, len(w.cells), points - w.between(s.from, len(w.cells)), false})
	}
	var options [4]struct{ cell, lost int }
	n := 0
	for _, direction := range &directions {
		next := uint(cell+direction) % floorSize
		tile := uint(w.tile[next]) % floorSize
		step, reach := int(w.owner[tile]), lost
		if s.entered[tile] || step == blocked || step >= 0 && (step-s.from)*s.ahead <= 0 {
			continue
		}
		if step >= 0 && (step-lost)*s.ahead > 0 {
			lo, hi := s.from, step
			if s.ahead < 0 {
				lo, hi = hi, lo
			}
			gain := points - w.between(lo, hi)
			if int(w.cells[step]) == int(next) {
				if len(s.trail) == 0 && hi-lo == 1 {
					continue // the way that the walk goes already
				}
				s.offer(detour{lo, hi, gain, false})
			}
			reach = step
			if gain < -maxDeficit || step == 0 {
				continue
			}
		}
		options[n].cell, options[n].lost = int(next), reach
		n++
	}
	for ; n > 0 && s.effort > 0; n-- {
		pick := s.rand.Intn(n)
		next := options[pick]
		options[pick] = options[n-1]
		s.enter(w, next.cell)
		w.explore(next.cell, next.lost, points+int32(w.points[next.cell]))
		s.leave(w, next.cell)
	}
}

// bite goes on from the walk's end over free tiles, to any step beside them.
// The walk then leaves that step for the old end, and runs back from there.
func (w *walk) bite(cell int, points int32) {
	s := &w.search
	first := s.rand.Intn(4)
	for i := range directions {
		next := cell + directions[(first+i)%4]
		switch step := int(w.owner[w.tile[next]]); {
		case step >= 0 && int(w.cells[step]) == next && step+2 < len(w.cells):
			if points > s.move.gain {
				s.offer(detour{step, step + 1, points, true})
				reverse(s.best)
			}
		case step == free && !s.entered[w.tile[next]] && s.effort > 0:
			s.enter(w, next)
			w.bite(next, points+int32(w.points[next]))
			s.leave(w, next)
		}
	}
}

// between sums the points on the steps strictly between two.
func (w *walk) between(lo, hi int) int32 { return w.before[hi] - w.before[lo+1] }

func (s *detourSearch) offer(d detour) {
	if d.gain > s.move.gain {
		s.move, s.best = d, append(s.best[:0], s.trail...)
	}
}

func (s *detourSearch) enter(w *walk, cell int) {
	s.effort--
	s.entered[w.tile[cell]], s.trail = true, append(s.trail, int16(cell))
}

func (s *detourSearch) leave(w *walk, cell int) {
	s.entered[w.tile[cell]], s.trail = false, s.trail[:len(s.trail)-1]
}
