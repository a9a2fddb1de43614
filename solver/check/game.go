package check

import (
	"fmt"
	"hash/fnv"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// maxRemembered bounds the memory that a long check takes.
const maxRemembered = 1 << 18

type position[M comparable] interface {
	Turn() int
	Moves(list []M) []M
	Play(move M)
	Undo(move M)
	Outcome() (value int, over bool)
	Evaluate() int
}

// view is all that a search can see of a position.
type view struct {
	turn, value int
	over        bool
	moves       string
	hash        uint64
}

// GameWrapper plays and takes back a game's moves. It finds an Undo that does not restore
// what Play changed, and a hash that two different positions share.
type GameWrapper[M comparable] struct {
	run    *solver.Run
	search recorder.Search
	state  position[M]
	// inner has the optional methods. It differs from state for a game that is searched on copies.
	inner  any
	number int64
	// before has the view ahead of each move played, and lines a hash of the moves up to it.
	before         []view
	lines          []uint64
	byLine, byHash map[uint64]view
}

// WrapGame wraps a position.
func WrapGame[M comparable](run *solver.Run, state position[M], inner any) *GameWrapper[M] {
	return &GameWrapper[M]{
		run: run, search: recorder.Begin(run.Name(), nil), state: state, inner: inner,
		lines: []uint64{0}, byLine: map[uint64]view{}, byHash: map[uint64]view{},
	}
}

func (g *GameWrapper[M]) look() (v view) {
	v.turn, v.hash = g.state.Turn(), hashOf(g.inner)
	v.value, v.over = g.state.Outcome()
	if !v.over {
		var zero M
		list := g.state.Moves([]M{zero})
		if len(list) == 0 || list[0] != zero || len(list) != 1+len(g.state.Moves(nil)) {
			g.fail("Moves must append to the list that it is given", zero)
			return v
		}
		var names []string
		for _, move := range list[1:] {
			names = append(names, describe(move))
		}
		sort.Strings(names)
		v.value, v.moves = g.state.Evaluate(), fmt.Sprint(names)
	}
	return v
}

// Play makes a move.
func (g *GameWrapper[M]) Play(move M) {
	g.number++
	recorder.Verifying(g.number)
	g.before = append(g.before, g.look())
	g.state.Play(move)
	now, line := g.look(), fnv.New64a()
	fmt.Fprint(line, g.lines[len(g.lines)-1], move)
	g.lines = append(g.lines, line.Sum64())
	if now.turn != 0 && now.turn != 1 {
		g.fail("Turn must return 0 or 1", move, detail{"turn", fmt.Sprint(now.turn)})
	}
	if rule := brokenRule(g.inner); rule != "" {
		g.fail("the move breaks a rule", move, detail{"rule", rule})
	}
	g.search.Passed()
	g.compare(g.byLine, line.Sum64(), now, move, "the same moves gave another position than before, so an Undo left something behind")
	if _, hashed := g.inner.(solver.Hasher); hashed {
		g.compare(g.byHash, solver.Scramble(now.hash)+uint64(now.turn), now, move, "two different positions have the same hash")
	}
}

func (g *GameWrapper[M]) compare(seen map[uint64]view, key uint64, now view, move M, problem string) {
	if earlier, ok := seen[key]; ok && earlier != now {
		g.fail(problem, move, differences(earlier, now)...)
	} else if len(seen) < maxRemembered {
		seen[key] = now
	}
}

// Undo takes back a move.
func (g *GameWrapper[M]) Undo(move M) {
	g.state.Undo(move)
	last := len(g.before) - 1
	if now := g.look(); now != g.before[last] {
		g.fail("Undo does not restore the position", move, differences(g.before[last], now)...)
	}
	g.before, g.lines = g.before[:last], g.lines[:last+1]
}

func differences(before, now view) (figures []detail) {
	for _, row := range [][3]string{
		{"turn", fmt.Sprint(before.turn), fmt.Sprint(now.turn)}, {"over", fmt.Sprint(before.over), fmt.Sprint(now.over)},
		{"value", fmt.Sprint(before.value), fmt.Sprint(now.value)}, {"moves", before.moves, now.moves},
		{"hash", fmt.Sprintf("%#x", before.hash), fmt.Sprintf("%#x", now.hash)},
	} {
		if row[1] != row[2] {
			figures = append(figures, detail{row[0] + " before", fmt.Sprintf("%.200s", row[1])}, detail{row[0] + " now", fmt.Sprintf("%.200s", row[2])})
		}
	}
	return figures
}

func (g *GameWrapper[M]) fail(problem string, move M, figures ...detail) {
	report(g.run, g.search, &Fault{Problem: problem, Number: g.number, Move: describe(move), details: figures})
}

// Playout runs a game's own playout, which must leave the position alone and give a result from -1 to 1.
func (g *GameWrapper[M]) Playout(playout func() float64) float64 {
	before, result := g.look(), playout()
	var none M
	if now := g.look(); now != before {
		g.fail("Playout alters the position; play on a copy", none, differences(before, now)...)
	}
	return result
}
