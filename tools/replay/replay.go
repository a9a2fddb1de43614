package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// Options configures a replay.
type Options struct {
	// Stored runs the program that played the case, and not the folder's present one.
	Stored bool
	// Output and Log take the program's two streams.
	Output, Log io.Writer
	observe.Observer
}

// Run feeds a case's recorded input to its solver, and says how the answers compare with the recorded ones.
func Run(ctx context.Context, c Case, options Options) (comparison string, err error) {
	if len(c.turns) == 0 && c.input.Path != "" && len(c.folder.Config.Tester) > 0 {
		return "", usage.Mistake(errors.New("that case's dialogue has not been kept; run it again"))
	}
	c.folder.Observer = options.Observer
	heard, err := c.Heard()
	if err != nil {
		return "", err
	}
	lay := c.stored
	if c.isOwn && !options.Stored {
		lay = func() (*runner.Stage, error) { return build(ctx, c.folder) }
	}
	stage, err := lay()
	if err != nil {
		return "", err
	}
	defer stage.Close()
	spec := stage.Spec(stage.Solver.Fill(runner.Placeholders(c.input, c.Seed, c.shelf)))
	tape, err := c.Replaying()
	if err != nil {
		return "", err
	}
	request := c.Request
	request.Tape, request.Minimize = tape, c.folder.Config.Minimizes()
	if c.isOwn && !options.Stored { // an edit may have moved the anneals
		anneals := c.folder.Anneals(ctx)
		request.Anneals = anneals.Numbered()
		request.Set, _ = anneals.Sift(request.Set)
	}
	spec.Env = append(slices.DeleteFunc(slices.Clone(c.env), trace.IsVariable), request.Environ()...)
	path := filepath.Join(stage.Scratch(), "input")
	if err := os.WriteFile(path, heard, 0o600); err != nil {
		return "", err
	}
	if spec.Stdin, err = os.Open(path); err != nil {
		return "", err
	}
	defer spec.Stdin.Close()
	var answers strings.Builder
	spec.Stdout, spec.Stderr = io.MultiWriter(options.Output, &answers), options.Log
	outcome, err := process.Run(ctx, spec)
	if err == nil && outcome.Failure != "" {
		err = fmt.Errorf("the program ended with %s", outcome.Failure)
	}
	whole := c.wholeTurns()
	comparison = compare(whole, answers.String())
	if len(c.turns) == 0 && c.shelf.Folder != "" {
		comparison = compareOutputs(c.shelf, answers.String())
	}
	if tape.File == "" && c.Iters == 0 {
		comparison += " No clock is on record, so a search under a time limit makes other moves."
	}
	if len(whole) < len(c.turns) {
		comparison += fmt.Sprintf(" The case had %d turns, but the record is cut short at its limit, so the input ended there.", len(c.turns))
	}
	return comparison, err
}

// build builds the folder's solver, and minds no tool.
func build(ctx context.Context, folder *runner.Folder) (stage *runner.Stage, err error) {
	config := folder.Config
	config.Tester, config.Scorer, config.Referee = nil, nil, nil
	err = folder.Exclusively(ctx, func() error {
		if err := folder.Build(ctx); err != nil {
			return err
		}
		stage, err = folder.Stage(folder.Built())
		return err
	})
	return stage, err
}

func compareOutputs(shelf history.Shelf, now string) string {
	was, missing := os.ReadFile(shelf.Path(history.Output))
	if missing != nil {
		return "No output is on record."
	} else if string(was) == now {
		return "The output is as recorded."
	}
	return "The output differs from the recorded one."
}

func compare(turns []process.Turn, answers string) string {
	if len(turns) == 0 {
		return ""
	}
	words := strings.Fields(answers)
	for i, turn := range turns {
		recorded := strings.Fields(turn.Out)
		now := strings.Join(words[:min(len(words), len(recorded))], " ")
		if was := strings.Join(recorded, " "); now != was {
			return fmt.Sprintf("Turn %d is the first that differs: it was %.80q, and is now %.80q. The input after it answers the old one.", i+1, was, now)
		}
		words = words[len(recorded):]
	}
	return fmt.Sprintf("All %d turns are as recorded.", len(turns))
}
