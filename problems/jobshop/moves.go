package jobshop

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// move takes an operation along its machine in a direction, until it has just passed the target.
type move struct {
	op, target operation
	towards    direction
}

// Kind implements solver.Kinded.
func (s *schedule) Kind(m move) string {
	if s.sides[m.towards][m.op].onMachine == m.target {
		return "swap"
	}
	return "insert"
}

// criticalPath draws one of the chains that are as long as the makespan.
func (s *schedule) criticalPath(r *solver.Rand) []operation {
	tails, op, found := s.sides[later], operation(0), 0
	for job := range s.jobs {
		if first := s.firstOf(job); tails[first].reach == s.makespan {
			found++
			isDrawn := r.Intn(found) == 0
			if isDrawn {
				op = first
			}
		}
	}
	path, coins := s.path[:0], r.Uint64()
	for op != 0 {
		path = append(path, op)
		inJob, onMachine := tails[op].inJob, tails[op].onMachine
		coins = bits.RotateLeft64(coins, 1) // they break ties
		op = inJob
		if tails[onMachine].reach+int32(coins&1) > tails[inJob].reach {
			op = onMachine
		}
	}
	s.path = path
	return path
}

// isAcyclic is sure that the next operation of the job does not lead to the target, if it says so.
func (s *schedule) isAcyclic(m move) bool {
	sides := s.sides[m.towards]
	next := sides[m.op].inJob
	if next == 0 || (s.rank[next]-s.rank[m.target])*m.towards.step() > 0 {
		return true
	}
	return next != m.target && sides[next].reach-s.duration[next] < sides[m.target].reach
}

// List has the neighbourhood N7 of Zhang and others. A block is a stretch of the critical path on one machine. An operation
// goes from an end of its block to inside it, or from inside to an end. Nothing can be gained at the ends of the whole path.
func (s *schedule) List(r *solver.Rand, out *solver.Moves[move]) {
	path := s.criticalPath(r)
	for from, to := 0, 1; to <= len(path); to++ {
		if to < len(path) && s.sides[later][path[to-1]].onMachine == path[to] {
			continue
		}
		others := to - from - 1
		if from > 0 && others > 0 {
			s.listFrom(path[from], later, others, out)
			others-- // the pair of both ends has been listed
		}
		if to < len(path) && others > 0 {
			s.listFrom(path[to-1], earlier, others, out)
		}
		from = to
	}
}

// listFrom lists the moves of a block's end past each of some operations in a direction, and of each of them past the end.
func (s *schedule) listFrom(end operation, on direction, count int, out *solver.Moves[move]) {
	heads, tails := s.sides[on.opposite()], s.sides[on]
	head, ofEnd := int(heads[heads[end].onMachine].reach), s.stretchOf(heads, tails, end)
	var between stretch
	for other, i := end, 0; i < count; i++ {
		other = tails[other].onMachine
		tail, ofOther := int(tails[tails[other].onMachine].reach), s.stretchOf(heads, tails, other)
		passed := between.then(ofOther)
		if gain := s.gainWith(passed.then(ofEnd).longestWith(head, tail)); gain >= out.Floor {
			s.offer(move{end, other, on}, gain, out)
		}
		if gain := s.gainWith(ofOther.then(ofEnd).then(between).longestWith(head, tail)); gain >= out.Floor && i > 0 {
			s.offer(move{other, end, on.opposite()}, gain, out)
		}
		between = passed
	}
}

func (s *schedule) offer(m move, gain float64, out *solver.Moves[move]) {
	if s.isAcyclic(m) {
		out.Add(m, gain)
	}
}

// An attribute is that one operation comes before another.
func (s *schedule) Attributes(m move, out *solver.Attributes) {
	for passed := m.op; passed != m.target; {
		passed = s.sides[m.towards][passed].onMachine
		ahead, behind := int(m.op)*len(s.rank)+int(passed), int(passed)*len(s.rank)+int(m.op)
		if m.towards == later {
			out.Replace(ahead, behind)
		} else {
			out.Replace(behind, ahead)
		}
	}
}

func (s *schedule) Apply(m move) {
	on, back := m.towards, m.towards.opposite()
	s.link(on, s.sides[back][m.op].onMachine, s.sides[on][m.op].onMachine)
	s.link(on, m.op, s.sides[on][m.target].onMachine)
	s.link(on, m.target, m.op)
	from, to := s.rank[m.op], s.rank[m.target]
	s.reorder(on, from, to)
	s.retime(min(from, to), max(from, to))
}

// reorder takes the operation at one rank past that at another, together with all between them that depend on it.
func (s *schedule) reorder(d direction, from, to int32) {
	const isDisplaced = -1
	step, rank := d.step(), s.rank
	behind := s.sides[d.opposite()]
	displaced, free := s.displaced[:0], from
	for at := from; at != to+step; at += step {
		op := s.order[at]
		if at == from || rank[behind[op].inJob] == isDisplaced || rank[behind[op].onMachine] == isDisplaced {
			rank[op], displaced = isDisplaced, append(displaced, op)
		} else {
			s.order[free], rank[op] = op, free
			free += step
		}
	}
	for _, op := range displaced {
		s.order[free], rank[op] = op, free
		free += step
	}
	s.displaced = displaced
}

// Gained implements solver.Estimator.
func (s *schedule) Gained() float64 { return float64(s.lastGain) }

// Propose draws a swap of two neighbours on a critical path.
func (s *schedule) Propose(r *solver.Rand) (move, bool) {
	path := s.criticalPath(r)
	op := path[r.Intn(len(path))]
	m := move{op, s.sides[later][op].onMachine, later}
	return m, m.target != 0 && s.sides[later][op].reach == s.duration[op]+s.sides[later][m.target].reach && s.isAcyclic(m)
}

// Tried holds for a swap that seems to gain, as another chain may be as long. The estimate of a loss is exact.
func (s *schedule) Tried(m move) bool { return s.estimateSwap(m) > 0 }

func (s *schedule) Delta(m move, _ float64) float64 { return s.estimateSwap(m) }

func (s *schedule) Try(m move, _ *solver.Rand, _ float64) (float64, bool) {
	s.Apply(m)
	s.undoing = move{m.op, m.target, m.towards.opposite()}
	return s.Gained(), true
}

func (s *schedule) Undo() { s.Apply(s.undoing) }
