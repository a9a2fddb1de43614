package runner

import (
	"fmt"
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
		assert.Empty(t, said.objection(Rules{}), text)
	}
	said := readStatement("Best Score = 3\n7\n", contest.Verdicts{}, false)
	require.False(t, said.scored)
	assert.Equal(t, "Best Score = 3", said.nearScore)
}

func TestFeaturesAreFewAndTheLastValueCounts(t *testing.T) {
	text := "[DATA] N = 1\n"
	for i := range 100 {
		text += fmt.Sprintf("[DATA] f%d = %d\n", i, i)
	}
	found := features(text + "[DATA] N = 2 \r\n")
	assert.Len(t, found, maxFeatures)
	assert.Equal(t, "2", found["N"])
	assert.Nil(t, features("N = 1"))
}

func TestEachKindOfWarningIsKeptOnce(t *testing.T) {
	assert.Equal(t, []string{"width 3 is late", "no path"}, Warnings("warning: width 3 is late\nno warning: this\nwarning: width 20 is late\nwarning: no path\r\n"))
	assert.Equal(t, []string{"a", "b", "c", "d", "e"}, Warnings("warning: a\nwarning: b\nwarning: c\nwarning: d\nwarning: e\nwarning: f\n"))
}
