//go:build unix

package games

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/internal/nim"
)

func TestABotIsLateOnlyIfItsTurnsPassTheirLimit(t *testing.T) {
	t.Parallel()
	home := openFolder(t, nim.Folder(t)).Home()
	timed := func(limit time.Duration, bot Bot) (longest time.Duration, late error) {
		home.Config.TurnLimit.Duration, home.Config.FirstTurnLimit.Duration = limit, time.Hour
		timing, late, err := TimeTurns(t.Context(), home, home.Config.Solver, bot)
		require.NoError(t, err)
		if timing == nil {
			return 0, late
		}
		return timing.Longest, late
	}
	longest, late := timed(time.Hour, Bot{Words: home.Config.Solver})
	assert.Positive(t, longest)
	assert.NoError(t, late)

	// The first seat meets one of those piles once in each game.
	sleepy := Bot{Words: []string{"sh", "-c", `read -r seat; while read -r sticks; do
		case $sticks in [3-5]) sleep 1; esac; case $sticks in [12]) echo take;; *) echo take two more; esac; done`}}
	longest, late = timed(0, sleepy)
	assert.Zero(t, longest, "there is no limit")
	assert.NoError(t, late)
	_, late = timed(time.Millisecond, sleepy)
	assert.ErrorContains(t, late, "late in each of 3 games")
}

func TestATrialShowsHowABotsSearchesStandWithANetwork(t *testing.T) {
	t.Parallel()
	home := openFolder(t, nim.Folder(t,
		"	depth =", `	eval = solver.Choice("eval", "hand", "hand", "net", "empty")`+"\n	depth =",
		"func solve(", `func (p *Pile) Features(list []int32) []int32 { return append(list, int32(p.sticks)) }
			func network() game.Evaluation { if eval.Value() == "empty" { return game.Network("") }; return nil }
			func solve(`,
		"Depth: depth.Value()", "Evaluation: network()",
	)).Home()
	for set, want := range map[string][]any{
		"eval=hand": {trace.NetworkUse(""), true}, "eval=net": {trace.NetworkUnused, true}, "eval=empty": {trace.NetworkEmpty, true}, "habit=timid": {trace.NetworkUse(""), false},
	} {
		use, hasSearched, err := TryNetwork(t.Context(), home, home.Config.Solver, []string{set})
		require.NoError(t, err)
		assert.Equal(t, want, []any{use, hasSearched}, set)
	}
}
