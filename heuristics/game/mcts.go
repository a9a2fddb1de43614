package game

import (
	"math"
	"reflect"

	"github.com/yaki/yaki/solver"
)

const (
	// A playout that lasts longer is judged by the sign of Evaluate.
	maxPlayout = 1000
	// The next turn's position is looked for this many moves below the last root.
	reuseDepth = 4
)

type mctsNode[M comparable] struct {
	key uint64
	// total sums the results for the player who made the move.
	total                float64
	visits, first, count int32
	move                 M
	// mover made the move. If the node is proved, result is that player's.
	mover, result int8
	proved        bool
}

// mctsTree has its root at 0, and each node's children side by side.
type mctsTree[M comparable] struct{ nodes, spare []mctsNode[M] }

type mcts[M comparable, S Game[M]] struct {
	board[M, S]
	*mctsTree[M]
	exploration float64
	limit       int
	path        []int32
	played      []M
	visited     int64
}

// MCTS is Monte Carlo tree search with random playouts, and needs no evaluation. It
// proves wins, draws and losses near the end. With a Memory and a hash it keeps the
// part of the tree that the next turn reaches.
func MCTS[M comparable, S Game[M]](run *solver.Run, state S, options Options) (result Result[M], err error) {
	m := &mcts[M, S]{exploration: options.Exploration}
	if m.board, err = newBoard[M](run, state); err != nil {
		return result, err
	}
	if m.exploration <= 0 {
		m.exploration = 1
	}
	result.Move = m.moves[0]
	m.recall(options.Memory)
	meter := run.Meter()
	for granted := 0; !m.nodes[0].proved; granted-- {
		if granted == 0 {
			if granted = meter.Next(); granted == 0 {
				break
			}
		}
		m.playOut()
		if result.Leaves++; m.nodes[0].proved {
			run.Spend(1 - granted)
		}
	}
	for at := &m.nodes[0]; at.count > 0 && at.visits > 0; {
		at = m.choice(at)
		if result.Line = append(result.Line, at.move); len(result.Line) == 1 {
			result.Move, result.Value = at.move, int(math.Round(1000*at.mean()))
		}
	}
	if len(result.Line) == 0 {
		result.Line = []M{result.Move}
	}
	result.Depth, result.Nodes, result.Exact = len(result.Line), m.visited, m.nodes[0].proved
	return result, run.Err()
}

func (n *mctsNode[M]) mean() float64 {
	if n.proved || n.visits == 0 {
		return float64(n.result)
	}
	return n.total / float64(n.visits)
}

// choice is a proved win, else the most visited child that is no proved loss.
func (m *mcts[M, S]) choice(parent *mctsNode[M]) (best *mctsNode[M]) {
	top := math.Inf(-1)
	for i := parent.first; i < parent.first+parent.count; i++ {
		child := &m.nodes[i]
		if merit := float64(child.visits) + 1e10*float64(child.result); merit > top {
			best, top = child, merit
		}
	}
	return best
}

// recall makes the tree's root the present position.
func (m *mcts[M, S]) recall(memory *Memory) {
	if memory == nil {
		m.mctsTree, m.limit = &mctsTree[M]{}, m.nodesThatFit(&Memory{})
	} else {
		if _, ok := memory.tree.(*mctsTree[M]); !ok {
			// Growing by copying would take its time out of a turn.
			size := m.nodesThatFit(memory)
			memory.tree = &mctsTree[M]{make([]mctsNode[M], 0, size), make([]mctsNode[M], 0, size)}
		}
		m.mctsTree = memory.tree.(*mctsTree[M])
		m.limit = cap(m.nodes)
	}
	root := mctsNode[M]{}
	if m.hasher != nil {
		root.key = positionKey(m.hasher, m.state.Turn())
		for depth := 0; depth <= reuseDepth && len(m.nodes) > 0 && root.count == 0; depth++ {
			m.find(&m.nodes[0], depth, &root)
		}
	}
	kept := append(m.spare[:0], root)
	for i := 0; i < len(kept); i++ {
		first, count := kept[i].first, kept[i].count
		kept[i].first = int32(len(kept))
		kept = append(kept, m.nodes[first:first+count]...)
	}
	m.nodes, m.spare = kept, m.nodes
}

func (m *mcts[M, S]) nodesThatFit(memory *Memory) int {
	const arrays = 3 // the tree, its spare, and the garbage of one that grows
	return int(math.Min(float64(memory.size()), float64(m.run.Memory()/arrays/int(reflect.TypeOf(mctsNode[M]{}).Size()))))
}

// find replaces root by the most visited node with its key at a depth below n.
func (m *mcts[M, S]) find(n *mctsNode[M], depth int, root *mctsNode[M]) {
	if depth == 0 && n.key == root.key && n.count > 0 && n.visits > root.visits {
		*root = *n
	}
	for i := n.first; depth > 0 && i < n.first+n.count; i++ {
		m.find(&m.nodes[i], depth-1, root)
	}
}

// playOut goes down the tree, plays on at random, and books the result on the way back.
func (m *mcts[M, S]) playOut() {
	m.path, m.played = append(m.path[:0], 0), m.played[:0]
	at := int32(0)
	for !m.nodes[at].proved && (at == 0 || m.nodes[at].visits > 0) && m.expand(at) {
		at = m.pick(&m.nodes[at])
		n := &m.nodes[at]
		m.path, m.played = append(m.path, at), append(m.played, n.move)
		if m.play(n.move); n.visits == 0 {
			var value int
			if value, n.proved = m.state.Outcome(); n.proved {
				n.result = m.resultFor(n.mover, value)
			} else if m.hasher != nil {
				n.key = positionKey(m.hasher, m.state.Turn())
			}
		}
	}
	player, result := m.nodes[at].mover, m.nodes[at].result
	if !m.nodes[at].proved {
		result = m.resultFor(player, m.finish())
	}
	m.visited += int64(len(m.played))
	for i := len(m.played) - 1; i >= 0; i-- {
		m.undo(m.played[i])
	}
	for i := len(m.path) - 1; i >= 0; i-- {
		n := &m.nodes[m.path[i]]
		if n.visits++; n.mover == player {
			n.total += float64(result)
		} else {
			n.total -= float64(result)
		}
		if i+1 < len(m.path) && m.nodes[m.path[i+1]].proved {
			m.prove(n)
		}
	}
}

// resultFor turns the present position's value into a player's -1, 0 or 1.
func (m *mcts[M, S]) resultFor(player int8, value int) int8 {
	if value == 0 {
		return 0
	} else if value > 0 == (m.state.Turn() == int(player)) {
		return 1
	}
	return -1
}

// expand reports whether a node has children, adding them if there is room.
func (m *mcts[M, S]) expand(at int32) bool {
	if m.nodes[at].count > 0 {
		return true
	}
	m.moves = m.moves[:0]
	if m.list(); at > 0 && len(m.nodes)+len(m.moves) > m.limit {
		return false
	}
	solver.Shuffle(m.run.Rand, m.moves)
	m.nodes[at].first, m.nodes[at].count = int32(len(m.nodes)), int32(len(m.moves))
	for _, move := range m.moves {
		m.nodes = append(m.nodes, mctsNode[M]{move: move, mover: int8(m.state.Turn())})
	}
	return len(m.moves) > 0
}

// pick returns the child with the highest upper confidence bound.
func (m *mcts[M, S]) pick(parent *mctsNode[M]) (best int32) {
	top, bonus := math.Inf(-1), m.exploration*m.exploration*math.Log(float64(parent.visits+1))
	for i := parent.first; i < parent.first+parent.count; i++ {
		child := &m.nodes[i]
		if child.visits == 0 {
			return i
		}
		bound := child.mean() + math.Sqrt(bonus/float64(child.visits))
		if child.result < 0 {
			bound = -2
		}
		if bound > top {
			best, top = i, bound
		}
	}
	return best
}

// finish plays at random, and returns the value of where that ends.
func (m *mcts[M, S]) finish() int {
	for ply := 0; ; ply++ {
		if value, over := m.state.Outcome(); over {
			return value
		}
		m.moves = m.moves[:0]
		if m.list(); ply == maxPlayout || len(m.moves) == 0 {
			return m.state.Evaluate()
		}
		move := m.moves[m.run.Rand.Intn(len(m.moves))]
		m.played = append(m.played, move)
		m.play(move)
	}
}

// prove settles a node that has a winning child, or none but proved ones.
func (m *mcts[M, S]) prove(n *mctsNode[M]) {
	children, best, all := m.nodes[n.first:n.first+n.count], int8(-1), true
	for i := range children {
		if all = all && children[i].proved; children[i].proved && children[i].result > best {
			best = children[i].result
		}
	}
	if all || best == 1 {
		if n.proved, n.result = true, best; children[0].mover != n.mover {
			n.result = -best
		}
	}
}
