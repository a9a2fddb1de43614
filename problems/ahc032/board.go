package ahc032

import "github.com/yaki/yaki/solver"

// offsets maps a stamp's cells to the board's.
var offsets = [9]int{0, 1, 2, size, size + 1, size + 2, 2 * size, 2*size + 1, 2*size + 2}

// board is a partial solution. A step is the index of the combo pressed at the
// next place, and the evaluation is the sum of the settled cells plus a bonus
// for presses saved.
type board struct {
	*plan
	cells               [size * size]uint32
	step, used, settled int
}

func (b *board) CopyFrom(src *board) { *b = *src }

func (b *board) Expand(out *solver.Candidates[int32]) {
	at := &b.places[b.step]
	finishing := b.step == len(b.places)-1
	var values stamp
	for k, cell := range at.keys {
		values[k] = b.cells[at.corner+offsets[cell]]
	}
	floor := out.Floor
	if finishing {
		floor = out.Record
	}
	for count, g := range at.grids {
		if b.used+count > at.mostUsed {
			break
		}
		base := b.settled + at.worth[b.used+count]
		need := -1
		if floor > float64(base) {
			need = int(floor) - base
		}
		slack := len(at.settles)*(modulus-1) - need
		if slack <= 0 {
			continue
		}
		b.found = g.near(&values, slack, b.found[:0])
		for _, entries := range b.found {
			for i := range entries {
				e := &entries[i]
				gain := int(add(values[0], e.sums[0]))
				if len(at.settles) > 1 {
					gain += int(add(values[1], e.sums[1])) + int(add(values[2], e.sums[2]))
				}
				if finishing && gain+6*modulus > need {
					for k := 3; k < 9; k++ {
						gain += int(add(values[k], e.sums[k]))
					}
					out.Finish(e.combo, float64(base+gain))
				} else if !finishing && gain > need {
					out.Add(e.combo, float64(base+gain), 0)
				}
			}
		}
	}
}

func (b *board) Apply(index int32) {
	at, c := &b.places[b.step], &b.combos[index]
	cells := b.cells[at.corner:]
	for k, offset := range &offsets {
		cells[offset] = add(cells[offset], c.sum[k])
	}
	for _, k := range at.settles {
		b.settled += int(cells[offsets[k]])
	}
	b.used += int(c.count)
	b.step++
}

// Evaluate recomputes what Expand claims, for the checker.
func (b *board) Evaluate() float64 {
	sum := b.places[b.step-1].worth[b.used]
	for _, at := range b.places[:b.step] {
		for _, k := range at.settles {
			sum += int(b.cells[at.corner+offsets[k]])
		}
	}
	return float64(sum)
}
