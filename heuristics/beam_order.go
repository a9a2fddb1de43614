package heuristics

// treeOrder is scratch space for sorting steps as a walk round the tree would meet them.
type treeOrder struct {
	links    []orderLinks
	nextStep []int32
	stack    []int32
}

// orderLinks lists a node's children that lead to steps, and its own steps. All are indices plus one.
type orderLinks struct {
	firstChild, sibling, firstStep int32
	linked                         bool
}

// inTreeOrder appends the steps to sorted so that a state that is walked goes along each edge
// only twice. It takes O(the steps and their ancestors).
func inTreeOrder[M any](o *treeOrder, nodes []node[M], steps, sorted []step[M]) []step[M] {
	for len(o.links) < len(nodes) {
		o.links = append(o.links, orderLinks{})
	}
	o.nextStep = append(o.nextStep[:0], make([]int32, len(steps))...)
	for i := len(steps) - 1; i >= 0; i-- {
		id := steps[i].parent
		o.nextStep[i], o.links[id].firstStep = o.links[id].firstStep, int32(i+1)
		for ; id != root && !o.links[id].linked; id = nodes[id].parent {
			parent := &o.links[nodes[id].parent]
			o.links[id].sibling, o.links[id].linked, parent.firstChild = parent.firstChild, true, id+1
		}
	}
	for o.stack = append(o.stack[:0], root); len(o.stack) > 0; {
		id := o.stack[len(o.stack)-1]
		o.stack = o.stack[:len(o.stack)-1]
		for at := o.links[id].firstStep; at != 0; at = o.nextStep[at-1] {
			sorted = append(sorted, steps[at-1])
		}
		for child := o.links[id].firstChild; child != 0; child = o.links[child-1].sibling {
			o.stack = append(o.stack, child-1)
		}
		o.links[id] = orderLinks{}
	}
	return sorted
}
