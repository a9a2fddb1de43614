package solver

// Moves takes the moves that one List names.
type Moves[M any] struct {
	// Floor is the gain that a move must reach to be chosen. It rises during a List, which may skip the work for moves below it.
	Floor float64
	// Take is the search's. It hears of each move that reaches the floor.
	Take func(move M, gain float64)
}

// Add lists a move with its change in score.
func (m *Moves[M]) Add(move M, gain float64) {
	if !(gain < m.Floor) { // lets NaN through, for the search to report
		m.Take(move, gain)
	}
}

// Replacement is an attribute that a move takes from a solution, with the one that it puts in its place.
type Replacement struct{ Old, New int }

// Attributes collects what one move replaces. An attribute is any number that
// stands for a fact about a solution, such as "vertex 3 has the colour 5".
type Attributes []Replacement

// Replace says that the move ends one fact and brings about another. It is tabu while the new one has lately been ended.
func (a *Attributes) Replace(old, with int) { *a = append(*a, Replacement{old, with}) }
