// Package othellolab solves Othello positions, speaks GTP, and trains and tunes the
// engine's weights.
package othellolab

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sourcegraph/conc"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

const (
	defaultGames, maxGames = 20_000, 2_000_000
	// Games are played and stored a batch at a time. The weights are fitted anew each
	// time their number has grown by half, on the latest three quarters.
	batchGames   = 1000
	heldOutEvery = 20
	batchFormat  = 1

	selfPlayTableKiB = 128
)

var errInterrupted = errors.New("interrupted")

// TrainOptions configures a training.
type TrainOptions struct {
	// Games is how many games of self-play to learn from. Zero means 20,000.
	Games int
	// Depth is how far self-play searches. Zero means 4.
	Depth int
	Seed  uint64
	// WTHOR names files, or folders of them, to learn from instead.
	WTHOR []string
	// Test names WTHOR files to measure the result on.
	Test []string
	// Compact fits the small model that a bot's source can hold.
	Compact bool
	// State is a folder for the games of self-play, so that a training can go on later.
	State string
	// Jobs is how many games are played at once. Zero means one for each core.
	Jobs int
	observe.Observer
}

// Training is fitted weights, with root mean square errors in discs.
type Training struct {
	Weights *othello.Weights `json:"-"`
	Games   int              `json:"games"`
	Samples int              `json:"samples"`
	// HeldOutError is on every twentieth game, which is not learned from.
	HeldOutError float64 `json:"held_out_error"`
	// TestError is against the perfect-play scores of the Test files.
	TestError float64 `json:"test_error,omitempty"`
	Match     Match   `json:"match"`
}

type trainer struct {
	TrainOptions
	test []othello.Sample
}

// Train fits pattern weights, levels their odd and even depths, and judges them by a match. The same options give the same weights, however often the
// work is interrupted.
func Train(ctx context.Context, options TrainOptions) (Training, error) {
	options.Jobs = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	training, err := learn(ctx, options)
	if err != nil {
		return training, err
	}
	training.Weights = levelDepths(ctx, training.Weights, training.Games, options.Jobs)
	rival := othello.Pattern()
	if options.Compact {
		rival = othello.Compact()
	}
	training.Match, err = match(ctx, training.Weights, rival)
	return training, err
}

// levelDepths measures on new games of the weights, whose number grows with the training's.
func levelDepths(ctx context.Context, weights *othello.Weights, trainedGames, jobs int) *othello.Weights {
	const leastGames, mostGames, trainedPerGame, depth, decided = 2, 120, 100, 2, 20 * othello.Disc
	engine := othello.NewEngine(weights, selfPlayTableKiB)
	var boards []othello.Board
	for seed := range uint64(min(max(trainedGames/trainedPerGame, leastGames), mostGames)) {
		playSelf(engine, ^seed, depth).eachSample(func(s othello.Sample) {
			if max(s.Value, -s.Value) < decided {
				boards = append(boards, s.Board)
			}
		})
	}
	run := solver.NewRun(solver.Config{Iters: math.MaxInt64, Threads: jobs, Cancel: ctx.Done()})
	return othello.LevelDepths(run, weights, boards)
}

func learn(ctx context.Context, options TrainOptions) (Training, error) {
	t := trainer{TrainOptions: options}
	t.Games, t.Depth = cmp.Or(t.Games, defaultGames), cmp.Or(t.Depth, 4)
	if t.Games < 1 || t.Games > maxGames || t.Depth < 1 || t.Depth > 12 || t.Jobs < 1 || t.Jobs > trace.MaxThreads {
		return Training{}, usage.Mistake(fmt.Errorf("games must be from 1 to %d, depth from 1 to 12, and jobs from 1 to %d", maxGames, trace.MaxThreads))
	}
	test, err := readWTHOR(t.Test)
	t.test = test.solved
	if err != nil {
		return Training{}, err
	}
	if len(t.WTHOR) > 0 {
		a, err := readWTHOR(t.WTHOR)
		if err != nil {
			return Training{}, err
		} else if len(a.games) == 0 {
			return Training{}, usage.Mistake(errors.New("the WTHOR files hold no games"))
		}
		return t.fit(ctx, a.games, 0, t.Compact, 1) // each game's one score is easily memorised
	}
	var games []record
	var latest Training
	for fitted := 0; len(games) < t.Games; {
		if 2*len(games) >= 3*fitted {
			fitted, latest.Weights = len(games), nil
		}
		batch, err := t.loadBatch(len(games))
		if err == nil && len(batch) < min(batchGames, t.Games-len(games)) {
			if latest.Weights == nil {
				if latest, err = t.fit(ctx, games[:fitted], fitted/4, false, 2); err != nil {
					return latest, err
				}
			}
			batch, err = t.playBatch(ctx, latest.Weights, len(games))
		}
		if err != nil {
			return latest, err
		}
		games = append(games, batch[:min(len(batch), t.Games-len(games))]...)
		t.Advance(len(games), t.Games, "games of self-play")
	}
	return t.fit(ctx, games, len(games)/8, t.Compact, 4)
}

// fit learns from all but the oldest games.
func (t trainer) fit(ctx context.Context, games []record, oldest int, compact bool, epochs int) (Training, error) {
	learned, held := make([]othello.Sample, 0, 58*(len(games)-oldest)), []othello.Sample(nil)
	for i := oldest; i < len(games); i++ {
		into := &learned
		if i%heldOutEvery == heldOutEvery-1 {
			into = &held
		}
		games[i].eachSample(func(s othello.Sample) { *into = append(*into, s) })
	}
	run := solver.NewRun(solver.Config{Seed: t.Seed, Iters: 1, Cancel: ctx.Done()})
	weights := othello.Fit(run, learned, othello.FitOptions{Compact: compact, Epochs: epochs})
	if ctx.Err() != nil {
		return Training{}, errInterrupted
	}
	result := Training{Weights: weights, Games: len(games), Samples: len(learned), HeldOutError: errorOn(weights, held), TestError: errorOn(weights, t.test)}
	if message := fmt.Sprintf("fitted to %d games: held-out error %.2f discs", len(games), result.HeldOutError); len(held) > 0 {
		if len(t.test) > 0 {
			message += fmt.Sprintf(", test error %.2f", result.TestError)
		}
		t.Notice("%s", message)
	}
	return result, nil
}

func errorOn(weights *othello.Weights, samples []othello.Sample) float64 {
	sum := 0.0
	for _, s := range samples {
		sum += math.Pow(float64(weights.Evaluate(s.Board)-int(s.Value))/othello.Disc, 2)
	}
	return math.Sqrt(sum / float64(max(1, len(samples))))
}

func (t trainer) playBatch(ctx context.Context, weights *othello.Weights, first int) ([]record, error) {
	games := make([]record, min(batchGames, t.Games-first))
	var workers conc.WaitGroup
	for worker := range t.Jobs {
		workers.Go(func() {
			engine := othello.NewEngine(weights, selfPlayTableKiB)
			for i := worker; i < len(games) && ctx.Err() == nil; i += t.Jobs {
				games[i] = playSelf(engine, solver.Scramble(t.Seed)+uint64(first+i), t.Depth)
			}
		})
	}
	workers.Wait()
	if ctx.Err() != nil {
		return nil, errInterrupted
	} else if t.State == "" {
		return games, nil
	}
	var file bytes.Buffer
	if err := gob.NewEncoder(&file).Encode(batch{batchFormat, games}); err != nil {
		return nil, err
	}
	return games, safefile.Write(t.batchPath(first), binary.LittleEndian.AppendUint32(file.Bytes(), crc32.ChecksumIEEE(file.Bytes())))
}

// batch is stored as a gob, and then its CRC-32.
type batch struct {
	Format int
	Games  []record
}

func (t trainer) batchPath(first int) string {
	return filepath.Join(t.State, fmt.Sprintf("seed%d-depth%d-%07d.games", t.Seed, t.Depth, first))
}

func (t trainer) loadBatch(first int) ([]record, error) {
	path := t.batchPath(first)
	data, err := os.ReadFile(path)
	if t.State == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var stored batch
	end := len(data) - 4
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) != nil {
		return nil, usage.Mistake(fmt.Errorf("%s is damaged; delete it, and its games are played again", path))
	}
	return stored.Games, yakidir.CheckFormat(path, stored.Format, batchFormat)
}
