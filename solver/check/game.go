package check

import (
	"fmt"
	"hash/fnv"
	"sort"
	"strings"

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

// loudGame, featuredGame and namedGame are optional abilities of package game, which imports this one.
type (
	loudGame[M comparable]  interface{ LoudMoves(list []M) []M }
	featuredGame            interface{ Features(list []int32) []int32 }
	namedGame[M comparable] interface{ Name(move M) string }
)

// view is all that a search can see of a position.
type view struct {
	turn, value int
	over        bool
	moves, loud string
	features    string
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
	// before has the view ahead of each move played, names its name, and lines a hash of the moves up to it.
	before         []view
	names          []string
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
	if v.over {
		return v
	}
	legal := g.listBy("Moves", g.state.Moves)
	v.value, v.moves = g.state.Evaluate(), g.nameAll(legal)
	if quiescent, ok := g.inner.(loudGame[M]); ok {
		loud := g.listBy("LoudMoves", quiescent.LoudMoves)
		g.requireLegalOnce(loud, legal)
		v.loud = g.nameAll(loud)
	}
	if featured, ok := g.inner.(featuredGame); ok {
		v.features = fmt.Sprint(sorted(featured.Features(nil)))
	}
	return v
}

func (g *GameWrapper[M]) listBy(method string, appendTo func(list []M) []M) []M {
	var zero M
	list := appendTo([]M{zero})
	if len(list) == 0 || list[0] != zero || len(list) != 1+len(appendTo(nil)) {
		g.fail(method+" must append to the list that it is given", "")
		return nil
	}
	return list[1:]
}

func (g *GameWrapper[M]) requireLegalOnce(loud, legal []M) {
	left := map[M]int{}
	for _, move := range legal {
		left[move]++
	}
	for _, move := range loud {
		left[move]--
		if left[move] < 0 {
			g.fail("LoudMoves lists a move that Moves does not, or lists it twice", describe(move))
		}
	}
}

// name needs the position in which the move is legal.
func (g *GameWrapper[M]) name(move M) string {
	if named, ok := g.inner.(namedGame[M]); ok {
		return named.Name(move)
	}
	return describe(move)
}

func (g *GameWrapper[M]) nameAll(moves []M) string {
	var names []string
	for _, move := range moves {
		names = append(names, g.name(move))
	}
	sort.Strings(names)
	return fmt.Sprint(names)
}

// Play makes a move.
func (g *GameWrapper[M]) Play(move M) {
	g.number++
	recorder.Verifying(g.number)
	name := g.name(move)
	g.before, g.names = append(g.before, g.look()), append(g.names, name)
	g.state.Play(move)
	now, line := g.look(), fnv.New64a()
	fmt.Fprint(line, g.lines[len(g.lines)-1], move)
	g.lines = append(g.lines, line.Sum64())
	if now.turn != 0 && now.turn != 1 {
		g.fail("Turn must return 0 or 1", name, detail{"turn", fmt.Sprint(now.turn)})
	}
	if rule := brokenRule(g.inner); rule != "" {
		g.fail("the move breaks a rule", name, detail{"rule", rule})
	}
	g.search.Passed()
	g.compare(g.byLine, line.Sum64(), now, name, "the same moves gave another position than before, so an Undo left something behind")
	if g.mustGoByHash(now) {
		g.compare(g.byHash, solver.Scramble(now.hash)+uint64(now.turn), now, name, "two different positions have the same hash")
	}
}

// mustGoByHash excuses a draw in a game with repetitions. A count of idle moves may cause that, and cannot be in a hash that is to repeat.
func (g *GameWrapper[M]) mustGoByHash(now view) bool {
	_, isHashed := g.inner.(solver.Hasher)
	_, repeats := g.inner.(interface{ RepetitionsToDraw() int })
	isDraw := now.over && now.value == 0
	return isHashed && (!repeats || !isDraw)
}

func (g *GameWrapper[M]) compare(seen map[uint64]view, key uint64, now view, move, problem string) {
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
	name := g.names[last]
	g.names = g.names[:last]
	if now := g.look(); now != g.before[last] {
		g.fail("Undo does not restore the position", name, differences(g.before[last], now)...)
	}
	g.before, g.lines = g.before[:last], g.lines[:last+1]
}

func differences(before, now view) (figures []detail) {
	for _, row := range [][3]string{
		{"turn", fmt.Sprint(before.turn), fmt.Sprint(now.turn)}, {"over", fmt.Sprint(before.over), fmt.Sprint(now.over)},
		{"value", fmt.Sprint(before.value), fmt.Sprint(now.value)}, {"moves", before.moves, now.moves},
		{"loud", before.loud, now.loud}, {"features", before.features, now.features},
		{"hash", fmt.Sprintf("%#x", before.hash), fmt.Sprintf("%#x", now.hash)},
	} {
		if row[1] != row[2] {
			figures = append(figures, detail{row[0] + " before", fmt.Sprintf("%.200s", row[1])}, detail{row[0] + " now", fmt.Sprintf("%.200s", row[2])})
		}
	}
	return figures
}

// fail shows the position as it is now, and the moves that have led there.
func (g *GameWrapper[M]) fail(problem, move string, figures ...detail) {
	if g.run.Err() != nil {
		return
	}
	figures = append(figures, detail{"moves so far", strings.Join(g.names, " ")})
	if board, ok := g.inner.(fmt.Stringer); ok {
		figures = append(figures, detail{"position now", strings.TrimRight(board.String(), "\n")})
	}
	report(g.run, g.search, &Fault{Problem: problem, Number: g.number, Move: move, details: figures})
}

// Playout runs a game's own playout, which must leave the position alone and give a result from -1 to 1.
func (g *GameWrapper[M]) Playout(playout func() float64) float64 {
	before, result := g.look(), playout()
	if now := g.look(); now != before {
		g.fail("Playout alters the position; play on a copy", "", differences(before, now)...)
	}
	return result
}
