package tree

import (
	"errors"
	"math"
)

// Step is what happens to a node in one frame of scoring.
type Step int

// Depth-first scoring has a frame on entering a node, on each return to it and on
// scoring it. Breadth-first scoring enters all, and then scores them backward.
const (
	Enter Step = iota
	Return
	Scored
)

var errCycle = errors.New("a position can repeat, so the tree has no value without a depth")

// Score gives each inner node the best of its children's values, and returns the
// root's. AlphaBeta leaves bounds in the nodes that it cuts short, and skips others.
// watch, if not nil, sees each frame.
func (t *Tree) Score(order Order, watch func(n int, step Step)) (value int, err error) {
	if watch == nil {
		watch = func(int, Step) {}
	}
	s := &scorer{Tree: t, watch: watch, prunes: order == AlphaBeta}
	if order == BreadthFirst {
		s.byLevels()
	} else {
		s.last = make([]Step, t.Len())
		s.descend(0, math.MinInt32, math.MaxInt32)
	}
	return t.Value(0), s.err
}

type scorer struct {
	*Tree
	watch  func(int, Step)
	prunes bool
	// last is Return for the nodes on the path, and Scored for those that are settled.
	last []Step
	err  error
}

// adopt takes a child's value if it is the first, or better for the node's player.
func (n *node) adopt(i int, value int32) {
	if i == 0 || n.turn == 0 && value > n.value || n.turn != 0 && value < n.value {
		n.value = value
	}
}

func (s *scorer) descend(at int, alpha, beta int32) {
	n := s.nodes.at(at)
	if s.last[at] == Return {
		s.err = errCycle
	}
	if s.last[at] != Enter {
		return
	}
	s.watch(at, Enter)
	s.last[at] = Return
	for i := 0; i < int(n.count) && alpha < beta && s.err == nil; i++ {
		child := s.Child(at, i)
		s.descend(child, alpha, beta)
		n.adopt(i, s.nodes.at(child).value)
		if s.prunes && n.turn == 0 && n.value > alpha {
			alpha = n.value
		} else if s.prunes && n.turn != 0 && n.value < beta {
			beta = n.value
		}
		s.watch(at, Return)
	}
	s.last[at] = Scored
	if s.prunes {
		s.last[at] = Enter // a bound does not serve another window
	}
	s.watch(at, Scored)
}

// byLevels queues a merged node only after all of its parents.
func (s *scorer) byLevels() {
	parents := make([]int32, s.Len())
	for i := 0; i < s.edges.size; i++ {
		parents[*s.edges.at(i)]++
	}
	queue := make([]int32, 1, s.Len())
	for head := 0; head < len(queue) && parents[0] == 0; head++ {
		at := int(queue[head])
		s.watch(at, Enter)
		for i := 0; i < s.Children(at); i++ {
			child := s.Child(at, i)
			parents[child]--
			if parents[child] == 0 {
				queue = append(queue, int32(child))
			}
		}
	}
	if len(queue) != s.Len() || parents[0] != 0 {
		s.err = errCycle
		return
	}
	for head := len(queue) - 1; head >= 0; head-- {
		at := int(queue[head])
		for i := 0; i < s.Children(at); i++ {
			s.nodes.at(at).adopt(i, s.nodes.at(s.Child(at, i)).value)
		}
		s.watch(at, Scored)
	}
}
