package runner

import (
	"context"
	"fmt"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

const trialFormat = 1

// trialRecord is what a folder's tools have been seen to do.
type trialRecord struct {
	Format int `json:"format"`
	// Tools is a hash of those that were tried.
	Tools string `json:"tools"`
	// Mark is the score that they gave to nonsense, if any.
	Mark *float64 `json:"mark"`
	// SawMark says that a solver has had that score since, and SawNegative that a legal answer has scored below zero.
	SawMark     bool `json:"saw_mark"`
	SawNegative bool `json:"saw_negative"`
}

func (f *Folder) recallTrial() {
	f.tried, _, _ = yakidir.Read[trialRecord](f.Own().Trial(), trialFormat) // without it, the tools are tried again
}

func (f *Folder) keepTrial() {
	f.tried.Format = trialFormat
	if f.Own().Make() == nil {
		_ = yakidir.Write(f.Own().Trial(), f.tried) // at worst, the tools are tried again
	}
}

// markOf returns the score by which a tool has marked nonsense, if it has. A bad exit says enough by itself, and
// a positive score may be that of a tool that reads little.
func markOf(said statement) *float64 {
	if said.scored && said.complaint == "" && said.score <= 0 {
		return &said.score
	}
	return nil
}

// observe notes what a case shows of the range of scores, and reports whether that is new.
func (t *trialRecord) observe(c history.Case) bool {
	before := *t
	t.SawMark = t.SawMark || c.Marked
	t.SawNegative = t.SawNegative || c.Score != nil && *c.Score < 0
	return *t != before
}

// isInDoubt holds once a solver has had the mark, if a very good answer could have it too. Scores are taken to be
// at least 0 until one is seen below.
func (t trialRecord) isInDoubt(mark float64, minimize bool) bool {
	return t.SawMark && (minimize && mark == 0 || t.SawNegative)
}

// decidingLines says how yaki.toml can settle what a mark means.
func decidingLines(mark float64) string {
	lines := []string{fmt.Sprintf("illegal_score = %v if no legal answer can have it", mark)}
	if mark == 0 {
		lines = []string{"zero_fails = true if no legal answer can score 0", "illegal_score = 0 if 0 is illegal only when the tools print a reason"}
	}
	return fmt.Sprintf(`write in %s %s, or illegal_score = "none" if it is always legal`, contest.FileName, strings.Join(lines, ", "))
}

// Careful is an Executor that stops where a score could mean either an illegal answer or a very good one.
type Careful struct {
	Executor
	Folder *Folder
}

// Execute implements Executor.
func (c Careful) Execute(ctx context.Context, jobs []Job, finished func(Job, history.Case) error) error {
	return c.Executor.Execute(ctx, jobs, func(job Job, result history.Case) error {
		if err := c.Folder.admit(result, job.Stage.Rules); err != nil {
			return err
		}
		return finished(job, result)
	})
}

// minimizes holds only if the user has said so, or the solver is still the template's.
func (f *Folder) minimizes() bool {
	return f.Config.Minimizes() && f.Config.RequireObjective() == nil
}

func (f *Folder) admit(c history.Case, rules Rules) error {
	if rules.Mark == nil || !rules.isUndecided(*rules.Mark) {
		return nil
	}
	if f.tried.observe(c) {
		f.keepTrial()
	}
	if bears := c.Marked || c.Score != nil && *c.Score < 0; !bears {
		return nil
	}
	// While the objective is not known, only a score that goes on record can mislead.
	mayMinimize := f.minimizes() || c.Score != nil && f.Config.RequireObjective() != nil
	if !f.tried.isInDoubt(*rules.Mark, mayMinimize) {
		return nil
	}
	return usage.Mistake(fmt.Errorf("an answer has scored %v, which the tools give to nonsense too, but which could be the best score; %s",
		*rules.Mark, decidingLines(*rules.Mark)))
}
