package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/solver"
)

// WorkerOptions configures a worker.
type WorkerOptions struct {
	// URL replaces the join file's addresses.
	URL string
	// Name is the host that the history shows. Empty means the machine's name.
	Name string
	Jobs int
	// Dir keeps the files that it receives.
	Dir string
	// Idle, if positive, ends the worker after so long without a coordinator.
	Idle time.Duration
	observe.Observer

	// local has the coordinator's stages, if this is its own worker. Those have all that the solver has at home.
	local []*runner.Stage
}

type worker struct {
	WorkerOptions
	join      joinFile
	conn      *nats.Conn
	js        jetstream.JetStream
	fileStore *fileStore
	identity  heartbeat
	// lastTry is the group that it holds on its last delivery.
	lastTry atomic.Int64
	// harmless has the latest groups of the session that it gave back, or was given twice.
	harmless atomic.Pointer[[]int]
	session  string
}

// Work serves the coordinator of a join file, and each later one with the same secret,
// until the context ends.
func Work(ctx context.Context, path string, options WorkerOptions) error {
	t, err := readJoinFile(path)
	if err != nil {
		return err
	} else if options.URL != "" {
		t.URLs = []string{options.URL}
	}
	return work(ctx, t, options)
}

func work(ctx context.Context, t joinFile, options WorkerOptions, connection ...nats.Option) (err error) {
	host, _ := os.Hostname()
	w := &worker{WorkerOptions: options, join: t}
	w.identity = heartbeat{Version: protocolVersion, ID: rand.Text(), Host: cmp.Or(w.Name, host, "worker"), Platform: ownPlatform, Slots: w.Jobs, Speed: speed()}
	if w.fileStore, err = openFileStore(w.Dir); err != nil {
		return err
	}
	defer w.fileStore.close()
	defer func() { w.leave(err) }()
	for idleSince, waiting := time.Now(), false; ctx.Err() == nil && (w.Idle <= 0 || time.Since(idleSince) < w.Idle); {
		o, err := w.reach(ctx, connection)
		switch {
		case refused(err):
			return fmt.Errorf("refused at %s: %w; copy the join file again", t.address(), err)
		case o.Refusal != "":
			return errors.New(o.Refusal)
		case o.Payload != "":
			w.Notice("working for %s, %d at once", t.address(), w.Jobs)
			if err := w.serve(ctx, o); err != nil {
				return err
			}
			idleSince, waiting = time.Now(), false
		case err == nil:
			idleSince = time.Now()
		case !waiting:
			waiting = true
			w.Notice("waiting for a run at %s", t.address())
		}
		pause(ctx, heartbeatEvery/5)
	}
	return nil
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// speed is millions of steps a second of a small search-like loop, at its best.
func speed() (best float64) {
	const steps = 1 << 18
	r, table := solver.NewRand(1), make([]uint32, 1<<15)
	for range 12 {
		began := time.Now()
		for range steps {
			if i, j := r.Two(len(table), len(table)); (table[i]+uint32(j))&1 == 0 {
				table[j] += table[i]/3 + uint32(i)
			}
		}
		best = max(best, steps/float64(max(1, time.Since(began).Microseconds())))
	}
	return best
}

// reach connects if need be, and greets. It dials anew itself, since the client's own
// reconnecting would hide a refusal.
func (w *worker) reach(ctx context.Context, connection []nats.Option) (o offer, err error) {
	if w.conn != nil && !w.conn.IsConnected() {
		w.conn.Close()
	}
	if w.conn == nil || w.conn.IsClosed() {
		if w.conn, err = w.join.connect(connection...); err != nil {
			return o, err
		} else if w.js, err = jetstream.New(w.conn); err != nil {
			return o, err
		}
	}
	return w.beat(ctx, "")
}

func (w *worker) beat(ctx context.Context, session string) (offer, error) {
	g := w.identity
	g.Session, g.LastTry = session, int(w.lastTry.Load())
	if harmless := w.harmless.Load(); harmless != nil {
		g.Harmless = *harmless
	}
	ctx, stop := context.WithTimeout(ctx, ackWait/2)
	defer stop()
	m, err := w.conn.RequestWithContext(ctx, w.join.subject("greet"), seal(w.join, g))
	if err != nil {
		return offer{}, err
	}
	return unseal[offer](w.join, m.Data)
}

func (w *worker) leave(fault error) {
	if w.conn == nil {
		return
	}
	w.identity.Leaving = true
	if fault != nil {
		w.identity.Fault = fault.Error()
	}
	ctx, stop := context.WithTimeout(context.Background(), heartbeatEvery)
	defer stop()
	_, _ = w.beat(ctx, w.session) // otherwise its silence tells
	w.conn.Close()
}

// serve works until a session ends. An error is the worker's own, and will not pass.
func (w *worker) serve(ctx context.Context, o offer) error {
	ctx, end := context.WithCancelCause(ctx)
	w.session = o.Session
	w.harmless.Store(nil)
	s := &workerSession{worker: w, end: end, client: &fileClient{join: w.join, conn: w.conn}, taken: map[int]bool{}}
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		for heard := time.Now(); ctx.Err() == nil; pause(ctx, heartbeatEvery) {
			now, err := w.beat(ctx, o.Session)
			if err == nil {
				heard = time.Now()
			}
			if w.conn.IsReconnecting() && time.Since(heard) > ackWait/2 && s.jobs.Load() == 0 {
				end(nil) // nothing is lost, and the next run may be waiting
			}
			over := err == nil && now.Session != o.Session || errors.Is(err, nats.ErrNoResponders) || errors.Is(err, errForged) || w.conn.IsClosed()
			if over || time.Since(heard) > longestOutage {
				end(nil)
			}
		}
	}()
	end(s.run(ctx, o.Payload))
	<-watched
	if fault, ok := errors.AsType[localFault](context.Cause(ctx)); ok {
		return fault.error
	}
	return nil
}

// localFault is an error of the worker's machine, and not of the network.
type localFault struct{ error }
