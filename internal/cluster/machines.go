package cluster

import (
	"context"
	"errors"

	"github.com/yaki/yaki/internal/history"
	"github.com/yaki/yaki/internal/runner"
	"github.com/yaki/yaki/internal/usage"
)

// Machines says where jobs run. Its fields are those of bench.Machines, which explains them.
type Machines struct {
	Listen, Advertise, NATS, JoinFile string
	RemoteOnly                        bool
}

// Check refuses fields that do not go together.
func (m Machines) Check() error {
	switch {
	case m.Listen != "" && m.NATS != "":
		return usage.Mistake(errors.New("give --listen or --nats, not both"))
	case m != Machines{} && m.Listen == "" && m.NATS == "" && m.JoinFile == "":
		return usage.Mistake(errors.New("--jobs 0 and --advertise are for workers, which need --listen or --nats"))
	}
	return nil
}

// Executor returns what judges the runs' jobs, and the function that ends it.
func (m Machines) Executor(ctx context.Context, folder *runner.Folder, workers int, notice func(string), runs ...history.Header) (runner.Executor, func(), error) {
	if m == (Machines{}) {
		return runner.Pool{Folder: folder, Workers: workers}, func() {}, nil
	} else if m.RemoteOnly {
		workers = 0
	}
	coordinator, err := Start(ctx, folder, runs, Options{
		Listen: m.Listen, Advertise: m.Advertise, URL: m.NATS, JoinFile: m.JoinFile, LocalJobs: workers,
		Notice: notice,
	})
	if err != nil {
		return nil, func() {}, err
	}
	return coordinator, coordinator.Close, nil
}
