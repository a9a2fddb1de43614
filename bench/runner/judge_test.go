package runner

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
)

func TestToolsAreUnderstood(t *testing.T) {
	f := &Folder{Config: &contest.Config{}}
	for _, text := range []string{
		"Score = 41\n", "41\n", "score: 41\r\n", "\x1b[32mScore = 41\x1b[0m\n", "2020/01/02 12:00:00 main.go:7: Score = 41\n", "[INFO] Score = 41\n",
		"wrote vis.html\nNumber of wrong answers = 3\nScore = 41\n", "no errors\nfailed: 0\nScore = 41\n", "   Finished release\nScore = 41\n",
	} {
		said := f.readStatement(text, true)
		assert.Equal(t, 41.0, said.score, text)
		assert.Empty(t, said.objection(), text)
	}
	for _, complaint := range []string{"move 3 is not allowed", "Out of range: x = 70", "Illegal move", "出力が不正です", "Too many operations", "rectangles 1 and 2 overlap"} {
		assert.Equal(t, complaint, f.readStatement(complaint+"\nScore = 12\n", true).objection())
	}
	assert.Equal(t, "the dial", f.readStatement("the dial\nScore = 0\n", true).objection())
	said := f.readStatement("Best Score = 3\n7\n", false)
	require.False(t, said.scored)
	assert.Equal(t, "Best Score = 3", said.nearScore)
}
