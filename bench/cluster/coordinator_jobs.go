package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
)

// The queue holds this many groups more than twice what can run, so that it stays small.
const queueReserve = 32

// execution is one call of Execute.
type execution struct {
	*Coordinator
	finished func(runner.Job, history.Case) error
	// pending has the groups without a result, by ID. A second result finds none.
	pending map[int]queued
}

type queued struct {
	jobs     []runner.Job
	sequence uint64
}

// Execute implements runner.Executor.
func (c *Coordinator) Execute(ctx context.Context, jobs []runner.Job, finished func(runner.Job, history.Case) error) (err error) {
	e := execution{c, finished, map[int]queued{}}
	defer func() {
		if len(e.pending) > 0 {
			_ = c.queue.Purge(c.life) // at worst, workers do jobs that nobody wants
		}
	}()
	ticker := time.NewTicker(heartbeatEvery / 4)
	defer ticker.Stop()
	audit := time.NewTicker(ackWait / 2)
	defer audit.Stop()
	for slots, idle := 0, 0; err == nil && len(jobs)+len(e.pending) > 0; {
		if len(jobs) > 0 && len(e.pending) < 2*slots+queueReserve {
			size := 1
			for size < min(len(jobs), c.largestGroup()) && jobs[size].Input == jobs[0].Input && jobs[size].Repeat == jobs[0].Repeat {
				size++
			}
			err, jobs = e.publish(ctx, jobs[:size]), jobs[size:]
			continue
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case err = <-c.failed:
		case m := <-c.reports:
			err = errors.Join(e.record(m), m.Ack())
		case sequence := <-c.abandoned:
			for id, q := range e.pending {
				if q.sequence == sequence {
					err = e.giveUp(ctx, id)
				}
			}
		case <-audit.C:
			err = c.requireQueue(ctx)
		case <-ticker.C:
			var lost []int
			slots, lost = c.review()
			for _, id := range lost {
				err = errors.Join(err, e.giveUp(ctx, id))
			}
			idle++
			if slots > 0 {
				idle = 0
			} else if idle%240 == 2 && c.LocalJobs == 0 {
				c.Notice("waiting for a worker to join")
			}
		}
	}
	c.review()
	return err
}

// requireQueue fails once a server has come back without its streams. One that does not answer may yet return.
func (c *Coordinator) requireQueue(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, heartbeatEvery)
	defer stop()
	if _, err := c.queue.Info(ctx); errors.Is(err, jetstream.ErrStreamNotFound) {
		return fmt.Errorf("the server at %s has lost the run's streams, as when it restarts with an empty store", c.join.address())
	}
	return nil
}

func (c *Coordinator) largestGroup() int {
	return min(maxGroupJobs, int(c.js.Conn().MaxPayload()-2*maxInlineBytes)/resultBytes)
}

func (c *Coordinator) review() (slots int, lost []int) {
	news, slots, lost := c.registry.review()
	for _, message := range news {
		c.Notice("%s", message)
	}
	return slots, lost
}

func (e execution) publish(ctx context.Context, jobs []runner.Job) error {
	hash, err := e.serveInput(jobs[0].Input)
	if err != nil {
		return err
	}
	e.groups++
	g := group{Session: e.session, ID: e.groups, Input: jobs[0].Input, Place: program.Portable(jobs[0].Input.Path), File: hash}
	for _, j := range jobs {
		g.Jobs = append(g.Jobs, job{
			Stage: slices.Index(e.stages, j.Stage), Solver: j.Solver, Env: j.Env, TimeLimit: j.TimeLimit, Judging: j.Judging, Keep: j.Shelf.Folder != "",
		})
	}
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	stored, err := e.js.Publish(ctx, e.join.subject("jobs"), seal(e.join, g))
	if err == nil {
		e.pending[g.ID] = queued{jobs, stored.Sequence}
	}
	return err
}

func (c *Coordinator) serveInput(input runner.Input) (hash string, err error) {
	if c.inputs[input] == "" {
		c.inputs[input], err = c.files.addFile(cmp.Or(input.Stored, input.Path))
	}
	return c.inputs[input], err
}

func (e execution) record(m jetstream.Msg) error {
	r, forged := unseal[report](e.join, m.Data())
	jobs := e.pending[r.ID].jobs
	if wanted := forged == nil && r.Session == e.session && len(r.Results) == len(jobs); !wanted {
		return nil
	}
	delete(e.pending, r.ID)
	for i, result := range r.Results {
		if err := e.keep(jobs[i].Shelf, result.Artifacts); err != nil {
			return err
		}
		c := result.Case
		c.Host, c.Message = process.Printable(c.Host), process.Printable(c.Message)
		if err := e.conclude(jobs[i], c); err != nil {
			return err
		}
	}
	return nil
}

func (e execution) conclude(job runner.Job, c history.Case) error {
	return e.finished(job, job.Identify(c))
}

func (e execution) keep(shelf history.Shelf, artifacts []artifact) (err error) {
	if shelf.Folder == "" {
		return nil
	}
	if err := shelf.Prepare(); err != nil {
		return err
	}
	for _, a := range artifacts {
		if a.Which < 0 || a.Which >= len(history.Artifacts) {
			return errors.New("a worker sent a file of an unknown kind")
		}
		if a.Hash != "" {
			if a.Content, err = e.files.received(a.Hash); err != nil {
				return err
			}
		}
		if err := os.WriteFile(shelf.Path(history.Artifacts[a.Which]), a.Content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// giveUp blames a group that was lost with every worker that took it. If one has outlived it, a link
// or a machine was at fault, and it is queued again.
func (e execution) giveUp(ctx context.Context, id int) error {
	jobs := e.pending[id].jobs
	delete(e.pending, id)
	if len(jobs) > 0 && e.registry.isHarmless(id) {
		return e.publish(ctx, jobs)
	}
	for _, job := range jobs {
		if err := e.conclude(job, history.Case{Verdict: history.RuntimeError, Message: fmt.Sprintf("its worker died or froze, %d times", maxDeliveries)}); err != nil {
			return err
		}
	}
	return nil
}
