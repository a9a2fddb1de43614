package runner

import (
	"context"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/solver/trace"
)

// Repeating is an Executor that gives each job as many solver seeds as it asks for. The first one's files are kept.
type Repeating struct{ Executor }

// Execute implements Executor.
func (r Repeating) Execute(ctx context.Context, jobs []Job, finished func(Job, history.Case) error) error {
	type place struct{ job, repeat int }
	var all []Job
	var places []place
	results, missing := make([][]history.Case, len(jobs)), make([]int, len(jobs))
	for i, job := range jobs {
		missing[i] = max(job.Repeats, 1)
		results[i] = make([]history.Case, missing[i])
		for repeat := range missing[i] {
			one := withSolverSeed(job, repeat)
			one.Index = len(all)
			all, places = append(all, one), append(places, place{i, repeat})
		}
	}
	return r.Executor.Execute(ctx, all, func(one Job, c history.Case) error {
		at := places[one.Index]
		results[at.job][at.repeat] = c
		if missing[at.job]--; missing[at.job] > 0 {
			return nil
		}
		return finished(jobs[at.job], history.Merge(results[at.job]))
	})
}

func withSolverSeed(job Job, repeat int) Job {
	if repeat == 0 {
		return job
	}
	first, _ := trace.ParseRequest(job.Env) // a solver refuses what cannot be read
	later := trace.Request{Budget: trace.Budget{Seed: first.Seed + uint64(repeat)}}
	job.Env, job.Shelf = slices.Concat(job.Env, later.Environ()), history.Shelf{}
	return job
}
