package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

// Options says how workers reach a coordinator.
type Options struct {
	Machines
	// LocalJobs is how many jobs this machine runs itself.
	LocalJobs int
	observe.Observer
}

// Coordinator is a runner.Executor whose jobs workers take.
type Coordinator struct {
	Options
	folder  *runner.Folder
	stages  []*runner.Stage
	join    joinFile
	session string
	scratch string
	// life ends when the coordinator closes.
	life  context.Context
	js    jetstream.JetStream
	queue jetstream.Stream
	files *fileServer
	// inputs has the hash under which each input is served.
	inputs  map[runner.Input]string
	reports chan jetstream.Msg
	// abandoned has the queue's numbers of the groups that JetStream gave up on.
	abandoned chan uint64
	// failed has the error that ended the local worker.
	failed   chan error
	registry *registry
	groups   int
	undo     []func()
}

// start makes the queues and writes the join file. Jobs must belong to the stages given.
func start(ctx context.Context, folder *runner.Folder, stages []*runner.Stage, options Options) (_ *Coordinator, err error) {
	c := &Coordinator{
		Options: options, folder: folder, stages: stages, session: rand.Text(), inputs: map[runner.Input]string{},
		reports: make(chan jetstream.Msg), abandoned: make(chan uint64), failed: make(chan error, 1),
	}
	c.JoinFile = cmp.Or(c.JoinFile, yakidir.Of(folder.Config.Dir).JoinFile())
	var end context.CancelFunc
	c.life, end = context.WithCancel(context.WithoutCancel(ctx))
	defer func() {
		c.undo = append(c.undo, end)
		if err != nil {
			c.Close()
		}
	}()
	conn, inProcess, err := c.connect()
	if err != nil {
		return nil, err
	}
	if err := c.makeQueues(ctx, conn); err != nil {
		return nil, fmt.Errorf("JetStream on %s: %w", c.join.address(), err)
	}
	c.registry = newRegistry(c.pack)
	c.files = &fileServer{join: c.join, dir: filepath.Join(c.scratch, "served")}
	_, filesErr := conn.Subscribe(c.join.subject("files"), c.files.answer)
	_, err = conn.Subscribe(c.join.subject("greet"), c.answer)
	if err = errors.Join(err, filesErr, os.MkdirAll(c.files.dir, 0o700)); err == nil {
		err = c.join.write(c.JoinFile)
	}
	if err != nil {
		return nil, err
	}
	var programs []*program.Program
	for _, stage := range stages {
		programs = append(programs, stage.Program)
	}
	folder.Objects().TellOfSending(programs, c.Observer)
	c.Notice("workers can join at %s: copy %s to them, and run `yaki worker --join-file %s`", c.join.address(), c.JoinFile, filepath.Base(c.JoinFile))
	if c.LocalJobs > 0 {
		done := make(chan struct{})
		go func() {
			defer close(done)
			c.failed <- work(c.life, c.join, WorkerOptions{Jobs: c.LocalJobs, Dir: c.scratch, local: stages}, inProcess...)
		}()
		c.undo = append(c.undo, func() { <-done })
	}
	return c, nil
}

// connect keeps the secret of an earlier join file, so that its workers stay.
func (c *Coordinator) connect() (conn *nats.Conn, inProcess []nats.Option, err error) {
	var found bool
	if c.join, found, err = earlierJoinFile(c.JoinFile); err != nil {
		return nil, nil, err
	} else if !found {
		c.join = newJoinFile()
	}
	path, _ := filepath.Abs(c.JoinFile)
	dir := filepath.Join(yakidir.Of(c.folder.Config.Dir).Cluster(), digest([]byte(path))[:12])
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, nil, err
	}
	lock, err := yakidir.Hold(dir)
	if errors.Is(err, yakidir.ErrHeld) {
		err = usage.Mistake(fmt.Errorf("another process is using %s; give this one its own --join-file", c.JoinFile))
	}
	if err != nil {
		return nil, nil, err
	}
	c.scratch = filepath.Join(dir, "scratch")
	c.undo = append(c.undo, func() {
		_ = errors.Join(os.RemoveAll(c.scratch), os.RemoveAll(filepath.Join(dir, "jetstream")), lock.Close())
	})
	if err := os.MkdirAll(c.scratch, 0o700); err != nil {
		return nil, nil, err
	}
	if c.NATS != "" {
		c.join.URLs, c.join.Certificate = []string{c.NATS}, ""
	} else {
		embedded, err := serve(c.Options, dir, &c.join)
		if err != nil {
			return nil, nil, err
		}
		c.undo, inProcess = append(c.undo, embedded.Shutdown), []nats.Option{nats.InProcessServer(embedded)}
	}
	if conn, err = c.join.connect(inProcess...); err != nil {
		return nil, nil, fmt.Errorf("cannot connect to %s: %w", c.join.address(), err)
	}
	c.undo = append(c.undo, conn.Close)
	return conn, inProcess, nil
}

func (c *Coordinator) makeQueues(ctx context.Context, conn *nats.Conn) (err error) {
	if c.js, err = jetstream.New(conn); err != nil {
		return err
	}
	// What a killed coordinator left is of no use: the run's history says what is owed.
	remove := func() {
		ctx := context.WithoutCancel(ctx)
		_ = errors.Join(c.js.DeleteStream(ctx, c.join.stream("jobs")), c.js.DeleteStream(ctx, c.join.stream("reports")))
	}
	remove()
	account, err := c.js.AccountInfo(ctx)
	if err != nil {
		return err
	}
	if c.NATS != "" {
		c.undo = append(c.undo, remove)
	}
	var consumer jetstream.Consumer
	for _, name := range []string{"jobs", "reports"} {
		stream, err := c.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: c.join.stream(name), Subjects: []string{c.join.subject(name)}, Retention: jetstream.WorkQueuePolicy,
			MaxBytes: queueRoom(account), Discard: jetstream.DiscardNew,
		})
		if err != nil {
			return err
		}
		config := jetstream.ConsumerConfig{Durable: consumerName, AckWait: longestOutage, MaxAckPending: cmp.Or(max(account.Limits.MaxAckPending, 0), -1), MaxWaiting: 1 << 16}
		if name == "jobs" {
			c.queue, config.AckWait, config.MaxDeliver = stream, ackWait, maxDeliveries
		}
		if consumer, err = stream.CreateConsumer(ctx, config); err != nil {
			return err
		}
	}
	consuming, err := consumer.Consume(func(m jetstream.Msg) { send(c.life, c.reports, m) }, jetstream.PullMaxMessages(16))
	if err != nil {
		return err
	}
	c.undo = append(c.undo, consuming.Stop)
	_, err = conn.Subscribe("$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES."+c.join.stream("jobs")+".*", func(m *nats.Msg) {
		var advisory struct {
			Sequence uint64 `json:"stream_seq"`
		}
		if json.Unmarshal(m.Data, &advisory) == nil {
			send(c.life, c.abandoned, advisory.Sequence)
		}
	})
	return err
}

// queueRoom keeps a queue within the account's limits, where it has any.
func queueRoom(account *jetstream.AccountInfo) int64 {
	const queues = 2
	room := int64(queueBytes)
	if limit := account.Limits.StoreMaxStreamBytes; limit > 0 {
		room = min(room, limit)
	}
	if limit := account.Limits.MaxStore; limit > 0 {
		room = min(room, (limit-int64(max(account.Store, account.ReservedStore)))/queues)
	}
	return room
}

func send[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

// Close ends the session. Workers stay, and wait for the next.
func (c *Coordinator) Close() {
	for _, undo := range slices.Backward(c.undo) {
		undo()
	}
}

func (c *Coordinator) answer(m *nats.Msg) {
	g, err := unseal[heartbeat](c.join, m.Data)
	if err != nil || c.life.Err() != nil {
		_ = m.Respond(nil) // which the worker cannot unseal either
		return
	}
	o := c.registry.beat(g, c.session)
	o.Session = c.session
	_ = m.Respond(seal(c.join, o)) // the worker sends another
}

func (c *Coordinator) pack(platform string) (hash string, err error) {
	return packer{platform: platform, scratch: c.scratch, files: c.files}.pack(c.life, c.stages)
}
