package solver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"time"

	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

// develop is how a solver runs outside a bundle: it obeys the whole request, and tells the tools what it does.
func (solve Solve) develop(limit time.Duration) (float64, error) {
	request, refusal := trace.ReadRequest()
	config := processConfig(limit, request.Budget)
	if request.Describe {
		describe(config.Time)
	}
	config.Threads, config.Memory, config.Check = request.Threads, request.Memory, request.Check
	relaxCollector(config.Memory)
	config.Cancel = cancelOnInterrupt()
	flushTape, err := startGauges(request)
	if err != nil {
		return 0, err
	}
	defer flushTape() // a crash is worth a replay too
	run := NewRun(config)
	run.Pursue(request.Aim)
	remarks := &remarks{run: run, said: map[string]bool{}}
	run.onTurn = func() { remarks.warn(run.tally.warnings) } // a referee kills a bot before it ends
	out, err := recorder.Open(request, run.Glance, flushingWriter{os.Stdout, flushTape})
	if err != nil {
		return 0, err
	}
	if refusal == nil {
		refusal = trace.CheckSet(settings.Params(""), request.Set...)
	}
	if refusal != nil {
		_ = recorder.Close(trace.End{Failure: trace.BadRequest, Message: refusal.Error()}) // the refusal matters more
		exit(2, refusal)
	}
	stop, err := startMode(request)
	if err != nil {
		return 0, err
	}
	began, in := time.Now(), &timedReader{in: os.Stdin}
	score, err := solve.Call(run, NewReader(stdinName, in), out)
	end := endOf(score, err)
	end.Iters, end.Seconds = run.Iters(), time.Since(began).Seconds()
	end.Waited, end.OnTarget = in.waited.Seconds(), run.Reached()
	remarks.conclude(request.Stats)
	stopErr := stop(&end)
	return score, firstError(err, stopErr, recorder.Close(end))
}

type timedReader struct {
	in     io.Reader
	waited time.Duration
}

func (r *timedReader) Read(p []byte) (int, error) {
	began := time.Now()
	n, err := r.in.Read(p)
	r.waited += time.Since(began)
	return n, err
}

func endOf(score float64, err error) trace.End {
	var input *InputError
	switch {
	case errors.As(err, &input):
		end := trace.End{Failure: trace.BadInput, Message: input.Cause, Line: input.Line}
		if input.Name != stdinName {
			end.File = input.Name
		}
		return end
	case errors.Is(err, trace.ErrNoSolution):
		return trace.End{Failure: trace.Unsolved, Message: err.Error()}
	case err != nil:
		return trace.End{Failure: trace.Other, Message: err.Error()}
	case score == NoScore || math.IsNaN(score):
		return trace.End{}
	}
	return trace.End{Score: &score}
}

// remarks prints what a bundle keeps to itself.
type remarks struct {
	run  *Run
	said map[string]bool
}

func (r *remarks) warn(warnings []string) {
	for _, warning := range warnings {
		if !r.said[warning] && !r.run.Checking() { // a check's tiny budgets would always be warned of
			r.said[warning] = true
			fmt.Fprintln(os.Stderr, "warning:", warning)
		}
	}
}

func (r *remarks) conclude(stats bool) {
	r.warn(r.run.Warnings())
	if r.run.Checking() || stats {
		fmt.Fprintln(os.Stderr, "Iters =", r.run.Iters())
	}
}

// describe prints what tools need to know of a solver, and exits.
func describe(limit time.Duration) {
	description := trace.Description{Version: trace.Version, Seconds: limit.Seconds(), Params: settings.Params(""), Rules: trace.HasRules, Aims: true}
	if err := json.NewEncoder(os.Stdout).Encode(description); err != nil {
		exit(1, err)
	}
	os.Exit(0)
}

// cancelOnInterrupt makes the first Ctrl-C end the search. A second one kills
// the process, which may be waiting for input.
func cancelOnInterrupt() <-chan struct{} {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	go func() {
		<-ctx.Done()
		stop()
	}()
	return ctx.Done()
}
