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
	Idle   time.Duration
	Notice func(message string)
}

type worker struct {
	WorkerOptions
	ticket ticket
	conn   *nats.Conn
	js     jetstream.JetStream
	depot  *depot
	hello  greeting
	// lastTry is the group that it holds on its last delivery.
	lastTry atomic.Int64
}

// Work serves the coordinator of a join file, and each later one with the same secret,
// until the context ends.
func Work(ctx context.Context, joinFile string, options WorkerOptions) error {
	t, err := readTicket(joinFile)
	if err != nil {
		return err
	} else if options.URL != "" {
		t.URLs = []string{options.URL}
	}
	return work(ctx, t, options)
}

func work(ctx context.Context, t ticket, options WorkerOptions, connection ...nats.Option) (err error) {
	host, _ := os.Hostname()
	w := &worker{WorkerOptions: options, ticket: t}
	w.hello = greeting{Version: protocolVersion, ID: rand.Text(), Host: cmp.Or(w.Name, host, "worker"), Platform: ownPlatform, Slots: w.Jobs, Speed: speed()}
	if w.depot, err = openDepot(w.Dir); err != nil {
		return err
	}
	defer w.depot.close()
	defer func() { w.leave(err) }()
	for idleSince, waiting := time.Now(), false; ctx.Err() == nil && (w.Idle <= 0 || time.Since(idleSince) < w.Idle); {
		o, err := w.reach(ctx, connection)
		switch {
		case refused(err):
			return fmt.Errorf("refused at %s: %w; copy the join file again", t.address(), err)
		case o.Refusal != "":
			return errors.New(o.Refusal)
		case o.Kit != "":
			w.Notice(fmt.Sprintf("working for %s, %d at once", t.address(), w.Jobs))
			if err := w.serve(ctx, o); err != nil {
				return err
			}
			idleSince, waiting = time.Now(), false
		case err == nil:
			idleSince = time.Now()
		case !waiting:
			waiting = true
			w.Notice("waiting for a run at " + t.address())
		}
		pause(ctx, greetEvery/5)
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
		if w.conn, err = w.ticket.connect(connection...); err != nil {
			return o, err
		} else if w.js, err = jetstream.New(w.conn); err != nil {
			return o, err
		}
	}
	return w.greet(ctx, "")
}

func (w *worker) greet(ctx context.Context, session string) (offer, error) {
	g := w.hello
	g.Session, g.LastTry = session, int(w.lastTry.Load())
	ctx, stop := context.WithTimeout(ctx, ackWait/2)
	defer stop()
	m, err := w.conn.RequestWithContext(ctx, w.ticket.subject("greet"), seal(w.ticket, g))
	if err != nil {
		return offer{}, err
	}
	return unseal[offer](w.ticket, m.Data)
}

func (w *worker) leave(fault error) {
	if w.conn == nil {
		return
	}
	if w.hello.Leaving = true; fault != nil {
		w.hello.Fault = fault.Error()
	}
	_, _ = w.greet(context.Background(), "") // otherwise its silence tells
	w.conn.Close()
}

// serve works until a session ends. An error is the worker's own, and will not pass.
func (w *worker) serve(ctx context.Context, o offer) error {
	ctx, end := context.WithCancelCause(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		for heard := time.Now(); ctx.Err() == nil; pause(ctx, greetEvery) {
			now, err := w.greet(ctx, o.Session)
			if err == nil {
				heard = time.Now()
			}
			if err == nil && now.Session != o.Session || errors.Is(err, nats.ErrNoResponders) || time.Since(heard) > ackWait/2 {
				end(nil)
			}
		}
	}()
	s := &shift{worker: w, session: o.Session, end: end}
	end(s.run(ctx, o.Kit))
	<-watched
	if fault, ok := errors.AsType[localFault](context.Cause(ctx)); ok {
		return fault.error
	}
	return nil
}

// localFault is an error of the worker's machine, and not of the network.
type localFault struct{ error }
