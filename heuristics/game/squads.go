package game

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

const (
	defaultSquadDepth = 4
	// A node picks at random for this many visits, or the units would fall into step with each other.
	randomVisits = 10
)

// Squads is a game in which each side has several units, and all move at once.
type Squads[M comparable, S any] interface {
	solver.Copier[S]
	// Units returns the number of units of all sides.
	Units() int
	// Moves appends a unit's moves to list: one at least, and the same ones whenever the unit has made the same moves before.
	Moves(unit int, list []M) []M
	// Play takes a move for each unit, and draws all chance from r. It reports whether the game is over.
	Play(moves []M, r *solver.Rand) (over bool)
	// Rate sets how good the position is for each unit, on any scale. Units of one side usually share a value.
	Rate(values []float64)
}

type unitNode[M comparable] struct {
	move                 M
	first, count, visits int32
	total                float64
}

// unitTree knows only one unit's own moves.
type unitTree[M comparable] struct {
	nodes []unitNode[M]
	path  []int32
	// low and high span the values so far.
	low, high float64
}

// TreePerUnit finds a move for every unit, by a Monte Carlo tree for each, which CodinGame's players call Smitsimax. The
// trees meet only in the playouts, so the work grows with the sum of the units' moves and not with their product.
// It looks Options.Depth turns ahead, by default 4. Exploration is for values scaled into 0 to 1.
func TreePerUnit[M comparable, S Squads[M, S]](run *solver.Run, state S, options Options) ([]M, error) {
	if !solver.Submission {
		run = run.Named(options.Name)
		recorder.Begin(run.Name(), nil)
		warnOfNetwork(run, options)
	}
	if options.Depth <= 0 {
		options.Depth = defaultSquadDepth
	}
	if options.Exploration <= 0 {
		options.Exploration = 1
	}
	const bytesPerNode = 128 // with its garbage
	units := state.Units()
	s := &squadSearch[M, S]{
		Options: options, run: run, root: state, state: solver.Clone(state), limit: run.Memory() / bytesPerNode / max(units, 1),
		trees: make([]unitTree[M], units), joint: make([]M, units), values: make([]float64, units),
	}
	for unit := range s.trees {
		s.trees[unit] = unitTree[M]{nodes: []unitNode[M]{{}}, low: math.Inf(1), high: math.Inf(-1)}
		if !s.expand(unit, 0) {
			return nil, run.Err()
		}
	}
	meter, playouts := run.Meter(), int64(0)
	for granted := meter.Next(); granted > 0; granted = meter.Next() {
		for ; granted > 0; granted-- {
			if !solver.Submission && run.Checking() {
				playouts++
				s.verify(playouts)
			}
			s.iterate()
		}
	}
	for unit := range s.trees {
		s.joint[unit] = s.trees[unit].mostVisited()
	}
	return s.joint, run.Err()
}

type squadSearch[M comparable, S Squads[M, S]] struct {
	Options
	run          *solver.Run
	root, state  S
	trees        []unitTree[M]
	limit        int
	joint, legal []M
	values       []float64
}

// verify has the checker play a game from the root, at the first playout and then now and again.
func (s *squadSearch[M, S]) verify(playout int64) {
	if playout%verifiedEvery == 1 {
		search := recorder.Begin(s.run.Name(), nil)
		check.Ability[solver.Validator](search, s.root)
		check.Squads[M](s.run, search, s.root, s.Depth, playout)
	}
}

// expand gives a node its children, and reports whether it has any.
func (s *squadSearch[M, S]) expand(unit int, at int32) bool {
	t := &s.trees[unit]
	if t.nodes[at].count > 0 {
		return true
	}
	s.legal = s.state.Moves(unit, s.legal[:0])
	if len(s.legal) == 0 {
		s.run.Fail(fmt.Errorf("unit %d has no move; list one that does nothing", unit))
	}
	if at > 0 && len(t.nodes) > s.limit {
		return false
	}
	t.nodes[at].first, t.nodes[at].count = int32(len(t.nodes)), int32(len(s.legal))
	for _, move := range s.legal {
		t.nodes = append(t.nodes, unitNode[M]{move: move})
	}
	return len(s.legal) > 0
}

func (s *squadSearch[M, S]) iterate() {
	s.state.CopyFrom(s.root)
	for unit := range s.trees {
		s.trees[unit].path = append(s.trees[unit].path[:0], 0)
	}
	for turn, over := 0, false; turn < s.Depth && !over; turn++ {
		for unit := range s.trees {
			s.joint[unit] = s.choose(unit, turn)
		}
		over = s.run.Err() != nil || s.state.Play(s.joint, s.run.Rand)
	}
	s.state.Rate(s.values)
	for unit, value := range s.values {
		if math.IsNaN(value - value) {
			s.run.Fail(fmt.Errorf("unit %d is rated %v; it must be a finite number", unit, value))
		}
		t := &s.trees[unit]
		t.low, t.high = min(t.low, value), max(t.high, value)
		for _, at := range t.path {
			t.nodes[at].visits++
			t.nodes[at].total += value
		}
	}
}

// choose goes down a unit's tree, and below it moves at random.
func (s *squadSearch[M, S]) choose(unit, turn int) (move M) {
	t := &s.trees[unit]
	at := t.path[len(t.path)-1]
	if isInTree := len(t.path) == turn+1 && (at == 0 || t.nodes[at].visits > 0); isInTree && s.expand(unit, at) {
		child := t.pick(at, s.Exploration, s.run.Rand)
		t.path = append(t.path, child)
		return t.nodes[child].move
	}
	if s.legal = s.state.Moves(unit, s.legal[:0]); len(s.legal) > 0 {
		move = s.legal[s.run.Rand.Intn(len(s.legal))]
	}
	return move
}

func (t *unitTree[M]) pick(at int32, exploration float64, r *solver.Rand) int32 {
	n := &t.nodes[at]
	best := n.first + int32(r.Intn(int(n.count)))
	if n.visits < randomVisits || t.nodes[best].visits == 0 || t.high == t.low {
		return best
	}
	bonus, top := exploration*(t.high-t.low)*math.Sqrt(math.Log(float64(n.visits))), math.Inf(-1)
	for child := n.first; child < n.first+n.count; child++ {
		visits := float64(t.nodes[child].visits)
		if visits == 0 {
			return child
		}
		if bound := t.nodes[child].total/visits + bonus/math.Sqrt(visits); bound > top {
			best, top = child, bound
		}
	}
	return best
}

func (t *unitTree[M]) mostVisited() M {
	choices := t.nodes[1 : 1+t.nodes[0].count]
	best := choices[0]
	for _, n := range choices {
		if n.visits > best.visits {
			best = n
		}
	}
	return best.move
}
