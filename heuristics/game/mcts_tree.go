package game

import (
	"math"
	"reflect"
)

// The next turn's position is looked for this many moves below the last root.
const reuseDepth = 4

type mctsNode[M comparable] struct {
	// key is the hash of an expanded node.
	key uint64
	// mean is that of the results for the player who made the move, or lostBound. doubt is
	// 1/√visits. With both at hand, a bound takes one multiplication.
	mean, doubt, prior float32
	// Of the count children from first on, tried have been visited.
	visits, first, count, tried int32
	move                        M
	// mover made the move. If the node is proved, result is that player's.
	mover, result int8
	proved        bool
}

func (n *mctsNode[M]) book(result float64) {
	n.visits++
	share := 1 / float32(n.visits)
	n.doubt = float32(math.Sqrt(float64(share)))
	switch {
	case !n.proved:
		n.mean += (float32(result) - n.mean) * share
	case n.result < 0:
		n.mean, n.doubt = lostBound, 0
	default:
		n.mean = float32(n.result)
	}
}

func (n *mctsNode[M]) value() float64 {
	if n.proved {
		return float64(n.result)
	}
	return float64(n.mean)
}

// mctsTree has its root at 0, and each node's children side by side.
type mctsTree[M comparable] struct{ nodes, spare []mctsNode[M] }

// choice is a proved win, else the most visited child that is no proved loss.
func (t *mctsTree[M]) choice(parent *mctsNode[M]) (best *mctsNode[M]) {
	const proof = 1e10 // more than any number of visits
	top := math.Inf(-1)
	for i := parent.first; i < parent.first+parent.count; i++ {
		child := &t.nodes[i]
		if merit := float64(child.visits) + proof*float64(child.result); merit > top {
			best, top = child, merit
		}
	}
	return best
}

// prove settles a node that has a winning child, or none but proved ones.
func (t *mctsTree[M]) prove(n *mctsNode[M]) {
	children, best, all := t.nodes[n.first:n.first+n.count], int8(-1), true
	for i := range children {
		all = all && children[i].proved
		if children[i].proved && children[i].result > best {
			best = children[i].result
		}
	}
	if !all && best < 1 {
		return
	}
	n.proved, n.result = true, best
	if children[0].mover != n.mover {
		n.result = -best
	}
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
	return int(min(float64(memory.size()), float64(m.run.Memory()/arrays/int(reflect.TypeOf(mctsNode[M]{}).Size()))))
}

// find replaces root by the most visited node with its key at a depth below n.
func (m *mcts[M, S]) find(n *mctsNode[M], depth int, root *mctsNode[M]) {
	if depth == 0 && n.key == root.key && n.visits > root.visits && n.count > 0 {
		*root = *n
	}
	for i := n.first; depth > 0 && i < n.first+n.count; i++ {
		m.find(&m.nodes[i], depth-1, root)
	}
}
