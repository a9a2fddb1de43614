// Package bundle turns a Go program into one file that a judge accepts.
//
// It loads the program with its types, settles the branches that a submission
// never takes, marks what is still reachable, gives everything a name in one
// package, and copies the source text of each live declaration with edits. The
// result is type-checked under the judge's rules and compiled before it is
// returned.
package bundle

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/internal/judges"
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
}

// Result is a verified bundle.
type Result struct {
	Source []byte
	// Inputs lists the files that it was made from.
	Inputs []string
	// Shrunk says what was given up to fit the judge's size limit, if anything.
	Shrunk string
}

// Make bundles the main package in dir.
func Make(ctx context.Context, dir string, options Options) (Result, error) {
	judge, err := judges.Find(options.Judge)
	if err != nil {
		return Result{}, usage.Mistake(err)
	}
	scratch, err := os.MkdirTemp("", "yaki-bundle")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)

	p, err := load(ctx, dir, scratch, judge)
	if err != nil {
		return Result{}, err
	}
	p.collectUnits()
	if err := p.fixParams(options.Set); err != nil {
		return Result{}, usage.Mistake(err)
	}
	p.fixMemory(cmp.Or(options.Memory, judge.Memory))
	p.markLive()
	p.specialise()
	for _, step := range []func() error{p.refuseAssembly, p.inlineEmbeds, p.keepLoopSemantics, p.spellTypeArguments} {
		if err := step(); err != nil {
			return Result{}, err
		}
	}
	p.assignNames()
	if err := p.typeCheck(); err != nil {
		return Result{}, err
	}
	result, err := p.fit()
	if err != nil {
		return Result{}, err
	}
	for _, f := range p.files {
		result.Inputs = append(result.Inputs, f.path)
	}
	return result, p.compile(ctx, dir, scratch, result.Source)
}

// errorAt names a place in the user's source.
func (p *program) errorAt(pos token.Pos, format string, args ...any) error {
	return errorAt(p.fset.Position(pos), format, args...)
}

func errorAt(at token.Position, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", shortPath(at.Filename), at.Line, fmt.Sprintf(format, args...))
}

func shortPath(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
