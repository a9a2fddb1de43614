package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
)

// Ways to put a score on a scale.
const (
	Raw      = "raw"
	Relative = "relative"
	Rank     = "rank"
	Log      = "log"
)

// Scale says how two scores compare.
type Scale struct {
	// Offset is taken off each before their ratio is taken.
	Offset float64
	// Scoring is what rankings and verdicts go by.
	Scoring string
}

// ScaleOf returns that of a folder, which may be nil.
func ScaleOf(config *contest.Config) Scale {
	if config == nil {
		return Scale{Scoring: Raw}
	}
	return Scale{config.ScoreOffset, cmp.Or(config.Scoring, Raw)}
}

// ForBenchmark makes all instances weigh the same, as those of a set may differ in size by any factor.
func (s Scale) ForBenchmark() Scale {
	if s.Scoring != Log {
		s.Scoring = Relative
	}
	return s
}

// Field holds every score achieved on each input, by its Key.
type Field struct {
	Minimize bool
	Scale
	// The scores are signed so that higher is better. A failure is -Inf.
	results map[string]*results
}

// results are those on one input.
type results struct {
	scores []float64
	best   float64
	// bestTry may lie beyond the best case, which is a mean.
	bestTry float64
}

// NewField gathers the scores of runs. Relative scores are then shares of the best try, since a mean close to zero would blow them up.
func NewField(minimize bool, runs ...history.Run) *Field {
	f := &Field{Minimize: minimize, Scale: Scale{Scoring: Relative}, results: map[string]*results{}}
	for _, run := range runs {
		for _, c := range run.Cases {
			f.Add(c)
			_, bestTry := f.extremes(scoresOfTries(c))
			f.on(c.Key()).bestTry = max(f.on(c.Key()).bestTry, bestTry)
		}
	}
	return f
}

// FieldOf gathers the scores in a history that compare with those of some runs: they have the same objective and the same tools.
func FieldOf(all history.Skimmed, like ...history.Header) *Field {
	f, byInput := NewField(like[0].Minimize), make([]*results, len(all.Inputs))
	runs := slices.DeleteFunc(slices.Clone(all.Runs), func(run history.SkimmedRun) bool {
		return run.Minimize != f.Minimize || !slices.ContainsFunc(like, run.ScoredLike)
	})
	counts := make([]int, len(all.Inputs))
	for _, run := range runs {
		for _, brief := range run.Briefs {
			counts[brief.Input]++
		}
	}
	for i, input := range all.Inputs {
		byInput[i] = f.on(input)
		byInput[i].scores = make([]float64, 0, counts[i])
	}
	for _, run := range runs {
		for _, brief := range run.Briefs {
			merit := f.sign() * brief.Score
			if math.IsNaN(merit) {
				merit = math.Inf(-1)
			}
			byInput[brief.Input].add(merit)
		}
	}
	return f
}

func (f *Field) on(input string) *results {
	if f.results[input] == nil {
		f.results[input] = &results{best: math.Inf(-1), bestTry: math.Inf(-1)}
	}
	return f.results[input]
}

func (r *results) add(merit float64) { r.scores, r.best = append(r.scores, merit), max(r.best, merit) }

// Add enters one more outcome.
func (f *Field) Add(c history.Case) { f.on(c.Key()).add(f.merit(c)) }

func (f *Field) merit(c history.Case) float64 {
	if c.Score == nil {
		return math.Inf(-1)
	}
	return f.sign() * *c.Score
}

func (f *Field) sign() float64 {
	if f.Minimize {
		return -1
	}
	return 1
}

func (f *Field) best(c history.Case) float64 { return max(f.merit(c), f.on(c.Key()).best) }

// IsBest reports whether a case succeeded and nothing has beaten it.
func (f *Field) IsBest(c history.Case) bool { return c.Score != nil && f.merit(c) == f.best(c) }

// Relative is yours/best when maximising and best/yours when minimising, in
// percent. It stays within 0 to 100 for zero and negative scores. A failure is 0.
func (f *Field) Relative(c history.Case) float64 {
	zero := f.sign() * f.Offset
	switch own, best := f.merit(c)-zero, max(f.best(c), f.on(c.Key()).bestTry)-zero; {
	case c.Score == nil:
		return 0
	case best > 0:
		return 100 * max(0, own/best)
	case best < 0:
		return 100 * best / own
	default:
		return 100 / (1 - own)
	}
}

// Rank is the share of the other results on the input that a case beats, with
// ties halved, in percent.
func (f *Field) Rank(c history.Case) float64 {
	own, others, beaten := f.merit(c), -1.0, -0.5 // the case itself is in the field
	for _, score := range f.on(c.Key()).scores {
		others++
		if own > score {
			beaten++
		} else if own == score {
			beaten += 0.5
		}
	}
	if c.Score == nil {
		return 0
	} else if others < 1 {
		return 100
	}
	return 100 * beaten / others
}

// CheckScoring refuses an unknown name.
func CheckScoring(name string) error {
	if !slices.Contains([]string{Raw, Relative, Rank, Log}, name) {
		return fmt.Errorf("unknown scoring %q; choose from raw, relative, rank, log", name)
	}
	return nil
}
