// Package training makes a network for a folder's bot by self-play. The bot's own processes play, and this one learns.
package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
)

const (
	defaultLimit = 5 * time.Minute
	// A network is this wide, unless its text would pass mostCharacters.
	usualHidden, mostHidden, mostCharacters = 64, 256, 40_000
)

// Options configures a training.
type Options struct {
	// The budget is a Limit of time or a number of Positions, by which a training repeats exactly. With neither, it is five minutes.
	Limit     time.Duration
	Positions int
	// Jobs is all cores but one if zero.
	Jobs int
	// Hidden is the width of the network. Zero means that of the last training, or else one that fits CodinGame.
	Hidden int
	observe.Observer
}

func (o Options) check() error {
	if o.Hidden < 0 || o.Hidden > mostHidden || o.Hidden%net.Block != 0 {
		return usage.Mistake(fmt.Errorf("the hidden units must be a multiple of %d, up to %d", net.Block, mostHidden))
	} else if o.Limit != 0 && o.Positions != 0 {
		return usage.Mistake(errors.New("the budget is either --limit or --positions"))
	}
	return nil
}

// Result is what a training has come to.
type Result struct {
	Inputs    int          `json:"inputs"`
	Hidden    int          `json:"hidden"`
	Positions int          `json:"positions"`
	Curve     []Checkpoint `json:"curve"`
	Verdict
}

// Run trains until the budget ends. If it is interrupted, the same call goes on.
func Run(ctx context.Context, dir string, options Options) (result Result, err error) {
	if err := options.check(); err != nil {
		return result, err
	}
	if options.Jobs, err = runner.Jobs(options.Observer, options.Jobs); err != nil {
		return result, err
	}
	folder, err := games.OpenFolder(ctx, games.Start{Game: dir}, options.Observer)
	if err != nil {
		return result, err
	}
	defer folder.Close()
	lock, err := hold(folder.Home().Own())
	if err != nil {
		return result, err
	}
	defer lock.Close()
	players := bots{scratch: folder.Scratch()}
	for range options.Jobs {
		position, err := folder.Open(ctx, 0)
		if err != nil {
			return result, err
		}
		defer position.Close()
		players.all = append(players.all, games.Asker(position))
	}
	if err := warnOfUnusedNetwork(ctx, folder.Home(), options.Observer); err != nil {
		return result, err
	}
	result, err = runWith(ctx, players, store{dir: folder.Dir, own: folder.Home().Own()}, options)
	if ctx.Err() != nil {
		return result, errors.New("interrupted; the same command goes on from here")
	}
	return result, err
}

// warnOfUnusedNetwork tries the bot with its defaults, and with each choice that is named net.
func warnOfUnusedNetwork(ctx context.Context, home *runner.Folder, observer observe.Observer) error {
	var set []string
	for _, param := range home.Params(ctx) {
		if slices.Contains(param.Choices, "net") {
			set = append(set, param.Name+"=net")
		}
	}
	use, hasSearched, err := games.TryNetwork(ctx, home, home.Config.Solver, set)
	if hasSearched && (use == "" || use == trace.NetworkUnused) {
		observer.Notice("warning: with %s, the bot hands its search no network; embed %s, and set Options.Evaluation to game.Network of it",
			cmp.Or(strings.Join(set, " and "), "its defaults"), File)
	}
	return err
}

func runWith(ctx context.Context, players bots, folder store, options Options) (result Result, err error) {
	if folder.survey, err = players.survey(ctx); err != nil {
		return result, err
	} else if folder.survey.Inputs == 0 {
		return result, usage.Mistake(errors.New("no position has a feature, so there is nothing to learn from"))
	}
	for _, warning := range folder.survey.Warnings {
		options.Notice("warning: %s", warning)
	}
	t := &trainer{Observer: options.Observer, bots: players, keep: folder.keepNetwork, save: folder.saveState}
	if err := t.resume(folder, options.Hidden); err != nil {
		return result, err
	}
	began := time.Now()
	t.budget = budget{limit: cmp.Or(options.Limit, defaultLimit), positions: options.Positions, elapsed: func() time.Duration { return time.Since(began) }}
	err = t.train(ctx)
	if err = errors.Join(err, t.save(t.state)); err != nil {
		return result, err
	}
	return Result{t.Model.Inputs, t.Model.Hidden, t.Positions, t.Curve, *t.Verdict}, nil
}

// resume takes up a stored state and the folder's network, as far as they fit the game.
func (t *trainer) resume(folder store, hidden int) error {
	network, hasNetwork, err := t.takeChampion(folder)
	if err != nil {
		return err
	}
	stored, hasState, err := folder.takeState(hidden)
	if err != nil {
		return err
	}
	t.rand = solver.NewRand(uint64(stored.Positions))
	switch {
	case hasState:
		t.state = stored
		t.Notice("going on after %d positions", t.Positions)
	case hasNetwork && cmp.Or(hidden, network.Hidden) == network.Hidden:
		t.Model = modelOf(network)
	default:
		t.Model = newModel(folder.survey.Inputs, cmp.Or(hidden, widthFor(folder.survey.Inputs)), folder.survey.Fingerprint, t.rand)
	}
	if shelved, _ := os.ReadDir(folder.own.ShelvedTrainings()); !hasState && len(shelved) > 0 {
		t.Notice("starting anew, as the earlier trainings had other features, rules or hidden units; they wait in %s", usage.ShortPath(folder.own.ShelvedTrainings()))
	}
	t.Model.Print = folder.survey.Fingerprint
	if size := net.Characters(t.Model.Inputs, t.Model.Hidden); size > mostCharacters {
		t.Notice("warning: the network takes %d characters, which may be more than a judge allows; use fewer features", size)
	}
	return nil
}

func widthFor(inputs int) int {
	if net.Characters(inputs, usualHidden) > mostCharacters {
		return net.Block
	}
	return usualHidden
}

// takeChampion reads the folder's network, if it fits the game. One with the former kind of fingerprint is given the present kind.
func (t *trainer) takeChampion(folder store) (network net.Weights, fits bool, err error) {
	network, found, err := folder.readNetwork()
	if !found {
		return network, false, err
	} else if !folder.fits(network.Print) {
		t.Notice("%s was trained on other features or rules, so the first network that wins will replace it, and it will move to %s",
			File, usage.ShortPath(folder.own.Networks()))
		return network, false, nil
	}
	isFormer := network.Print != folder.survey.Fingerprint
	network.Print = folder.survey.Fingerprint
	t.champion = network.String()
	if isFormer {
		err = folder.keepNetwork(t.champion)
	}
	return network, true, err
}
