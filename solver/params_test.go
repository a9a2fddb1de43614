package solver_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

var (
	heat  = solver.LogFloat("heat", 0, 1, 500)
	share = solver.Float("share", 0.5, 0, 1)
	depth = solver.Int("depth", 3, 1, 9)
	style = solver.Choice("style", "bold", "shy", "bold")
)

func declaredHere() []solver.Param { return solver.Params("github.com/yaki/yaki/solver_test") }

func TestSettingsBelongToARun(t *testing.T) {
	settings, err := solver.ParseSettings(declaredHere(), "depth=2", " heat = 1e2", "style=shy", "depth=7")
	require.NoError(t, err)
	set, plain := solver.NewRun(solver.Config{Settings: settings}).Phase(1), solver.NewRun(solver.Config{})
	require.Equal(t, []any{100.0, 0.5, 7, "shy"}, []any{heat.Get(set), share.Get(set), depth.Get(set), style.Get(set)})
	require.Equal(t, []any{0.0, 0.5, 3, "bold"}, []any{heat.Get(plain), share.Get(plain), depth.Get(plain), style.Get(plain)})
}

func TestBadSettingsAreNamed(t *testing.T) {
	for assignment, message := range map[string]string{
		"depth":      "name=value",
		"dept=2":     `unknown parameter "dept"; choose from swap-weight, ruin-and-recreate-weight, heat, share, depth, style`,
		"depth=2.5":  "depth must be an integer from 1 to 9",
		"share=NaN":  "share must be a number from 0 to 1",
		"heat=0.5":   "heat must be a number from 1 to 500",
		"style=meek": `unknown style "meek"; choose from bold, shy`,
	} {
		_, err := solver.ParseSettings(declaredHere(), assignment)
		require.ErrorContains(t, err, message)
	}
}

func TestBadDeclarationsPanic(t *testing.T) {
	require.PanicsWithValue(t, "solver: parameter depth is declared twice", func() { solver.Int("depth", 1, 1, 2) })
	require.Panics(t, func() { solver.Float("outside", 3, 0, 1) })
	require.Panics(t, func() { solver.LogFloat("from-zero", 1, 0, 2) })
	require.Panics(t, func() { solver.Int("a=b", 1, 1, 2) })
}

func TestValuesFollowTheLatestRun(t *testing.T) {
	settings, err := solver.ParseSettings(declaredHere(), "depth=2", "heat=1e2", "style=shy")
	require.NoError(t, err)
	solver.NewRun(solver.Config{Settings: settings})
	require.Equal(t, []any{100.0, 0.5, 2, "shy"}, []any{heat.Value(), share.Value(), depth.Value(), style.Value()})
	solver.NewRun(solver.Config{})
	require.Equal(t, []any{0.0, 3, "bold"}, []any{heat.Value(), depth.Value(), style.Value()})
}
