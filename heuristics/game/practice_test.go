package game

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/trace"
)

func TestTheBetterNetworkWinsItsPairsOfGames(t *testing.T) {
	wise, foolish := nimNetwork(1, 0), nimNetwork(-1, 0)
	for networks, want := range map[[2]string]float64{{wise, foolish}: 1, {foolish, wise}: 0, {wise, wise}: 0.5, {wise, ""}: 1} {
		sparred, err := spar(longStart(remainder), trace.SparringRequest{Practice: trace.Practice{Count: 6, Nodes: 6}, Networks: networks})
		require.NoError(t, err)
		require.Len(t, sparred.Pairs, 6)
		for _, pair := range sparred.Pairs {
			assert.Equal(t, want, pair.Share)
		}
		assert.NotEqual(t, sparred.Pairs[0].Signature, sparred.Pairs[1].Signature)
	}
}

func TestAPairDependsOnItsSeedAloneAndASearchOnItsNodes(t *testing.T) {
	sparredIn := func(games trace.Practice) *trace.Sparred {
		sparred, err := spar(longStart(remainder), trace.SparringRequest{Practice: games})
		require.NoError(t, err)
		return sparred
	}
	both, first, second := sparredIn(trace.Practice{First: 7, Count: 2, Nodes: 50}), sparredIn(trace.Practice{First: 7, Count: 1, Nodes: 50}), sparredIn(trace.Practice{First: 8, Count: 1, Nodes: 50})
	assert.Equal(t, both.Pairs, append(first.Pairs, second.Pairs...))
	assert.Equal(t, both.Nodes[0], first.Nodes[0]+second.Nodes[0])
	assert.Greater(t, first.Nodes[0], 5*sparredIn(trace.Practice{First: 7, Count: 1, Nodes: 1}).Nodes[0])
}

func TestPracticeKnowsTheDrawByRepetition(t *testing.T) {
	sparred, err := spar(shuttleStart, trace.SparringRequest{Practice: trace.Practice{Count: 20, Nodes: 1}})
	require.NoError(t, err)
	assert.Less(t, sparred.Nodes[0], int64(100))
}

type lesson struct {
	worth    int16
	features []uint16
}

func lessonsIn(text []byte) (lessons []lesson) {
	words := make([]uint16, len(text)/2)
	_, _ = binary.Decode(text, binary.LittleEndian, words)
	for ; len(words) > 0; words = words[2+words[1]:] {
		lessons = append(lessons, lesson{int16(words[0]), words[2:][:words[1]]})
	}
	return lessons
}

func lessonsOf(t *testing.T, start func(uint64) Game[int], games int) ([]lesson, *teacher[int], error) {
	request := trace.LessonsRequest{Practice: trace.Practice{Count: games, Nodes: 1}, Network: nimNetwork(1, 0), File: filepath.Join(t.TempDir(), "lessons")}
	by := &teacher[int]{}
	count, err := by.teach(start, request)
	text, _ := os.ReadFile(request.File)
	lessons := lessonsIn(text)
	require.Len(t, lessons, int(count))
	return lessons, by, err
}

func TestLessonsTellWhichPositionsWinInEachSymmetry(t *testing.T) {
	lessons, _, err := lessonsOf(t, longStart(remainder), 20)
	require.NoError(t, err)
	assert.InDelta(t, 500, len(lessons), 100)
	var worths, counts [8]float64
	for _, l := range lessons {
		worths[l.features[0]] += float64(l.worth) / trace.WholeWorth
		counts[l.features[0]]++
	}
	for feature, worth := range worths {
		assert.Greater(t, math.Copysign(1, float64(feature%4)-0.5)*worth/counts[feature], 0.55, "feature %d", feature)
	}
	for want, features := range map[string][]int32{"is -": {-9}, "below 65536": {1 << 16}, "300 features": make([]int32, 300)} {
		_, _, err := lessonsOf(t, longStart(func(int) []int32 { return features }), 1)
		assert.ErrorContains(t, err, want)
	}
}

// loudNim has only loud moves while the stones are even.
type loudNim struct{ fullNim }

func (n *loudNim) LoudMoves(list []int) []int {
	if n.stones%2 == 1 {
		return list
	}
	return n.Moves(list)
}

// noisyNim has nothing but loud moves.
type noisyNim struct{ fullNim }

func (n *noisyNim) LoudMoves(list []int) []int { return n.Moves(list) }

func TestLoudMovesThatDoNotRunOutAreCutShort(t *testing.T) {
	start := func(uint64) Game[int] { return &noisyNim{fullNim{nim{stones: 120}, remainder}} }
	sparred, err := spar(start, trace.SparringRequest{Practice: trace.Practice{Count: 1, Nodes: 1}})
	require.NoError(t, err)
	assert.InDelta(t, 400_000, sparred.Nodes[0], 200_000)
}

func TestAPositionWithOnlyLoudMovesIsNoLesson(t *testing.T) {
	lessons, _, err := lessonsOf(t, func(uint64) Game[int] { return &loudNim{fullNim{nim{stones: 40}, remainder}} }, 5)
	require.NoError(t, err)
	require.NotEmpty(t, lessons)
	for _, l := range lessons {
		require.EqualValues(t, 1, l.features[0]%2)
	}
}

func TestAPositionsWorthBlendsItsValueWithWhatFollowed(t *testing.T) {
	const bytesPerLesson = 4
	by := &teacher[int]{lessons: make([]byte, 4*bytesPerLesson), seen: []seenPosition{
		{at: 0}, {at: 4, turn: 1, value: -0.5, slipped: true}, {at: 8, turn: 1, value: 0.5}, {at: 12},
	}}
	by.writeWorths(1)
	var worths []int16
	for _, l := range lessonsIn(by.lessons) {
		worths = append(worths, l.worth)
	}
	assert.InDeltaSlice(t, []int16{-4000, 5000, -7400, 8000}, worths, 1)
}

func TestATeacherSlipsNowAndThen(t *testing.T) {
	_, by, err := lessonsOf(t, func(uint64) Game[int] { return &fullNim{nim{stones: 5000}, remainder} }, 1)
	require.NoError(t, err)
	slips, blunders := 0, 0
	for i, seen := range by.seen[1:] {
		if by.seen[i].slipped {
			slips++
		}
		if seen.value != by.seen[i].value {
			require.True(t, by.seen[i].slipped)
			blunders++
		}
	}
	assert.InDelta(t, slipChance*longestGame, slips, 25)
	assert.Greater(t, blunders, 10)
}
