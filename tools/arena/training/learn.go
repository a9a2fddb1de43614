package training

import (
	"context"
	"errors"
	"fmt"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// The players get the latest network after each batch. That has so many positions, unless there would be fewer than leastBatches.
	batchPositions, leastBatches = rememberedLessons / 2, 400
	// The rate of learning falls evenly from this to nothing.
	firstRate = 0.012
	// At first more games teach more than better ones. Past shallowPositions, a search gets a node for each positionsPerNode.
	shallowPositions, positionsPerNode = 16_000_000, 1_000_000
)

// hopelessGames is how many may pass with no lesson before the training gives up.
const hopelessGames = 100

var errNoLessons = usage.Mistake(errors.New("every game ends within its first random moves or has only loud ones, so there is nothing to learn from"))

// trainer is a training at work. The bots play, and this process learns.
type trainer struct {
	observe.Observer
	state
	bots   bots
	budget budget
	rand   *solver.Rand
	memory memory
	// champion is the text of the folder's network, or empty.
	champion string
	// keep and save store a new champion, and the state.
	keep func(network string) error
	save func(state) error

	// games counts those of self-play, and unstudied the lessons of the last batch.
	games, unstudied int
	lastError        float64
}

// learnUntil plays and studies one batch at least.
func (t *trainer) learnUntil(ctx context.Context, progress float64) error {
	for {
		if err := t.learnBatch(ctx); err != nil {
			return err
		}
		t.showProgress(fmt.Sprintf("error %.3f", t.lastError))
		if t.budget.progress(t.memory.total) >= progress {
			return nil
		}
	}
}

// learnBatch studies the last batch while the next is played.
func (t *trainer) learnBatch(ctx context.Context) error {
	network, games := t.Model.rounded().String(), trace.Practice{First: t.rand.Uint64(), Count: t.batchGames(), Nodes: lessonNodes(t.Positions)}
	studied := make(chan float64)
	go func(rate float64) {
		studied <- t.memory.teach(&t.Model, studiesPerLesson*t.unstudied, rate, t.rand)
	}(t.rate())
	files, err := t.bots.lessons(ctx, network, games)
	t.lastError = <-studied
	if err != nil {
		return err
	}
	before := t.memory.total
	for _, file := range files {
		if err := t.memory.add(file); err != nil {
			return err
		}
	}
	t.unstudied = t.memory.total - before
	t.Positions += t.unstudied
	t.games += games.Count
	if t.memory.total == 0 && t.games >= hopelessGames {
		return errNoLessons
	}
	return nil
}

// lessonNodes is what a search visits for a network that has learned from so many positions. One node means one move ahead.
func lessonNodes(positions int) int64 {
	if positions < shallowPositions {
		return 1
	}
	return int64(positions / positionsPerNode)
}

func (t *trainer) batchGames() int {
	const leastGames = 4
	played := t.memory.total
	games := leastGames
	if played > 0 {
		positions := min(batchPositions, t.budget.forecast(played)/leastBatches)
		games = max(games, int(positions*float64(t.games)/float64(played)))
	}
	if t.budget.isTimed() {
		return max(games, len(t.bots.all))
	}
	return games
}

// rate falls as if the earlier trainings of the network and this one had been one.
func (t *trainer) rate() float64 {
	played := t.memory.total
	forecast, earlier := t.budget.forecast(played), float64(t.Positions-played)
	return firstRate * (1 - t.budget.progress(played)) * forecast / max(1, earlier+forecast)
}

func (t *trainer) showProgress(status string) {
	if b := &t.budget; b.isTimed() {
		t.Advance(int(min(b.elapsed(), b.limit).Seconds()), int(b.limit.Seconds()), "seconds; %d positions, %s", t.Positions, status)
	} else {
		t.Advance(min(t.memory.total, b.positions), b.positions, "positions; %s", status)
	}
}
