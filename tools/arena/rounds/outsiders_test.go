package rounds

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/tools/arena/games"
)

func TestAnOutsiderKeepsItsNameWhileItBehavesAlike(t *testing.T) {
	var known outsiders
	asked := 0
	name := func(command, files string, behavesAlike bool) string {
		name, err := known.nameOf(outsiderVersion{Command: command, Outline: program.Outline{Rest: files}}, func(outsiderVersion) (bool, error) {
			asked++
			return behavesAlike, nil
		})
		require.NoError(t, err)
		return name
	}
	assert.Empty(t, name("a", "first", false), "the first keeps the name that earlier releases gave it")
	assert.Empty(t, name("b", "other", false))
	assert.Empty(t, name("a", "the bot is edited", true))
	changed := name("a", "its own rules are edited", false)
	assert.NotEmpty(t, changed)
	assert.Equal(t, changed, name("a", "the bot again", true))
	assert.Empty(t, name("a", "first", false))
	assert.Equal(t, 3, asked)
}

func TestOnlyAProgramThatRepeatsItselfCanBeSeenToDiffer(t *testing.T) {
	find := func(stored []int, again ...int) runner.Finding {
		found, err := examine(stored, func(int) (next int, _ error) {
			next, again = again[0], again[1:]
			return next, nil
		}, func(a, b int) bool { return a == b })
		require.NoError(t, err)
		return found
	}
	assert.Equal(t, runner.Unsure, find(nil))
	assert.Equal(t, runner.Agrees, find([]int{1, 2}, 1, 2))
	assert.Equal(t, runner.Differs, find([]int{1, 2}, 1, 3, 3))
	assert.Equal(t, runner.Unsure, find([]int{1, 2}, 1, 3, 4))
}

func TestGamesGoAlikeIfTheBotsHearTheSameAndRankTheSame(t *testing.T) {
	game := func(heard string, ranks ...int) (r Record) {
		r.Ranks, r.Seats = ranks, []games.SeatRecord{{Dialogue: []process.Message{{In: heard}}}}
		return r
	}
	assert.True(t, wentAlike(game("1\n2\n", 0, 1), game("1\n", 0, 1)))
	assert.False(t, wentAlike(game("1\n2\n", 0, 1), game("1\n3\n", 0, 1)))
	assert.False(t, wentAlike(game("1\n", 0, 1), game("1\n", 1, 0)))
}
