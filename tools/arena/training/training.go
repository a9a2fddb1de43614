// Package training makes a network for a folder's bot by self-play. The bot's own processes play, and this one learns.
package training

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
)

// File is the network's file in the folder, which the bot embeds.
const File = "network.txt"

const (
	defaultLimit = 5 * time.Minute
	// A network is this wide, unless its text would pass mostCharacters.
	usualHidden, mostHidden, mostCharacters = 64, 256, 40_000
	mostInputs                              = 1 << 16
	// Games are played for this long between two studies, with this many nodes for a move.
	batchTime, lessonNodes = 250 * time.Millisecond, 150
	// The rate of learning falls from the first to the last.
	firstRate, lastRate = 0.01, 0.0005
	// There are this many checkpoints. Their matches and the last one take these shares of the limit each.
	checkpoints, checkpointShare, verdictShare = 5, 0.015, 0.08
	// A match that the network leads goes on for up to this many such shares, until it is decided. The last
	// goes on for this many games even past the limit, as no gain can be shown in a few, and a poor start says little.
	mostStints, lastGames            = 3, 200
	checkpointNodes, verdictMoveTime = 1000, 2 * time.Millisecond
)

// Options configures a training.
type Options struct {
	// Limit is five minutes if zero, and Jobs all cores but one.
	Limit time.Duration
	Jobs  int
	// Hidden is the width of a new network. Zero means one that fits CodinGame.
	Hidden int
	observe.Observer
}

// Result is what a training has come to.
type Result struct {
	Inputs    int          `json:"inputs"`
	Hidden    int          `json:"hidden"`
	Positions int          `json:"positions"`
	Curve     []Checkpoint `json:"curve"`
	// Games were played between the folder's network and the hand-written evaluation, at equal time. There are none if it has no network.
	Games  int     `json:"games"`
	Points float64 `json:"points"`
	// Elo is the network's lead, with its 95% interval. An infinite one is nil.
	Elo  *float64 `json:"elo"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	// Gains says that the games show a gain.
	Gains bool `json:"gains"`
}

type training struct {
	Options
	state
	dir     string
	began   time.Time
	players []games.Position
	rand    *solver.Rand
	memory  memory
	// champion is the text of the folder's network, or empty.
	champion  string
	lastError float64
	// unstudied counts the lessons of the last batch.
	unstudied int
}

// Run trains until the limit. If it is interrupted, the same call goes on.
func Run(ctx context.Context, dir string, options Options) (result Result, err error) {
	t := &training{Options: options, began: time.Now()}
	t.Limit = cmp.Or(t.Limit, defaultLimit)
	if t.Hidden < 0 || t.Hidden > mostHidden || t.Hidden%net.Block != 0 {
		return result, usage.Mistake(fmt.Errorf("the hidden units must be a multiple of %d, up to %d", net.Block, mostHidden))
	}
	if t.Jobs, err = runner.Jobs(t.Observer, t.Jobs); err != nil {
		return result, err
	}
	folder, err := games.OpenFolder(ctx, games.Start{Game: dir}, t.Observer)
	if err != nil {
		return result, err
	}
	defer folder.Close()
	t.dir = folder.Dir
	for range t.Jobs {
		player, err := folder.Open(ctx, 0)
		if err != nil {
			return result, err
		}
		defer player.Close()
		t.players = append(t.players, player)
	}
	if err := t.resume(ctx); err != nil {
		return result, err
	}
	if err = errors.Join(t.learn(ctx), t.save(t.dir)); err == nil {
		result, err = t.verdict(ctx)
	}
	if ctx.Err() != nil {
		return result, errors.New("interrupted; the same command goes on from here")
	}
	return result, err
}

// resume takes up the stored state and the folder's network, as far as they fit the features.
func (t *training) resume(ctx context.Context) (err error) {
	probe, err := games.Practise(ctx, t.players[0], trace.PracticeRequest{Nodes: 1, Duration: batchTime / 10, Teaches: true})
	if err != nil {
		return err
	} else if probe.Inputs > mostInputs {
		return tooLarge(probe.Inputs)
	} else if probe.Inputs == 0 {
		return usage.Mistake(errors.New("no position has a feature, so there is nothing to learn from"))
	}
	if t.state, err = loadState(t.dir); err != nil {
		return usage.Mistake(err)
	}
	t.rand = solver.NewRand(uint64(t.Positions))
	stored, err := t.readChampion(probe.Print)
	if err != nil {
		return err
	}
	fits := func(m model) bool {
		return m.Hidden > 0 && m.Print == probe.Print && cmp.Or(t.Hidden, m.Hidden) == m.Hidden
	}
	switch {
	case fits(t.Model):
		t.Notice("going on after %d positions", t.Positions)
	case fits(stored):
		t.state = state{Model: stored}
	default:
		hidden := usualHidden
		if net.Characters(probe.Inputs, hidden) > mostCharacters {
			hidden = net.Block
		}
		t.state = state{Model: newModel(probe.Inputs, cmp.Or(t.Hidden, hidden), probe.Print, t.rand)}
	}
	if size := net.Characters(t.Model.Inputs, t.Model.Hidden); size > mostCharacters {
		t.Notice("warning: the network takes %d characters, which may be more than a judge allows; use fewer features", size)
	}
	return nil
}

func (t *training) readChampion(fingerprint uint64) (m model, err error) {
	const mostBytes = 64 << 20
	text, err := contest.ReadText(filepath.Join(t.dir, File), mostBytes)
	if errors.Is(err, os.ErrNotExist) || err == nil && len(bytes.TrimSpace(text)) == 0 {
		return m, nil
	} else if err != nil {
		return m, err
	}
	weights, err := net.Parse(string(text))
	if err != nil {
		return m, usage.Mistake(fmt.Errorf("%s: %w", File, err))
	} else if weights.Print != fingerprint {
		t.Notice(File + " was trained on other features or rules, so the first network that wins will replace it")
		return m, nil
	}
	t.champion = weights.String()
	return modelOf(weights), nil
}

func tooLarge(inputs int) error {
	return usage.Mistake(fmt.Errorf("a feature is %d; number them from 0, and below %d", inputs-1, mostInputs))
}

func (t *training) spent() float64 { return float64(time.Since(t.began)) / float64(t.Limit) }

func (t *training) share(share float64) time.Duration { return time.Duration(share * float64(t.Limit)) }

// practise has every process play.
func (t *training) practise(ctx context.Context, request trace.PracticeRequest) ([]*trace.PracticeReply, error) {
	replies, seed := make([]*trace.PracticeReply, t.Jobs), t.rand.Uint64()
	return replies, runner.Each(ctx, t.Jobs, t.Jobs, func(ctx context.Context, job, _ int) (err error) {
		own := request
		own.Seed = seed + uint64(job)
		replies[job], err = games.Practise(ctx, t.players[job], own)
		return err
	})
}

func (t *training) learn(ctx context.Context) error {
	const end = 1 - verdictShare - checkpointShare
	for checkpoint := 1; checkpoint <= checkpoints; checkpoint++ {
		for first := true; first || t.spent() < end*float64(checkpoint)/checkpoints; first = false {
			if err := t.study(ctx, firstRate*math.Pow(lastRate/firstRate, min(1, t.spent()/end))); err != nil {
				return err
			}
		}
		if err := errors.Join(t.challenge(ctx, checkpoint == checkpoints), t.save(t.dir)); err != nil {
			return err
		}
	}
	return nil
}

// study learns from the lessons of a batch of games. The next batch is played meanwhile.
func (t *training) study(ctx context.Context, rate float64) error {
	text, learned := t.Model.rounded().String(), make(chan float64)
	go func(fresh int, r *solver.Rand) { learned <- t.memory.teach(&t.Model, fresh, rate, r) }(t.unstudied, solver.NewRand(t.rand.Uint64()))
	replies, err := t.practise(ctx, trace.PracticeRequest{Players: [2]string{text, text}, Nodes: lessonNodes, Duration: batchTime, Teaches: true})
	t.lastError, t.unstudied = <-learned, 0
	if err != nil {
		return err
	}
	for _, reply := range replies {
		if reply.Inputs > mostInputs {
			return tooLarge(reply.Inputs)
		}
		t.Model.widen(reply.Inputs, t.rand)
		t.unstudied += t.memory.add(reply.Lessons)
	}
	t.Positions += t.unstudied
	t.Advance(int(min(time.Since(t.began), t.Limit).Seconds()), int(t.Limit.Seconds()), "seconds; %d positions, error %.3f", t.Positions, t.lastError)
	return nil
}

// match is one as its first player saw it.
type match struct {
	pairs rating.Sample
	total float64
	test  *rating.SPRT
}

func (m *match) points() float64 { return m.total / float64(m.pairs.Rounds) }

// add enters the share of the points from a pair of games.
func (m *match) add(share float64) {
	m.pairs.Add(share, 2)
	m.test.Add(share)
	m.total += share
}

// goesOn reports whether a challenge gets more games after some stints.
func (m *match) goesOn(stints int, isLast bool) bool {
	switch {
	case stints == 0:
		return true
	case m.test.Verdict() != rating.Unclear:
		return false
	case isLast && m.pairs.Games < lastGames:
		return true
	}
	return m.test.LLR() > 0 && stints < mostStints
}

// play adds games to a match.
func (t *training) play(ctx context.Context, m *match, request trace.PracticeRequest) error {
	replies, err := t.practise(ctx, request)
	if err != nil {
		return err
	}
	for _, reply := range replies {
		for _, share := range reply.Points {
			m.add(share)
		}
	}
	return nil
}

// challenge lets the latest network replace the folder's if a match shows a gain. A lower error is no proof of strength.
func (t *training) challenge(ctx context.Context, isLast bool) error {
	text, m := t.Model.rounded().String(), &match{test: rating.GainTest()}
	request := trace.PracticeRequest{Players: [2]string{text, t.champion}, Nodes: checkpointNodes, Duration: t.share(checkpointShare)}
	for stints := 0; m.goesOn(stints, isLast); stints++ {
		if err := t.play(ctx, m, request); err != nil {
			return err
		}
	}
	points, pairs := m.points(), m.pairs
	wins, rival := m.test.IsGain(), "the last one kept"
	if t.champion == "" {
		rival = "the hand-written evaluation"
	}
	t.Curve = append(t.Curve, Checkpoint{t.Positions, t.lastError, points, wins})
	t.Notice("after %d positions the network takes %.1f%% of %d games against %s", t.Positions, 100*points, 2*pairs.Rounds, rival)
	if !wins {
		return nil
	}
	t.champion = text
	return safefile.Write(filepath.Join(t.dir, File), []byte(text))
}

func (t *training) verdict(ctx context.Context) (Result, error) {
	result := Result{Inputs: t.Model.Inputs, Hidden: t.Model.Hidden, Positions: t.Positions, Curve: t.Curve}
	if t.champion == "" {
		return result, nil
	}
	m := &match{test: rating.GainTest()}
	err := t.play(ctx, m, trace.PracticeRequest{Players: [2]string{t.champion}, MoveTime: verdictMoveTime, Duration: t.share(verdictShare)})
	points, pairs := m.points(), m.pairs
	low, high := pairs.Interval(points)
	result.Games, result.Points, result.Gains = 2*pairs.Rounds, points, m.test.IsGain()
	result.Elo, result.Low, result.High = rating.Elo(points), rating.Elo(low), rating.Elo(high)
	return result, err
}
