package solver_test

import (
	"container/heap"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/grid"
	"github.com/yaki/yaki/solver/route"
	"github.com/yaki/yaki/solver/undo"
)

const side, cells = 30, 1024

var sink int

// toolboxWork pairs each hot piece with the same work written by hand on fixed arrays.
// A function does its work n times.
var toolboxWork = map[string]func() (piece, hand func(n int)){
	"IndexSet": indexSetWork, "Stamped": stampedWork, "Queue": queueWork, "Heap": heapWork, "Journal": journalWork, "Bits": bitsWork,
	"Ring": ringWork, "Flood": floodWork, "UnionFind": unionFindWork, "TwoOpt": twoOptWork, "Dijkstra": dijkstraWork,
}

func BenchmarkToolbox(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(toolboxWork)) {
		piece, hand := toolboxWork[name]()
		b.Run(name+"/piece", func(b *testing.B) { piece(b.N) })
		b.Run(name+"/hand", func(b *testing.B) { hand(b.N) })
	}
	b.Run("Dijkstra/standard", func(b *testing.B) { standardDijkstra(b.N) })
}

func BenchmarkNormal(b *testing.B) {
	r, sum := solver.NewRand(1), 0.0
	for range b.N {
		sum += r.Normal()
	}
	sink = int(sum)
}

func TestWarmPiecesAllocateNothing(t *testing.T) {
	for name, work := range toolboxWork {
		piece, _ := work()
		piece(100)
		require.Zero(t, testing.AllocsPerRun(5, func() { piece(100) }), name)
	}
}

func indexSetWork() (piece, hand func(int)) {
	r, set := solver.NewRand(1), container.NewIndexSet(cells)
	var items, place [cells]int32
	size := new(int32)
	return func(n int) {
			for range n {
				if x := r.Intn(cells); set.Has(x) {
					set.Remove(x)
				} else {
					set.Add(x)
				}
			}
		}, func(n int) {
			for range n {
				if x := r.Intn(cells); place[x] > 0 {
					*size--
					last := items[*size]
					items[place[x]-1], place[last] = last, place[x]
					place[x] = 0
				} else {
					items[*size] = int32(x)
					*size++
					place[x] = *size
				}
			}
		}
}

func stampedWork() (piece, hand func(int)) {
	r, seen := solver.NewRand(1), container.NewStamped[struct{}](cells)
	var stamps [cells]uint32
	var stamp uint32
	return func(n int) {
			for i := range n {
				if i%256 == 0 {
					seen.Clear()
				}
				if x := r.Intn(cells); !seen.Has(x) {
					seen.Set(x, struct{}{})
				}
			}
		}, func(n int) {
			for i := range n {
				if i%256 == 0 {
					stamp++
				}
				if x := r.Intn(cells); stamps[x] != stamp {
					stamps[x] = stamp
				}
			}
		}
}

func queueWork() (piece, hand func(int)) {
	r, q := solver.NewRand(1), container.NewQueue[int32](cells-1)
	var ring [cells]int32
	var head, tail uint
	return func(n int) {
			for i := range n {
				if q.Len() > r.Intn(cells/2) {
					sink += int(q.Pop())
				} else {
					q.Push(int32(i))
				}
			}
		}, func(n int) {
			for i := range n {
				if int(tail-head) > r.Intn(cells/2) {
					sink += int(ring[head%cells])
					head++
				} else {
					ring[tail%cells] = int32(i)
					tail++
				}
			}
		}
}

type entry struct{ key, value int32 }

type handHeap struct {
	entries [4 * cells]entry
	size    int
}

func (h *handHeap) push(e entry) {
	at := h.size
	for h.size++; at > 0 && e.key < h.entries[(at-1)/2].key; at = (at - 1) / 2 {
		h.entries[at] = h.entries[(at-1)/2]
	}
	h.entries[at] = e
}

func (h *handHeap) pop() entry {
	h.size--
	top, last, at := h.entries[0], h.entries[h.size], 0
	for child := 1; child < h.size; at, child = child, 2*child+1 {
		if child+1 < h.size && h.entries[child+1].key < h.entries[child].key {
			child++
		}
		if last.key <= h.entries[child].key {
			break
		}
		h.entries[at] = h.entries[child]
	}
	h.entries[at] = last
	return top
}

func heapWork() (piece, hand func(int)) {
	r, h, byHand := solver.NewRand(1), container.Heap[int32, int32]{}, &handHeap{}
	for range 200 {
		h.Push(0, 0)
		byHand.push(entry{})
	}
	return func(n int) {
			for range n {
				key, value := h.Pop()
				h.Push((key+int32(r.Intn(1000)))%1e9, value)
			}
		}, func(n int) {
			for range n {
				e := byHand.pop()
				byHand.push(entry{(e.key + int32(r.Intn(1000))) % 1e9, e.value})
			}
		}
}

func journalWork() (piece, hand func(int)) {
	const writes = 8
	r := solver.NewRand(1)
	var j undo.Journal
	var values [cells]int32
	var log [cells]entry
	var logged int
	return func(n int) {
			for range n {
				for i := range int32(writes) {
					undo.Set(&j, &values[r.Intn(cells)], i)
				}
				j.Undo()
			}
		}, func(n int) {
			for range n {
				for i := range int32(writes) {
					at := r.Intn(cells)
					log[logged], values[at] = entry{int32(at), values[at]}, i
					logged++
				}
				for ; logged > 0; logged-- {
					values[log[logged-1].key] = log[logged-1].value
				}
			}
		}
}

func bitsWork() (piece, hand func(int)) {
	r, set := solver.NewRand(1), bitset.New(cells)
	var words [cells / 64]uint64
	return func(n int) {
			for range n {
				if x, y := r.Two(cells, cells); !set.Has(x) || y < cells/2 {
					set.Flip(y)
				}
			}
		}, func(n int) {
			for range n {
				if x, y := r.Two(cells, cells); words[x>>6]>>(x&63)&1 == 0 || y < cells/2 {
					words[y>>6] ^= 1 << (y & 63)
				}
			}
		}
}

// maze returns a grid with a stride of 32, of which three cells in four hold 1.
func maze(r *solver.Rand) (*grid.Grid, *[cells]uint8) {
	g := grid.New(side, side)
	var open [cells]uint8
	for i := range side * side {
		open[g.Cell(i/side, i%side)] = uint8(1 + r.Intn(4)/3)
	}
	return &g, &open
}

func ringWork() (piece, hand func(int)) {
	r := solver.NewRand(1)
	g, open := maze(r)
	var removable [256]bool
	for ring := range removable {
		removable[ring] = grid.Ring(ring).Removable()
	}
	bit := func(cell int) uint8 { return open[cell] & 1 }
	return func(n int) {
			for range n {
				if grid.RingOf(g, open[:], g.Cell(r.Two(side, side)), 1).Removable() {
					sink++
				}
			}
		}, func(n int) {
			for range n {
				row, column := r.Two(side, side)
				c := 32*row + column + 33
				if removable[bit(c-32)|bit(c-31)<<1|bit(c+1)<<2|bit(c+33)<<3|bit(c+32)<<4|bit(c+31)<<5|bit(c-1)<<6|bit(c-33)<<7] {
					sink++
				}
			}
		}
}

func floodWork() (piece, hand func(int)) {
	r := solver.NewRand(1)
	g, open := maze(r)
	flood := grid.NewFlood[uint8](g)
	var queue, steps, stamps [cells]int32
	var stamp int32
	return func(n int) {
			for range n {
				sink += len(flood.From(open[:], g.Cell(r.Two(side, side))))
			}
		}, func(n int) {
			for range n {
				start, size := int32(g.Cell(r.Two(side, side))), 1
				stamp++
				queue[0], steps[start], stamps[start] = start, 0, stamp
				for i := 0; i < size; i++ {
					for _, step := range [...]int32{-32, 32, -1, 1} {
						if next := queue[i] + step; open[next] == open[start] && stamps[next] != stamp {
							queue[size], steps[next], stamps[next] = next, steps[queue[i]]+1, stamp
							size++
						}
					}
				}
				sink += size
			}
		}
}

func unionFindWork() (piece, hand func(int)) {
	r := solver.NewRand(1)
	var sets graph.UnionFind
	var parents [cells]int32
	find := func(v int) int {
		for parents[v] >= 0 {
			v = int(parents[v])
		}
		return v
	}
	return func(n int) {
			for range n {
				sets.Reset(cells)
				for range cells {
					sets.Union(r.Two(cells, cells))
				}
			}
		}, func(n int) {
			for range n {
				for i := range parents {
					parents[i] = -1
				}
				for range cells {
					a, b := r.Two(cells, cells)
					a, b = find(a), find(b)
					if parents[b] < parents[a] {
						a, b = b, a
					}
					if a != b {
						parents[a], parents[b] = parents[a]+parents[b], int32(a)
					}
				}
			}
		}
}

// twoOptWork prices a reversal, and makes it if it adds little.
func twoOptWork() (piece, hand func(int)) {
	const stops, tolerated = 200, 20
	r := solver.NewRand(1)
	var table [stops][stops]int32
	var order, place [stops]int32
	for a := range stops {
		order[a], place[a] = int32(a), int32(a)
		for b := range a {
			table[a][b] = int32(r.Intn(1000))
			table[b][a] = table[a][b]
		}
	}
	d, tour := route.NewDistances(stops, func(a, b int) int32 { return table[a][b] }), route.New(stops, r.Perm(stops)...)
	return func(n int) {
			for range n {
				a, b := r.Two(stops, stops-1)
				if first, last := min(a, b), max(a, b); d.Reverse(&tour, first, last) < tolerated {
					tour.Reverse(first, last)
				}
			}
		}, func(n int) {
			for range n {
				a, b := r.Two(stops, stops-1)
				first, last := min(a, b), max(a, b)
				before, head, tail, after := order[(first+stops-1)%stops], order[first], order[last], order[(last+1)%stops]
				if table[before][tail]+table[head][after]-table[before][head]-table[tail][after] < tolerated {
					for ; first < last; first, last = first+1, last-1 {
						order[first], order[last] = order[last], order[first]
						place[order[first]], place[order[last]] = int32(first), int32(last)
					}
				}
			}
		}
}

// streets returns a 30×30 grid as a graph, and as each cell's lengths in the four directions.
func streets() (*graph.Graph[int32], *[cells][4]int32) {
	r, g := solver.NewRand(1), grid.New(side, side)
	roads, lengths := graph.New[int32](cells), &[cells][4]int32{}
	for cell := range cells {
		for _, direction := range []int{grid.Down, grid.Right} {
			if next := cell + g.Steps[direction]; g.Inside(cell) && g.Inside(next) {
				length := int32(r.Range(1000, 9000))
				lengths[cell][direction], lengths[next][direction^1] = length, length
				roads.AddEdge(cell, next, length)
			}
		}
	}
	return roads, lengths
}

func randomCell(r *solver.Rand) int32 { return int32(33 + 32*r.Intn(side) + r.Intn(side)) }

func dijkstraWork() (piece, hand func(int)) {
	r, h := solver.NewRand(1), &handHeap{}
	roads, lengths := streets()
	var paths graph.Paths[int32]
	return func(n int) {
			for range n {
				paths.Dijkstra(roads, graph.NoGoal, int(randomCell(r)))
			}
		}, func(n int) {
			for range n {
				distances, via := unreached(), [cells]int32{}
				start := randomCell(r)
				distances[start] = 0
				for h.push(entry{0, start}); h.size > 0; {
					e := h.pop()
					for direction, step := range [...]int32{-32, 32, -1, 1} {
						length, next := lengths[e.value][direction], e.value+step
						if length > 0 && e.key+length < distances[next] {
							distances[next], via[next] = e.key+length, e.value
							h.push(entry{e.key + length, next})
						}
					}
				}
				sink += int(via[33])
			}
		}
}

func unreached() (distances [cells]int32) {
	for i := range distances {
		distances[i] = math.MaxInt32
	}
	return distances
}

type standardHeap []entry

func (h standardHeap) Len() int           { return len(h) }
func (h standardHeap) Less(i, j int) bool { return h[i].key < h[j].key }
func (h standardHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *standardHeap) Push(e any)        { *h = append(*h, e.(entry)) }

func (h *standardHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func standardDijkstra(n int) {
	r, h := solver.NewRand(1), &standardHeap{}
	_, lengths := streets()
	for range n {
		distances, via := unreached(), [cells]int32{}
		start := randomCell(r)
		distances[start] = 0
		for heap.Push(h, entry{0, start}); h.Len() > 0; {
			e := heap.Pop(h).(entry)
			if e.key > distances[e.value] {
				continue
			}
			for direction, step := range [...]int32{-32, 32, -1, 1} {
				length, next := lengths[e.value][direction], e.value+step
				if length > 0 && e.key+length < distances[next] {
					distances[next], via[next] = e.key+length, e.value
					heap.Push(h, entry{e.key + length, next})
				}
			}
		}
		sink += int(via[33])
	}
}
