package game

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
)

const (
	// A playout that lasts longer is judged by the sign of Evaluate.
	maxPlayout = 1000
	// lostBound is below the bound of any move that is not proved to lose.
	lostBound = -4
)

type mcts[M comparable, S Game[M]] struct {
	board[M, S]
	*mctsTree[M]
	Options
	playouter Playouter
	guide     Guided[M]
	rewinder  rewinder
	phase     *solver.Run
	limit     int
	path      []int32
	played    []M
	visited   int64
}

// MCTS is Monte Carlo tree search. Its playouts are random, unless the game is a Playouter or
// EvalScale is set, so it needs no evaluation. It proves wins, draws and losses near the end.
// With a Memory and a hash it keeps the part of the tree that the next turn reaches.
func MCTS[M comparable, S Game[M]](run *solver.Run, state S, options Options) (result Result[M], err error) {
	if !solver.Submission {
		lendSearch("mcts", options)
		run = run.Named(options.Name)
	}
	m := &mcts[M, S]{Options: options, phase: run.Phase(1)}
	if m.board, err = newBoard(run, state, options); err != nil {
		return result, err
	}
	if !solver.Submission {
		if result, owed := openingMove(m.moves); owed {
			return result, nil
		}
	}
	if m.Exploration <= 0 {
		m.Exploration = 1
	}
	if m.learned == nil {
		m.playouter, _ = positionOf(state).(Playouter)
	} else if m.EvalScale == 0 {
		m.EvalScale = net.Scale
	}
	m.guide, _ = positionOf(state).(Guided[M])
	if solver.Submission || !run.Checking() {
		m.rewinder, _ = any(state).(rewinder)
	}
	if len(m.skip) > 0 { // a tree that lacks moves must not be kept
		options.Memory = nil
	}
	m.recall(options.Memory)
	if !m.expand(0) {
		return result, run.Err()
	}
	meter := run.Meter()
	for granted := meter.Next(); granted > 0; granted = meter.Next() {
		for ; granted > 0 && !m.nodes[0].proved; granted-- {
			m.iterate()
			result.Leaves++
		}
		if m.nodes[0].proved {
			run.Spend(-granted)
			break
		}
	}
	m.report(&result)
	result.film(run)
	return result, run.Err()
}

// iterate goes down the tree, judges the leaf, and books the result on the way back.
func (m *mcts[M, S]) iterate() {
	if m.rewinder != nil {
		m.rewinder.mark()
	}
	leaf := &m.nodes[m.descend()]
	player, result := leaf.mover, float64(leaf.result)
	if !leaf.proved {
		result = m.judge(player)
	}
	m.visited += int64(len(m.played))
	if m.rewinder != nil {
		m.rewinder.rewind()
	} else {
		for i := len(m.played) - 1; i >= 0; i-- {
			m.undo(m.played[i])
		}
	}
	belowProved := false
	for i := len(m.path) - 1; i >= 0; i-- {
		n := &m.nodes[m.path[i]]
		if belowProved {
			m.prove(n)
		}
		if n.mover == player {
			n.book(result)
		} else {
			n.book(-result)
		}
		belowProved = n.proved
	}
}

// descend plays down to a node that is new or proved, and returns it.
func (m *mcts[M, S]) descend() (at int32) {
	m.path, m.played = append(m.path[:0], 0), m.played[:0]
	for n := &m.nodes[0]; !n.proved && (n.count > 0 || m.expand(at)); {
		at = m.pick(&m.nodes[at])
		n = &m.nodes[at]
		m.path = append(m.path, at)
		m.played = append(m.played, n.move)
		m.play(n.move)
		if n.visits > 0 {
			continue
		}
		if value, over := m.state.Outcome(); over {
			n.proved, n.result = true, int8(m.sideOf(n.mover)*sign(value))
		} else if m.repetition != nil {
			n.proved = m.repeats()
		}
		break
	}
	return at
}

// repeats reports whether the end of the path is drawn by repetition.
func (m *mcts[M, S]) repeats() bool {
	r := m.repetition
	r.line = r.line[:0]
	for _, at := range m.path[:len(m.played)] {
		r.line = append(r.line, m.nodes[at].key)
	}
	return r.draws(len(r.line), m.state.Turn())
}

// sideOf turns a value for the player to move into one for a player.
func (m *mcts[M, S]) sideOf(player int8) float64 {
	if m.state.Turn() == int(player) {
		return 1
	}
	return -1
}

// expand gives a node its children, if there is room.
func (m *mcts[M, S]) expand(at int32) bool {
	if m.nodes[at].count > 0 {
		return true
	}
	m.moves = m.moves[:0]
	m.listAt(int(at))
	first, mover := len(m.nodes), int8(m.state.Turn())
	if at > 0 && first+len(m.moves) > m.limit {
		return false
	}
	m.nodes = reserve(m.phase, m.nodes, len(m.moves), m.limit)
	solver.Shuffle(m.run.Rand, m.moves)
	parent := &m.nodes[at]
	parent.first, parent.count = int32(first), int32(len(m.moves))
	if m.hasher != nil {
		parent.key = positionKey(m.hasher, int(mover))
	}
	for _, move := range m.moves {
		m.nodes = append(m.nodes, mctsNode[M]{})
		child := &m.nodes[len(m.nodes)-1]
		child.move, child.mover = move, mover
	}
	if m.guide != nil {
		m.setPriors(m.nodes[first:])
	}
	return len(m.moves) > 0
}

func (m *mcts[M, S]) setPriors(children []mctsNode[M]) {
	total := 0.0
	for i := range children {
		prior := m.guide.Prior(children[i].move)
		if !(prior >= 0 && prior <= math.MaxFloat32) {
			m.run.Fail(fmt.Errorf("the move %v has the prior %v; it must be a number that is not negative", children[i].move, prior))
		}
		children[i].prior = float32(prior)
		total += prior
	}
	for i := range children {
		if total > 0 {
			children[i].prior /= float32(total)
		} else {
			children[i].prior = 1 / float32(len(children))
		}
	}
}

// pick returns the child with the highest upper confidence bound.
func (m *mcts[M, S]) pick(parent *mctsNode[M]) int32 {
	children := m.nodes[parent.first : parent.first+parent.count]
	if m.guide != nil {
		return parent.first + m.pickByPrior(parent, children)
	}
	if parent.tried < parent.count {
		parent.tried++
		return parent.first + parent.tried - 1
	}
	bonus := float32(m.Exploration * math.Sqrt(math.Log(float64(parent.visits+1))))
	best, top := 0, float32(math.Inf(-1))
	for i := range children {
		if bound := children[i].mean + bonus*children[i].doubt; bound > top {
			best, top = i, bound
		}
	}
	return parent.first + int32(best)
}

// pickByPrior is PUCT. A move that has not been tried counts as being as good as its parent.
func (m *mcts[M, S]) pickByPrior(parent *mctsNode[M], children []mctsNode[M]) (best int32) {
	const reach = 2 // makes one Exploration suit both rules
	untried := parent.mean
	if parent.mover != children[0].mover {
		untried = -untried
	}
	bonus, top := float32(reach*m.Exploration*math.Sqrt(float64(parent.visits+1))), float32(math.Inf(-1))
	for i := range children {
		child, bound := &children[i], untried
		if child.visits > 0 {
			bound = child.mean
		}
		if bound != lostBound {
			bound += bonus * child.prior / float32(1+child.visits)
		}
		if bound > top {
			best, top = int32(i), bound
		}
	}
	return best
}

// judge returns a player's result from a leaf.
func (m *mcts[M, S]) judge(player int8) float64 {
	if m.playouter != nil && m.EvalScale <= 0 {
		return m.sideOf(player) * m.ownPlayout()
	}
	length := maxPlayout
	if m.EvalScale > 0 {
		length = m.PlayoutMoves
	}
	for ply := 0; ply < length; ply++ {
		m.moves = m.moves[:0]
		m.list()
		if len(m.moves) == 0 {
			break
		}
		move := m.moves[m.run.Rand.Intn(len(m.moves))]
		m.played = append(m.played, move)
		m.play(move)
		if value, over := m.state.Outcome(); over {
			return m.sideOf(player) * sign(value)
		}
	}
	if m.EvalScale > 0 {
		return m.sideOf(player) * math.Tanh(float64(m.evaluate())/m.EvalScale)
	}
	return m.sideOf(player) * sign(m.state.Evaluate())
}

func (m *mcts[M, S]) ownPlayout() (result float64) {
	if !solver.Submission && m.checker != nil {
		result = m.checker.Playout(func() float64 { return m.playouter.Playout(m.run.Rand) })
	} else {
		result = m.playouter.Playout(m.run.Rand)
	}
	if !(result >= -1 && result <= 1) {
		m.run.Fail(fmt.Errorf("a playout returned %v; it must be from -1 to 1", result))
		return 0
	}
	return result
}

func (m *mcts[M, S]) report(result *Result[M]) {
	root := &m.nodes[0]
	for _, child := range m.nodes[root.first : root.first+root.count] {
		result.RootMoves = append(result.RootMoves, RootMove[M]{child.move, int(child.visits), child.value()})
	}
	sortByVisits(result.RootMoves)
	chosen := m.choice(root)
	result.Move, result.Value, result.Line = chosen.move, int(math.Round(1000*chosen.value())), []M{chosen.move}
	for at := chosen; at.count > 0; {
		at = m.choice(at)
		result.Line = append(result.Line, at.move)
	}
	result.Depth, result.Nodes, result.Exact = len(result.Line), m.visited, root.proved
}
