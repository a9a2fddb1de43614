package heuristics

import (
	"math"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// maxSums caps the totals listed for each half of the parts.
const maxSums = 1 << 15

// CombineOptions configures split and combine.
type CombineOptions struct {
	// Target is what the scores of the parts should add up to.
	Target float64
	// Population is the number of solutions for each part. Zero means 1,000.
	Population int
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Combine is for a solution made of independent parts whose scores must add up
// to a target. It evolves a population for each part towards that part's share,
// and then sets each part to the member that brings the total nearest. The
// result's score is minus the distance that remains. A part counts with its Score,
// after Adapt(1) if it has that method, and only while its Judge finds it feasible.
func Combine[M any, S interface {
	solver.Local[M, S]
	solver.Genome[S]
}](run *solver.Run, parts []S, options CombineOptions) (Result, error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	first, size := run.Iters(), orDefault(options.Population, 1000)
	evolution := run.Phase(0.95)
	populations := make([]*population[S], len(parts))
	var result Result
	for i, part := range parts {
		members := statesThatFit(run, part, size*len(parts), &result) / len(parts)
		populations[i] = foundPart(evolution.Phase(0.5/float64(len(parts)-i)), part, members)
	}
	for i, share := range shareOut(populations, options.Target) {
		evolvePart[M](evolution.Phase(1/float64(len(parts)-i)), populations[i], share)
	}
	result.Iters = run.Iters() - first
	if err := run.Err(); err != nil {
		return result, err
	}

	for _, p := range populations {
		if len(p.members) == 0 {
			return result, ErrNoSolution
		}
	}

	half := len(parts) / 2
	left, right := listSums(populations[:half]), listSums(populations[half:])
	a, b := nearestPair(left.sums, right.sums, options.Target)
	left.choose(parts[:half], a)
	right.choose(parts[half:], b)
	result.Score = 0 - math.Abs(a.total+b.total-options.Target)
	if tellsScores {
		run.Found(result.Score)
	}
	return result, nil
}

// Members of a part's population are the same if their scores are, so a
// member's identity is its score.
func ratePart[S breedable[S]](run *solver.Run, m *individual[S], share float64) {
	if adaptive, ok := any(m.state).(solver.Adaptive); ok {
		adaptive.Adapt(1)
	}
	score := m.state.Score()
	if !finite(score) {
		run.Fail(notFinite("a part's score", score))
	}
	m.standing = standing{level: exactSum{high: -math.Abs(score - share)}, feasible: true}
	m.identity = math.Float64bits(score + 0)
	if judge, ok := any(m.state).(solver.Judged); ok {
		_, m.feasible = judge.Judge()
	}
}

func (m *individual[S]) partScore() float64 { return math.Float64frombits(m.identity) }

func foundPart[S breedable[S]](run *solver.Run, part S, size int) *population[S] {
	p := newPopulation(part)
	for draws := 0; draws == 0 || draws < 4*size && len(p.members) < size && !run.Done(); draws++ {
		founder := individual[S]{state: solver.Clone(part)}
		if draws > 0 {
			founder.state.Randomize(run.Rand)
		}
		run.Spend(1)
		ratePart(run, &founder, 0)
		if p.copies[founder.identity] == 0 {
			p.add(founder)
		}
	}
	return p
}

// shareOut splits the target so that each part must stray from its mean by the
// same number of standard deviations.
func shareOut[S breedable[S]](populations []*population[S], target float64) []float64 {
	shares, spreads, totalSpread := make([]float64, len(populations)), make([]float64, len(populations)), 1e-300
	for i, p := range populations {
		n := float64(len(p.members))
		for j := range p.members {
			shares[i] += p.members[j].partScore() / n
		}
		for j := range p.members {
			spreads[i] = math.Hypot(spreads[i], (p.members[j].partScore()-shares[i])/math.Sqrt(n))
		}
		target -= shares[i]
		totalSpread += spreads[i]
	}
	for i := range shares {
		shares[i] += target * (spreads[i] / totalSpread)
	}
	return shares
}

// evolvePart breeds towards a share, and leaves the feasible members, nearest first.
func evolvePart[M any, S interface {
	solver.Local[M, S]
	solver.Genome[S]
}](run *solver.Run, p *population[S], share float64) {
	members, r := p.members, run.Rand
	for i := range members {
		members[i].level = exactSum{high: -math.Abs(members[i].partScore() - share)}
	}
	w := NewWalker(run, solver.Clone(members[0].state))
	meter := run.Meter()
	for n := meter.Next(); n > 0; n = meter.Next() {
		if !solver.Submission && recorder.FrameDue() {
			filmPart(w.search, members)
		}
		for ; n > 0; n -= 2 {
			mother, father := p.selectParents(r)
			p.offspring[0].state.Cross(mother.state, father.state, r)
			p.offspring[1].state.Cross(father.state, mother.state, r)
			for i := range p.offspring {
				child := &p.offspring[i]
				if r.Float64() < defaultMutation {
					w.mutate(child.state)
				}
				ratePart(run, child, share)
				p.replaceParent(child, mother, father)
			}
		}
	}
	sort.SliceStable(members, func(i, j int) bool { return members[i].beats(members[j].standing) })
	feasible := sort.Search(len(members), func(i int) bool { return !members[i].feasible })
	p.members = members[:feasible]
}

// sum is a choice of one member for each part of a half. code holds their
// indices as digits.
type sum struct {
	total float64
	code  int
}

type sumList[S breedable[S]] struct {
	populations []*population[S]
	// counts is how many of each part's members take part, the radix of its digit.
	counts []int
	sums   []sum
}

// listSums lists, in order, the totals of as many choices as maxSums allows.
func listSums[S breedable[S]](populations []*population[S]) sumList[S] {
	l := sumList[S]{populations, make([]int, len(populations)), []sum{{}}}
	for i, p := range populations {
		room := math.Pow(float64(maxSums/len(l.sums)), 1/float64(len(populations)-i))
		l.counts[i] = int(min(room+1e-9, float64(len(p.members))))
		var longer []sum
		for _, s := range l.sums {
			for j := range p.members[:l.counts[i]] {
				longer = append(longer, sum{s.total + p.members[j].partScore(), s.code*l.counts[i] + j})
			}
		}
		l.sums = longer
	}
	sort.Slice(l.sums, func(i, j int) bool {
		a, b := l.sums[i], l.sums[j]
		return a.total < b.total || a.total == b.total && a.code < b.code
	})
	return l
}

func (l sumList[S]) choose(parts []S, s sum) {
	for i := len(parts) - 1; i >= 0; i-- {
		parts[i].CopyFrom(l.populations[i].members[s.code%l.counts[i]].state)
		s.code /= l.counts[i]
	}
}

// nearestPair walks two sorted lists from opposite ends.
func nearestPair(left, right []sum, target float64) (a, b sum) {
	nearest := math.Inf(1)
	for i, j := 0, len(right)-1; i < len(left) && j >= 0; {
		excess := left[i].total + right[j].total - target
		if math.Abs(excess) < nearest {
			nearest, a, b = math.Abs(excess), left[i], right[j]
		}
		if excess < 0 {
			i++
		} else {
			j--
		}
	}
	return a, b
}
