package training

import (
	"context"
	"fmt"
	"time"

	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/rating"
)

// This file plays the matches of a training, and decides what is kept. A lower error is no proof of strength.

const (
	checkpoints = 5
	// matchNodes is what a search visits in a match, before it stops deepening.
	matchNodes = 400
	// A bot is asked for one pair of games, and later for up to so many at once.
	pairsAtOnce = 4
	// Under a limit of time, an early checkpoint takes checkpointShare of it, and the last matches up to reserveShare.
	// Where even their least lengths need more, they get up to mostReserveShare.
	checkpointShare, reserveShare, mostReserveShare = 0.01, 0.1, 0.5
)

// length is that of a match, in pairs of games. A limit of time ends it early, but not before the least.
type length struct{ least, most int }

var (
	earlyLength   = length{1, 100}
	lastLength    = length{100, 2000}
	verdictLength = length{30, 200}
)

// match is a network against a rival, which is the hand-written evaluation if it is empty.
type match struct {
	network, rival string
	length
	until time.Duration
	test  *rating.SPRT
	// Each side has visited nodes in its time.
	nodes [2]int64
	time  [2]time.Duration
}

func (t *trainer) play(ctx context.Context, m *match) (rating.Score, error) {
	first := t.rand.Uint64()
	return rating.Match(func(hear func(rating.Round) error) error {
		for pairs := 0; pairs < m.most && (pairs < m.least || !t.budget.isPast(m.until)); {
			jobs := len(t.bots.all)
			games := trace.Practice{First: first + uint64(pairs), Count: min(max(jobs, pairs), pairsAtOnce*jobs, m.most-pairs), Nodes: matchNodes}
			parts, err := t.bots.spar(ctx, [2]string{m.network, m.rival}, games)
			if err != nil {
				return err
			}
			if err := m.tell(parts, hear); err != nil {
				return err
			}
			pairs += games.Count
			t.showProgress(fmt.Sprintf("a match, %d games", 2*pairs))
		}
		return nil
	}, m.test)
}

func (m *match) tell(parts []*trace.Sparred, hear func(rating.Round) error) error {
	for _, part := range parts {
		for side := range m.nodes {
			m.nodes[side] += part.Nodes[side]
			m.time[side] += part.Time[side]
		}
		for _, pair := range part.Pairs {
			if err := hear(rating.Round{Share: pair.Share, Games: 2, Signature: fmt.Sprint(pair.Signature)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// speed is the network's nodes a second as a share of its rival's, or zero if the clock could not tell.
func (m *match) speed() float64 {
	if m.time[0] == 0 || m.nodes[1] == 0 {
		return 0
	}
	return float64(m.nodes[0]) * float64(m.time[1]) / (float64(m.nodes[1]) * float64(m.time[0]))
}

// train learns until the budget ends, and then judges the folder's network.
func (t *trainer) train(ctx context.Context) error {
	t.budget.reserve = t.budget.share(reserveShare)
	for checkpoint := 1; checkpoint <= checkpoints; checkpoint++ {
		if err := t.learnUntil(ctx, float64(checkpoint)/checkpoints); err != nil {
			return err
		}
		if err := t.challenge(ctx, checkpoint == checkpoints); err != nil {
			return err
		}
		if err := t.save(t.state); err != nil {
			return err
		}
	}
	return t.judge(ctx)
}

// challenge plays the latest network against the folder's. Only the last may replace one: it has learned at the
// lowest rate and is the best, but might not prove that against another of the same training.
func (t *trainer) challenge(ctx context.Context, isLast bool) error {
	began := t.budget.elapsed()
	m := &match{network: t.Model.rounded().String(), rival: t.champion, length: earlyLength, until: began + t.budget.share(checkpointShare)}
	if isLast {
		m.length, m.until = lastLength, t.budget.limit
	}
	if isLast || t.champion == "" {
		m.test = rating.GainTest()
	}
	score, err := t.play(ctx, m)
	if err != nil {
		return err
	}
	t.budget.reserveFor(2 * (t.budget.elapsed() - began) / time.Duration(score.Games))

	wins, rival := m.test != nil && m.test.IsGain(), "the folder's network"
	if t.champion == "" {
		rival = "the hand-written evaluation"
	}
	isUndecided := !isLast && (m.test == nil || m.test.Verdict() == rating.Unclear)
	t.Curve = append(t.Curve, Checkpoint{t.Positions, t.lastError, score.Games, rival, score.Lead(), wins, isUndecided})
	t.Notice("after %d positions the network takes %.1f%% of %d games against %s%s", t.Positions, 100*score.Points, score.Games, rival, outcomeOf(m.test, isLast))
	if !wins {
		return nil
	}
	t.champion, t.Verdict = m.network, nil
	return t.keep(m.network)
}

// reserveFor keeps time for the last matches, given that of a pair of games.
func (b *budget) reserveFor(perPair time.Duration) {
	ample := min(perPair*time.Duration(lastLength.most/2), b.share(reserveShare))
	needed := min(perPair*time.Duration(lastLength.least+verdictLength.least), b.share(mostReserveShare))
	b.reserve = max(ample, needed)
}

func outcomeOf(test *rating.SPRT, isLast bool) string {
	switch {
	case test != nil && test.IsGain():
		return ", and is kept"
	case isLast:
		return ", which shows no gain"
	case test != nil && test.Verdict() == rating.Unclear:
		return ", too few games to decide"
	}
	return ""
}

// judge plays the folder's network against the hand-written evaluation, if there is one.
func (t *trainer) judge(ctx context.Context) error {
	t.Verdict = &Verdict{}
	if t.champion == "" {
		return nil
	}
	m := &match{network: t.champion, length: verdictLength, until: t.budget.limit}
	score, err := t.play(ctx, m)
	if err != nil {
		t.Verdict = nil
		return err
	}
	t.Verdict = &Verdict{Games: score.Games, Lead: score.Lead(), Gains: score.Lead().IsAhead(), Speed: m.speed()}
	return nil
}
