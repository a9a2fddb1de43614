package game

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/net"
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
	t.Cleanup(func() { featuresPrint, trace.HasRules = nil, false })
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
		request := trace.RulesRequest{Seed: new(uint64(0)), Practice: &trace.PracticeRequest{}}
		assert.Contains(t, ask(t, func(uint64) Game[int] { return position }, request)[0].Fault, want)
	}
}

// nimNetwork knows the game if its sign is 1, and believes the opposite if it is -1.
func nimNetwork(sign int8, fingerprint uint64) string {
	const inputs = 8
	w := net.Weights{Inputs: inputs, Hidden: net.Block, Print: fingerprint, First: make([]int8, (inputs+1)*net.Block), Second: make([]int8, net.Block+1)}
	for feature := range inputs {
		w.First[feature*net.Block+min(feature%4, 1)] = net.HiddenScale
	}
	w.Second[0], w.Second[1] = -100*sign, 100*sign
	return w.String()
}

func TestANetworkReplacesTheEvaluation(t *testing.T) {
	options := Options{Depth: 1, Evaluation: Network(nimNetwork(1, 0))}
	for stones, want := range map[uint64]int{41: 1, 42: 2, 43: 3} {
		for _, search := range []func(*solver.Run, Game[int], Options) (Result[int], error){NegaScout[int, Game[int]], MCTS[int, Game[int]]} {
			result, err := search(solver.NewRun(solver.Config{Iters: 30}), fullStart(stones), options)
			require.NoError(t, err)
			assert.Equal(t, want, result.Move)
			assert.Greater(t, result.Value, 100)
		}
	}
	won, err := NegaScout(solver.NewRun(solver.Config{Iters: 30}), fullStart(3), Options{Depth: 1, Evaluation: Network(nimNetwork(-1, 0))})
	require.NoError(t, err)
	assert.Greater(t, won.Value, net.MaxValue, "a win is above all that a network says")
}

func TestANetworkThatCannotServeIsNamed(t *testing.T) {
	search := func(position Game[int], text string) (*solver.Run, Result[int]) {
		run := solver.NewRun(solver.Config{Iters: 30})
		result, _ := NegaScout(run, position, Options{Depth: 1, Evaluation: Network(text)})
		return run, result
	}
	run, result := search(fullStart(41), " \n")
	assert.Equal(t, -38, result.Value)
	assert.Contains(t, run.Warnings()[0], "there is no network yet")
	run, _ = search(fullStart(41), "nonsense")
	assert.Error(t, run.Err())
	run, _ = search(plainStart(41), nimNetwork(1, 0))
	assert.ErrorIs(t, run.Err(), errNoFeatures)
	run, _ = search(&fullNim{nim{stones: 9}, func(int) []int32 { return make([]int32, 300) }}, nimNetwork(1, 0))
	assert.ErrorContains(t, run.Err(), "300 features")

	ask(t, longStart(remainder))
	run, _ = search(fullStart(41), nimNetwork(1, featuresPrint()))
	assert.NoError(t, run.Err())
	run, _ = search(fullStart(41), nimNetwork(1, featuresPrint()+1))
	assert.ErrorContains(t, run.Err(), "trained on other features")
}

func longStart(features func(int) []int32) func(uint64) Game[int] {
	return func(seed uint64) Game[int] { return &fullNim{nim{stones: 60 + int(seed%4)}, features} }
}

func TestTheFeaturesPrintGoesByTheirValuesAndNotTheirOrder(t *testing.T) {
	printOf := func(features func(int) []int32) uint64 { return printOfFeatures(longStart(features)) }
	base := printOf(func(stones int) []int32 { return []int32{int32(stones), 99} })
	assert.Equal(t, base, printOf(func(stones int) []int32 { return []int32{99, int32(stones)} }))
	assert.NotEqual(t, base, printOf(func(stones int) []int32 { return []int32{int32(max(stones, 9)), 99} }))
}

func practiceOf(t *testing.T, features func(int) []int32, request trace.PracticeRequest) trace.RulesReply {
	return ask(t, longStart(features), trace.RulesRequest{Seed: new(uint64(0)), Practice: &request})[0]
}

func TestTheBetterNetworkWinsItsPracticeGames(t *testing.T) {
	fingerprint := printOfFeatures(longStart(remainder))
	wise, foolish := nimNetwork(1, fingerprint), nimNetwork(-1, fingerprint)
	for seed := range uint64(4) {
		for players, want := range map[[2]string]float64{{wise, foolish}: 1, {foolish, wise}: 0, {wise, wise}: 0.5} {
			reply := practiceOf(t, remainder, trace.PracticeRequest{Seed: seed, Players: players, Nodes: 6})
			assert.Equal(t, &trace.PracticeReply{Print: fingerprint, Points: []float64{want}}, reply.Practice)
		}
	}
	reply := practiceOf(t, remainder, trace.PracticeRequest{Nodes: 6, Duration: 100 * time.Millisecond})
	assert.Greater(t, len(reply.Practice.Points), 1)
}

type lesson struct {
	worth    int64
	features []int64
}

func lessonsOf(text []byte) (lessons []lesson) {
	for in := bytes.NewReader(text); in.Len() > 0; {
		next := func() int64 {
			value, _ := binary.ReadVarint(in)
			return value
		}
		l := lesson{worth: next()}
		for range next() {
			l.features = append(l.features, next())
		}
		lessons = append(lessons, l)
	}
	return lessons
}

func TestLessonsTellWhichPositionsWin(t *testing.T) {
	wise := nimNetwork(1, printOfFeatures(longStart(remainder)))
	var worths, counts [8]float64
	for seed := range uint64(10) {
		reply := practiceOf(t, remainder, trace.PracticeRequest{Seed: seed, Players: [2]string{wise, wise}, Nodes: 6, Teaches: true}).Practice
		lessons := lessonsOf(reply.Lessons)
		assert.InDelta(t, 50, len(lessons), 15, "each of two games has its own positions")
		for _, l := range lessons {
			worths[l.features[0]] += float64(l.worth)
			counts[l.features[0]]++
			require.Less(t, int(l.features[0]), reply.Inputs)
		}
	}
	for feature, worth := range worths {
		assert.Greater(t, math.Copysign(1, float64(feature%4)-0.5)*worth/counts[feature], 550.0, "feature %d", feature)
	}
	for want, features := range map[string][]int32{"none may be negative": {-9}, "300 features": make([]int32, 300)} {
		assert.Contains(t, practiceOf(t, func(int) []int32 { return slices.Clone(features) }, trace.PracticeRequest{Nodes: 6, Teaches: true}).Fault, want)
	}
}

func TestAPositionsWorthBlendsItsValueWithWhatFollowed(t *testing.T) {
	p := &practice[int]{seen: []seenPosition{{turn: 0, value: 0}, {turn: 1, value: -0.5, slipped: true}, {turn: 1, value: 0.5}, {turn: 0, value: 0}}}
	require.NoError(t, p.teach(1))
	var worths []int64
	for _, l := range lessonsOf(p.Lessons) {
		worths = append(worths, l.worth)
	}
	assert.InDeltaSlice(t, []int64{700, -640, 500, -350}, worths, 1)
}

func TestATeacherSlipsNowAndThen(t *testing.T) {
	p, slips := &practice[int]{rand: solver.NewRand(1)}, 0
	for i := range 2000 {
		if p.note(fullStart(9), 0) && p.seen[i].slipped {
			slips++
		}
	}
	assert.InDelta(t, 100, slips, 25)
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
