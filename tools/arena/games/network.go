package games

import (
	"context"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// TryNetwork runs a build of a folder's bot with some settings, and returns how its searches stand with a network.
// It is given the first turn by its own rules, and then the folder's input, until it has searched.
func TryNetwork(ctx context.Context, home *runner.Folder, program contest.Command, set []string) (use trace.NetworkUse, hasSearched bool, err error) {
	const iters = 10
	scratch, err := home.Own().NewScratch()
	if err != nil {
		return "", false, err
	}
	defer scratch.Remove()
	inputs, err := firstTurns(ctx, home, program, filepath.Join(scratch.Path, "turn"))
	if err != nil {
		return "", false, err
	}
	single := runner.Single{Program: program, Unscored: true}
	if single.Order, err = home.Order(ctx, runner.Settings{Set: set, Budget: trace.Budget{Iters: iters}, Isolated: true}); err != nil {
		return "", false, err
	}
	for _, single.Input = range inputs {
		played, err := home.SolveOnce(ctx, single)
		if err != nil && !usage.IsMistake(err) { // a bot may complain that its input ends
			return "", false, err
		}
		for _, search := range played.Log.Searches() {
			hasSearched = hasSearched || search.Name != ""
			if search.Options.Network != "" && (use == "" || use == trace.NetworkUnused) {
				use = search.Options.Network
			}
		}
		if hasSearched {
			break
		}
	}
	return use, hasSearched, nil
}

// firstTurns writes what the rules tell the first player to a file, if the folder has rules.
func firstTurns(ctx context.Context, home *runner.Folder, program contest.Command, file string) (inputs []runner.Input, err error) {
	if home.Describe(ctx).Rules {
		f := &Folder{Rules: &Bot{Words: program, Place: home.Place}}
		defer f.Close()
		p, err := f.Open(ctx, 0)
		if err != nil {
			return nil, err
		}
		defer p.Close()
		if err := os.WriteFile(file, []byte(p.(*lentPosition).message(true)), 0o600); err != nil {
			return nil, err
		}
		inputs = append(inputs, runner.Input{Path: file})
	}
	if home.HasInput() {
		sample, err := home.InputFor(ctx, "", home.DefaultSeeds(1)[0])
		return append(inputs, sample), err
	}
	return inputs, nil
}
