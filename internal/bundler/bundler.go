// Package bundler merges a Go program into one file: a submission, or a specialised build for measuring.
//
// It loads the program with its types, settles the branches that a submission
// never takes, marks what is still reachable, copies yaki's searches for each type
// that they are used with, gives everything a name in one package, and copies the
// source text of each live declaration with edits. Package lower then suits that to an
// older Go. The result is type-checked under the judge's rules and compiled before it is returned.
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
	// Shrunk says what was given up to fit the judge's size limit, if anything.
	Shrunk string
	// Warnings say where the bundle may differ from its source, or break a contest's rules.
	Warnings []string

	judge judges.Judge
}

// Submission bundles the main package in dir.
func Submission(ctx context.Context, dir string, options Options) (Result, error) {
	scratch, err := os.MkdirTemp("", "yaki-bundle")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)
	loaded, err := loadWithAnyGo(ctx, dir, judgeTarget(options.Judge), func(to target) (*program, error) { return load(ctx, dir, scratch, to) })
	if err != nil {
		return Result{}, err
	}
	loaded.locateLibrary(ctx, options.Fork)
	// Specialising is only an optimisation, so less of it is tried while the bundle fails, as by its size.
	var result Result
	var lastErr error
	for _, scope := range []specialising{searchesAndBorrowed, searchesOnly, nothing} {
		if scope == searchesAndBorrowed && !loaded.borrows() {
			continue
		}
		p := loaded.anew()
		p.scope = scope
		if result, err = p.submit(ctx, dir, scratch, options); err == nil && scope == nothing {
			result.Warnings = append(result.Warnings, fmt.Sprintf("the searches are left generic, and so a little slower, as specialising them failed: %v", lastErr))
		}
		if err == nil || len(p.copies) == 0 {
			break
		}
		lastErr = err
	}
	return result, err
}

func (p *program) submit(ctx context.Context, dir, scratch string, options Options) (Result, error) {
	p.collectUnits()
	anneals := p.findAnneals()
	set, outdated := anneals.Sift(options.Set)
	if len(outdated) > 0 {
		p.warn("%s", OutdatedWarning(outdated))
	}
	if err := p.fixParams(set, options.Classes); err != nil {
		return Result{}, usage.Mistake(err)
	}
	p.nameAnneals(anneals)
	p.fixConstant(solverPath+".judgeMemory", fmt.Sprint(cmp.Or(options.Memory, p.judge.Memory)))
	if err := p.merge(); err != nil {
		return Result{}, err
	}
	p.warnOfUnusedClasses()
	p.keepRuntimeDefaults()
	if err := p.typeCheck(); err != nil {
		return Result{}, err
	}
	result, err := p.fit()
	if err != nil {
		return Result{}, err
	}
	p.warnOfRenamedTypes()
	result.judge = p.judge
	if err := result.Build(ctx, dir, os.DevNull, p.env...); err != nil {
		return Result{}, fmt.Errorf("the bundle does not compile: %w", err)
	}
	err = p.compileWithJudgesModules(ctx, scratch, result.Source)
	result.Warnings = p.warnings
	return result, err
}

// merge makes all the edits that one package needs.
func (p *program) merge() error {
	p.markLive()
	if p.scope != nothing {
		p.specialise()
	}
	p.applyFolds()
	if err := p.inlineEmbeds(); err != nil {
		return err
	}
	p.refuseAssembly()
	p.refuseConstraintCycles()
	p.keepLoopSemantics()
	p.useStandInMethods()
	p.spellTypeArguments()
	p.assignNames()
	return nil
}

// refuse notes something that the judge cannot take. All such are reported together.
func (p *program) refuse(pos token.Pos, format string, args ...any) {
	p.refusals = append(p.refusals, p.errorAt(pos, format, args...))
}

func (p *program) warn(format string, args ...any) {
	p.warnings = append(p.warnings, fmt.Sprintf(format, args...))
}

// errorAt names a place in the user's source.
func (p *program) errorAt(pos token.Pos, format string, args ...any) error {
	return errorAt(p.fset.Position(pos), format, args...)
}

// placedError is a fault at a line of the source.
type placedError struct {
	at      token.Position
	message string
}

func (e placedError) Error() string {
	return fmt.Sprintf("%s:%d: %s", usage.ShortPath(e.at.Filename), e.at.Line, e.message)
}

func errorAt(at token.Position, format string, args ...any) error {
	return placedError{at, fmt.Sprintf(format, args...)}
}
