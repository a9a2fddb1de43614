package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/bench/tuning"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

const (
	defaultGameRounds = 400
	// gamesSearchShare of a Limit goes to the search, and the rest to the confirmation.
	gamesSearchShare = 0.7
	// The confirmation's rounds are numbered from here, so that it has seeds of its own.
	firstUnseenRound = 1_000_000
	pathPoints       = 100
)

// gameTuning tunes a bot by playing it against itself.
type gameTuning struct {
	*tuning.Tuner
	params []tuner.Param
	table  *rounds.Table
	games  int
	faults int
}

// Tune tunes a bot by playing it against itself. The winner must then beat the defaults in a match.
func Tune(ctx context.Context, t *tuning.Tuner) (result tuning.Result, err error) {
	g := &gameTuning{Tuner: t}
	if err := g.chooseParams(); err != nil {
		return result, usage.Mistake(err)
	}
	folder, err := games.OpenFolder(ctx, games.Start{Game: t.Folder.Config.Dir}, t.Observer)
	if err != nil {
		return result, err
	}
	defer folder.Close()
	var defaults tuner.Setting
	for _, p := range g.params {
		defaults = append(defaults, p.Default)
	}
	base, err := g.enter(ctx, folder, defaults)
	if err != nil {
		return result, err
	}
	g.table, err = rounds.NewTable(ctx, folder, []*games.Entrant{base}, rounds.TableOptions{Jobs: t.Jobs, Machines: t.Machines, Observer: t.Observer})
	if err != nil {
		return result, err
	}
	defer g.table.Close()
	if err := g.table.Keep(ctx, history.Store{Dir: yakidir.Of(folder.Dir).TuningGames()}, t.Fresh); err != nil {
		return result, err
	}
	result.Outcome = tuner.Outcome{Format: tuner.Format, Params: g.params, Trials: []tuner.Point{}}
	winner, err := g.search(ctx, &result.Outcome)
	if err != nil {
		return result, err
	}
	best := defaults
	result.Confirmation.Verdict, result.Summary = stats.Unclear, "The games led back to the defaults, which stay."
	if !slices.Equal(winner, defaults) {
		if err := g.confirm(ctx, base, winner, &result.Outcome); err != nil {
			return result, err
		}
	}
	if result.Confirmation.IsGain() {
		best = winner
	}
	result.Best, result.Winner, result.Runs = tuner.Named(g.params, best), tuner.Named(g.params, winner), g.games
	result.Set = append(contest.Without(t.Set, tuner.Assignments(g.params, best)), tuner.Assignments(g.params, best)...)
	return result, nil
}

// chooseParams holds the choices fixed, unless they are named or there is nothing else.
func (g *gameTuning) chooseParams() (err error) {
	if g.By != "" || !g.IsEmpty() || g.Clock == trace.ProcessorClock {
		return errors.New("a bot is tuned on games, so --by, --seeds, --inputs and --clock do not apply; --trials sets the rounds")
	} else if g.params, err = g.FreeParams(); err != nil {
		return err
	}
	numbers := slices.DeleteFunc(slices.Clone(g.params), func(p tuner.Param) bool { return p.Kind == "choice" })
	if len(g.Options.Params) == 0 && len(numbers) > 0 {
		g.params = numbers
	}
	return nil
}

func (g *gameTuning) enter(ctx context.Context, game games.Game, setting tuner.Setting) (*games.Entrant, error) {
	options := slices.Concat(g.Set, tuner.Assignments(g.params, setting))
	if g.Iters > 0 {
		options = append(options, fmt.Sprint("iters=", g.Iters))
	}
	return games.Enter(ctx, game, games.Current+":"+strings.Join(options, ","), games.Clock{MoveTime: g.Time})
}

// spent is the share of the Limit that has passed.
func (g *gameTuning) spent() float64 {
	if g.Limit <= 0 {
		return 0
	}
	return float64(g.Elapsed()) / float64(g.Limit)
}

func (g *gameTuning) count(r rounds.Round) {
	g.games += len(r.Games)
	for _, played := range r.Games {
		for _, fault := range played.Faults {
			if g.faults == 0 {
				g.Notice("warning: a setting forfeits, which counts as its loss: %s %s", fault.Reason, fault.LastWords)
			}
			g.faults++
		}
	}
}

func (g *gameTuning) search(ctx context.Context, outcome *tuner.Outcome) (tuner.Setting, error) {
	total := cmp.Or(g.Trials, defaultGameRounds)
	// The settings must not depend on the clock, or no game on record would fit after a stop.
	spsa := newSPSA(g.params, total)
	if g.Limit > 0 {
		spsa = newSPSA(g.params, min(total, defaultGameRounds))
	}
	progress := func(done int) float64 { return max(float64(done)/float64(total), g.spent()/gamesSearchShare) }
	seen, repeated := rating.Repeats{}, 0
	for done := 0; progress(done) < 1; {
		probes := make([]probe, min(max(g.Round, g.table.Batch()), total-done))
		pairings := make([]rounds.Pairing, len(probes))
		for i := range probes {
			probes[i] = spsa.Ask()
			plus, plusErr := g.enter(ctx, g.table.Game, probes[i].Plus)
			minus, minusErr := g.enter(ctx, g.table.Game, probes[i].Minus)
			if err := cmp.Or(plusErr, minusErr); err != nil {
				return nil, err
			}
			pairings[i] = g.table.Pair(done+i, g.table.Against(plus, minus)...)
		}
		err := g.table.Play(ctx, len(probes), func(i int) rounds.Pairing { return pairings[i] }, func(i int, r rounds.Round) error {
			done++
			g.count(r)
			isRepeat := seen.Add(r.Signature())
			if isRepeat {
				repeated += len(r.Games)
			}
			spsa.Tell(probes[i], r.Points(0))
			for float64(len(outcome.Path)) < min(progress(done), 1)*pathPoints {
				outcome.Path = append(outcome.Path, tuner.Named(g.params, spsa.Best()))
			}
			g.Advance(done, max(done, int(float64(done)/progress(done))), "rounds; %s", strings.Join(tuner.Assignments(g.params, spsa.Best()), " "))
			if progress(done) >= 1 {
				return rating.ErrEnough
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	g.table.WarnOfRepeats(repeated, g.games)
	return spsa.Best(), nil
}

// confirm plays the winner against the defaults until a test decides, for at most as many games again as the search had.
func (g *gameTuning) confirm(ctx context.Context, base *games.Entrant, winner tuner.Setting, outcome *tuner.Outcome) error {
	const leastGames = 120
	challenger, err := g.enter(ctx, g.table.Game, winner)
	if err != nil {
		return err
	}
	searched := g.games
	duel := rounds.Duel{A: challenger, B: base, Games: max(searched, leastGames), First: firstUnseenRound, Test: rating.GainTest()}
	duel.Hear = func(_ int, r rounds.Round) error {
		g.count(r)
		g.Advance(g.games-searched, duel.Games, "confirming; LLR %+.2f of ±%.2f", duel.Test.LLR(), rating.Bound)
		if g.spent() >= 1 {
			return rating.ErrEnough
		}
		return nil
	}
	score, err := g.table.Duel(ctx, duel)
	c := &outcome.Confirmation
	c.A, c.B, c.Cases, c.MeanA, c.MeanB = "defaults", "tuned", score.Games, 100*(1-score.Points), 100*score.Points
	c.Difference, c.Low, c.High = c.MeanB-c.MeanA, new(200*score.Low-100), new(200*score.High-100)
	found := fmt.Sprintf("%s took %.1f%% of the points in %d new games against the defaults", strings.Join(tuner.Assignments(g.params, winner), ","), c.MeanB, score.Games)
	switch {
	case duel.Test.IsGain():
		c.Verdict, outcome.Summary = stats.Better, found+": a real gain, by SPRT."
	case duel.Test.Verdict() == rating.H0:
		outcome.Summary = fmt.Sprintf("%s. By SPRT that is no gain of %d Elo, so the defaults stay.", found, rating.GainElo)
	default:
		outcome.Summary = found + ". That is too few for SPRT to decide, so the defaults stay."
	}
	return err
}
