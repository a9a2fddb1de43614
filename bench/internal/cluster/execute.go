package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/runner"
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
	ticker := time.NewTicker(greetEvery / 4)
	defer ticker.Stop()
	for slots, idle := 0, 0; err == nil && len(jobs)+len(e.pending) > 0; {
		if len(jobs) > 0 && len(e.pending) < 2*slots+queueReserve {
			size := 1
			for size < min(len(jobs), maxGroupJobs) && jobs[size].Input == jobs[0].Input {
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
			err = errors.Join(e.record(ctx, m), m.Ack())
		case sequence := <-c.abandoned:
			for id, q := range e.pending {
				if q.sequence == sequence {
					err = e.giveUp(id)
				}
			}
		case <-ticker.C:
			var lost []int
			slots, lost = c.review()
			for _, id := range lost {
				err = errors.Join(err, e.giveUp(id))
			}
			if idle++; slots > 0 {
				idle = 0
			} else if idle%240 == 2 && c.LocalJobs == 0 {
				c.Notice("waiting for a worker to join")
			}
		}
	}
	c.review()
	return err
}

func (c *Coordinator) review() (slots int, lost []int) {
	news, slots, lost := c.roster.review()
	for _, message := range news {
		c.Notice(message)
	}
	return slots, lost
}

func (e execution) publish(ctx context.Context, jobs []runner.Job) error {
	input := jobs[0].Input
	content, err := os.ReadFile(input.Path)
	if err != nil {
		return err
	}
	e.groups++
	g := group{Session: e.session, ID: e.groups, Seed: input.Seed, Label: input.Label, Hash: input.Hash}
	if g.Input, err = e.upload(ctx, content); err != nil {
		return err
	}
	for _, j := range jobs {
		run := slices.IndexFunc(e.runs, func(run history.Header) bool { return run.Name == j.Run.Name })
		g.Jobs = append(g.Jobs, job{run, j.Run.Env, j.Run.TimeLimit, j.Discard})
	}
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	stored, err := e.js.Publish(ctx, e.ticket.subject("jobs"), seal(e.ticket, g))
	if err == nil {
		e.pending[g.ID] = queued{jobs, stored.Sequence}
	}
	return err
}

func (e execution) record(ctx context.Context, m jetstream.Msg) error {
	r, forged := unseal[report](e.ticket, m.Data())
	jobs := e.pending[r.ID].jobs
	if wanted := forged == nil && r.Session == e.session && len(r.Results) == len(jobs); !wanted {
		return nil
	}
	delete(e.pending, r.ID)
	for i, result := range r.Results {
		for _, a := range result.Artifacts {
			if err := e.keep(ctx, jobs[i], a); err != nil {
				return err
			}
		}
		c := result.Case
		c.Host, c.Message = runner.Printable(c.Host), runner.Printable(c.Message)
		if err := e.conclude(jobs[i], c); err != nil {
			return err
		}
	}
	return nil
}

func (e execution) conclude(job runner.Job, c history.Case) error {
	c.Seed, c.Input, c.Label = job.Input.Seed, job.Input.Hash, job.Input.Label
	return e.finished(job, c)
}

func (e execution) keep(ctx context.Context, job runner.Job, a artifact) error {
	if a.Which < 0 || a.Which >= len(artifactKinds) {
		return errors.New("a worker sent a file of an unknown kind")
	}
	path := e.folder.Store.Artifact(job.Run.Name, artifactKinds[a.Which].kind, job.Input.Seed, artifactKinds[a.Which].extension)
	if a.Object == "" {
		return os.WriteFile(path, a.Content, 0o644)
	}
	return errors.Join(fetch(ctx, e.objects, a.Object, path), e.objects.Delete(ctx, a.Object))
}

func (e execution) giveUp(id int) error {
	jobs := e.pending[id].jobs
	delete(e.pending, id)
	for _, job := range jobs {
		if err := e.conclude(job, history.Case{Verdict: history.RuntimeError, Message: fmt.Sprintf("its worker died or froze, %d times", maxDeliveries)}); err != nil {
			return err
		}
	}
	return nil
}
