package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver/trace"
)

// A scorer may import any file of the folder, so no list of files tells whether it has changed. It is the same while it
// gives stored answers their stored scores. So is a tester, to which a puppet gives those answers.

const (
	// So many answers are scored again, or only a few if no stored file has changed but what the solver's commands name.
	// Even then an ignored file may have, or one outside the folder.
	manyWitnesses, fewWitnesses = 100, 4
	// They come from the latest runs of each of the latest scorers.
	witnessRuns, recalledScorers = 5, 3
)

// Finding is what behaviour shows of two versions of a tool.
type Finding int

// The findings. A tool is Unsure if there is nothing to try it on, or if it does not repeat itself.
const (
	Unsure Finding = iota
	Agrees
	Differs
)

func (f *Folder) hashRules() string {
	verdicts := f.Config.Verdicts
	illegal, _ := verdicts.IllegalScore.MarshalText() // it cannot fail
	return history.Hash(fmt.Appendln(nil, verdicts.ScorePattern, verdicts.ComplaintPattern, verdicts.ZeroFails, verdicts.IllegalScore.Decided, string(illegal)))
}

func (f *Folder) toolsOf(p *program.Program) history.Tools {
	tools := history.Tools{Scorer: f.HashTool(f.Config.Scorer), Tester: f.HashTool(f.Config.Tester)}
	if f.hasScoringTools() {
		outline := p.Outline(slices.Concat(p.Scorer, p.Tester))
		tools.Rules, tools.Solver, tools.Others = f.hashRules(), outline.Solver, outline.Own+outline.Rest
	}
	return tools
}

// newNames returns Header.Parts for tools that are like no earlier ones, from what marks them out.
func (f *Folder) newNames(marks ...any) map[string]string {
	name := func(command contest.Command) string {
		if len(command) == 0 {
			return f.HashCommand(nil)
		}
		return history.Hash(fmt.Append(nil, marks...))
	}
	return map[string]string{history.ScorerPart: name(f.Config.Scorer), history.TesterPart: name(f.Config.Tester)}
}

// namesSameFiles reports whether the tools' commands, and the files that they name, are those of a run.
func (f *Folder) namesSameFiles(run history.Header) bool {
	scorer, tester := run.Tools.Scorer, run.Tools.Tester
	if run.Tools == (history.Tools{}) {
		scorer, tester = run.Parts[history.ScorerPart], run.Parts[history.TesterPart]
	}
	return run.Parts == nil || scorer == f.HashTool(f.Config.Scorer) && tester == f.HashTool(f.Config.Tester)
}

// Recognise gives a version's tools the names that they have in earlier runs, which come oldest first, if they are the same.
// It needs the folder's lock.
func (f *Folder) Recognise(ctx context.Context, v *Version, past []history.Header, sample Input, jobs int) error {
	if !f.hasScoringTools() {
		return nil
	}
	alike := slices.DeleteFunc(slices.Clone(past), func(run history.Header) bool { return run.Tools != v.Tools })
	groups := slices.Concat(byScorer(alike), byScorer(past))
	if len(groups) == 0 {
		return nil
	}
	stage, err := f.Stage(v.Program)
	if err != nil {
		return err
	}
	defer stage.Close()
	for _, runs := range groups {
		if same, err := f.isScorerOf(ctx, stage, v.Tools, runs, jobs); err != nil || same {
			v.Parts = runs[0].Parts
			return err
		}
	}
	if len(alike) > 0 { // whose names the same files would give
		v.Parts = f.newNames(v.Tools, v.Started)
	}
	if !f.Config.IllegalScore.Decided && f.namesSameFiles(groups[0][0]) { // otherwise they have just been tried
		_, err = f.tryTools(ctx, sample, f.stageBuilt)
		v.Mark = f.tried.Mark
	}
	return err
}

// byScorer returns the latest runs of the latest scorers, each newest first.
func byScorer(past []history.Header) (groups [][]history.Header) {
	for _, run := range slices.Backward(past) {
		at := slices.IndexFunc(groups, func(group []history.Header) bool { return group[0].ScoredLike(run) })
		switch {
		case run.Parts == nil: // it counts under any scorer
		case at < 0 && len(groups) < recalledScorers:
			groups = append(groups, []history.Header{run})
		case at >= 0 && len(groups[at]) < witnessRuns:
			groups[at] = append(groups[at], run)
		}
	}
	return groups
}

func (f *Folder) isScorerOf(ctx context.Context, stage *Stage, tools history.Tools, headers []history.Header, jobs int) (bool, error) {
	store, count := history.In(f.Config.Dir), manyWitnesses
	if tools.Solver = headers[0].Tools.Solver; tools == headers[0].Tools {
		count = fewWitnesses
	}
	var runs []history.Run
	for _, header := range headers {
		if run, err := store.Load(header.Name); err == nil {
			runs = append(runs, run)
		}
	}
	found, err := stage.examine(ctx, f.witnessesOf(store, runs, count), jobs)
	return found == Agrees || found == Unsure && f.namesSameFiles(headers[0]), err
}

// witness is a stored answer, with its score or nil if it was rejected.
type witness struct {
	input Input
	shelf history.Shelf
	score *float64
}

// witnessesOf returns up to count, of which at most a quarter were rejected.
func (f *Folder) witnessesOf(store history.Store, runs []history.Run, count int) (witnesses []witness) {
	rejected := 0
	for _, run := range runs {
		for _, c := range run.Cases {
			c = c.Tries()[0]
			w, canTell := witness{shelf: store.Shelf(run.Name, c), score: c.Score}, c.Verdict == history.Accepted
			if c.Verdict == history.WrongAnswer && c.Message != errFlood.Error() && rejected < count/4 {
				canTell = true
				rejected++
			}
			if canTell && len(witnesses) < count {
				if w.input, canTell = f.StoredInput(store.Folder(run.Name), c); canTell {
					witnesses = append(witnesses, w)
				}
			}
		}
	}
	return witnesses
}

var errDiffers = errors.New("a score differs")

// examine has the stage's tools score stored answers again.
func (s *Stage) examine(ctx context.Context, witnesses []witness, jobs int) (Finding, error) {
	var agreed atomic.Bool
	err := Each(ctx, len(witnesses), jobs, func(ctx context.Context, index, worker int) error {
		found, err := s.hearWitness(ctx, witnesses[index], filepath.Join(s.scratch, fmt.Sprint("witness", worker)))
		switch {
		case err != nil:
			return err
		case found == Differs:
			return errDiffers
		case found == Agrees:
			agreed.Store(true)
		}
		return nil
	})
	switch {
	case errors.Is(err, errDiffers):
		return Differs, nil
	case err == nil && agreed.Load():
		return Agrees, nil
	}
	return Unsure, err
}

func (s *Stage) hearWitness(ctx context.Context, w witness, dir string) (Finding, error) {
	dialogue := w.dialogue(len(s.Tester) > 0)
	if dialogue == nil {
		return Unsure, nil
	}
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o777)); err != nil {
		return Unsure, err
	}
	puppet, err := process.Puppet(filepath.Join(dir, "script"), dialogue)
	if err != nil {
		return Unsure, err
	}
	// Under a budget in iterations, nothing is late.
	untimed := trace.Request{Budget: trace.Budget{Iters: 1}}
	job := Job{Stage: s, Solver: puppet, Env: untimed.Environ(), TimeLimit: time.Second, Input: w.input}
	first, err := job.Judge(ctx)
	if err != nil || sameScore(first.Score, w.score) {
		return Agrees, err
	}
	second, err := job.Judge(ctx)
	if err != nil || !sameScore(first.Score, second.Score) {
		return Unsure, err
	}
	return Differs, nil
}

// dialogue returns nil if the answer has not been kept whole.
func (w witness) dialogue(interactive bool) []process.Message {
	if !interactive {
		answer, err := os.ReadFile(w.shelf.Path(history.Output))
		if err != nil {
			return nil
		}
		return []process.Message{{Out: string(answer)}}
	}
	dialogue := process.ReadDialogue(w.shelf.Path(history.Dialogue))
	if slices.ContainsFunc(dialogue, func(m process.Message) bool { return m.Cut }) {
		return nil
	}
	return dialogue
}

func sameScore(a, b *float64) bool { return a == nil && b == nil || a != nil && b != nil && *a == *b }
