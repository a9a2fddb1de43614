package jobshop

import (
	"github.com/yaki/yaki/solver"
)

// move takes an operation along its machine in a direction, until it has just passed the target.
type move struct {
	op, target operation
	towards    direction
}

// Kind implements solver.Kinded.
func (s *schedule) Kind(m move) string {
	if s.onMachine[m.towards][m.op] == m.target {
		return "swap"
	}
	return "insert"
}

// criticalPath draws one of the chains that are as long as the makespan.
func (s *schedule) criticalPath(r *solver.Rand) []operation {
	tail, op, found := s.reach[later], operation(0), 0
	for first := operation(1); first <= s.operations(); first += operation(s.machines) {
		if tail[first] == s.makespan {
			found++
			if r.Intn(found) == 0 {
				op = first
			}
		}
	}
	s.path = s.path[:0]
	for op != 0 {
		s.path = append(s.path, op)
		inJob, onMachine := s.inJob[later][op], s.onMachine[later][op]
		op = inJob
		if tail[onMachine] > tail[inJob] || tail[onMachine] == tail[inJob] && r.Bool() {
			op = onMachine
		}
	}
	return s.path
}

// isAcyclic is sure that the next operation of the job does not lead to the target, if it says so.
func (s *schedule) isAcyclic(m move) bool {
	next, reach := s.inJob[m.towards][m.op], s.reach[m.towards]
	if next == 0 || (s.rank[next]-s.rank[m.target])*m.towards.step() > 0 {
		return true
	}
	return next != m.target && reach[next]-s.duration[next] < reach[m.target]
}

// estimate returns the gain that the longest chain through the operations that shift would give, if nothing
// else changed. The idea is that of Balas and Vazacopoulos.
func (s *schedule) estimate(m move) float64 {
	on, back := m.towards, m.towards.opposite()
	heads, tails, next, duration := s.reach[back], s.reach[on], s.onMachine[on], s.duration
	jobBack, jobOn := s.inJob[back], s.inJob[on]
	end, longest := heads[s.onMachine[back][m.op]], int32(0)
	for op := m.op; op != m.target; {
		op = next[op]
		end = max(end, heads[jobBack[op]]) + duration[op]
		longest = max(longest, end+tails[jobOn[op]])
	}
	end = max(end, heads[jobBack[m.op]]) + duration[m.op]
	longest = max(longest, end+max(tails[jobOn[m.op]], tails[next[m.target]]))
	return float64(s.makespan - longest)
}

// List has the neighbourhood N7 of Zhang and others. A block is a stretch of the critical path on one machine. An operation
// goes from an end of its block to inside it, or from inside to an end. Nothing can be gained at the ends of the whole path.
func (s *schedule) List(r *solver.Rand, out *solver.Moves[move]) {
	path := s.criticalPath(r)
	for from, to := 0, 1; to <= len(path); to++ {
		if to < len(path) && s.onMachine[later][path[to-1]] == path[to] {
			continue
		}
		first, last := from, to-1
		for i := first + 1; i <= last && from > 0; i++ {
			s.listBetween(path[first], path[i], out)
		}
		if from > 0 {
			first++ // the pair of both ends has been listed
		}
		for i := first; i < last && to < len(path); i++ {
			s.listBetween(path[i], path[last], out)
		}
		from = to
	}
}

// listBetween lists the moves of a past b and of b past a, which are one move for neighbours.
func (s *schedule) listBetween(a, b operation, out *solver.Moves[move]) {
	if m := (move{a, b, later}); s.isAcyclic(m) {
		out.Add(m, s.estimate(m))
	}
	if m := (move{b, a, earlier}); s.onMachine[later][a] != b && s.isAcyclic(m) {
		out.Add(m, s.estimate(m))
	}
}

// An attribute is that one operation comes before another.
func (s *schedule) Attributes(m move, out *solver.Attributes) {
	for passed := m.op; passed != m.target; {
		passed = s.onMachine[m.towards][passed]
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
	s.link(on, s.onMachine[back][m.op], s.onMachine[on][m.op])
	s.link(on, m.op, s.onMachine[on][m.target])
	s.link(on, m.target, m.op)
	from, to := s.rank[m.op], s.rank[m.target]
	s.reorder(on, from, to)
	s.retime(min(from, to), max(from, to))
}

// reorder takes the operation at one rank past that at another, together with all between them that depend on it.
func (s *schedule) reorder(d direction, from, to int32) {
	const isDisplaced = -1
	step, rank := d.step(), s.rank
	inJob, onMachine := s.inJob[d.opposite()], s.onMachine[d.opposite()]
	displaced, free := s.displaced[:0], from
	for at := from; at != to+step; at += step {
		op := s.order[at]
		if at == from || rank[inJob[op]] == isDisplaced || rank[onMachine[op]] == isDisplaced {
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
	m := move{op, s.onMachine[later][op], later}
	return m, m.target != 0 && s.reach[later][op] == s.duration[op]+s.reach[later][m.target] && s.isAcyclic(m)
}

// Tried holds for a swap that seems to gain, as another chain may be as long. The estimate of a loss is exact.
func (s *schedule) Tried(m move) bool { return s.estimate(m) > 0 }

func (s *schedule) Delta(m move, _ float64) float64 { return s.estimate(m) }

func (s *schedule) Try(m move, _ *solver.Rand, _ float64) (float64, bool) {
	s.Apply(m)
	s.undoing = move{m.op, m.target, m.towards.opposite()}
	return s.Gained(), true
}

func (s *schedule) Undo() { s.Apply(s.undoing) }
