package check

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

type sound struct{ fine float64 }

func (*sound) Judge() (float64, bool)   { return 0, true }
func (s *sound) Adapt(progress float64) { s.fine = progress }

type wholeJudge struct{}

func (*wholeJudge) Judge() (int, bool) { return 0, true }

type copyAdapter struct{}

func (copyAdapter) Adapt(float64) {}

type embedder struct{ *sound }

func TestSlipsAreNamed(t *testing.T) {
	judged, adaptive := reflect.TypeFor[solver.Judged](), reflect.TypeFor[solver.Adaptive]()
	for _, right := range []reflect.Type{reflect.TypeFor[*sound](), reflect.TypeFor[*embedder](), reflect.TypeFor[*int]()} {
		require.Empty(t, append(slips(right, judged), slips(right, adaptive)...), right)
	}
	require.Equal(t, []string{"the method Judge of *check.wholeJudge is a func() (int, bool), and the search goes without it; it must be a func() (float64, bool)"},
		slips(reflect.TypeFor[*wholeJudge](), judged))
	require.Contains(t, slips(reflect.TypeFor[sound](), judged)[0], "Judge of check.sound has a pointer receiver")
	require.Contains(t, slips(reflect.TypeFor[*copyAdapter](), adaptive)[0], "Adapt of *check.copyAdapter has a value receiver")
}

type wholeDistance struct{}

func (*wholeDistance) Distance(*wholeDistance) int { return 0 }

type roadMap struct{}

func (*roadMap) Distance(_, _ int) int { return 0 }

func TestADistanceBetweenOtherThingsIsNoSlip(t *testing.T) {
	require.Len(t, slips(reflect.TypeFor[*wholeDistance](), reflect.TypeFor[solver.Distanced[*wholeDistance]]()), 1)
	require.Empty(t, slips(reflect.TypeFor[*roadMap](), reflect.TypeFor[solver.Distanced[*roadMap]]()))
}

// A new ability must be looked for too.
func TestEveryAbilityIsLookedFor(t *testing.T) {
	var callers []byte
	for _, pattern := range []string{"*.go", "../../heuristics/game/*.go"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			callers = append(callers, text...)
		}
	}
	declarations, err := os.ReadFile("../abilities.go")
	require.NoError(t, err)
	abilities := regexp.MustCompile(`(?m)^type (\w+).* interface`).FindAllSubmatch(declarations, -1)
	require.NotEmpty(t, abilities)
	for _, match := range abilities {
		if name := string(match[1]); name != "Randomizer" { // which is part of Genome
			require.Regexp(t, `Ability\[solver\.`+name+`\b`, string(callers))
		}
	}
}
