package ahc026

// ground is under every stack, and counts as larger than any box.
const ground = 255

// yard is the simulation: the stacks, and the cost so far.
type yard struct {
	top [stacks]uint8
	// below and stackOf are indexed by box. A box is tidy if all under it are in order.
	below, stackOf [256]uint8
	tidy           [256]bool
	// handled is the first round that consulted a box's hints, plus one.
	handled    [256]uint8
	next, cost int
	// log, if set, gets the operations.
	log *[]operation
}

func newYard(p *Input) *yard {
	y := &yard{next: 1}
	y.tidy[ground] = true
	for s := range p.stacks {
		y.top[s] = ground
		for _, box := range p.stacks[s] {
			y.put(box, s)
		}
	}
	return y
}

func (y *yard) CopyFrom(src *yard) { *y = *src }

func (y *yard) put(box uint8, stack int) {
	under := y.top[stack]
	y.below[box], y.stackOf[box], y.top[stack] = under, uint8(stack), box
	y.tidy[box] = y.tidy[under] && under > box
}

// shift moves a box with all that is on it, and carries out what that frees.
func (y *yard) shift(bottom uint8, to int) {
	from := y.stackOf[bottom]
	top, under := y.top[from], y.below[bottom]
	y.top[from] = under
	count := y.restack(top, under, to)
	y.cost += count + 1
	if y.log != nil {
		*y.log = append(*y.log, operation{from: from, to: uint8(to), count: uint8(count)})
	}
	y.carryOut()
}

func (y *yard) restack(box, under uint8, to int) (count int) {
	if y.below[box] != under {
		count = y.restack(y.below[box], under, to)
	}
	y.put(box, to)
	return count + 1
}

func (y *yard) carryOut() {
	for ; y.next <= boxes && int(y.top[y.stackOf[y.next]]) == y.next; y.next++ {
		y.top[y.stackOf[y.next]] = y.below[y.next]
		if y.log != nil {
			*y.log = append(*y.log, operation{from: y.stackOf[y.next], leaving: uint8(y.next)})
		}
	}
}
