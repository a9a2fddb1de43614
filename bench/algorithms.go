package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/internal/runner"
	"github.com/yaki/yaki/bench/internal/stats"
	"github.com/yaki/yaki/internal/usage"
)

const (
	benchSeedCount = 10
	benchTime      = 300 * time.Millisecond
)

// curveDivisors are the shorter budgets that a page's curves add.
var curveDivisors = []int64{27, 9, 3}

// AlgorithmOptions configures a comparison of algorithms.
type AlgorithmOptions struct {
	// Problem names a built-in problem. Empty means the solver in Dir.
	Problem, Dir string
	// Algos defaults to all that the solver has.
	Algos []string
	// Seeds defaults to ten. Inputs is a folder of files to use instead.
	Seeds  []uint64
	Inputs string
	// Best is a file of names and best known scores. The default is an optima.tsv
	// or best.txt among the Inputs.
	Best string
	// Time is the budget for each case, 300 ms if neither it nor Iters is set.
	Time  time.Duration
	Iters int64
	Set   []string
	Jobs  int
	// Page asks for an HTML report. Its curves take half as long again.
	Page bool
	Observer
}

// Ranking is the algorithms, best first.
type Ranking struct {
	Minimize bool       `json:"minimize"`
	Algos    []Standing `json:"algos"`
	// Budget is the budget of a case, in words.
	Budget string `json:"budget"`
	// Page is the HTML report, if it was asked for.
	Page []byte `json:"-"`
}

// contender is something whose algorithms can be run: a built-in problem or a
// contest folder.
type contender interface {
	algorithms() []string
	// run fills in the runs' cases. Each has its settings, in the same order.
	run(ctx context.Context, runs []history.Run, settings []runner.Settings, workers int, finished func(algo string, c Case)) error
	attachments(run history.Run, c Case) page.Attachments
}

// Algorithms runs several algorithms on the same cases and budget, and ranks them.
func Algorithms(ctx context.Context, options AlgorithmOptions) (Ranking, error) {
	if options.Inputs != "" && len(options.Seeds) > 0 {
		return Ranking{}, usage.Mistake(errors.New("give seeds or a folder of inputs, not both"))
	}
	workers, err := options.workers(options.Jobs)
	if err != nil {
		return Ranking{}, err
	}
	var set caseSet
	if options.Iters <= 0 {
		options.Time = cmp.Or(options.Time, benchTime)
	}
	if options.Problem != "" {
		set, err = builtInCases(options)
	} else {
		set, err = folderCases(ctx, options, workers)
	}
	defer set.close()
	if err != nil {
		return Ranking{}, err
	}
	known, err := bestKnown(options, set.inputs)
	if err != nil {
		return Ranking{}, usage.Mistake(err)
	}
	algos, err := chooseAlgorithms(options.Algos, set.algorithms())
	if err != nil {
		return Ranking{}, usage.Mistake(err)
	}

	divisors := []int64{1}
	if options.Page {
		divisors = append(divisors, curveDivisors...)
	}
	var runs []history.Run
	var settings []runner.Settings
	for _, divisor := range divisors {
		for _, algo := range algos {
			s := runner.Settings{Set: append(slices.Clone(options.Set), "algo="+algo), Time: options.Time / time.Duration(divisor), Iters: (options.Iters + divisor - 1) / divisor}
			runs, settings = append(runs, history.Run{Header: history.Header{Name: algo, Minimize: set.minimize, Set: s.Set}}), append(settings, s)
		}
	}
	ranking := Ranking{Minimize: set.minimize, Budget: options.Time.String()}
	if options.Iters > 0 {
		ranking.Budget = fmt.Sprint(options.Iters, " iterations")
	}
	failing := map[string]bool{}
	done, total := 0, len(runs)*len(set.inputs)
	status := fmt.Sprintf("%d algorithms, %d cases, %s each", len(algos), len(set.inputs), ranking.Budget)
	options.progress(0, total, "%s", status)
	err = set.run(ctx, runs, settings, workers, func(algo string, c Case) {
		if done++; c.Score == nil && !failing[algo] {
			failing[algo] = true
			options.notice("%s fails, first on case %s: %s: %s", algo, c.Name(), c.Verdict, c.Message)
		}
		options.progress(done, total, "%s", status)
	})
	if ctx.Err() != nil {
		return ranking, errors.New("interrupted")
	} else if err != nil {
		return ranking, err
	}
	field := stats.NewField(set.minimize, runs[:len(algos)]...)
	ranking.Algos = field.Standings(runs[:len(algos)], known)
	if options.Page {
		ranking.Page, err = page.Render(page.Content{
			Title: cmp.Or(options.Problem, "Your solver") + ": " + status, Field: field, Known: known,
			Runs: runs[:len(algos)], Timed: runs, Attachments: set.attachments,
		})
	}
	return ranking, err
}

// caseSet is a contender with its inputs.
type caseSet struct {
	contender
	inputs   []runner.Input
	minimize bool
	cleanUp  func()
}

func (s *caseSet) close() {
	if s.cleanUp != nil {
		s.cleanUp()
	}
}

func chooseAlgorithms(asked, available []string) (chosen []string, err error) {
	if len(available) == 0 {
		return nil, errors.New(`the solver has no algorithms to compare; declare them with solver.Choice("algo", …), or name a built-in problem`)
	} else if len(asked) == 0 {
		return available, nil
	}
	for _, algo := range asked {
		if !slices.Contains(available, algo) {
			return nil, fmt.Errorf("unknown algo %q; choose from %s", algo, strings.Join(available, ", "))
		} else if !slices.Contains(chosen, algo) {
			chosen = append(chosen, algo)
		}
	}
	return chosen, nil
}
