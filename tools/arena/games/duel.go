package games

import (
	"context"
	"fmt"
	"slices"

	"github.com/yaki/yaki/tools/arena/rating"
)

// hopelessRepeats is how many repeated rounds in a row end a test, which they cannot decide.
const hopelessRepeats = 50

// Duel is a match of A against B. With more than two seats, B takes all but one.
type Duel struct {
	A, B *Entrant
	// Games is the most to play, in the rounds numbered from First.
	Games, First int
	// Test, if there is one, ends the match once it has a verdict.
	Test *rating.SPRT
	// Hear is told of each round, and may return ErrEnough.
	Hear func(index int, r Round) error
}

// Score is a duel as A saw it.
type Score struct {
	Games, Repeated int
	// Points is A's share, and Low and High are its 95% interval.
	Points, Low, High float64
}

// Against returns the players of a round of a against b.
func (t *Table) Against(a, b *Entrant) []*Entrant {
	return append([]*Entrant{a}, slices.Repeat([]*Entrant{b}, t.Game.Facts().Seats-1)...)
}

// Duel plays a match. With an error, the score has the games that ended.
func (t *Table) Duel(ctx context.Context, d Duel) (s Score, err error) {
	players := t.Against(d.A, d.B)
	seats := len(players)
	var evidence rating.Sample
	seen, inARow, endings := Repeats{}, 0, map[string]bool{}
	err = t.Play(ctx, (d.Games+seats-1)/seats, func(index int) Pairing {
		p := t.Pair(d.First+index, players...)
		p.Games = min(seats, d.Games-index*seats)
		return p
	}, func(index int, r Round) error {
		games, points := len(r.Games), r.Points(0)
		s.Games += games
		s.Points += points * float64(games)
		ending := ""
		for _, played := range r.Games {
			ending += fmt.Sprint(played.Ranks, played.Signature)
		}
		endings[ending] = true
		if seen.Has(r) {
			s.Repeated += games
			inARow++
		} else {
			inARow = 0
			evidence.Add(points, games)
			if d.Test != nil && games == seats {
				d.Test.Add(points)
			}
		}
		if err := d.Hear(index, r); err != nil {
			return err
		} else if d.Test != nil && (d.Test.Verdict() != rating.Unclear || inARow == hopelessRepeats) {
			return ErrEnough
		}
		return nil
	})
	if s.Games == 0 {
		return s, err
	}
	s.Points /= float64(s.Games)
	s.Low, s.High = evidence.Interval(s.Points)
	t.WarnOfRepeats(s.Repeated, s.Games)
	const suspicious = 10
	if len(endings) == 1 && s.Repeated == 0 && evidence.Rounds >= suspicious {
		t.Notice("warning: every round ended alike; if the referee ignores its seed and the bots have no chance in them, this is one round repeated")
	}
	return s, err
}

// WarnOfRepeats says so if more than a tenth of the games were repeats.
func (t *Table) WarnOfRepeats(repeated, games int) {
	if 10*repeated > games {
		t.Notice("warning: %d of the %d games repeat earlier ones move for move, and are no evidence; more openings would give more, as would a referee that heeds its seed", repeated, games)
	}
}
