package runner

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
)

func TestScoresAreFoundAmongOtherWords(t *testing.T) {
	for _, text := range []string{
		"Score = 41\n", "41\n", "score: 41\r\n", "\x1b[32mScore = 41\x1b[0m\n", "2020/01/02 12:00:00 main.go:7: Score = 41\n", "[INFO] Score = 41\n",
		"wrote vis.html\nNumber of wrong answers = 3\nScore = 41\n", "warning: unused variable\nerror: none\nIllegal moves are skipped\nScore = 41\n",
	} {
		said := readStatement(text, contest.Verdicts{}, true)
		assert.Equal(t, 41.0, said.score, text)
		assert.Empty(t, said.objection(contest.Verdicts{}), text)
	}
	said := readStatement("Best Score = 3\n7\n", contest.Verdicts{}, false)
	require.False(t, said.scored)
	assert.Equal(t, "Best Score = 3", said.nearScore)
}

func TestOnlyTheScoreAndTheSettingsRuleAnAnswerOut(t *testing.T) {
	minusOne := contest.Verdicts{IllegalScore: new(-1.0)}
	for _, c := range []struct {
		text  string
		rules contest.Verdicts
		want  string
	}{
		{"the dial\nScore = 0\n", contest.Verdicts{}, "the dial"},
		{"Out of range: 60\nScore = 0\n", contest.Verdicts{}, "Out of range: 60"},
		{"Number of moves = 60\nScore = 0\n", contest.Verdicts{}, ""},
		{"Score = 0\n", contest.Verdicts{ZeroFails: true}, "the score is 0, which zero_fails makes a failure"},
		{"the dial\nScore = -1\n", minusOne, "the dial"},
		{"Score = -1\n", minusOne, "the score is -1, which is the illegal_score"},
		{"perfect\nScore = 0\n", minusOne, ""},
		{"NG: overlap\nScore = 12\n", contest.Verdicts{ComplaintPattern: regexp.MustCompile("^NG")}, "NG: overlap"},
	} {
		assert.Equal(t, c.want, readStatement(c.text, c.rules, true).objection(c.rules), c.text)
	}
}
