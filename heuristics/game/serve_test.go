package game

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// nim is a game in which players take one to three stones, and whoever takes the last wins. A multiple of four loses.
type nim struct{ stones, turn int }

func (n *nim) Turn() int            { return n.turn }
func (n *nim) Play(take int)        { n.stones, n.turn = n.stones-take, 1-n.turn }
func (n *nim) Undo(take int)        { n.Play(-take) }
func (n *nim) Outcome() (int, bool) { return -1, n.stones == 0 }
func (n *nim) Evaluate() int        { return 0 }
func (n *nim) Name(take int) string { return fmt.Sprint("take", take) }

func (n *nim) Moves(list []int) []int { return append(list, []int{1, 2, 3}[:min(n.stones, 3)]...) }

func (n *nim) WriteTurn(out *bufio.Writer, first bool) { fmt.Fprint(out, n.stones, first) }

// fullNim has the optional methods. Its one feature is the remainder by four, and a mirror image adds four to that.
type fullNim struct {
	nim
	features func(stones int) []int32
}

func (n *fullNim) Hash() uint64                      { return uint64(n.stones) }
func (n *fullNim) Canonical() uint64                 { return 77 }
func (n *fullNim) String() string                    { return strings.Repeat("o", n.stones) }
func (n *fullNim) Evaluate() int                     { return n.stones }
func (*fullNim) Symmetries() int                     { return 2 }
func (*fullNim) Mirror(feature int32, way int) int32 { return feature + 4*int32(way) }
func (n *fullNim) Features(list []int32) []int32     { return append(list, n.features(n.stones)...) }

func remainder(stones int) []int32 { return []int32{int32(stones % 4)} }

func plainStart(seed uint64) Game[int] { return &nim{stones: int(seed)} }
func fullStart(seed uint64) Game[int]  { return &fullNim{nim{stones: int(seed)}, remainder} }

func ask(t *testing.T, start func(uint64) Game[int], requests ...trace.RulesRequest) (replies []trace.RulesReply) {
	Serve(start, ServeOptions{})
	t.Cleanup(func() { lent, trace.HasRules = nil, false })
	require.True(t, trace.HasRules)
	var in, out bytes.Buffer
	for _, request := range requests {
		require.NoError(t, json.NewEncoder(&in).Encode(request))
	}
	(&server[int]{start: start, options: ServeOptions{OpeningMoves: 2}}).serve(&in, &out)
	replies = make([]trace.RulesReply, len(requests))
	for i, lines := 0, json.NewDecoder(&out); i < len(replies); i++ {
		require.NoError(t, lines.Decode(&replies[i]))
	}
	return replies
}

func TestTheServerFollowsAndDescribesAGame(t *testing.T) {
	requests := []trace.RulesRequest{
		{Seed: new(uint64(6)), Play: []int{0, 2}, Message: true, First: true},
		{Keep: 2, Play: []int{1}},
		{Play: []int{2, 0}},
		{Seed: new(uint64(3)), Keep: 2},
	}
	full := ask(t, fullStart, requests...)
	assert.Equal(t, trace.RulesReply{
		Value: 2, Names: []string{"take1", "take2"}, Hash: full[2].Hash, Canonical: 77, Board: "oo", OpeningMoves: 2, Message: "2 true",
	}, full[0])
	assert.Equal(t, []any{1, true, -1, 0}, []any{full[1].Turn, full[1].Over, full[1].Value, len(full[1].Names)})
	assert.NotEqual(t, full[0].Hash, full[1].Hash)
	assert.Equal(t, "ooo", full[3].Board)

	plain := ask(t, plainStart, requests...)
	assert.NotEqual(t, plain[0].Hash, plain[2].Hash, "without a hash, no two lines meet")
	assert.Equal(t, plain[0].Hash, plain[0].Canonical)
}

func TestTheServerCountsAndSearches(t *testing.T) {
	replies := ask(t, plainStart,
		trace.RulesRequest{Seed: new(uint64(4)), Leaves: 3},
		trace.RulesRequest{Nodes: 100},
		trace.RulesRequest{Seed: new(uint64(30)), Nodes: 100},
		trace.RulesRequest{Seed: new(uint64(6)), Search: &trace.SearchRequest{Algo: "alphabeta", Iters: 1000}},
		trace.RulesRequest{Message: true})
	assert.Equal(t, []int64{7, 15}, []int64{replies[0].Count, replies[1].Count})
	assert.InDelta(t, 105, replies[2].Count, 4)
	found := replies[3].Found
	assert.Equal(t, []int{1, 1, 2, 3}, []int{found.Value, found.Line[0], found.Line[1] + found.Line[2], len(found.Line)})
	assert.Equal(t, "6 false", replies[4].Message)
}

type silentNim struct{ nim }

func (*silentNim) Name() {}

type stuckNim struct{ nim }

func (*stuckNim) Moves(list []int) []int { return list }

func TestTheServerNamesWhatIsWrong(t *testing.T) {
	for want, position := range map[string]Game[int]{
		"needs the methods Name":    &silentNim{nim{stones: 5}},
		"must return 0 or 1, not 2": &nim{5, 2},
		"list a pass":               &stuckNim{nim{stones: 5}},
		"the method Features":       &nim{stones: 5},
	} {
		request := trace.RulesRequest{Seed: new(uint64(0)), Survey: true}
		assert.Contains(t, ask(t, func(uint64) Game[int] { return position }, request)[0].Fault, want)
	}
}

// shuttle is a game that only repetition can end.
type shuttle struct{ fullNim }

func (s *shuttle) Play(int)             { s.turn = 1 - s.turn }
func (s *shuttle) Undo(int)             { s.turn = 1 - s.turn }
func (*shuttle) RepetitionsToDraw() int { return 3 }

func shuttleStart(uint64) Game[int] { return &shuttle{fullNim{nim{stones: 1}, remainder}} }

func TestTheServerEndsAGameByRepetition(t *testing.T) {
	replies := ask(t, shuttleStart,
		trace.RulesRequest{Seed: new(uint64(0)), Play: []int{0, 0, 0}, Search: &trace.SearchRequest{Algo: "negascout", Depth: 1, Iters: 9}},
		trace.RulesRequest{Keep: 3, Play: []int{0}},
		trace.RulesRequest{Keep: 2},
		trace.RulesRequest{Keep: 0, Play: []int{0, 0}, Search: &trace.SearchRequest{Algo: "negascout", Depth: 1, Iters: 9}})
	assert.Equal(t, []bool{false, true, false, false}, []bool{replies[0].Over, replies[1].Over, replies[2].Over, replies[3].Over})
	assert.Equal(t, []int{0, 0, -1}, []int{replies[0].Found.Value, replies[1].Value, replies[3].Found.Value})
	assert.True(t, replies[0].Repeats)
}

func TestAReaderGetsItsTurnWithTheMove(t *testing.T) {
	replies := ask(t, plainStart,
		trace.RulesRequest{Seed: new(uint64(6)), Play: []int{0}, Readers: []int{1}},
		trace.RulesRequest{Keep: 1, Play: []int{1}, Readers: []int{1}},
		trace.RulesRequest{Keep: 2, Play: []int{2}, Readers: []int{1}})
	assert.Equal(t, []string{"5 false", "", ""}, []string{replies[0].Message, replies[1].Message, replies[2].Message})
}

func TestAMatchsOpeningMovesAreRandom(t *testing.T) {
	name, value, _ := strings.Cut(trace.Request{OpeningMoves: 20, OpeningSeed: 3}.Environ()[0], "=")
	t.Setenv(name, value)
	opening.rand = nil
	opened := map[int]int{}
	for range 10 {
		for _, search := range []func(*solver.Run, Game[int], Options) (Result[int], error){NegaScout[int, Game[int]], MCTS[int, Game[int]]} {
			result, err := search(solver.NewRun(solver.Config{Iters: 100}), plainStart(3), Options{})
			require.NoError(t, err)
			require.Zero(t, result.Nodes)
			opened[result.Move]++
		}
	}
	assert.Len(t, opened, 3)
	result, err := NegaScout(solver.NewRun(solver.Config{Iters: 100}), plainStart(3), Options{})
	require.NoError(t, err)
	assert.True(t, result.Exact)
}
