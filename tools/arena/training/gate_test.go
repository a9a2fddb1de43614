package training

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/rating"
)

// fakeGames is a bot whose network takes a share of each game by chance. Each game takes a millisecond of its clock.
type fakeGames struct {
	share float64
	now   time.Duration
	// repeats makes all pairs alike.
	repeats bool
	batches []trace.Practice
}

const lessonsPerGame = 10

func (f *fakeGames) ask(_ context.Context, request trace.RulesRequest) (*trace.RulesReply, error) {
	if asked := request.Lessons; asked != nil {
		f.now += time.Duration(asked.Count) * time.Millisecond
		f.batches = append(f.batches, asked.Practice)
		return &trace.RulesReply{}, os.WriteFile(asked.File, encoded(make([]lesson, lessonsPerGame*asked.Count)...), 0o600)
	}
	sparred := &trace.Sparred{Nodes: [2]int64{10, 30}, Time: [2]time.Duration{2, 3}}
	for number := range uint64(request.Sparring.Count) {
		pair := trace.SparredPair{Signature: request.Sparring.First + number}
		if f.repeats {
			pair.Signature = 0
		}
		for r, game := solver.NewRand(pair.Signature), 0; game < 2; game++ {
			f.now += time.Millisecond
			if r.Float64() < f.share {
				pair.Share += 0.5
			}
		}
		sparred.Pairs = append(sparred.Pairs, pair)
	}
	return &trace.RulesReply{Sparred: sparred}, nil
}

// trainOn returns a trainer that has ended, and the checkpoints at which it has kept a network.
func trainOn(t *testing.T, f *fakeGames, seed uint64, champion string, b budget) (_ *trainer, kept []int) {
	b.elapsed = func() time.Duration { return f.now }
	tr := &trainer{bots: bots{[]bot{f.ask}, t.TempDir()}, budget: b, rand: solver.NewRand(seed), champion: champion, save: func(state) error { return nil }}
	tr.Model = newModel(1, net.Block, 0, tr.rand)
	tr.keep = func(string) error {
		kept = append(kept, len(tr.Curve))
		return nil
	}
	require.NoError(t, tr.train(t.Context()))
	return tr, kept
}

func TestALotteryKeepsNextToNothingAndARealGainIsKept(t *testing.T) {
	keptIn100 := func(share float64, champion string) (trainings int) {
		for seed := range uint64(100) {
			_, kept := trainOn(t, &fakeGames{share: share}, seed, champion, budget{positions: 1})
			trainings += min(1, len(kept))
		}
		return trainings
	}
	assert.LessOrEqual(t, keptIn100(0.5, ""), 8)
	assert.LessOrEqual(t, keptIn100(0.5, "a network"), 8)
	assert.GreaterOrEqual(t, keptIn100(rating.Share(40), "a network"), 95)
}

func TestOnlyTheLastCheckpointReplacesANetwork(t *testing.T) {
	tr, kept := trainOn(t, &fakeGames{share: 1}, 1, "", budget{positions: 1000})
	assert.Equal(t, []int{1, 5}, kept)
	for i, checkpoint := range tr.Curve {
		assert.Equal(t, []any{i%4 == 0, i%4 != 0, 1.0}, []any{checkpoint.Kept, checkpoint.Undecided, checkpoint.Points})
		assert.InDelta(t, 200*(i+1), checkpoint.Positions, 39)
	}
	assert.Equal(t, &Verdict{Games: 400, Lead: rating.Lead{Points: 1, Low: new(807.0)}, Gains: true, Speed: 0.5}, tr.Verdict)
	_, kept = trainOn(t, &fakeGames{share: 1}, 1, "a network", budget{positions: 1000})
	assert.Equal(t, []int{5}, kept)
}

func TestAGameThatRepeatsIsNoEvidence(t *testing.T) {
	tr, kept := trainOn(t, &fakeGames{share: 1, repeats: true}, 1, "", budget{positions: 1})
	assert.Empty(t, kept)
	assert.Equal(t, &Verdict{}, tr.Verdict)
	tr, _ = trainOn(t, &fakeGames{share: 0.5}, 1, "a network", budget{positions: 1})
	assert.False(t, tr.Verdict.Gains)
}

func TestATimedTrainingEndsOnTimeAndSpendsMostOfItOnLessons(t *testing.T) {
	for limit, leastLearning := range map[time.Duration]float64{5 * time.Second: 0.85, 200 * time.Second: 0.98} {
		f := &fakeGames{share: 0.52}
		tr, _ := trainOn(t, f, 1, "a network", budget{limit: limit})
		assert.InDelta(t, 1, float64(f.now)/float64(limit), 0.03)
		learned := float64(tr.games) * float64(time.Millisecond) / float64(limit)
		assert.Greater(t, learned, leastLearning)
		assert.InDelta(t, leastBatches, len(f.batches), 40)
	}
	f := &fakeGames{share: 1}
	_, kept := trainOn(t, f, 1, "", budget{limit: time.Millisecond})
	assert.Equal(t, []int{5}, kept, "the last match has its games even past the limit")
}

func TestSlowGamesLeaveLessTimeForLessons(t *testing.T) {
	for perPair, want := range map[time.Duration]time.Duration{1: 1000, 20: 10_000, 200: 26_000, 2000: 50_000} {
		b := budget{limit: 100_000}
		b.reserveFor(perPair)
		assert.Equal(t, want, b.reserve)
	}
}

func TestTheRateFallsToNothingAndLessFromAnOldNetwork(t *testing.T) {
	rateAt := func(earlier, played int) float64 {
		tr := &trainer{state: state{Positions: earlier + played}, memory: memory{total: played}, budget: budget{positions: 1000}}
		return tr.rate() / firstRate
	}
	assert.InDeltaSlice(t, []float64{1, 0.75, 0, 0.25, 0.125}, []float64{rateAt(0, 0), rateAt(0, 250), rateAt(0, 1200), rateAt(3000, 0), rateAt(3000, 500)}, 1e-9)
}

func TestBatchesAndSearchesGrowWithTheTraining(t *testing.T) {
	gamesIn := func(positions int) int {
		return (&trainer{games: 100, memory: memory{total: 1000}, budget: budget{positions: positions}}).batchGames()
	}
	assert.Equal(t, []int{4, 100, batchPositions / lessonsPerGame}, []int{gamesIn(2000), gamesIn(400_000), gamesIn(1e9)})
	assert.Equal(t, []int64{1, 16, 200}, []int64{lessonNodes(15e6), lessonNodes(16e6), lessonNodes(200e6)})
}
