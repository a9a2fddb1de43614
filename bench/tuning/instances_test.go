package tuning

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
)

func TestEveryThirdInstanceIsHeldBack(t *testing.T) {
	split := func(count int, options Options) (seen, unseen []string) {
		tuning := Tuner{Options: options}
		for i := range count {
			tuning.named = append(tuning.named, runner.Input{Instance: fmt.Sprint(i)})
		}
		tuned, held := tuning.splitInstances()
		for _, input := range tuned {
			seen = append(seen, input.Instance)
		}
		for _, input := range held {
			unseen = append(unseen, input.Instance)
		}
		return seen, unseen
	}
	assert.Equal(t, "[0 2 3 5] [1 4]", fmt.Sprint(split(6, Options{})))
	assert.Equal(t, "[0 1] []", fmt.Sprint(split(2, Options{})))
	seen, unseen := split(300, Options{})
	assert.Equal(t, []any{20, 10, "290"}, []any{len(seen), len(unseen), seen[19]})
	seen, _ = split(300, Options{Selection: runner.Selection{Files: []string{"set"}}})
	assert.Len(t, seen, 200)
}

func TestAnAttemptIsNotRecalledUnderOtherSettingsOfItsInstance(t *testing.T) {
	attempt := subject.Attempt{Random: new(uint64(0))}
	attempt.Input.Facts.Line = "best.txt:1"
	before := new(Tuner).keyOf(attempt)
	attempt.Input.Facts.Best.Value = 5
	assert.Equal(t, before, new(Tuner).keyOf(attempt))
	attempt.Input.Facts.Set = "k=3"
	assert.NotEqual(t, before, new(Tuner).keyOf(attempt))
}

func TestTheSearchSeesScoresBeyondTheirOffset(t *testing.T) {
	tuning := Tuner{Facts: subject.Facts{Folder: runner.At(&contest.Config{ScoreOffset: 1e6})}}
	assert.Equal(t, []*float64{new(-707.0), nil}, []*float64{tuning.beyondOffset(new(999_293.0)), tuning.beyondOffset(nil)})
}
