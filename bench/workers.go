package bench

import (
	"cmp"
	"context"
	"runtime"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/yakidir"
)

// Work runs cases for the coordinator that wrote a join file, run after run, until the context ends.
// By default it uses every core, and keeps the files that it receives in the user's cache.
func Work(ctx context.Context, joinFile string, options cluster.WorkerOptions) (err error) {
	if options.Jobs, err = runner.Jobs(options.Observer, options.Jobs, runtime.GOMAXPROCS(0)); err != nil {
		return err
	}
	options.Dir = cmp.Or(options.Dir, yakidir.Cache().Worker())
	return cluster.Work(ctx, joinFile, options)
}
