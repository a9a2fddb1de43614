package ahc032

// maxCombo is the most stamps pressed at one place.
const maxCombo = 6

// combo is a multiset of stamps, with their sum.
type combo struct {
	sum    stamp
	count  uint8
	stamps [maxCombo]uint8
}

// listCombos returns every combo, the smaller ones first, and where each size starts.
func listCombos(p *Input) (combos []combo, starts [maxCombo + 2]int) {
	combos = make([]combo, 1, 230_230)
	for count := 1; count <= maxCombo; count++ {
		starts[count] = len(combos)
		for _, c := range combos[starts[count-1]:] {
			first := uint8(0)
			if c.count > 0 {
				first = c.stamps[c.count-1]
			}
			for m := first; m < stampCount; m++ {
				longer := c
				longer.stamps[c.count] = m
				longer.count++
				for i, v := range &p.stamps[m] {
					longer.sum[i] = add(longer.sum[i], v)
				}
				combos = append(combos, longer)
			}
		}
	}
	starts[maxCombo+1] = len(combos)
	return combos, starts
}

// entry is a combo's sums, with the cells that a place settles first.
type entry struct {
	sums  stamp
	combo int32
}

// grid files the combos of one size by their sums on three cells. A board cell
// ends high only if the sum falls just short of a certain value, so the combos
// worth trying lie in a few neighbouring boxes.
type grid struct {
	sides, widths [3]int
	starts        []int32
	entries       []entry
}

func (g *grid) slice(axis int, sum uint32) int { return int(sum) * g.sides[axis] / modulus }

func newGrid(combos []combo, from, to int, cells []int, sides [3]int) *grid {
	g := &grid{sides: sides, starts: make([]int32, sides[0]*sides[1]*sides[2]+2), entries: make([]entry, to-from)}
	for axis, n := range sides {
		g.widths[axis] = modulus / n
	}
	file := func(i int) (entry, int) {
		e, box := entry{combo: int32(i)}, 0
		for k, cell := range cells {
			e.sums[k] = combos[i].sum[cell]
		}
		for axis, n := range sides {
			box = box*n + g.slice(axis, e.sums[axis])
		}
		return e, box
	}
	for i := from; i < to; i++ {
		_, box := file(i)
		g.starts[box+2]++
	}
	for box := 1; box < len(g.starts); box++ {
		g.starts[box] += g.starts[box-1]
	}
	for i := from; i < to; i++ {
		e, box := file(i)
		g.entries[g.starts[box+1]] = e
		g.starts[box+1]++
	}
	return g
}

// near appends the entries that could leave the first three board values short
// of the largest remainder by less than slack in all, and some others.
func (g *grid) near(values *stamp, slack int, found [][]entry) [][]entry {
	// Along each axis the shortfall grows as the slices go down from the top one:
	// it is at least lead after one slice, and width more for each further one.
	var top, lead, width [3]int
	for axis := range top {
		ideal := modulus - 1 - values[axis]
		top[axis], width[axis] = g.slice(axis, ideal), g.widths[axis]
		lead[axis] = int(ideal) - top[axis]*width[axis] - g.sides[axis]
	}
	for i, x, left := 0, top[0], slack; i < g.sides[0] && left > 0; i, x, left = i+1, below(x, g.sides[0]), slack-lead[0]-i*width[0] {
		for j, y, rest := 0, top[1], left; j < g.sides[1] && rest > 0; j, y, rest = j+1, below(y, g.sides[1]), left-lead[1]-j*width[1] {
			row, depth := g.starts[(x*g.sides[1]+y)*g.sides[2]:], (rest-lead[2])*g.sides[2]/modulus+2
			depth = min(depth, g.sides[2])
			first := top[2] + 1 - depth
			if first < 0 {
				found, first = append(found, g.entries[row[first+g.sides[2]]:row[g.sides[2]]]), 0
			}
			found = append(found, g.entries[row[first]:row[top[2]+1]])
		}
	}
	return found
}

func below(slice, sides int) int {
	if slice == 0 {
		return sides - 1
	}
	return slice - 1
}
