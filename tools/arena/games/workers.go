package games

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/solver/trace"
)

// To a worker, a round is a case whose solver is `yaki game host`.

const (
	// workersBatch is how many rounds keep the workers busy, and queuedRounds the most that are ordered at once.
	workersBatch = 64
	queuedRounds = 16 * workersBatch
	// hostSeconds is far beyond any round.
	hostSeconds = 24 * 60 * 60
	hostRun     = "rounds"
)

// order is the input of such a case.
type order struct {
	Folder  Folder
	Referee []string
	Pairing
	Clock
}

type workers struct {
	folder   *Folder
	clock    Clock
	run      history.Header
	executor runner.Executor
	close    func()
	// places has the path on a worker of each folder that a bot runs in.
	places map[string]string
	sent   uint64
}

func startWorkers(ctx context.Context, f *Folder, players []*Entrant, options TableOptions) (w *workers, err error) {
	w = &workers{folder: f, clock: options.Clock, places: map[string]string{f.Dir: "."}}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// The files that the command names travel too, and a worker of another system is refused for them.
	w.run = history.Header{Name: hostRun, TimeLimit: hostSeconds, Solver: slices.Concat([]string{self, "game", "host", "--"}, f.Referee)}
	bots := []*Bot{f.Rules}
	for _, player := range players {
		bots = append(bots, player.Bot)
	}
	if err := f.scratch.Create(w.run, func(source string) error { return w.gather(source, bots) }); err != nil {
		return nil, err
	}
	config := *f.home.Config
	config.Scorer, config.Tester, config.Verdicts = nil, nil, contest.Verdicts{}
	config.MemoryLimit.KiB *= int64(1 + f.Facts().Seats)
	w.executor, w.close, err = options.Machines.Executor(ctx, runner.At(&config, f.scratch), options.Jobs, options.Observer, w.run)
	return w, err
}

// gather copies the folder and each bot into the snapshot that the workers get.
func (w *workers) gather(source string, bots []*Bot) error {
	if err := os.CopyFS(source, os.DirFS(w.folder.scratch.Source(Current))); err != nil {
		return err
	}
	for _, bot := range bots {
		if bot == nil || w.places[bot.Dir] != "" {
			continue
		}
		place := fmt.Sprint(".bots/", len(w.places))
		w.places[bot.Dir] = place
		w.run.Solver = append(w.run.Solver, bot.spec(trace.Request{}).Words...)
		if err := os.CopyFS(filepath.Join(source, place), os.DirFS(bot.Dir)); err != nil {
			return err
		}
	}
	return nil
}

func (w *workers) moved(b *Bot) *Bot {
	if b == nil {
		return nil
	}
	moved := *b
	moved.Dir = w.places[b.Dir]
	return &moved
}

func (w *workers) job(index int, p Pairing) (runner.Job, error) {
	o := order{Folder{Rules: w.moved(w.folder.Rules), Name: w.folder.Name, Position: w.folder.Position, Terms: w.folder.Terms}, w.folder.Referee, p, w.clock}
	o.Players = nil
	for _, player := range p.Players {
		o.Players = append(o.Players, &Entrant{Name: player.Name, Identity: player.Identity, Bot: w.moved(player.Bot)})
	}
	w.sent++
	path := w.folder.scratch.Artifact(hostRun, "vis", w.sent, ".json")
	text, _ := json.Marshal(o) // numbers and strings always encode
	if err := os.WriteFile(path, text, 0o644); err != nil {
		return runner.Job{}, err
	}
	input, err := runner.FileInput(path, w.sent)
	return runner.Job{Run: &w.run, Input: input, Index: index}, err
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
		if c.Score == nil {
			return fmt.Errorf("on %s: %s", c.Host, c.Message)
		}
		text, err := os.ReadFile(w.folder.scratch.Artifact(hostRun, "out", job.Input.Seed, ".txt"))
		if err != nil {
			return err
		}
		var round Round
		if err := json.Unmarshal(text, &round); err != nil {
			return err
		}
		return arrive(job.Index, round, false)
	})
}

// Host plays the round that a coordinator has ordered. args begins with the referee's command, as the worker has made it.
func Host(ctx context.Context, args []string, in io.Reader, out, log io.Writer) error {
	var o order
	err := json.NewDecoder(in).Decode(&o)
	if err != nil || len(args) < len(o.Referee) {
		return errors.New("this command is for workers; `yaki game match` plays games")
	}
	f := &o.Folder
	f.Referee = o.Referee
	for i, word := range f.Referee {
		// The worker knows where the files are, but it has filled {seed} with its case's seed, which is not the round's.
		if !strings.Contains(word, "{") {
			f.Referee[i] = args[i]
		}
	}
	if f.Dir, err = os.Getwd(); err != nil {
		return err
	}
	if f.Rules != nil {
		f.Rules.Dir = filepath.Join(f.Dir, f.Rules.Dir)
	}
	for _, player := range o.Players {
		var made *Entrant
		if player.Bot != nil {
			player.Bot.Dir = filepath.Join(f.Dir, player.Bot.Dir)
			made = player.Bot.entrant("", byOwnRules)
		} else if made, err = generalPlayer(ctx, f, player.Name, o.Clock); err != nil {
			return err
		}
		player.Join = made.Join
	}
	round, err := o.play(ctx, f, o.Clock)
	if err != nil {
		return errors.New(strings.Join(strings.Fields(err.Error()), " ")) // one line reaches the coordinator
	}
	fmt.Fprintln(log, "Score =", round.Points(0))
	return json.NewEncoder(out).Encode(round)
}
