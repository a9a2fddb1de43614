package bench

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/yaki/yaki/internal/cluster"
	"github.com/yaki/yaki/internal/history"
	"github.com/yaki/yaki/internal/runner"
	"github.com/yaki/yaki/internal/subject"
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

func (m Machines) check() error { return cluster.Machines(m).Check() }

func (m Machines) executor(ctx context.Context, folder *runner.Folder, workers int, observer Observer, runs ...history.Header) (runner.Executor, func(), error) {
	return cluster.Machines(m).Executor(ctx, folder, workers, func(message string) { observer.notice("%s", message) }, runs...)
}

// WorkOptions configures a worker.
type WorkOptions struct {
	// NATS replaces the address in the join file, as a tunnel needs.
	NATS string
	// Name is the host that the history shows. The default is the machine's name.
	Name string
	// Jobs is how many cases run at once. Zero means one for each core.
	Jobs int
	// Dir keeps the files received. The default is in the user's cache.
	Dir string
	// Idle, if positive, ends the worker after so long without a run.
	Idle time.Duration
	Observer
}

// Work runs cases for the coordinator that wrote a join file, run after run, until the
// context ends.
func Work(ctx context.Context, joinFile string, options WorkOptions) error {
	jobs, err := options.workers(options.Jobs, runtime.GOMAXPROCS(0))
	if err != nil {
		return err
	}
	return cluster.Work(ctx, joinFile, cluster.WorkerOptions{
		URL: options.NATS, Name: options.Name, Jobs: jobs, Dir: cmp.Or(options.Dir, subject.CacheDir("worker")), Idle: options.Idle,
		Notice: func(message string) { options.notice("%s", message) },
	})
}

// share lets workers take a folder's attempts. A built-in problem stays in this process.
func (m Machines) share(ctx context.Context, s subject.Subject, workers int, observer Observer, run history.Header) (end func(), err error) {
	folder, ok := s.(*subject.Folder)
	if !ok {
		return func() {}, nil
	}
	folder.Executor, end, err = m.executor(ctx, s.Facts().Folder, workers, observer, run)
	return end, err
}
