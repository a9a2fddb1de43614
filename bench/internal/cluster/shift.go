package cluster

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/runner"
)

// A worker that stood still for this long cannot trust what it timed.
const longestStall = 3 * time.Second

var errStalled = errors.New("the worker stood still")

// shift is a worker's service of one session.
type shift struct {
	*worker
	session string
	end     context.CancelCauseFunc
	objects jetstream.ObjectStore
	folder  *runner.Folder
	runs    []history.Header
	// desks has a folder for each job that could start now.
	desks   chan string
	running sync.WaitGroup
}

func (s *shift) run(ctx context.Context, kit string) (err error) {
	if s.objects, err = s.js.ObjectStore(ctx, s.ticket.stream("files")); err != nil {
		return err
	}
	queue, err := s.js.Consumer(ctx, s.ticket.stream("jobs"), consumerName)
	if err != nil {
		return err
	} else if s.folder, s.runs, err = s.depot.install(ctx, s.objects, kit); err != nil {
		return err
	}
	s.desks = make(chan string, s.Jobs)
	for range s.Jobs {
		desk, err := os.MkdirTemp(s.folder.Store.Dir, ".desk")
		if err == nil {
			err = s.folder.Furnish(desk)
		}
		if err != nil {
			return localFault{err}
		}
		s.desks <- desk
	}
	defer s.running.Wait()
	// One group is asked for at a time, and only with a core free, so none waits here while
	// another worker is idle.
	for ctx.Err() == nil {
		s.desks <- <-s.desks
		m, err := queue.Next(jetstream.FetchMaxWait(greetEvery))
		if err == nil {
			s.take(ctx, m)
		} else if !errors.Is(err, nats.ErrTimeout) {
			pause(ctx, greetEvery/5)
		}
	}
	return nil
}

// take returns once each job of a group has started.
func (s *shift) take(ctx context.Context, m jetstream.Msg) {
	g, err := unseal[group](s.ticket, m.Data())
	meta, metaErr := m.Metadata()
	if err != nil || metaErr != nil {
		_ = m.Term()
		return
	} else if g.Session != s.session {
		_ = m.Nak()
		s.end(nil)
		return
	}
	ctx, release := hold(ctx, m)
	if meta.NumDelivered >= maxDeliveries {
		// It runs alone, so that a job that kills workers takes no other with it.
		s.lastTry.Store(int64(g.ID))
		_, _ = s.greet(ctx, s.session)
		s.running.Wait()
		defer s.lastTry.Store(0)
		defer s.running.Wait()
	}
	input, err := s.depot.get(ctx, s.objects, g.Input)
	results, faults := make([]result, len(g.Jobs)), make([]error, len(g.Jobs)+1)
	var jobs sync.WaitGroup
	for i := 0; i < len(g.Jobs) && err == nil; i++ {
		desk := <-s.desks
		jobs.Go(func() {
			defer func() { s.desks <- desk }()
			results[i], faults[i] = s.judge(ctx, g.Jobs[i], runner.Input{Seed: g.Seed, Label: g.Label, Path: input, Hash: g.Hash}, desk)
		})
	}
	faults[len(g.Jobs)] = err
	s.running.Go(func() {
		jobs.Wait()
		err := cmp.Or(faults...)
		if _, own := errors.AsType[localFault](err); own && ctx.Err() == nil {
			s.end(err)
		}
		release(err, func() error { return s.report(ctx, report{s.session, g.ID, results}) })
	})
}

// hold keeps a message from being delivered again. release hands in the result, unless there
// is an error or the worker stood still, and then gives the message back.
func hold(ctx context.Context, m jetstream.Msg) (held context.Context, release func(err error, handIn func() error)) {
	ctx, stop := context.WithCancelCause(ctx)
	var beat atomic.Pointer[time.Time]
	beat.Store(new(time.Now()))
	check := func() {
		if time.Since(*beat.Swap(new(time.Now()))) > longestStall {
			stop(errStalled)
		}
	}
	go func() {
		for pause(ctx, greetEvery); ctx.Err() == nil; pause(ctx, greetEvery) {
			check()
			_ = m.InProgress() // if it is lost, the group is done twice and recorded once
		}
	}()
	return ctx, func(err error, handIn func() error) {
		defer stop(nil)
		if check(); err == nil && ctx.Err() == nil && handIn() == nil {
			_ = m.Ack()
		} else if !errors.Is(context.Cause(ctx), errStalled) { // another worker may have it by now
			_ = m.Nak()
		}
	}
}

func (s *shift) judge(ctx context.Context, j job, input runner.Input, desk string) (r result, err error) {
	if j.Run < 0 || j.Run >= len(s.runs) {
		return r, localFault{errors.New("a job names a run that was not sent")}
	}
	header := s.runs[j.Run]
	header.Env, header.TimeLimit = j.Env, j.TimeLimit
	// The files stay on the desk, where a second delivery of the same seed cannot touch them.
	job := runner.Job{Run: &header, Input: input, Discard: true}
	if r.Case, err = s.folder.Judge(ctx, job, desk); err != nil {
		return r, localFault{err}
	}
	r.Case.Host = s.hello.Host
	for which, a := range artifactKinds {
		path := runner.OnDesk(desk, a.kind, a.extension)
		if !j.Discard {
			content, err := os.ReadFile(path)
			if err == nil {
				r.Artifacts = append(r.Artifacts, artifact{Which: which, Content: content})
			} else if !errors.Is(err, fs.ErrNotExist) {
				return r, localFault{err}
			}
		}
		_ = os.Remove(path) // most cases have no picture
	}
	return r, nil
}

func (s *shift) report(ctx context.Context, r report) error {
	room := maxInlineBytes
	for _, result := range r.Results {
		for i, a := range result.Artifacts {
			if len(a.Content) <= room {
				room -= len(a.Content)
				continue
			}
			// Equal outputs need their own objects, as each is deleted when it is fetched.
			result.Artifacts[i] = artifact{Which: a.Which, Object: rand.Text() + digest(a.Content)}
			if err := put(ctx, s.objects, result.Artifacts[i].Object, bytes.NewReader(a.Content)); err != nil {
				return err
			}
		}
	}
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	_, err := s.js.Publish(ctx, s.ticket.subject("reports"), seal(s.ticket, r))
	return err
}
