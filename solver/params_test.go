package solver_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

var (
	heat  = solver.LogFloat("heat", 0, 1, 500)
	share = solver.Float("share", 0.5, 0, 1)
	depth = solver.Int("depth", 3, 1, 9)
	style = solver.Choice("style", "bold", "shy", "bold")
)

const here = "github.com/yaki/yaki/solver_test"

// assign gives parameters values until the test ends.
func assign(t *testing.T, assignments ...string) {
	require.NoError(t, settings.Assign(here, assignments...))
	t.Cleanup(func() {
		for _, p := range settings.Params(here) {
			require.NoError(t, settings.Assign(here, p.Name+"="+p.Format(p.Default)))
		}
	})
}

func TestASettingHasOneValue(t *testing.T) {
	earlier := solver.NewRun(solver.Config{})
	require.Equal(t, []any{0.0, 0.5, 3, "bold"}, []any{heat.Value(), share.Value(), depth.Value(), style.Value()})
	declared := settings.Params(here)
	require.Equal(t, 1.0, declared[len(declared)-1].Max, "a choice counts once, from 0")
	assign(t, "depth=2", " heat = 1e2", "style=shy", "depth=7")
	want := []any{100.0, 0.5, 7, "shy"}
	for _, run := range []*solver.Run{earlier, earlier.Phase(0.5), solver.NewRun(solver.Config{Iters: 5})} {
		require.Equal(t, want, []any{heat.Get(run), share.Get(run), depth.Get(run), style.Get(run)})
	}
	require.Equal(t, want, []any{heat.Value(), share.Value(), depth.Value(), style.Value()})
}

func TestAClassOfInputSetsEveryRun(t *testing.T) {
	assign(t, "share=0.25")
	request := trace.Request{Classes: []trace.Class{
		{Feature: "N", From: 0, Below: 10, Set: []string{"depth=1"}}, {Feature: "N", From: 10, Below: 20, Set: []string{"depth=9"}},
	}}
	name, value, _ := strings.Cut(request.Environ()[0], "=")
	t.Setenv(name, value)
	solver.NewRun(solver.Config{}).Phase(0.5).Classify("N", 10)
	require.Equal(t, []any{9, 9, 0.25}, []any{depth.Value(), depth.Get(solver.NewRun(solver.Config{})), share.Value()})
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
		err := trace.CheckSet(settings.Params(here), assignment)
		require.ErrorContains(t, err, message)
	}
}

func TestBadDeclarationsPanic(t *testing.T) {
	require.PanicsWithValue(t, "solver: parameter depth is declared twice", func() { solver.Int("depth", 1, 1, 2) })
	require.Panics(t, func() { solver.Float("outside", 3, 0, 1) })
	require.Panics(t, func() { solver.LogFloat("from-zero", 1, 0, 2) })
	require.Panics(t, func() { solver.Int("a=b", 1, 1, 2) })
}
