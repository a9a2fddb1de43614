package tracelog

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/trace"
)

func TestASearchIsCalledByItsNameAndPlace(t *testing.T) {
	var log Log
	for _, origin := range []trace.Origin{
		{Search: 1, Name: "Anneal", Site: "main.go:3", State: "Tour"},
		{Search: 2, Name: "Anneal", Site: "main.go:5", State: "Tour", Given: "polish"},
		{Search: 3, Name: "Beam", Site: "main.go:9", State: "Small"},
		{Search: 4, Name: "Beam", Site: "main.go:9", State: "Large"},
		{},
	} {
		log = append(log, trace.Record{Origin: origin, Frame: &trace.Frame{}})
	}
	var names []string
	for _, frame := range log.Frames() {
		names = append(names, frame.Phase)
	}
	assert.Equal(t, []string{"Anneal at main.go:3", "polish at main.go:5", "Beam on Small at main.go:9", "Beam on Large at main.go:9", ""}, names)
}

func TestEachSearchIsSummedUpOnItsOwn(t *testing.T) {
	swaps := trace.Kind{Name: "swap", Proposed: 9, Accepted: 5, Better: 3, Worse: 2, Gained: 7, Lost: 4, Timed: 1, Nanos: 30}
	moves := &trace.Moves{Illegal: 1, Kinds: []trace.Kind{swaps}}
	startingAt := func(start float64) *trace.Options {
		return &trace.Options{Temperatures: &trace.Temperatures{Start: start}}
	}
	rough, polish := trace.Origin{Search: 1, Given: "rough", Site: "a"}, trace.Origin{Search: 2, Given: "polish", Site: "b"}
	roughAgain := rough
	roughAgain.Turn = 4
	log := Log{
		{Origin: rough, Options: startingAt(4e6), Pilots: moves},
		{Origin: rough, Moves: moves, Verified: &trace.Verified{Moves: 2}},
		{Origin: polish, Options: startingAt(2.5), Moves: moves},
		{Origin: roughAgain, Options: startingAt(1), Moves: moves, Verified: &trace.Verified{Moves: 3}},
	}
	searches := log.Searches()
	require.Len(t, searches, 2)
	twice := trace.Moves{Illegal: 2, Kinds: []trace.Kind{
		{Name: "swap", Proposed: 18, Accepted: 10, Better: 6, Worse: 4, Gained: 14, Lost: 8, Timed: 2, Nanos: 60},
	}}
	assert.Equal(t, Activity{Origin: roughAgain, Turns: 2, Verified: 5, Moves: twice, Pilots: *moves, Options: *startingAt(4e6)}, searches[0])
	assert.Equal(t, twice, log.Of(rough.Search).Totals().Moves)
	assert.Equal(t, []trace.Temperatures{{Start: 4e6, Search: "rough at a"}, {Start: 2.5, Search: "polish at b"}}, log.Temperatures())
}
