package game

import (
	"errors"

	"github.com/yaki/yaki/solver"
)

// Repeating is a Game that is drawn when a position comes again. It must have a hash.
type Repeating interface {
	// RepetitionsToDraw returns how often a position must stand for that, such as 3. Zero turns the rule off.
	RepetitionsToDraw() int
}

// History counts the positions of a game so far, for the searches of a Repeating game. The zero value is ready.
type History struct {
	counts map[uint64]int
	// most is the highest count.
	most int
}

// Add notes a position that has stood on the board.
func (h *History) Add(position interface {
	solver.Hasher
	Turn() int
}) {
	h.count(positionKey(position, position.Turn()))
}

func (h *History) count(key uint64) (times int) {
	if h.counts == nil {
		h.counts = map[uint64]int{}
	}
	h.counts[key]++
	h.most = max(h.most, h.counts[key])
	return h.counts[key]
}

// repetition is the rule of a Repeating game.
type repetition struct {
	hasher  solver.Hasher
	limit   int
	history *History
	// line has the keys from the root to the present node.
	line []uint64
}

// repetitionOf returns nil for a game without the rule.
func repetitionOf(position any, history *History) (*repetition, error) {
	repeating, repeats := position.(Repeating)
	hasher, isHashed := position.(solver.Hasher)
	switch {
	case !repeats && history != nil:
		return nil, errors.New("a History needs the position to have the method RepetitionsToDraw() int")
	case !repeats || repeating.RepetitionsToDraw() == 0:
		return nil, nil
	case repeating.RepetitionsToDraw() < 2:
		return nil, errors.New("the method RepetitionsToDraw must return 2 or more, or 0 for no such rule")
	case !isHashed:
		return nil, errors.New("a draw by repetition needs the position to have the method Hash() uint64")
	case history == nil:
		history = &History{}
	}
	return &repetition{hasher: hasher, limit: repeating.RepetitionsToDraw(), history: history}, nil
}

// draws enters the present position at a ply of the line. One return within the line is
// enough for a draw, as the players who chose it once would choose it again.
func (r *repetition) draws(ply, turn int) bool {
	key := positionKey(r.hasher, turn)
	r.line = append(r.line[:ply], key)
	for _, earlier := range r.line[:ply] {
		if earlier == key {
			return true
		}
	}
	return ply > 0 && r.history.most+1 >= r.limit && r.history.counts[key]+1 >= r.limit
}
