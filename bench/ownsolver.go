package bench

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/internal/runner"
	"github.com/yaki/yaki/internal/contest"
)

// ownSolver runs the algorithms of a contest folder's solver. The runs go into a
// store of their own, which is thrown away.
type ownSolver struct {
	folder *runner.Folder
	inputs []runner.Input
	algos  []string
}

func folderCases(ctx context.Context, options AlgorithmOptions, workers int) (set caseSet, err error) {
	o := &ownSolver{}
	if o.folder, err = runner.Open(cmp.Or(options.Dir, ".")); err != nil {
		return set, err
	}
	err = o.folder.Exclusively(ctx, func() (err error) {
		if err := o.folder.Build(ctx); err != nil {
			return err
		}
		for _, param := range o.folder.Params(ctx) {
			if param.Name == "algo" {
				o.algos = param.Choices
			}
		}
		if options.Inputs != "" {
			o.inputs, err = inputsIn(options.Inputs, options.Best)
			return err
		}
		o.inputs, err = o.folder.Inputs(ctx, chosenSeeds(options.Seeds, func() contest.Seeds {
			seeds := o.folder.DefaultSeeds(benchSeedCount)
			return seeds[:min(len(seeds), benchSeedCount)]
		}), workers)
		return err
	})
	if err != nil {
		return set, err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(o.folder.Store.Dir), "bench")
	o.folder.Store = history.Store{Dir: scratch}
	return caseSet{o, o.inputs, o.folder.Config.Objective == "min", func() { _ = os.RemoveAll(scratch) }}, err
}

func (o *ownSolver) algorithms() []string { return o.algos }

func (o *ownSolver) run(ctx context.Context, runs []history.Run, settings []runner.Settings, workers int, finished func(string, Case)) error {
	headers := make([]*history.Header, len(runs))
	err := o.folder.Exclusively(ctx, func() error {
		for i := range runs {
			version, err := o.folder.Current(ctx, settings[i])
			if err != nil {
				return err
			}
			// The runs at the full budget come first, and get the plain names.
			if version.Name = runs[i].Name; o.folder.Store.Has(version.Name) {
				version.Name += fmt.Sprint(" ", i)
			}
			if err := version.Save(o.folder.Store); err != nil {
				return err
			}
			headers[i] = &version.Header
		}
		return nil
	})
	if err != nil {
		return err
	}
	var jobs []runner.Job
	for _, input := range o.inputs {
		for _, header := range headers {
			jobs = append(jobs, runner.Job{Run: header, Input: input})
		}
	}
	err = runner.Pool{Folder: o.folder, Workers: workers}.Execute(ctx, jobs, func(job runner.Job, c Case) error {
		run := &runs[slices.Index(headers, job.Run)]
		run.Cases = append(run.Cases, c)
		finished(run.Name, c)
		return nil
	})
	for _, run := range runs {
		slices.SortFunc(run.Cases, func(a, b Case) int { return cmp.Compare(a.Seed, b.Seed) })
	}
	return err
}

func (o *ownSolver) attachments(run history.Run, c Case) page.Attachments {
	return storedAttachments(o.folder.Store, run, c)
}
