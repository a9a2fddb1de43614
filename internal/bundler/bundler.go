// Package bundler merges a Go program into one file: a submission, or a specialised build for measuring.
//
// It loads the program with its types, settles the branches that a submission
// never takes, marks what is still reachable, copies yaki's searches for each type
// that they are used with, gives everything a name in one package, and copies the
// source text of each live declaration with edits. The result is type-checked under
// the judge's rules and compiled before it is returned.
package bundler

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"os"

	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// Options configures a submission.
type Options struct {
	Judge judges.Judge
	// Set fixes parameters, as name=value.
	Set []string
	// Classes holds values that take the place of those, for some inputs.
	Classes []trace.Class
	// Memory is in bytes. Zero means the judge's.
	Memory int64
	// Fork is the address at which the library is published, if not its module's.
	Fork string
}

// Result is a verified submission.
type Result struct {
	Source []byte
	// Inputs lists the files that it was made from.
	Inputs []string
	// Shrunk says what was given up to fit the judge's size limit, if anything.
	Shrunk string
	// Warnings say where the bundle may differ from its source, or break a contest's rules.
	Warnings []string
}

// Submission bundles the main package in dir.
func Submission(ctx context.Context, dir string, options Options) (Result, error) {
	scratch, err := os.MkdirTemp("", "yaki-bundle")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)
	loaded, err := load(ctx, dir, scratch, judgeTarget(options.Judge))
	if err != nil {
		return Result{}, err
	}
	loaded.locateLibrary(ctx, options.Fork)
	specialised := loaded.anew()
	result, err := specialised.submit(ctx, dir, scratch, options, true)
	if err == nil || len(specialised.copies) == 0 {
		return result, err
	}
	// Specialising is only an optimisation. If the plain bundle fails too, its error is the clearer.
	result, plainErr := loaded.anew().submit(ctx, dir, scratch, options, false)
	result.Warnings = append(result.Warnings, fmt.Sprintf("the searches are left generic, and so a little slower, as specialising them failed: %v", err))
	return result, plainErr
}

func (p *program) submit(ctx context.Context, dir, scratch string, options Options, specialise bool) (Result, error) {
	p.collectUnits()
	if err := p.fixParams(options.Set, options.Classes); err != nil {
		return Result{}, usage.Mistake(err)
	}
	p.fixMemory(cmp.Or(options.Memory, p.judge.Memory))
	if err := p.merge(specialise); err != nil {
		return Result{}, err
	}
	p.warnOfUnusedClasses()
	p.keepRuntimeDefaults()
	if err := cmp.Or(p.refuseConstraintCycles(), p.typeCheck()); err != nil {
		return Result{}, err
	}
	result, err := p.fit()
	if err != nil {
		return Result{}, err
	}
	for _, f := range p.files {
		result.Inputs = append(result.Inputs, f.path)
	}
	p.warnOfRenamedTypes()
	result.Warnings = p.warnings
	return result, p.compile(ctx, dir, scratch, result.Source)
}

// merge makes all the edits that one package needs.
func (p *program) merge(specialise bool) error {
	p.markLive()
	if specialise {
		p.specialise()
	}
	p.applyFolds()
	for _, step := range []func() error{p.refuseAssembly, p.inlineEmbeds, p.keepLoopSemantics, p.spellTypeArguments} {
		if err := step(); err != nil {
			return err
		}
	}
	p.assignNames()
	return nil
}

func (p *program) warn(format string, args ...any) {
	p.warnings = append(p.warnings, fmt.Sprintf(format, args...))
}

// errorAt names a place in the user's source.
func (p *program) errorAt(pos token.Pos, format string, args ...any) error {
	return errorAt(p.fset.Position(pos), format, args...)
}

func errorAt(at token.Position, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", usage.ShortPath(at.Filename), at.Line, fmt.Sprintf(format, args...))
}
