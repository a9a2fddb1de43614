package bundle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/training"
)

// tryNetwork refuses a bot whose network is stale, and warns of one that is empty or unused. A bundle could not tell.
func tryNetwork(ctx context.Context, dir string, options Options, result *Result) error {
	folder, err := runner.OpenSource(dir)
	if err != nil {
		return err
	}
	_, missing := os.Stat(folder.Config.Path(training.File))
	if missing != nil && !slices.Contains(slices.Concat(folder.Config.Tuned, options.Set), "eval=net") {
		return nil
	}
	scratch, err := os.MkdirTemp("", "yaki-network")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	source := filepath.Join(scratch, "solver.exe")
	if err := (gotool.Build{Dir: dir, Output: source}).Run(ctx); err != nil {
		return err
	}
	folder.UseProgram(ctx, source)
	use, _, err := games.TryNetwork(ctx, folder, contest.Command{source}, options.Set)
	switch {
	case err != nil:
		result.Warnings = append(result.Warnings, fmt.Sprint("the network was not tried: ", err))
	case use == trace.NetworkStale:
		return errors.New(use.Trouble())
	case use.Trouble() != "":
		result.Warnings = append(result.Warnings, use.Trouble())
	}
	return ctx.Err()
}
