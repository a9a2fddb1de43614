package bundle

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/training"
)

// tryNetwork refuses a bot whose network is stale, and warns of one that is empty or unused. A bundle could not tell.
func (p *proof) tryNetwork(ctx context.Context, set []string) error {
	config := p.folder.Config
	_, missing := os.Stat(config.Path(training.File))
	if missing != nil && !slices.Contains(slices.Concat(config.Tuned, set), "eval=net") {
		return nil
	}
	if err := p.buildSource(ctx); err != nil {
		return err
	}
	use, _, err := games.TryNetwork(ctx, p.folder, contest.Command{p.source}, set)
	switch {
	case err != nil:
		p.warn("the network was not tried: %v", err)
	case use == trace.NetworkStale:
		return errors.New(use.Trouble())
	case use.Trouble() != "":
		p.warn("%s", use.Trouble())
	}
	return ctx.Err()
}
