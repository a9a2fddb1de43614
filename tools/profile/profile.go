// Package profile shows where a solver's time goes and what its search does.
package profile

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	pprof "github.com/google/pprof/profile"

	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// A solver that ends sooner is run again, as the clock samples only 100 times a second.
const enoughTime, maxPasses = 1900 * time.Millisecond, 40

// Options configures a profile.
type Options struct {
	// Problem names a built-in problem. Empty means the Go solver in Dir.
	Problem, Dir string
	// Input is a file. Empty means the input for Seed.
	Input string
	// Time or Iters replaces the solver's own budget.
	trace.Budget
	// Set holds parameters, as name=value.
	Set []string
	// Tape, if it has a file, makes every pass repeat a timed case.
	Tape trace.Tape
	// Mode is "cpu", "mem" or "trace": what Output holds. With "mem" the functions
	// and lines are ranked by bytes allocated. Empty means "cpu".
	Mode string
	// Output is the file for go tool pprof or go tool trace. The default is
	// cpu.pprof, mem.pprof or trace.out.
	Output string
}

// Report is what a profile found. Shares are from 0 to 1.
type Report struct {
	Title   string  `json:"title"`
	Mode    string  `json:"mode"`
	File    string  `json:"file"`
	Score   float64 `json:"score"`
	Seconds float64 `json:"seconds"`
	Iters   int64   `json:"iters"`
	// CountedScore and CountedIters are those of the second pass, in which moves are counted. It is slower.
	CountedScore float64 `json:"counted_score"`
	CountedIters int64   `json:"counted_iters"`
	// Samples is how many the CPU profile has.
	Samples   int        `json:"samples"`
	Split     Split      `json:"split"`
	Functions []Function `json:"functions"`
	Lines     []Line     `json:"lines"`
	// AllocsPerMove counts the objects put on the heap inside searches, and
	// Allocations are the lines that made them.
	AllocsPerMove float64      `json:"allocs_per_move"`
	Allocations   []Allocation `json:"allocations"`
	// Course has the moves of all searches, and the temperatures, cooling and depths of the first that has each.
	Course
	// Phases has each search by itself, and each calibration, which Course leaves out.
	Phases  []Phase  `json:"phases"`
	Remarks []string `json:"remarks"`

	flames *flame
}

// target is a solver on the input that it is profiled on.
type target struct {
	subject.Subject
	attempt subject.Attempt
	code    subject.Code
	scratch string
}

// defaultFiles has the modes that a user can ask for, each with the usual name of its file.
var defaultFiles = map[trace.Mode]string{trace.CPU: "cpu.pprof", trace.Heap: "mem.pprof", trace.Execution: "trace.out"}

// Run profiles a solver. It times it as it is, and then counts in a second pass,
// so that counting does not show in the profile.
func Run(ctx context.Context, options Options) (*Report, error) {
	mode := cmp.Or(trace.Mode(options.Mode), trace.CPU)
	if defaultFiles[mode] == "" {
		return nil, usage.Unknown("mode", options.Mode, []string{"cpu", "mem", "trace"})
	}
	file := cmp.Or(options.Output, defaultFiles[mode])
	if err := output.Guard(file, output.Report); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "yaki-profile")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var remarks []string
	s, err := subject.Open(ctx, subject.Options{Problem: options.Problem, Dir: options.Dir, FromSource: true, Counts: true, Observer: observe.Into(&remarks)})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	t := target{Subject: s, scratch: scratch}
	t.attempt = subject.Attempt{Settings: runner.Settings{Set: options.Set, Budget: options.Budget, Tape: options.Tape}, Random: &options.Seed}
	if t.attempt.Input, err = s.Input(ctx, options.Input, options.Seed); err != nil {
		return nil, err
	}
	if t.code, err = s.Code(ctx, scratch); err != nil {
		return nil, err
	}
	r := &Report{Title: s.Title(t.attempt.Input), Mode: string(mode), File: file}
	saved, err := r.measure(ctx, t, mode)
	if err != nil {
		return nil, err
	}
	r.annotate(ctx, t)
	r.remark()
	r.Remarks = append(r.Remarks, slices.Compact(remarks)...)
	return r, safefile.Write(r.File, saved)
}

// measure makes all the passes, and returns the file of a mode.
func (r *Report) measure(ctx context.Context, t target, mode trace.Mode) ([]byte, error) {
	times, err := r.time(ctx, t)
	if err != nil {
		return nil, err
	}
	r.Split = split(stacks(times, "cpu", t))
	counting, heap, err := t.sample(ctx, trace.Count)
	if err != nil {
		return nil, err
	}
	log := counting.Log
	counted, _ := log.End()
	r.CountedScore, r.CountedIters = scoreOf(counted), counted.Iters
	r.countAllocations(stacks(heap, "alloc_objects", t), counted, t)
	r.describeSearches(log)
	for _, warning := range counting.Warnings {
		r.Remarks = append(r.Remarks, "The solver warns: "+warning+".")
	}

	ranked, unit := times, "cpu"
	if mode == trace.Heap {
		unit = "alloc_space"
		if _, ranked, err = t.sample(ctx, mode); err != nil {
			return nil, err
		}
	}
	r.rank(stacks(ranked, unit, t), t)
	if mode == trace.Execution {
		solved, err := t.Observe(ctx, t.attempt, mode)
		return solved.Profile, err
	}
	var file bytes.Buffer
	err = ranked.Write(&file)
	return file.Bytes(), err
}

func scoreOf(end trace.End) float64 { return *cmp.Or(end.Score, new(solver.NoScore)) }

func (r *Report) time(ctx context.Context, t target) (*pprof.Profile, error) {
	var passes []*pprof.Profile
	for start := time.Now(); len(passes) == 0 || time.Since(start) < enoughTime && len(passes) < maxPasses; {
		solved, times, err := t.sample(ctx, trace.CPU)
		if err != nil {
			return nil, err
		}
		end, _ := solved.Log.End()
		r.Score, r.Seconds, r.Iters = scoreOf(end), end.Seconds, end.Iters
		passes = append(passes, times)
		for _, sample := range times.Sample {
			r.Samples += int(sample.Value[0])
		}
	}
	return pprof.Merge(passes)
}

// sample solves once in a mode that gives a profile for pprof.
func (t target) sample(ctx context.Context, mode trace.Mode) (runner.Judged, *pprof.Profile, error) {
	solved, err := t.Observe(ctx, t.attempt, mode)
	if err != nil {
		return solved, nil, err
	}
	parsed, err := pprof.ParseData(solved.Profile)
	return solved, parsed, err
}
