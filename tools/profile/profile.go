// Package profile shows where a solver's time goes and what its search does.
package profile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	pprof "github.com/google/pprof/profile"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
)

// A solver that ends sooner is run again, as the clock samples only 100 times a second.
const enoughTime, maxPasses = 1900 * time.Millisecond, 40

// Options configures a profile.
type Options struct {
	// Problem names a built-in problem. Empty means the Go solver in Dir.
	Problem, Dir string
	// Input is a file. Empty means the input for Seed.
	Input string
	Seed  uint64
	// Time or Iters replaces the solver's own budget.
	Time  time.Duration
	Iters int64
	// Set holds parameters, as name=value.
	Set []string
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
	Moves         []Move       `json:"moves"`
	// Illegal is the share of draws that gave no move.
	Illegal float64 `json:"illegal"`
	// Temperatures are those of the first anneal, if there was one.
	Temperatures *Temperatures `json:"temperatures,omitempty"`
	Cooling      []Moment      `json:"cooling"`
	Depths       []Depth       `json:"depths"`
	Remarks      []string      `json:"remarks"`

	flames *flame
}

// target is a solver on the input that it is profiled on.
type target struct {
	subject.Subject
	attempt subject.Attempt
	code    subject.Code
	scratch string
}

// pass solves once, and leaves the mode's file in the scratch folder.
func (t target) pass(ctx context.Context, mode string) (probe.Record, error) {
	return t.Observe(ctx, t.attempt, mode, t.scratch)
}

// Run profiles a solver. It times it as it is, and then counts in a second pass,
// so that counting does not show in the profile.
func Run(ctx context.Context, options Options) (*Report, error) {
	options.Mode = cmp.Or(options.Mode, probe.CPU)
	if !slices.Contains([]string{probe.CPU, probe.Memory, probe.Trace}, options.Mode) {
		return nil, usage.Mistake(fmt.Errorf("unknown mode %q; choose from cpu, mem, trace", options.Mode))
	}
	scratch, err := os.MkdirTemp("", "yaki-profile")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var remarks []string
	s, err := subject.Open(ctx, subject.Options{Problem: options.Problem, Dir: options.Dir, FromSource: true, Notice: func(message string) { remarks = append(remarks, message) }})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	t := target{Subject: s, scratch: scratch}
	t.attempt = subject.Attempt{Settings: runner.Settings{Set: options.Set, Time: options.Time, Iters: options.Iters}, Random: &options.Seed}
	if t.attempt.Input, err = s.Input(ctx, options.Input, options.Seed); err != nil {
		return nil, err
	}
	if t.code, err = s.Code(ctx, scratch); err != nil {
		return nil, err
	}
	title := s.Facts().Name + " on " + cmp.Or(usage.ShortPath(t.attempt.Input.Path), fmt.Sprint("seed ", options.Seed))
	r := &Report{Title: title, Mode: options.Mode, File: cmp.Or(options.Output, probe.FileName(options.Mode))}
	times, err := r.time(ctx, t, scratch)
	if err != nil {
		return nil, err
	}
	counted, heap, err := measure(ctx, t, probe.Count, scratch)
	if err != nil {
		return nil, err
	}
	ranked, unit := times, "cpu"
	switch options.Mode {
	case probe.Memory:
		_, ranked, err = measure(ctx, t, probe.Memory, scratch)
		unit = "alloc_space"
	case probe.Trace:
		_, err = t.pass(ctx, probe.Trace)
	default:
		err = writeProfile(times, filepath.Join(scratch, probe.FileName(probe.CPU)))
	}
	if err != nil {
		return nil, err
	}
	saved, err := os.ReadFile(filepath.Join(scratch, probe.FileName(options.Mode)))
	if err == nil {
		err = safefile.Write(r.File, saved)
	}
	r.Split = split(stacks(times, "cpu", t))
	r.rank(stacks(ranked, unit, t), t)
	r.countAllocations(stacks(heap, "alloc_objects", t), counted, t)
	r.CountedScore, r.CountedIters = counted.Score, counted.Iters
	r.describeSearch(counted)
	r.annotate(ctx, t)
	r.remark()
	r.Remarks = append(r.Remarks, slices.Compact(remarks)...)
	return r, err
}

func (r *Report) time(ctx context.Context, t target, scratch string) (*pprof.Profile, error) {
	var passes []*pprof.Profile
	for start := time.Now(); len(passes) == 0 || time.Since(start) < enoughTime && len(passes) < maxPasses; {
		record, times, err := measure(ctx, t, probe.CPU, scratch)
		if err != nil {
			return nil, err
		}
		r.Score, r.Seconds, r.Iters, passes = record.Score, record.Seconds, record.Iters, append(passes, times)
		for _, sample := range times.Sample {
			r.Samples += int(sample.Value[0])
		}
	}
	return pprof.Merge(passes)
}

func measure(ctx context.Context, t target, mode, scratch string) (probe.Record, *pprof.Profile, error) {
	record, err := t.pass(ctx, mode)
	if err != nil {
		return record, nil, err
	}
	content, err := os.ReadFile(filepath.Join(scratch, probe.FileName(mode)))
	if err != nil {
		return record, nil, err
	}
	parsed, err := pprof.ParseData(content)
	return record, parsed, err
}

func writeProfile(p *pprof.Profile, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(p.Write(file), file.Close())
}
