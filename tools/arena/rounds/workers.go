package rounds

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
)

// To a worker, a round is a case whose solver is `yaki game host`.
const (
	// workersBatch is how many rounds keep the workers busy, and queuedRounds the most that are ordered at once.
	workersBatch = 64
	queuedRounds = 16 * workersBatch
	// hostTime is far beyond any round.
	hostTime = 24 * time.Hour
)

// order is the input of such a case. It knows stages by their index among the host's peers.
type order struct {
	Folder *games.Folder
	Pairing
	games.Clock
	// Stages has that of each player that is a program. The rules and the referee have the first.
	Stages []int
}

type workers struct {
	folder   *games.Folder
	clock    games.Clock
	host     *runner.Stage
	executor runner.Executor
	close    func()
	sent     uint64
}

func startWorkers(ctx context.Context, f *games.Folder, options TableOptions) (w *workers, err error) {
	w = &workers{folder: f, clock: options.Clock}
	hosting := program.Commands{Solver: contest.Command{program.Self, "game", "host", runner.PeersPlaceholder}}
	if w.host, err = f.Stage(&program.Program{Commands: hosting}); err != nil {
		return nil, err
	}
	w.host.MemoryKiB *= int64(1 + f.Facts().Seats)
	w.host.Peers = f.Stages()
	w.executor, w.close, err = options.Machines.Executor(ctx, f.Home(), options.Jobs, f.Stages()...)
	return w, err
}

func (w *workers) job(index int, p Pairing) (runner.Job, error) {
	o := order{Folder: w.folder, Pairing: p, Clock: w.clock, Stages: make([]int, len(p.Players))}
	for i, player := range p.Players {
		if player.Bot != nil {
			o.Stages[i] = slices.Index(w.host.Peers, player.Bot.Stage)
		}
	}
	w.sent++
	path := filepath.Join(w.host.Scratch(), fmt.Sprint("order", w.sent))
	if err := yakidir.Write(path, o); err != nil {
		return runner.Job{}, err
	}
	return runner.Job{
		Stage: w.host, TimeLimit: hostTime, Judging: runner.EndingOnly, Index: index,
		Input: runner.Input{Seed: w.sent, Path: path}, Shelf: history.Shelf{Folder: w.host.Scratch(), Seed: w.sent},
	}, nil
}

// play has the workers play the rounds that are not on record.
func (w *workers) play(ctx context.Context, count int, pairing func(int) Pairing, recall recaller, arrive arrival) error {
	for first := 0; first < count; first += queuedRounds {
		var jobs []runner.Job
		for index := first; index < min(count, first+queuedRounds); index++ {
			job, err := w.recallOrOrder(index, pairing(index), recall, arrive)
			if err != nil {
				return err
			}
			jobs = append(jobs, job...)
		}
		if err := w.collect(ctx, jobs, arrive); err != nil {
			return err
		}
	}
	return nil
}

// recaller returns the round of a pairing, if it has been played before.
type recaller func(Pairing) (round Round, found bool)

// arrival hears of the round with an index.
type arrival func(index int, round Round, recalled bool) error

// recallOrOrder passes on a round that is on record, and otherwise returns the one job that plays it.
func (w *workers) recallOrOrder(index int, p Pairing, recall recaller, arrive arrival) ([]runner.Job, error) {
	if round, found := recall(p); found {
		return nil, arrive(index, round, true)
	}
	job, err := w.job(index, p)
	return []runner.Job{job}, err
}

// collect runs jobs, and passes on each round as it comes back.
func (w *workers) collect(ctx context.Context, jobs []runner.Job, arrive arrival) error {
	return w.executor.Execute(ctx, jobs, func(job runner.Job, c history.Case) error {
		if c.Verdict != history.Accepted {
			return fmt.Errorf("on %s: %s", c.Host, c.Message)
		}
		var round Round
		if err := json.Unmarshal([]byte(job.Shelf.Text(history.Output)), &round); err != nil {
			return err
		}
		return arrive(job.Index, round, false)
	})
}

// Host plays the round that a coordinator has ordered. peers has the places of the programs on this machine, as JSON.
func Host(ctx context.Context, peers string, in io.Reader, out io.Writer) (err error) {
	var o order
	var places []program.Place
	if json.NewDecoder(in).Decode(&o) != nil || json.Unmarshal([]byte(peers), &places) != nil || len(o.Stages) != len(o.Players) || len(places) == 0 || o.Folder == nil {
		return errors.New("this command is for workers; `yaki game match` plays games")
	}
	f := o.Folder
	f.MoveTo(places[0])
	defer f.Close()
	for i, player := range o.Players {
		if err := player.MoveTo(ctx, f, places[o.Stages[i]], o.Clock); err != nil {
			return err
		}
	}
	round, err := o.play(ctx, f, o.Clock)
	if err != nil {
		return errors.New(strings.Join(strings.Fields(err.Error()), " ")) // one line reaches the coordinator
	}
	return json.NewEncoder(out).Encode(round)
}
