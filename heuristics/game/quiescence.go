package game

// Quiescent is a Game whose evaluation cannot be trusted while certain moves, such as captures, are open.
// The search follows those past its depth.
type Quiescent[M comparable] interface {
	// LoudMoves appends those of the legal moves to list, the most promising first. There may be none.
	// The player may settle for the evaluation instead, unless every legal move is loud.
	LoudMoves(list []M) []M
}

// quiesce is alpha-beta over the loud moves.
func (s *searcher[M, S]) quiesce(ply, alpha, beta int) int {
	first, turn, best := len(s.moves), s.state.Turn(), -infinity
	s.moves = s.loud.LoudMoves(s.moves)
	end := len(s.moves)
	if !s.areAllMoves(end - first) {
		best = s.estimate()
	}
	for i := first; i < end && best < beta && !s.stopped; i++ {
		move := s.moves[i]
		s.play(move)
		value := s.leafBelow(turn, ply, max(alpha, best), beta)
		s.undo(move)
		if value > best {
			best = value
			s.improve(ply, move)
		}
	}
	s.moves = s.moves[:first]
	return best
}

// areAllMoves reports whether the position has no more moves than so many loud ones.
func (s *searcher[M, S]) areAllMoves(loud int) bool {
	if loud == 0 {
		return false
	}
	first := s.list()
	legal := len(s.moves) - first
	s.moves = s.moves[:first]
	return legal <= loud
}

// leafBelow values the position after a loud move, for the player who made it.
func (s *searcher[M, S]) leafBelow(mover, ply, alpha, beta int) int {
	if s.state.Turn() == mover {
		value, _ := s.enter(0, ply+1, alpha, beta)
		return value
	}
	value, _ := s.enter(0, ply+1, -beta, -alpha)
	return -value
}
