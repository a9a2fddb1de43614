package main

import "github.com/yaki/yaki/solver"

const branches = 4

// cargo is a row of bytes, each worth an arbitrary amount. It is both a solver.Builder with no
// Undo, so that states are copied, and a solver.Local.
type cargo struct {
	bytes []byte
	depth int
	total float64
}

func worth(place int, value byte) float64 {
	return float64(solver.Scramble(uint64(place)<<8|uint64(value)) % 1000)
}

func (c *cargo) CopyFrom(src *cargo) {
	c.bytes = append(c.bytes[:0], src.bytes...)
	c.depth, c.total = src.depth, src.total
}

func (c *cargo) Score() float64 { return c.total }

// A move holds a place in its high bits and a new value in its low eight.
func (c *cargo) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(c.bytes) << 8), true }

func (c *cargo) Delta(move int, _ float64) float64 {
	return worth(move>>8, byte(move)) - worth(move>>8, c.bytes[move>>8])
}

func (c *cargo) Apply(move int) {
	c.total += c.Delta(move, solver.Rejected)
	c.bytes[move>>8] = byte(move)
	c.depth++
}

func (c *cargo) Expand(out *solver.Candidates[int]) {
	for branch := range branches {
		move := int(solver.Scramble(uint64(int(c.total)*branches+branch+c.depth<<32)) % uint64(len(c.bytes)<<8))
		if total := c.total + c.Delta(move, solver.Rejected); c.depth+1 == steps.Value() {
			out.Finish(move, total)
		} else {
			out.Add(move, total, 0)
		}
	}
}

func (c *cargo) Randomize(r *solver.Rand) {
	for range c.bytes {
		move, _ := c.Propose(r)
		c.Apply(move)
	}
}

func (c *cargo) Cross(a, b *cargo, r *solver.Rand) {
	c.CopyFrom(a)
	for place := r.Intn(len(c.bytes)); place < len(c.bytes); place++ {
		c.Apply(place<<8 | int(b.bytes[place]))
	}
}

// duel is a game too long to solve, with arbitrary values.
type duel struct {
	plies int
	code  uint64
}

func (d *duel) mark(move int) uint64   { return solver.Scramble(uint64(d.plies*branches + move)) }
func (d *duel) Turn() int              { return d.plies % 2 }
func (d *duel) Moves(list []int) []int { return append(list, 0, 1, 2, 3) }
func (d *duel) Evaluate() int          { return int(d.code%201) - 100 }
func (d *duel) Outcome() (int, bool)   { return d.Evaluate(), d.plies == 60 }

func (d *duel) Play(move int) {
	d.code ^= d.mark(move)
	d.plies++
}

func (d *duel) Undo(move int) {
	d.plies--
	d.code ^= d.mark(move)
}
