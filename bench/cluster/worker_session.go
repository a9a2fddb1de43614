package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
)

// A worker that stood still for this long cannot trust what it timed.
const longestStall = 3 * time.Second

var errStalled = errors.New("the worker stood still")

// workerSession is a worker's service of one session.
type workerSession struct {
	*worker
	end    context.CancelCauseFunc
	client *fileClient
	// taken has the groups that it was given, and jobs counts those in hand.
	taken  map[int]bool
	jobs   atomic.Int64
	stages []*runner.Stage
	// workDirs has a folder for each job that could start now.
	workDirs chan string
	running  sync.WaitGroup
}

func (s *workerSession) run(ctx context.Context, payload string) (err error) {
	queue, err := s.js.Consumer(ctx, s.join.stream("jobs"), consumerName)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(s.fileStore.session()); err != nil {
		return localFault{err}
	}
	if s.stages = s.local; s.local == nil {
		defer s.closeStages()
		if s.stages, err = s.fileStore.install(ctx, s.client, payload); err != nil {
			return err
		}
	}
	s.workDirs = make(chan string, s.Jobs)
	for i := range s.Jobs {
		s.workDirs <- filepath.Join(s.fileStore.session(), fmt.Sprint("job", i))
	}
	defer s.running.Wait()
	// One group is asked for at a time, and only with a core free, so none waits here while
	// another worker is idle.
	for ctx.Err() == nil {
		s.workDirs <- <-s.workDirs
		m, err := queue.Next(jetstream.FetchMaxWait(heartbeatEvery))
		if err == nil {
			s.take(ctx, m)
		} else if !errors.Is(err, nats.ErrTimeout) {
			pause(ctx, heartbeatEvery/5)
		}
	}
	return nil
}

func (s *workerSession) closeStages() {
	for _, stage := range s.stages {
		stage.Close()
	}
}

// take returns once each job of a group has started.
func (s *workerSession) take(ctx context.Context, m jetstream.Msg) {
	g, err := unseal[group](s.join, m.Data())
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
	s.jobs.Add(1)
	if s.taken[g.ID] {
		s.noteHarmless(g.ID)
	}
	s.taken[g.ID] = true
	if meta.NumDelivered >= maxDeliveries {
		// It runs alone, so that a job that kills workers takes no other with it.
		s.lastTry.Store(int64(g.ID))
		_, _ = s.beat(ctx, s.session)
		s.running.Wait()
		defer s.lastTry.Store(0)
		defer s.running.Wait()
	}
	inputs, err := s.inputsOf(ctx, g)
	results, faults := make([]result, len(g.Jobs)), make([]error, len(g.Jobs)+1)
	var jobs sync.WaitGroup
	for i := 0; i < len(g.Jobs) && err == nil; i++ {
		workDir := <-s.workDirs
		jobs.Go(func() {
			defer func() { s.workDirs <- workDir }()
			results[i], faults[i] = s.judge(ctx, g.Jobs[i], inputs[g.Jobs[i].Stage], workDir)
		})
	}
	faults[len(g.Jobs)] = err
	s.running.Go(func() {
		jobs.Wait()
		err := cmp.Or(faults...)
		if _, own := errors.AsType[localFault](err); own && ctx.Err() == nil {
			s.noteHarmless(g.ID)
			_, _ = s.beat(ctx, s.session) // the coordinator must know before the group comes back
			s.end(err)
		}
		release(err, func() error { return s.report(ctx, report{s.session, g.ID, results}) })
		s.jobs.Add(-1)
	})
}

// inputsOf puts a group's input on each stage that its jobs use, and returns it by the stage's index.
func (s *workerSession) inputsOf(ctx context.Context, g group) (map[int]runner.Input, error) {
	inputs := map[int]runner.Input{}
	for _, j := range g.Jobs {
		if j.Stage < 0 || j.Stage >= len(s.stages) {
			return nil, localFault{errors.New("a job names a program that was not sent")}
		}
		inputs[j.Stage] = g.Input
	}
	if s.local != nil {
		return inputs, nil
	}
	file, err := s.fileStore.get(ctx, s.client, g.File)
	if err != nil {
		return nil, err
	}
	for index := range inputs {
		input := runner.Input{Seed: g.Input.Seed, Instance: g.Input.Instance, Hash: g.Input.Hash}
		if input.Path, err = s.stages[index].Receive(file, g.Place); err != nil {
			return nil, localFault{err}
		}
		inputs[index] = input
	}
	return inputs, nil
}

func (s *workerSession) noteHarmless(group int) {
	const kept = 100
	earlier := *cmp.Or(s.harmless.Load(), new([]int))
	s.harmless.Store(new(append([]int{group}, earlier[:min(len(earlier), kept)]...)))
}

// lackingProgram matches the ways in which shells, loaders and interpreters miss what is not installed.
var lackingProgram = regexp.MustCompile(`(?m)^.*(: (command )?not found|error while loading shared libraries|No module named|Cannot find module|bad interpreter|env: .*No such file).*$`)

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
		for pause(ctx, heartbeatEvery); ctx.Err() == nil; pause(ctx, heartbeatEvery) {
			check()
			_ = m.InProgress() // if it is lost, the group is done twice and recorded once
		}
	}()
	return ctx, func(err error, handIn func() error) {
		defer stop(nil)
		check()
		if err == nil && ctx.Err() == nil && handIn() == nil {
			_ = m.Ack()
		} else if !errors.Is(context.Cause(ctx), errStalled) { // another worker may have it by now
			_ = m.Nak()
		}
	}
}

func (s *workerSession) judge(ctx context.Context, j job, input runner.Input, workDir string) (r result, err error) {
	// The files stay in workDir, where a second delivery of the same seed cannot touch them.
	shelf, isRemote := history.Shelf{Folder: workDir}, s.local == nil
	job := runner.Job{Stage: s.stages[j.Stage], Solver: j.Solver, Env: j.Env, TimeLimit: j.TimeLimit, Judging: j.Judging, Input: input, Shelf: shelf}
	judged, err := job.Judge(ctx)
	if errors.Is(err, runner.ErrDisturbed) && isRemote {
		return r, err
	} else if err != nil {
		return r, localFault{err}
	}
	if lacking := lackingProgram.FindString(judged.Solver + "\n" + judged.Tools); judged.Verdict != history.Accepted && lacking != "" && isRemote {
		return r, localFault{fmt.Errorf("it lacks something that the case needs: %s", process.Printable(lacking))}
	}
	r.Case = judged.Case
	r.Case.Host = s.identity.Host
	for which := 0; which < len(history.Artifacts) && j.Keep; which++ {
		content, err := os.ReadFile(shelf.Path(history.Artifacts[which]))
		if err == nil {
			r.Artifacts = append(r.Artifacts, artifact{Which: which, Content: content})
		} else if !errors.Is(err, fs.ErrNotExist) {
			return r, localFault{err}
		}
	}
	return r, nil
}

func (s *workerSession) report(ctx context.Context, r report) error {
	room := maxInlineBytes
	for _, result := range r.Results {
		for i, a := range result.Artifacts {
			if len(a.Content) <= room {
				room -= len(a.Content)
				continue
			}
			hash, err := s.client.upload(ctx, a.Content)
			if err != nil {
				return err
			}
			result.Artifacts[i] = artifact{Which: a.Which, Hash: hash}
		}
	}
	for ; ctx.Err() == nil; pause(ctx, heartbeatEvery/2) {
		waiting, stop := context.WithTimeout(ctx, ackWait)
		_, err := s.js.Publish(waiting, s.join.subject("reports"), seal(s.join, r))
		stop()
		if err == nil || errors.Is(err, nats.ErrMaxPayload) {
			return err
		}
	}
	return context.Cause(ctx)
}
