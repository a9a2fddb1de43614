package games

// Course is how a game went.
type Course struct {
	// Position is the --position that it began from, and Moves has the names of those that followed.
	Position string   `json:"position,omitempty"`
	Moves    []string `json:"moves"`
	// Opening is how many of those came from a book or from chance.
	Opening int `json:"opening,omitempty"`
	// Movers has the seat of each move, and Boards the position before each and after the last.
	Movers []int    `json:"movers"`
	Boards []string `json:"boards"`
}

// play makes a move, and notes it.
func (c *Course) play(p Position, move int) {
	if c.Boards == nil {
		c.Boards = []string{p.Cells()}
	}
	c.Moves, c.Movers = append(c.Moves, p.Name(move)), append(c.Movers, p.Turn())
	p.Play(move)
	c.Boards = append(c.Boards, p.Cells())
}

// CourseOf follows a line from a position, which it leaves as it was.
func CourseOf(p Position, line []int) (c Course) {
	for _, move := range line {
		c.play(p, move)
		defer p.Undo(move)
	}
	return c
}

// Numbers numbers the moves from 1. A pass on a built-in board gets 0, as transcripts leave it out.
func (c Course) Numbers(g Game) (numbers []int) {
	_, isLent := g.(*Folder)
	last := 0
	for _, name := range c.Moves {
		if name == passName && !isLent {
			numbers = append(numbers, 0)
		} else {
			last++
			numbers = append(numbers, last)
		}
	}
	return numbers
}
