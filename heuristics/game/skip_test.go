package game

import (
	"bufio"
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// heap is a game in which a move takes one to three sticks, and the last taker wins. A multiple of four is lost.
type heap struct{ sticks, turn int }

func (h *heap) Turn() int { return h.turn }
func (h *heap) Moves(list []int) []int {
	return append(list, []int{1, 2, 3}[:min(3, h.sticks)]...)
}
func (h *heap) Play(taken int)                  { h.sticks, h.turn = h.sticks-taken, 1-h.turn }
func (h *heap) Undo(taken int)                  { h.sticks, h.turn = h.sticks+taken, 1-h.turn }
func (h *heap) Outcome() (value int, over bool) { return -1000, h.sticks == 0 }
func (h *heap) Evaluate() int                   { return 0 }
func (h *heap) Hash() uint64                    { return solver.Scramble(uint64(h.sticks)) }
func (h *heap) Name(taken int) string           { return strings.Repeat("|", taken) }
func (h *heap) WriteTurn(*bufio.Writer, bool)   {}

func TestASkippedMoveIsLeftOutAndItsAbsenceIsNotRemembered(t *testing.T) {
	for name, search := range map[string]func(*solver.Run, *heap, Options) (Result[int], error){
		"minimax": Minimax[int, *heap], "negamax": Negamax[int, *heap], "alphabeta": AlphaBeta[int, *heap], "maxmin": AlphaBetaMaxMin[int, *heap],
		"negascout": NegaScout[int, *heap], "mtdf": MTDF[int, *heap], "mcts": MCTS[int, *heap],
	} {
		memory := &Memory{Entries: 1 << 12}
		found := func(h heap, skip ...int) Result[int] {
			result, err := search(solver.NewRun(solver.Config{Iters: 100_000}), &h, Options{Skip: (*Places)(&skip), Memory: memory})
			require.NoError(t, err, name)
			return result
		}
		without := found(heap{6, 1}, 1)
		assert.Equal(t, []any{true, -1000, true}, []any{without.Move != 2, without.Value, without.Exact}, name)
		assert.Equal(t, 1000, found(heap{6, 1}).Value, name)
		found(heap{6, 1}, 1)
		assert.Equal(t, -1000, found(heap{8, 0}).Value, name)
		assert.Equal(t, 3, found(heap{6, 1}, 0, 1).Move, name)

		_, err := search(solver.NewRun(solver.Config{Iters: 1}), &heap{2, 0}, Options{Skip: &Places{0, 1}})
		assert.ErrorContains(t, err, "must keep a move", name)
	}
}

func TestABotLendsItsSearchWithItsOptions(t *testing.T) {
	defer func(before *lentRules) { lent = before }(lent)
	var own *ownSearch
	lent = &lentRules{serveWith: func(search *ownSearch) { own = search }}
	_, err := MTDF(solver.NewRun(solver.Config{Iters: 1}), &heap{6, 0}, Options{Depth: 2})
	require.NoError(t, err)
	require.Equal(t, &ownSearch{"mtdf", Options{Depth: 2}}, own)

	requests := `the rest of a turn
		{"Seed":0,"Search":{"Algo":"mcts","Iters":1000}}
		{"Search":{"Depth":9,"Skip":[1],"Iters":1000}}` + "\n"
	var out bytes.Buffer
	(&server[int]{start: func(uint64) Game[int] { return &heap{10, 0} }, own: own}).serve(strings.NewReader(requests), &out)
	var replies []trace.RulesReply
	for _, line := range slices.Collect(bytes.Lines(out.Bytes())) {
		var reply trace.RulesReply
		require.NoError(t, json.Unmarshal(line, &reply))
		replies = append(replies, reply)
	}
	require.Len(t, replies, 3)
	assert.Equal(t, []any{"mtdf", 2}, []any{replies[0].Algo, replies[1].Found.Depth})
	assert.Equal(t, []int{1, -1000}, []int{replies[2].Found.Skipped, replies[2].Found.Value})
}
