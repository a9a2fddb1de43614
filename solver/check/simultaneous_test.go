package check_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

// footRace is a game in which two runners move at once, and stumble by chance.
type footRace struct {
	bug        string
	places     []int
	turn, wind int
}

const raceTurns = 10

func (*footRace) Players() int                  { return 2 }
func (*footRace) Moves(_ int, list []int) []int { return append(list, 1, 2, 3) }
func (f *footRace) Hash() uint64                { return uint64(1000*f.places[0] + f.places[1]) }

func (f *footRace) CopyFrom(src *footRace) {
	*f = *src
	if f.bug != "shallow" {
		f.places = slices.Clone(src.places)
	}
	if f.bug == "forgets" {
		f.wind = 0
	}
}

func (f *footRace) Play(moves []int, r *solver.Rand) {
	for runner, pace := range moves {
		f.places[runner] += pace*r.Intn(3) + f.wind
	}
	f.turn++
	f.wind++
}

func (f *footRace) Outcome([]float64) bool { return f.turn == raceTurns }

func (f *footRace) Validate() error {
	if f.bug == "rule" && f.turn == 7 {
		return errors.New("a false start")
	}
	return nil
}

func playRace(bug string) error {
	run := checking(1)
	check.Simultaneous[int](run, recorder.Begin(run.Name(), nil), &footRace{bug: bug, places: make([]int, 2)}, 1)
	return run.Err()
}

func TestSimultaneousBugsAreNamed(t *testing.T) {
	require.NoError(t, playRace(""))
	for bug, want := range map[string]string{
		"shallow": `(?s)shallow copy.*move: +\[[123] [123]\].*share the memory of places`,
		"forgets": `(?s)CopyFrom forgets a field.*does not copy wind`,
		"rule":    `(?s)the turn breaks a rule.*a false start`,
	} {
		assert.Regexp(t, want, playRace(bug), bug)
	}
}
