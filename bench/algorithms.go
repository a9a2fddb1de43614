package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

const benchSeedCount = 10

// curveDivisors are the shorter budgets that a page's curves add.
var curveDivisors = []int64{27, 9, 3}

// AlgorithmOptions configures a comparison of algorithms.
type AlgorithmOptions struct {
	// Problem names a built-in problem. Empty means the solver in Dir.
	Problem, Dir string
	// Algos defaults to all that the solver has.
	Algos []string
	// Vary holds entries such as width=10,100. Every combination is ranked.
	Vary []string
	// Repeats is how many solver seeds each input gets.
	Repeats int
	// Seeds defaults to ten. Inputs is a folder of files to use instead.
	Seeds  []uint64
	Inputs string
	// Best is a file of names and best known scores. The default is an optima.tsv
	// or best.txt among the Inputs.
	Best string
	// Time is the budget for each case, 300 ms if neither it nor Iters is set.
	trace.Budget
	Set  []string
	Jobs int
	// Page asks for an HTML report. Its curves take half as long again.
	Page bool
	observe.Observer
}

// Ranking is the algorithms, best first.
type Ranking struct {
	Minimize bool             `json:"minimize"`
	Algos    []stats.Standing `json:"algos"`
	// Budget is the budget of a case, in words.
	Budget string `json:"budget"`
	// Page is the HTML report, if it was asked for.
	Page []byte `json:"-"`
}

// benchmark is a comparison of algorithms at work.
type benchmark struct {
	AlgorithmOptions
	subject  subject.Subject
	inputs   []runner.Input
	variants []variant
	// runs has one run for each algorithm at the full budget, and then those at each shorter one.
	runs     []history.Run
	settings []runner.Settings
	// kept holds the outcomes at the full budget, by algorithm and seed, if a page is wanted.
	kept map[string]map[uint64]subject.Outcome
}

// Algorithms runs several algorithms on the same cases and budget, and ranks them.
func Algorithms(ctx context.Context, options AlgorithmOptions) (ranking Ranking, err error) {
	if options.Inputs != "" && len(options.Seeds) > 0 {
		return ranking, usage.Mistake(errors.New("give seeds or a folder of inputs, not both"))
	}
	workers, err := runner.Jobs(options.Observer, options.Jobs)
	if err != nil {
		return ranking, err
	}
	if options.Iters <= 0 {
		options.Time = cmp.Or(options.Time, subject.ShortTime)
	}
	b := &benchmark{AlgorithmOptions: options, kept: map[string]map[uint64]subject.Outcome{}}
	if b.subject, err = subject.Open(ctx, subject.Options{Problem: options.Problem, Dir: options.Dir, Workers: workers, Observer: options.Observer}); err != nil {
		return ranking, err
	}
	defer b.subject.Close()
	if folder := b.subject.Facts().Folder; folder != nil && folder.HasGames(ctx) {
		return ranking, usage.Mistake(runner.ErrBot)
	}
	if b.variants, err = variantsOf(options, b.subject.Facts().Params, b.subject.Facts().Algorithms()); err != nil {
		return ranking, usage.Mistake(err)
	}
	if err := b.findInputs(ctx); err != nil {
		return ranking, err
	}
	known, err := bestKnown(options, b.inputs)
	if err != nil {
		return ranking, usage.Mistake(err)
	}
	ranking = Ranking{Minimize: b.subject.Facts().Minimize, Budget: options.Time.String()}
	if options.Iters > 0 {
		ranking.Budget = fmt.Sprint(options.Iters, " iterations")
	}
	status := fmt.Sprintf("%d algorithms, %d cases, %s each", len(b.variants), len(b.inputs), ranking.Budget)
	b.plan()
	if err := b.run(ctx, status); ctx.Err() != nil {
		return ranking, errors.New("interrupted")
	} else if err != nil {
		return ranking, err
	}
	full := b.runs[:len(b.variants)]
	warnOfOddOptima(known, full, options.Observer)
	field := stats.NewField(ranking.Minimize, full...)
	ranking.Algos = field.Standings(full, known)
	if options.Page {
		ranking.Page, err = page.Render(page.Content{
			Title: cmp.Or(options.Problem, "Your solver") + ": " + status, Field: field, Known: known, Runs: full, Timed: b.runs,
			Attachments: func(run history.Run, c history.Case) page.Attachments { return b.attachments(ctx, run, c) },
		})
	}
	return ranking, err
}

func (b *benchmark) findInputs(ctx context.Context) (err error) {
	if b.Inputs != "" {
		b.inputs, err = inputsIn(ctx, b.subject, b.Inputs, b.Best)
	} else {
		b.inputs, err = b.subject.Inputs(ctx, contest.ChooseSeeds(b.Seeds, func() contest.Seeds { return b.subject.Seeds(benchSeedCount) }))
	}
	return err
}

func (b *benchmark) plan() {
	divisors := []int64{1}
	if b.Page {
		divisors = append(divisors, curveDivisors...)
	}
	for _, divisor := range divisors {
		for _, v := range b.variants {
			s := runner.Settings{Set: slices.Concat(b.Set, v.set), Budget: runner.Scaled(b.Budget, 1/float64(divisor))}
			header := history.Header{Name: v.name, Minimize: b.subject.Facts().Minimize, Set: s.Set}
			b.runs = append(b.runs, history.Run{Header: header, Cases: make([]history.Case, len(b.inputs))})
			b.settings = append(b.settings, s)
			b.kept[v.name] = map[uint64]subject.Outcome{}
		}
	}
}

// run takes the algorithms in turn on each input, so that a slow spell of the machine falls on all alike.
func (b *benchmark) run(ctx context.Context, status string) (err error) {
	if err := b.subject.Freeze(ctx, b.settings[0], b.inputs[0]); err != nil {
		return err
	}
	var attempts []subject.Attempt
	repeats := max(b.Repeats, 1)
	for _, input := range b.inputs {
		for repeat := range repeats {
			for i, settings := range b.settings {
				attempts = append(attempts, subject.Attempt{Settings: settings, Input: input, Repeat: repeat, Keep: b.Page && repeat == 0 && i < len(b.variants)})
			}
		}
	}
	cases := make([]history.Case, len(attempts))
	done, failing := 0, map[string]bool{}
	b.Advance(0, len(attempts), "%s", status)
	err = b.subject.Try(ctx, attempts, func(i int, outcome subject.Outcome) error {
		run := &b.runs[i%len(b.runs)]
		cases[i] = outcome.Case
		if attempts[i].Keep {
			b.kept[run.Name][outcome.Seed] = outcome
		}
		if outcome.Score == nil && !failing[run.Name] {
			failing[run.Name] = true
			b.Notice("%s fails, first on case %s: %s: %s", run.Name, outcome.Name(), outcome.Verdict, outcome.Message)
		}
		done++
		b.Advance(done, len(attempts), "%s", status)
		return nil
	})
	if err != nil {
		return err
	}
	for at, block := range slices.Collect(slices.Chunk(cases, repeats*len(b.runs))) {
		for i, run := range b.runs {
			var own []history.Case
			for repeat := range repeats {
				own = append(own, block[repeat*len(b.runs)+i])
			}
			run.Cases[at] = history.Merge(own)
		}
	}
	return nil
}

func (b *benchmark) attachments(ctx context.Context, run history.Run, c history.Case) page.Attachments {
	input := b.inputs[slices.IndexFunc(b.inputs, func(input runner.Input) bool { return input.Seed == c.Seed })]
	outcome := b.kept[run.Name][c.Seed]
	text, readErr := os.ReadFile(input.Path)
	drawing, drawErr := b.subject.Draw(ctx, input, outcome.Output)
	if err := errors.Join(readErr, drawErr); err != nil {
		outcome.Log += fmt.Sprint("\nno picture: ", err)
	}
	return page.Attachments{Log: outcome.Log, SVG: drawing.SVG, HTML: drawing.HTML, Input: string(text), Output: string(outcome.Output)}
}
