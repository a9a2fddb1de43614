package check_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// strip is a game in which players fill the cells of a row in turn. Filling the middle one ends it.
type strip struct {
	bug    string
	filled []int
	dirt   int32
}

const cells = 9

func (s *strip) Turn() int            { return len(s.filled) % 2 }
func (s *strip) Play(cell int)        { s.filled = append(s.filled, cell) }
func (s *strip) Outcome() (int, bool) { return 0, slices.Contains(s.filled, cells/2) }
func (s *strip) Evaluate() int        { return 0 }
func (s *strip) Name(cell int) string { return string(rune('a' + cell)) }
func (s *strip) String() string       { return fmt.Sprint("filled:\n", len(s.filled), "\n") }
func (s *strip) Symmetries() int      { return 2 }

func (s *strip) Undo(int) {
	if s.bug == "late" && len(s.filled) == cells {
		s.dirt = cells
	}
	s.filled = s.filled[:len(s.filled)-1]
}

func (s *strip) Moves(list []int) []int {
	for cell := range cells {
		if !slices.Contains(s.filled, cell) && (s.bug != "stuck" || len(s.filled) < 3) {
			list = append(list, cell)
		}
	}
	return list
}

func (s *strip) LoudMoves(list []int) []int {
	if s.bug == "loud" {
		return append(list, 0)
	}
	return list
}

func (s *strip) Features(list []int32) []int32 {
	if s.bug == "own list" {
		list = nil
	}
	for _, cell := range s.filled {
		list = append(list, int32(cell)+s.dirt)
	}
	return list
}

func (s *strip) Mirror(feature int32, symmetry int) int32 {
	switch {
	case s.bug == "no identity":
		return cells - 1 - feature
	case symmetry == 0:
		return feature
	case s.bug == "folds":
		return feature / 2
	case s.bug == "negative":
		return 3 - feature
	case s.bug == "turns":
		return (feature + 1) % cells
	}
	return cells - 1 - feature
}

func playStrips(bug string, features *check.Features) *solver.Run {
	run := checking(1)
	for seed := uint64(0); seed < 8 && run.Err() == nil; seed++ {
		position := &strip{bug: bug}
		check.WrapGame[int](run, position, position).PlayOut(features, solver.NewRand(seed), 100)
	}
	return run
}

func TestWholeGamesShowLateBugsByNameAndPicture(t *testing.T) {
	features := check.NewFeatures(net.Verify)
	sound := playStrips("", features)
	require.NoError(t, sound.Err())
	assert.Empty(t, sound.Warnings())
	assert.Equal(t, cells, features.Inputs())
	for bug, want := range map[string]string{
		"late":        `(?s)Undo does not restore.*move: +e\n.*features before.*moves so far: +([a-i] ){7}[a-i]\n +position now: +filled:\n {18}8$`,
		"stuck":       `has no moves`,
		"loud":        `LoudMoves lists a move that Moves does not`,
		"own list":    `Features must append`,
		"no identity": `under symmetry 0, which must change nothing`,
		"folds":       `Mirror is no symmetry`,
		"negative":    `Mirror turns the feature \d into -\d`,
	} {
		assert.Regexp(t, want, playStrips(bug, check.NewFeatures(net.Verify)).Err(), bug)
	}
	refusal := errors.New("no network takes these")
	assert.ErrorContains(t, playStrips("", check.NewFeatures(func([]int32) error { return refusal })).Err(), refusal.Error())
}

func TestAMirrorWhoseGamesCannotBePlayedIsDoubted(t *testing.T) {
	run := playStrips("turns", check.NewFeatures(net.Verify))
	require.NoError(t, run.Err())
	assert.Equal(t, []string{"the image of a game under symmetry 1 cannot be played; unless Moves leaves out such images, Mirror is wrong"}, run.Warnings())
}
