package game

import "github.com/yaki/yaki/solver"

// Copyable is a Game that has CopyFrom in place of Undo.
type Copyable[M comparable, S any] interface {
	solver.Copier[S]
	Turn() int
	Moves(list []M) []M
	Play(move M)
	Outcome() (value int, over bool)
	Evaluate() int
}

// Copies makes a Game of a Copyable. The searches find the position's optional methods, such as Hash, through it.
type Copies[M comparable, S Copyable[M, S]] struct {
	state S
	// saved has the position before each of the first depth moves, and then memory to reuse.
	saved []S
	depth int
	// marked says that moves are not saved, as all will be taken back at once.
	marked bool
}

// OnCopies lets a game without Undo be searched:
//
//	game.MCTS(run, game.OnCopies(position), options)
//
// MCTS copies once for each playout, and the other searches twice for each node.
func OnCopies[M comparable, S Copyable[M, S]](state S) *Copies[M, S] {
	return &Copies[M, S]{state: state}
}

// Turn implements Game.
func (c *Copies[M, S]) Turn() int { return c.state.Turn() }

// Moves implements Game.
func (c *Copies[M, S]) Moves(list []M) []M { return c.state.Moves(list) }

// Outcome implements Game.
func (c *Copies[M, S]) Outcome() (value int, over bool) { return c.state.Outcome() }

// Evaluate implements Game.
func (c *Copies[M, S]) Evaluate() int { return c.state.Evaluate() }

// Play implements Game.
func (c *Copies[M, S]) Play(move M) {
	if !c.marked {
		c.save()
	}
	c.state.Play(move)
}

// Undo implements Game.
func (c *Copies[M, S]) Undo(M) { c.restore() }

func (c *Copies[M, S]) save() {
	if c.depth == len(c.saved) {
		c.saved = append(c.saved, solver.Clone(c.state))
	} else {
		c.saved[c.depth].CopyFrom(c.state)
	}
	c.depth++
}

func (c *Copies[M, S]) restore() {
	c.depth--
	c.state.CopyFrom(c.saved[c.depth])
}

func (c *Copies[M, S]) mark() {
	c.save()
	c.marked = true
}

func (c *Copies[M, S]) rewind() {
	c.restore()
	c.marked = false
}

func (c *Copies[M, S]) position() any { return c.state }

// rewinder is a Copies of any type.
type rewinder interface {
	mark()
	rewind()
	position() any
}

// positionOf returns the value that has a game's optional methods.
func positionOf(state any) any {
	if copies, ok := state.(rewinder); ok {
		return copies.position()
	}
	return state
}
