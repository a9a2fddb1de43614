package game

import "math"

// Decisive is a Game in which only the winner counts, and not the margin. The search then keeps the distance to a win,
// so Outcome need only have the right sign, and Hash need not know how many moves were made.
type Decisive interface {
	// QuickWins returns true to have a win in n moves worth Win - n. It also lets the search use deeper entries of its table.
	QuickWins() bool
}

// Win is the value of a Decisive game that is won.
const Win = 1_000_000_000

const (
	infinity = math.MaxInt
	// In a Decisive game a value from leastWin up is a win, and estimates are held below it.
	leastWin = Win - 1_000_000
	// learnedWin puts a win above all that a network can say, whatever the game's own scale.
	learnedWin = 10_000
)

func within(value, most int) int { return min(max(value, -most), most) }

func sign(value int) float64 {
	if value > 0 {
		return 1
	} else if value < 0 {
		return -1
	}
	return 0
}

// scale turns a game's values into the search's, which can all be negated and stepped by one.
type scale struct {
	quickWins bool
	// winBonus is added to a win, and taken from a loss.
	winBonus int
}

func scaleOf(position any, isLearned bool) (s scale) {
	if decisive, ok := position.(Decisive); ok {
		s.quickWins = decisive.QuickWins()
	}
	if isLearned {
		s.winBonus = learnedWin
	}
	return s
}

func (s scale) ofOutcome(value, ply int) int {
	if s.quickWins {
		return int(sign(value)) * (Win - ply)
	}
	return within(value, infinity-1-s.winBonus) + int(sign(value))*s.winBonus
}

func (s scale) ofEstimate(value int) int {
	if s.quickWins {
		return within(value, leastWin-1)
	}
	return within(value, infinity-1)
}

// delayed is the value of the same win or loss some moves later. The table counts from the position, and a search from its root.
func (s scale) delayed(value, moves int) int {
	if s.quickWins && (value >= leastWin || value <= -leastWin) {
		return value - int(sign(value))*moves
	}
	return value
}

// endsWithin reports whether a value is a win or a loss in so many moves at most.
func (s scale) endsWithin(value, moves int) bool {
	return s.quickWins && (value >= Win-moves || value <= moves-Win)
}
