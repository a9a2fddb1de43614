package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
)

const maxBookBytes = 64 << 20

// TableOptions configures a Table.
type TableOptions struct {
	games.Clock
	// Book is a file with the first moves of a game on each line.
	Book string
	// Jobs is how many games run at once. Zero means the folder's number, or all cores but one.
	Jobs     int
	Seed     uint64
	Machines cluster.Machines
	observe.Observer
}

// Table plays rounds of a game, here or on workers.
type Table struct {
	Game games.Game
	TableOptions
	book    [][]int
	workers *workers
	players []*games.Entrant
	record  *history.Journal[Round]
	// Recorded has the rounds of the record that Keep opened.
	Recorded []Round
	known    map[string]Round
	// Archive, if set, takes each game.
	Archive *Archive
	// rules is the hash of the rules of that record.
	rules string
	// warned holds the warnings that have been given.
	warned map[string]bool
}

// NewTable checks that the players can start. Later ones may differ from them only in their settings.
func NewTable(ctx context.Context, g games.Game, players []*games.Entrant, options TableOptions) (t *Table, err error) {
	t = &Table{Game: g, TableOptions: options, players: players, known: map[string]Round{}, warned: map[string]bool{}}
	folder, inFolder := g.(*games.Folder)
	if inFolder {
		t.Jobs = cmp.Or(t.Jobs, folder.Home().Config.Jobs)
	}
	if t.Jobs, err = runner.Jobs(t.Observer, t.Jobs); err != nil {
		return nil, err
	}
	shared := t.Machines != cluster.Machines{}
	switch {
	case shared && !inFolder:
		return nil, usage.Mistake(errors.New("workers need a contest folder; `yaki new DIR --from othello` makes one"))
	case inFolder && folder.Referee != nil && (t.Book != "" || folder.Position != ""):
		return nil, usage.Mistake(errors.New("the referee sets up each game, so there can be no openings or position"))
	}
	if inFolder && folder.Referee == nil && t.Book == "" {
		if err := folder.FindBlindOpening(ctx); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(t.Machines.Check(), t.readBook(ctx), tryAll(ctx, players)); err != nil || !shared {
		return t, err
	}
	t.workers, err = startWorkers(ctx, folder, t.TableOptions)
	return t, err
}

func tryAll(ctx context.Context, players []*games.Entrant) error {
	return runner.Each(ctx, len(players), max(1, len(players)), func(ctx context.Context, index, _ int) error {
		if bot := players[index].Bot; bot != nil {
			if err := bot.Try(ctx); err != nil {
				return fmt.Errorf("%s cannot start: %w", players[index].Name, err)
			}
		}
		return nil
	})
}

// Close ends the workers' session, and lets go of the record.
func (t *Table) Close() {
	if t.workers != nil {
		t.workers.close()
	}
	if t.record != nil {
		_ = t.record.Close() // each round was written when it ended
	}
}

func (t *Table) readBook(ctx context.Context) error {
	if t.Book == "" {
		return nil
	}
	text, err := contest.ReadText(t.Book, maxBookBytes)
	if err != nil {
		return usage.Mistake(err)
	}
	p, err := t.Game.Open(ctx, 0)
	if err != nil {
		return err
	}
	defer p.Close()
	for i, line := range strings.Split(string(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || line[0] == '%' {
			continue
		}
		moves, err := t.Game.ParseMoves(p, line)
		if err != nil {
			return usage.Mistake(fmt.Errorf("%s:%d: %w", t.Book, i+1, err))
		}
		for _, move := range slices.Backward(moves) {
			p.Undo(move)
		}
		t.book = append(t.book, moves)
	}
	if len(t.book) == 0 {
		return usage.Mistake(fmt.Errorf("%s has no openings", t.Book))
	}
	solver.Shuffle(solver.NewRand(t.Seed), t.book)
	return nil
}

// Pair returns the pairing for the round with a number.
func (t *Table) Pair(number int, players ...*games.Entrant) Pairing {
	p := Pairing{Players: players, Seed: (t.Seed*0x9e3779b9 + uint64(number)) & javaInt}
	if len(t.book) > 0 {
		p.Book = t.book[number%len(t.book)]
	}
	return p
}

// write stores a round that has just been played, and drops its dialogues.
func (t *Table) write(round Round) (err error) {
	if t.Archive != nil {
		err = t.Archive.add(round, t.conditions())
	}
	if round.PassedOver != "" {
		t.Notice("warning: %s", round.PassedOver)
	}
	for i, played := range round.Games {
		round.Games[i].Seats, round.Games[i].Course = nil, nil
		t.passOnWarnings(played.Seats)
		if played.IgnoresSeed {
			t.warnOnce("the referee ignores its seed, so the games of a round have different maps; most of CodinGame's take it as -d seed={seed}")
		}
	}
	if t.record == nil || err != nil {
		return err
	}
	round.Rules = t.rules
	return t.record.Append(round)
}

// passOnWarnings shows what the bots warn of, as nobody reads their logs.
func (t *Table) passOnWarnings(seats []games.SeatRecord) {
	for _, seat := range seats {
		name, _, _ := strings.Cut(seat.Name, ":")
		for _, warning := range runner.Warnings(seat.Log) {
			t.warnOnce(name + ": " + warning)
		}
	}
}

func (t *Table) warnOnce(warning string) {
	const mostWarnings = 10
	if !t.warned[warning] && len(t.warned) < mostWarnings {
		t.warned[warning] = true
		t.Notice("warning: %s", warning)
	}
}

// KeepGames gives the table an Archive of a kind, if the game is a folder's, and returns its name.
func (t *Table) KeepGames(kind string) (name string, err error) {
	folder, inFolder := t.Game.(*games.Folder)
	if !inFolder {
		return "", nil
	}
	if t.Archive, err = NewArchive(folder.Dir, kind); err != nil {
		return "", err
	}
	t.Archive.limits = folder.Limits
	folder.Stages()[0].Work = filepath.Join(t.Archive.dir, "work")
	return t.Archive.Name, t.Archive.keepPrograms(t.players)
}

// Play plays a number of rounds. finished hears of them in order, so that short games do not come first, and may return rating.ErrEnough.
func (t *Table) Play(ctx context.Context, count int, pairing func(index int) Pairing, finished func(index int, r Round) error) error {
	var oneAtATime sync.Mutex
	var stopped error
	waiting, next := map[int]Round{}, 0
	recall := func(p Pairing) (Round, bool) {
		round, ok := t.known[fmt.Sprint(p.identities(), p.Seed)]
		return round, ok
	}
	arrive := func(index int, round Round, recalled bool) error {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		if stopped == nil && !recalled {
			stopped = t.write(round)
		}
		waiting[index] = round
		for ; stopped == nil && waiting[next].Games != nil; next++ {
			stopped = finished(next, waiting[next])
			delete(waiting, next)
		}
		return stopped
	}
	var err error
	if t.workers != nil {
		err = t.workers.play(ctx, count, pairing, recall, arrive)
	} else {
		err = runner.Each(ctx, count, t.Jobs, func(ctx context.Context, index, _ int) (err error) {
			p := pairing(index)
			round, recalled := recall(p)
			if !recalled {
				if round, err = p.play(ctx, t.Game, t.Clock); err != nil {
					return err
				}
			}
			return arrive(index, round, recalled)
		})
	}
	if errors.Is(err, rating.ErrEnough) {
		return nil
	}
	return err
}

// Batch is how many rounds keep all machines busy.
func (t *Table) Batch() int {
	if t.workers != nil {
		return workersBatch
	}
	return 2 * t.Jobs
}
