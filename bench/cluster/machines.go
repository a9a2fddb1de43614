package cluster

import (
	"context"
	"errors"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/usage"
)

// Machines lets workers on other machines take cases. With the zero value, nothing listens.
type Machines struct {
	// Listen is the address for an embedded NATS server. With no host it is on loopback.
	Listen string
	// Advertise is the host, with or without a port, by which workers reach Listen.
	Advertise string
	// NATS is the URL of an existing server, to use instead.
	NATS string
	// JoinFile is written for the workers. The default is .yaki/join.json. Alone, it means
	// any free port on loopback.
	JoinFile string
	// RemoteOnly runs no case on this machine.
	RemoteOnly bool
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

// Executor returns what judges the jobs of some stages, and the function that ends it.
func (m Machines) Executor(ctx context.Context, folder *runner.Folder, workers int, stages ...*runner.Stage) (runner.Executor, func(), error) {
	if m == (Machines{}) {
		return runner.Pool{Workers: workers}, func() {}, nil
	} else if m.RemoteOnly {
		workers = 0
	}
	coordinator, err := start(ctx, folder, stages, Options{Machines: m, LocalJobs: workers, Observer: folder.Observer})
	if err != nil {
		return nil, func() {}, err
	}
	return coordinator, coordinator.Close, nil
}
