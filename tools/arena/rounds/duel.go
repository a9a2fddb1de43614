package rounds

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
)

// Duel is a match of A against B. With more than two seats, B takes all but one.
type Duel struct {
	A, B *games.Entrant
	// Games is the most to play, in the rounds numbered from First.
	Games, First int
	// Test, if there is one, ends the match once it has a verdict.
	Test *rating.SPRT
	// Hear is told of each round, and may return rating.ErrEnough.
	Hear func(index int, r Round) error
}

// Against returns the players of a round of a against b.
func (t *Table) Against(a, b *games.Entrant) []*games.Entrant {
	return append([]*games.Entrant{a}, slices.Repeat([]*games.Entrant{b}, t.Game.Facts().Seats-1)...)
}

// Duel plays a match. With an error, the score has the games that ended.
func (t *Table) Duel(ctx context.Context, d Duel) (rating.Score, error) {
	players := t.Against(d.A, d.B)
	seats, endings := len(players), map[string]bool{}
	pairing := func(index int) Pairing {
		p := t.Pair(d.First+index, players...)
		p.Games = min(seats, d.Games-index*seats)
		return p
	}
	score, err := rating.Match(func(hear func(rating.Round) error) error {
		return t.Play(ctx, (d.Games+seats-1)/seats, pairing, func(index int, r Round) error {
			endings[r.ending()] = true
			enough := hear(rating.Round{Share: r.Points(0), Games: len(r.Games), IsCut: len(r.Games) < seats, Signature: r.Signature()})
			return cmp.Or(d.Hear(index, r), enough)
		})
	}, d.Test)
	t.WarnOfRepeats(score.Repeated, score.Games)
	const suspiciousRounds = 10
	if len(endings) == 1 && score.Repeated == 0 && score.Games >= suspiciousRounds*seats {
		t.Notice("warning: every round ended alike; if the referee ignores its seed and the bots have no chance in them, this is one round repeated")
	}
	return score, err
}

func (r Round) ending() (text string) {
	for _, played := range r.Games {
		text += fmt.Sprint(played.Ranks, played.Signature)
	}
	return text
}

// WarnOfRepeats says so if more than a tenth of the games were repeats.
func (t *Table) WarnOfRepeats(repeated, games int) {
	if 10*repeated > games {
		t.Notice("warning: %d of the %d games repeat earlier ones move for move, and are no evidence; more openings would give more, as would a referee that heeds its seed", repeated, games)
	}
}
