package jobshop

// This file estimates a move by the longest chain through the operations that it shifts, as if nothing else changed.
// The idea is that of Balas and Vazacopoulos.

// stretch sums up operations that follow each other on a machine, so that a move of any length is estimated in O(1).
type stretch struct {
	// work is the sum of their durations.
	work int
	// head is the longest chain that enters the stretch from some operation's job, and ends where the stretch does.
	head int
	// tail is the longest that begins where the stretch does, and leaves it into some operation's job.
	tail int
	// longest is the longest that both enters and leaves by jobs.
	longest int
}

func (s *schedule) stretchOf(heads, tails *[tableSize]side, op operation) stretch {
	before, work, after := int(heads[heads[op].inJob].reach), int(s.duration[op]), int(tails[tails[op].inJob].reach)
	return stretch{work, before + work, work + after, before + work + after}
}

func (a stretch) then(b stretch) stretch {
	return stretch{a.work + b.work, max(a.head+b.work, b.head), max(a.tail, a.work+b.tail), max(a.longest, b.longest, a.head+b.tail)}
}

// longestWith is given the reaches of the stretch's neighbours on the machine.
func (a stretch) longestWith(head, tail int) int {
	return max(a.longest, head+a.tail, max(a.head, head+a.work)+tail)
}

func (s *schedule) gainWith(longest int) float64 { return float64(int(s.makespan) - longest) }

// estimateSwap is for an operation and the next on its machine.
func (s *schedule) estimateSwap(m move) float64 {
	heads, tails := s.sides[earlier], s.sides[later]
	swapped := s.stretchOf(heads, tails, m.target).then(s.stretchOf(heads, tails, m.op))
	return s.gainWith(swapped.longestWith(int(heads[heads[m.op].onMachine].reach), int(tails[tails[m.target].onMachine].reach)))
}
