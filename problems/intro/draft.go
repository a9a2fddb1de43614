package intro

import "github.com/yaki/yaki/solver"

// draft is a schedule of the first days, for greedy and beam search. A step is
// the type held on the next day.
type draft struct {
	*guide
	decided int
	earned  int // the rewards so far, less the neglect of the gaps that are closed
	last    [types]uint16
	hash    uint64
}

func (d *draft) CopyFrom(src *draft) { *d = *src }

func (d *draft) Expand(out *solver.Candidates[uint8]) {
	day := d.decided + 1
	outlooks := d.outlooks[day]
	var gains [types]int32
	base := baseScore + d.earned
	for t := range gains {
		o := outlooks[t*day+int(d.last[t])]
		base += int(o.ifSkipped)
		gains[t] = o.gainIfHeld
	}
	for t := range gains {
		if eval := float64(base + int(gains[t])); day == d.days {
			out.Finish(uint8(t), eval)
		} else if eval > out.Floor {
			out.Add(uint8(t), eval, d.hash+d.keys[t]*uint64(day-int(d.last[t])))
		}
	}
}

func (d *draft) Apply(t uint8) {
	d.decided++
	last := int(d.last[t])
	d.earned += d.reward[d.decided][t] - d.neglect(int(t), last, d.decided)
	d.hash += d.keys[t] * uint64(d.decided-last)
	d.last[t] = uint16(d.decided)
}

// Evaluate and Hash recompute what Expand claims, for the checker.

func (d *draft) Evaluate() float64 {
	sum := baseScore + d.earned
	for t, last := range d.last {
		if int(last) < d.decided {
			sum += int(d.outlooks[d.decided][t*d.decided+int(last)].ifSkipped)
		} else { // the outlook of being held, less the part that is now earned
			o := d.outlooks[d.decided][t*d.decided]
			sum += int(o.ifSkipped+o.gainIfHeld) - d.reward[last][t] + d.neglect(t, 0, d.decided)
		}
	}
	return float64(sum)
}

func (d *draft) Hash() (hash uint64) {
	for t, last := range d.last {
		hash += d.keys[t] * uint64(last)
	}
	return hash
}
