package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

const (
	defaultGames, defaultTestGames = 100, 20_000
	maxMatchGames                  = 10_000_000
	maxTestedElo                   = 1000
)

// MatchOptions configures a match.
type MatchOptions struct {
	// Games defaults to 100, or to 20,000 with SPRT. Each seed is played from every seat.
	Games int
	// MoveTime is the budget of a search that has no depth or budget of its own. Zero means 50 ms,
	// and for a folder's bot its own budget.
	MoveTime time.Duration
	// Timeout is the time after which a move loses. Zero means 30 s, or ten times MoveTime.
	// For an outside referee it is the time of a whole game, and zero means 10 minutes.
	Timeout time.Duration
	// Openings is a file with a list of moves on each line. Without one, the game chooses them.
	Openings string
	// Jobs is how many games run at once. Zero means all cores but one.
	Jobs int
	Seed uint64
	// SPRT, if it is not nil, stops the match once A's lead is shown to be nearer one of these two Elos.
	SPRT     *[2]float64
	Machines cluster.Machines
	observe.Observer
}

func (o MatchOptions) check() error {
	if o.Games < 0 || o.Games > maxMatchGames {
		return usage.Mistake(fmt.Errorf("games must be from 1 to %d", maxMatchGames))
	} else if test := o.SPRT; test != nil && !(-maxTestedElo <= test[0] && test[0] < test[1] && test[1] <= maxTestedElo) {
		return usage.Mistake(fmt.Errorf("a test needs two Elos within ±%d, the lower first, as in 0,10", maxTestedElo))
	}
	return nil
}

// seat enters the players at a table.
func (o MatchOptions) seat(ctx context.Context, g games.Game, descriptions []string) (*rounds.Table, []*games.Entrant, error) {
	clock := games.Clock{MoveTime: o.MoveTime, Timeout: o.Timeout}
	var players []*games.Entrant
	for _, description := range descriptions {
		player, err := games.Enter(ctx, g, description, clock)
		if err != nil {
			return nil, nil, err
		}
		players = append(players, player)
	}
	table, err := rounds.NewTable(ctx, g, players, rounds.TableOptions{Clock: clock, Book: o.Openings, Jobs: o.Jobs, Seed: o.Seed, Machines: o.Machines, Observer: o.Observer})
	return table, players, err
}

// Tally counts games.
type Tally struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (t *Tally) add(points float64) {
	switch {
	case points > 0.5:
		t.Wins++
	case points < 0.5:
		t.Losses++
	default:
		t.Draws++
	}
}

// Games is their number.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// MatchResult is a match as its first player, A, saw it. With more than two seats B takes all but one,
// and A wins a game in which it beats more of them than beat it.
type MatchResult struct {
	Tally
	A string `json:"a"`
	B string `json:"b"`
	// AsFirst has the games in which A had the first seat.
	AsFirst Tally `json:"as_first"`
	rating.Lead
	Forfeits []Forfeit `json:"forfeits"`
	// Timings are A's and B's. Name is that of the stored games, if there are any.
	Timings [2]process.Timing `json:"timings"`
	Name    string            `json:"name,omitempty"`
	// Repeated counts the games that repeat earlier ones. The interval and the test leave them out.
	Repeated int `json:"repeated"`
	// PassedOver counts the seeds that others stood in for, as the referee failed on them.
	PassedOver int `json:"passed_over,omitempty"`
	// Interrupted says that fewer games were played than were asked for.
	Interrupted bool `json:"interrupted,omitempty"`
	// Verdict is that of the Test between two Elos: "H1", "H0" or "unclear". LLR is its log-likelihood ratio.
	Test    *[2]float64 `json:"sprt,omitempty"`
	Verdict string      `json:"verdict,omitempty"`
	LLR     *float64    `json:"llr,omitempty"`
}

// Equal players sweep fewer games than this more than one time in twenty.
const fewestGames = 6

// Headline says what the match has shown, and how much of that is owed to forfeits.
func (m MatchResult) Headline() string {
	headline := m.finding()
	if len(m.Forfeits) > 0 {
		headline += fmt.Sprintf(" A forfeit ended %d of the %d games.", m.forfeitedGames(), m.Games())
	}
	if m.Interrupted {
		headline += " The match was cut short."
	}
	return headline
}

// forfeitedGames counts a game once, though several seats may forfeit it.
func (m MatchResult) forfeitedGames() int {
	isForfeited := map[int]bool{}
	for _, f := range m.Forfeits {
		isForfeited[f.Game] = true
	}
	return len(isForfeited)
}

func (m MatchResult) finding() string {
	switch {
	case m.Verdict == rating.Unclear:
		return fmt.Sprintf("It is not yet clear whether %s is stronger than %s, so the test needs more games.", m.A, m.B)
	case m.Test != nil: // an interval does not allow for stopping early
		return fmt.Sprintf("%s against %s: %s.", m.A, m.B, m.TestText())
	case m.Games()-m.Repeated < fewestGames:
		return fmt.Sprintf("No verdict on %s against %s, as that needs %d games that differ.", m.A, m.B, fewestGames)
	case m.IsAhead():
		return fmt.Sprintf("%s is stronger than %s: %s.", m.A, m.B, m.LeadText())
	case m.IsBehind():
		return fmt.Sprintf("%s is weaker than %s: %s.", m.A, m.B, m.LeadText())
	}
	return fmt.Sprintf("No clear difference between %s and %s: %s.", m.A, m.B, m.LeadText())
}

// TestText gives the verdict of the Test, or nothing if there was none.
func (m MatchResult) TestText() string {
	switch m.Verdict {
	case rating.H1:
		return fmt.Sprintf("H1: the lead is more than %g Elo, and nearer %g", m.Test[0], m.Test[1])
	case rating.H0:
		return fmt.Sprintf("H0: the lead is less than %g Elo, and nearer %g", m.Test[1], m.Test[0])
	case rating.Unclear:
		return fmt.Sprintf("unclear: the log-likelihood ratio is %+.2f, and a verdict needs ±%.2f", *m.LLR, rating.Bound)
	}
	return ""
}

// Forfeit is a game that was lost by an illegal move, a crash or a time-out.
type Forfeit struct {
	Game int    `json:"game"`
	Seed uint64 `json:"seed"`
	// Player is "A" or "B".
	Player string `json:"player"`
	Reason string `json:"reason"`
	Moves  string `json:"moves"`
	// LastWords is the most telling line of a program's standard error.
	LastWords string `json:"last_words,omitempty"`
}

// Match plays a against b. If it is interrupted, the result has the games that ended.
func Match(ctx context.Context, start games.Start, a, b string, options MatchOptions) (m MatchResult, err error) {
	if err := options.check(); err != nil {
		return m, err
	}
	g, err := games.Open(ctx, start, options.Observer)
	if err != nil {
		return m, err
	}
	defer g.Close()
	table, players, err := options.seat(ctx, g, []string{a, b})
	if err != nil {
		return m, err
	}
	defer table.Close()
	if m.Name, err = table.KeepGames(rounds.MatchKind); err != nil {
		return m, err
	}
	seats := g.Facts().Seats
	duel := rounds.Duel{A: players[0], B: players[1], Games: cmp.Or(options.Games, (defaultGames+seats-1)/seats*seats)}
	if options.SPRT != nil {
		duel.Games, duel.Test = cmp.Or(options.Games, defaultTestGames), &rating.SPRT{Elo0: options.SPRT[0], Elo1: options.SPRT[1]}
	}
	m.A, m.B, m.Test, m.Forfeits = a, b, options.SPRT, []Forfeit{}
	duel.Hear = func(_ int, r rounds.Round) error {
		m.record(r)
		status := fmt.Sprintf("+%d =%d -%d", m.Wins, m.Draws, m.Losses)
		if duel.Test != nil {
			status += fmt.Sprintf("  LLR %+.2f of ±%.2f", duel.Test.LLR(), rating.Bound)
		}
		options.Advance(m.Games(), duel.Games, "%s", status)
		return nil
	}
	score, err := table.Duel(ctx, duel)
	m.Lead, m.Repeated = score.Lead(), score.Repeated
	if duel.Test != nil {
		m.Verdict, m.LLR = duel.Test.Verdict(), new(duel.Test.LLR())
	}
	if errors.Is(err, context.Canceled) || ctx.Err() != nil {
		err = errInterrupted
	}
	m.Interrupted = err != nil
	if folder, inFolder := g.(*games.Folder); inFolder && m.Games() > 0 {
		err = errors.Join(err, yakidir.Write(rounds.ResultFile(folder.Dir, m.Name), storedMatch{matchFormat, m}))
	}
	return m, err
}

func (m *MatchResult) record(r rounds.Round) {
	if r.PassedOver != "" {
		m.PassedOver++
	}
	for shift, played := range r.Games {
		m.add(played.Points(0))
		for player, timing := range played.Timings {
			side := &m.Timings[min(player, 1)]
			*side = side.With(timing)
		}
		if shift == 0 {
			m.AsFirst.add(played.Points(0))
		}
		for _, fault := range played.Faults {
			player := "B"
			if fault.Player == 0 {
				player = "A"
			}
			m.Forfeits = append(m.Forfeits, Forfeit{m.Games(), r.Seed, player, fault.Reason, fault.Moves, fault.LastWords})
		}
	}
}
