package ahc021

import "github.com/yaki/yaki/solver"

// pyramid raises the balls to their places, the smallest first. A step is one swap, of the
// rising ball or of one in its way.
type pyramid struct {
	ballAt [cells]int16
	cellOf [balls + 1]int16
	// rising is the smallest ball that has a larger one above it.
	rising int16
	// potential is how much the sum of each ball's number times its row has grown.
	potential int
	// settled is a hash of the cells that the smaller balls have taken.
	settled uint64
	// bonus is what the evaluation gives for each of those balls.
	bonus int
}

// swap exchanges the balls of two cells.
type swap struct {
	a, b int16
	// wasRising is for Undo. Afterwards the ball rising is on the cell risingAt.
	wasRising, rising, risingAt int16
}

func newPyramid(p *Input, bonus int) *pyramid {
	s := &pyramid{ballAt: p.ballAt, bonus: bonus}
	for cell, ball := range p.ballAt {
		if ball != outside {
			s.cellOf[ball] = int16(cell)
		}
	}
	s.settle()
	return s
}

func (s *pyramid) CopyFrom(src *pyramid) { *s = *src }

func (s *pyramid) mustRise(ball, cell int16) bool {
	return s.ballAt[cell+upLeft] > ball || s.ballAt[cell+upRight] > ball
}

func key(cell int16) uint64 { return solver.Scramble(uint64(cell)) }

// settle passes over the balls that are in their places.
func (s *pyramid) settle() {
	for s.rising < balls && !s.mustRise(s.rising, s.cellOf[s.rising]) {
		s.settled ^= key(s.cellOf[s.rising])
		s.rising++
	}
}

// gain is what a swap adds to the potential.
func (s *pyramid) gain(a, b int16) int {
	return (int(uint16(b)/stride) - int(uint16(a)/stride)) * int(s.ballAt[a]-s.ballAt[b])
}

func (s *pyramid) exchange(a, b int16) {
	s.potential += s.gain(a, b)
	atA, atB := s.ballAt[a], s.ballAt[b]
	s.ballAt[a], s.ballAt[b] = atB, atA
	s.cellOf[atA], s.cellOf[atB] = b, a
}

func (s *pyramid) Apply(m swap) {
	s.exchange(m.a, m.b)
	if m.rising != m.wasRising {
		s.settle()
	}
}

func (s *pyramid) Undo(m swap) {
	for s.rising > m.wasRising {
		s.rising--
		s.settled ^= key(s.cellOf[s.rising])
	}
	s.exchange(m.a, m.b)
}

func (s *pyramid) Evaluate() float64 {
	if s.rising == balls {
		return 0
	}
	return float64(s.potential + s.bonus*int(s.rising))
}

// Hash takes states to be alike if they differ only in the balls that are still to rise.
func (s *pyramid) Hash() uint64 { return s.settled + uint64(s.cellOf[s.rising]) }

// Group is the rising ball with its cell, so that the beam cannot crowd on one way for it.
func (s *pyramid) Group(m swap) uint64 { return uint64(m.rising)*cells + uint64(m.risingAt) }

func (s *pyramid) Expand(out *solver.Candidates[swap]) {
	at := s.cellOf[s.rising]
	for _, step := range [...]int16{upLeft, upRight, left, right} {
		to := at + step
		if s.ballAt[to] < s.rising {
			continue
		}
		s.offer(out, at, to, to)
		// A larger ball from further up may first take the cell that the rising one will pass.
		for _, further := range [...]int16{upLeft, upRight} {
			if step < left && s.ballAt[to+further] > s.ballAt[to] {
				s.offer(out, to, to+further, at)
			}
		}
	}
}

// offer lists a swap that leaves the rising ball on a cell.
func (s *pyramid) offer(out *solver.Candidates[swap], a, b, cell int16) {
	if s.mustRise(s.rising, cell) {
		out.Add(swap{a, b, s.rising, s.rising, cell}, float64(s.potential+s.gain(a, b)+s.bonus*int(s.rising)), s.settled+uint64(cell))
		return
	}
	// How many balls settle with this one is easiest seen by making the swap.
	wasRising := s.rising
	s.exchange(a, b)
	s.settle()
	m := swap{a, b, wasRising, s.rising, s.cellOf[s.rising]}
	if s.rising == balls {
		out.Finish(m, 0)
	} else {
		out.Add(m, s.Evaluate(), s.Hash())
	}
	s.Undo(m)
}
