// Package bundle turns a Go program into one file that a judge accepts.
package bundle

import (
	"cmp"
	"context"
	"os"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/usage"
)

// Options configures a bundle.
type Options struct {
	// Judge is "atcoder", "atcoder-2023" or "codingame". Empty means AtCoder.
	Judge string
	// Set fixes parameters at other values than their defaults, as name=value.
	Set []string
	// Memory is the limit that searches size themselves to, in bytes. Zero means the judge's usual one.
	Memory int64
	// Prove runs the bundle against its source and on the clock, in a contest folder that has an input.
	Prove bool
}

// Result is a verified bundle.
type Result struct {
	bundler.Result
	// Proof says what running it has shown.
	Proof []string
}

// Make bundles the main package in dir.
func Make(ctx context.Context, dir string, options Options) (Result, error) {
	judge, err := judges.Find(options.Judge)
	if err != nil {
		return Result{}, usage.Mistake(err)
	}
	folder, err := runner.OpenSource(dir)
	if err != nil {
		return Result{}, err
	}
	config := folder.Config
	options.Memory = cmp.Or(options.Memory, judge.Memory)
	made, err := bundler.Submission(ctx, dir, bundler.Options{
		Judge: judge, Set: append(config.TunedInCode(), options.Set...), Classes: config.ClassesBeside(options.Set), Memory: options.Memory, Fork: config.Fork,
	})
	if err != nil {
		return Result{}, err
	}
	result := Result{Result: made}
	scratch, err := os.MkdirTemp("", "yaki-bundle")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(scratch)
	p := &proof{Result: &result, folder: folder, scratch: scratch}
	if err := p.tryNetwork(ctx, options.Set); err != nil {
		return result, err
	}
	if _, missing := os.Stat(config.Path(contest.FileName)); options.Prove && missing == nil {
		err = p.prove(ctx, options)
	}
	return result, err
}
