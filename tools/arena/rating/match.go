package rating

import "errors"

// hopelessRepeats is how many repeated rounds in a row end a test, which they cannot decide.
const hopelessRepeats = 50

// ErrEnough ends a row of rounds, and is no failure.
var ErrEnough = errors.New("enough games")

// Round is one seed that has been played from each seat, as a match's first player saw it.
type Round struct {
	Share float64
	Games int
	// IsCut says that some seats were left out, so that a test cannot use it.
	IsCut bool
	// Signature is equal for rounds that went alike. Empty means that the moves are not known.
	Signature string
}

// Repeats holds the signatures of earlier rounds.
type Repeats map[string]bool

// Add records a round's signature, and reports whether an earlier round had it. An empty one repeats nothing.
func (seen Repeats) Add(signature string) (isRepeat bool) {
	isRepeat = seen[signature]
	seen[signature] = signature != ""
	return isRepeat
}

// Rounds plays one round after another, and tells hear of each in order. It ends when it has no more, or with hear's error.
type Rounds func(hear func(Round) error) error

// Score is how a match went for its first player.
type Score struct {
	// Of the Games, Repeated went like earlier ones. They are no evidence, so the interval and the test leave them out.
	Games, Repeated int
	// Points is the player's share, and Low and High are its 95% interval.
	Points, Low, High float64
}

// Match plays rounds until they run out, or a test that is not nil has its verdict. With an error, the score has the rounds that ended.
func Match(rounds Rounds, test *SPRT) (s Score, err error) {
	var evidence Sample
	seen, repeatsInARow, total := Repeats{}, 0, 0.0
	err = rounds(func(r Round) error {
		s.Games += r.Games
		total += r.Share * float64(r.Games)
		isRepeat := seen.Add(r.Signature)
		if isRepeat {
			s.Repeated += r.Games
			repeatsInARow++
		} else {
			repeatsInARow = 0
			evidence.Add(r.Share, r.Games)
			if test != nil && !r.IsCut {
				test.Add(r.Share)
			}
		}
		if test != nil && (test.Verdict() != Unclear || repeatsInARow == hopelessRepeats) {
			return ErrEnough
		}
		return nil
	})
	if errors.Is(err, ErrEnough) {
		err = nil
	}
	if s.Games > 0 {
		s.Points = total / float64(s.Games)
		s.Low, s.High = evidence.Interval(s.Points)
	}
	return s, err
}
