// Package intro solves AtCoder's Introduction to Heuristics Contest: hold one of
// 26 types of contest on each day, so that no type is neglected for long.
package intro

import "github.com/yaki/yaki/solver"

const (
	types     = 26
	maxDays   = 1000
	baseScore = 1_000_000
)

// Input is one case. Days count from 1; day 0 and the day after the last are
// where every type's schedule starts and ends.
type Input struct {
	days   int
	decay  [types]int
	reward [][types]int
}

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{days: in.IntIn("the number of days", 1, maxDays)}
	for t := range p.decay {
		p.decay[t] = in.IntIn("a decay c", 0, 100)
	}
	p.reward = make([][types]int, p.days+2)
	for day := 1; day <= p.days; day++ {
		for t := range p.decay {
			p.reward[day][t] = in.IntIn("a satisfaction s", 0, 20_000)
		}
	}
	return p, in.End()
}

// neglect is what type t loses between two days on which it is held.
func (p *Input) neglect(t, from, to int) int { return p.decay[t] * (to - from) * (to - from - 1) / 2 }

// total is the score of a schedule, before the contest's floor of zero.
func (p *Input) total(held []uint8) int {
	var last [types]int
	sum := baseScore
	for i, t := range held {
		sum += p.reward[i+1][t] - p.neglect(int(t), last[t], i+1)
		last[t] = i + 1
	}
	for t, day := range last {
		sum -= p.neglect(t, day, p.days+1)
	}
	return sum
}
