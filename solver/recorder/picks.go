package recorder

import "slices"

// Picks tells the profiler and the checker what solver.Kinds has drawn.
type Picks struct {
	// Names are the kinds that the first pick since Clear chose from, and Kind its choice.
	Names []string
	Kind  int
	// All names every kind that was picked since Clear.
	All []string
}

// Note books a pick. A later one for the same move only settles a detail.
func (p *Picks) Note(names []string, kind int) {
	if p.Names == nil {
		p.Names, p.Kind = names, kind
	}
	if slices.Contains(p.All, names[kind]) {
		return
	}
	p.All = append(p.All, names[kind])
}

// Clear starts a move.
func (p *Picks) Clear() { p.Names, p.All = nil, p.All[:0] }

// Name returns the kind of the move at hand, or "" if none was picked.
func (p *Picks) Name() string {
	if p.Names == nil {
		return ""
	}
	return p.Names[p.Kind]
}

// Carrier is embedded in a solver.Rand, which so has Picks without exporting them.
type Carrier struct{ picks *Picks }

func (c *Carrier) carrier() *Carrier { return c }

// Watching returns the picks, or nil if nobody has asked for them.
func Watching(c *Carrier) *Picks { return c.picks }

// PicksOf makes a *solver.Rand note its picks from now on.
func PicksOf[R any](rand R) *Picks {
	embedded, ok := any(rand).(interface{ carrier() *Carrier })
	if !ok {
		return &Picks{} // built with the tag submission
	}
	c := embedded.carrier()
	if c.picks == nil {
		c.picks = &Picks{}
	}
	return c.picks
}
