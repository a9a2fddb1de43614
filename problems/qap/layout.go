package qap

import (
	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// swap exchanges the sites of two facilities.
type swap struct{ a, b int }

// tables holds the input in the form that the moves read, without diagonals.
type tables struct {
	*Input
	// The cost of a pair in both directions is the sum over the layers of
	// flow × distance. One layer does if either matrix is symmetric.
	layers                   []layer
	bothFlows, bothDistances matrix
}

type layer struct{ flow, distance matrix }

// layout is a complete assignment, for local search. Few swaps are accepted, so
// it pays O(n²) for each that is, and prices the others in O(1).
type layout struct {
	*tables
	sites []int
	// costAt[i*n+s] is what facility i would cost at site s, the others staying.
	// It is empty until a move needs it.
	costAt []int
	shift  []int
}

func newLayout(p *Input, sites []int) *layout {
	blend := func(m matrix, straight, transposed int) matrix {
		return newMatrix(p.n, func(i, j int) int {
			if i == j {
				return 0
			}
			return straight*m[i][j] + transposed*m[j][i]
		})
	}
	t := &tables{Input: p, bothFlows: blend(p.flow, 1, 1), bothDistances: blend(p.distance, 1, 1)}
	switch {
	case symmetric(p.distance):
		t.layers = []layer{{t.bothFlows, blend(p.distance, 1, 0)}}
	case symmetric(p.flow):
		t.layers = []layer{{blend(p.flow, 1, 0), t.bothDistances}}
	default:
		t.layers = []layer{{blend(p.flow, 1, 0), blend(p.distance, 1, 0)}, {blend(p.flow, 0, 1), blend(p.distance, 0, 1)}}
	}
	return &layout{tables: t, sites: append([]int(nil), sites...)}
}

func symmetric(m matrix) bool {
	for i := range m {
		for j := range m[:i] {
			if m[i][j] != m[j][i] {
				return false
			}
		}
	}
	return true
}

func (l *layout) tabulate() {
	for i := range l.sites {
		for s := range l.sites {
			l.costAt = append(l.costAt, l.flow[i][i]*l.distance[s][s])
		}
		for _, layer := range l.layers {
			for k, site := range l.sites {
				addMultiple(l.costAt[i*l.n:], layer.flow[k][i], layer.distance[site])
			}
		}
	}
}

// addMultiple adds factor × row to sum.
func addMultiple(sum []int, factor int, row []int) {
	if factor == 0 {
		return
	}
	sum = sum[:len(row)]
	i := 0
	for ; i < len(row)-3; i += 4 {
		s, r := sum[i:i+4:i+4], row[i:i+4:i+4]
		s[0] += factor * r[0]
		s[1] += factor * r[1]
		s[2] += factor * r[2]
		s[3] += factor * r[3]
	}
	for ; i < len(row); i++ {
		sum[i] += factor * row[i]
	}
}

func (l *layout) CopyFrom(src *layout) {
	l.tables = src.tables
	l.sites = append(l.sites[:0], src.sites...)
	l.costAt = append(l.costAt[:0], src.costAt...)
}

func (l *layout) Score() float64 { return -float64(l.cost(l.sites)) }

func (l *layout) Propose(r *solver.Rand) (swap, bool) {
	if len(l.costAt) == 0 {
		l.tabulate()
	}
	a, b := r.Two(l.n, l.n)
	return swap{a, b}, a != b
}

func (l *layout) Delta(m swap, _ float64) float64 {
	u, v, a, b := l.sites[m.a], l.sites[m.b], m.a*l.n, m.b*l.n
	return float64(l.costAt[a+u] + l.costAt[b+v] - l.costAt[a+v] - l.costAt[b+u] - l.bothFlows[m.a][m.b]*l.bothDistances[u][v])
}

func (l *layout) Apply(m swap) {
	u, v := l.sites[m.a], l.sites[m.b]
	l.sites[m.a], l.sites[m.b] = v, u
	for _, layer := range l.layers {
		l.shift = append(l.shift[:0], layer.distance[v]...)
		addMultiple(l.shift, -1, layer.distance[u])
		others := layer.flow[m.b]
		for i, flow := range layer.flow[m.a] {
			addMultiple(l.costAt[i*l.n:], flow-others[i], l.shift)
		}
	}
}

func (l *layout) List(_ *solver.Rand, out *solver.Moves[swap]) {
	if len(l.costAt) == 0 {
		l.tabulate()
	}
	for a := range l.sites {
		for b := range a {
			out.Add(swap{a, b}, l.Delta(swap{a, b}, out.Floor))
		}
	}
}

// An attribute is a facility at a site.
func (l *layout) Attributes(m swap, out *solver.Attributes) {
	u, v := l.sites[m.a], l.sites[m.b]
	out.Replace(m.a*l.n+u, m.a*l.n+v)
	out.Replace(m.b*l.n+v, m.b*l.n+u)
}

// Distance counts the facilities that are at other sites.
func (l *layout) Distance(other *layout) float64 { return heuristics.Differences(l.sites, other.sites) }

func (l *layout) Randomize(r *solver.Rand) {
	solver.Shuffle(r, l.sites)
	l.costAt = l.costAt[:0]
}

func (l *layout) Cross(a, b *layout, r *solver.Rand) {
	heuristics.CycleCrossover(l.sites, a.sites, b.sites, r)
	l.costAt = l.costAt[:0]
}

// Mutate swaps two facilities without the table that a priced move needs.
func (l *layout) Mutate(r *solver.Rand) {
	a, b := r.Two(l.n, l.n)
	l.sites[a], l.sites[b] = l.sites[b], l.sites[a]
	l.costAt = l.costAt[:0]
}
