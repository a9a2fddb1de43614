package intro

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// Without the rule "one contest a day", each type could choose its days alone,
// by dynamic programming. Charging a price for each day stands in for the rule
// (Lagrangian relaxation), and what the types would then earn is a close
// estimate of what a partial schedule can still become.

// plan fills future[d] with the most that type t can earn after being held on
// day d, and next[d] with the day that it would be held next.
func (p *Input) plan(t int, prices, future, next []int) {
	end := p.days + 1
	arrive := future[end+1:] // what holding t on a day is worth, its future included
	arrive[end], next[end] = 0, end
	for day := p.days; day >= 0; day-- {
		// An earlier day never prefers a later successor.
		best, choice, neglect := math.MinInt, 0, 0
		for i, worth := range arrive[day+1 : next[day+1]+1] {
			neglect += p.decay[t] * i
			if worth-neglect > best {
				best, choice = worth-neglect, i
			}
		}
		future[day], next[day] = best, day+1+choice
		arrive[day] = best + p.reward[day][t] - prices[day]
	}
}

// typicalPrice is where the days wanted add up to the days there are, if a type
// with decay c is held every sqrt(2 × (price - reward) / c) days.
func (p *Input) typicalPrice() int {
	const typicalReward = 17_000
	sum := 0.0
	for _, decay := range p.decay {
		sum += math.Sqrt(float64(decay) / 2)
	}
	return typicalReward + int(sum*sum)
}

// findPrices raises the price of days that several types want and lowers that of
// days that none wants, in ever smaller steps.
func findPrices(run *solver.Run, p *Input) []int {
	prices, demand := make([]int, p.days+2), make([]int, p.days+2)
	future, next := make([]int, 2*p.days+4), make([]int, p.days+2)
	for day := range prices {
		prices[day] = p.typicalPrice()
	}
	for !run.Done() {
		run.Spend(types * p.days) // as dear as that many moves
		for t := range types {
			p.plan(t, prices, future, next)
			for day := next[0]; day <= p.days; day = next[day] {
				demand[day]++
			}
		}
		step := int(3000 * math.Pow(0.003, run.Progress()))
		for day := range prices {
			prices[day] += step * (demand[day] - 1)
			demand[day] = 0
		}
	}
	return prices
}

// outlook is what a type can still earn, at the prices, as a day is decided.
type outlook struct {
	// ifSkipped is its earnings when it is not held on the day, and gainIfHeld
	// what holding it adds, the day's price left unpaid.
	ifSkipped, gainIfHeld int32
}

// guide holds the tables that the searches read.
type guide struct {
	*Input
	// outlooks[day][t*day+last] is for type t, last held on day last.
	outlooks [][]outlook
	keys     [types]uint64
	// likely lists types for each day, the more promising ones more often.
	likely [][64]uint8
}

func newGuide(p *Input, prices []int) *guide {
	g := &guide{Input: p, outlooks: make([][]outlook, p.days+1), likely: make([][64]uint8, p.days+1)}
	for day := range g.outlooks {
		g.outlooks[day] = make([]outlook, types*day)
	}
	future, next := make([]int, 2*p.days+4), make([]int, p.days+2)
	regrets, keys := make([][types]int, p.days+1), solver.NewRand(1)
	for t := range types {
		if p.decay[t] > 0 { // otherwise the last day makes no difference
			g.keys[t] = keys.Uint64()
		}
		p.plan(t, prices, future, next)
		skipped, past := make([]int, p.days), make([]int, p.days+1)
		for last := range skipped {
			skipped[last] = -p.neglect(t, last, p.days+1)
		}
		for day := p.days; day >= 1; day-- {
			for last := 0; last < day; last++ {
				held := p.reward[day][t] - p.neglect(t, last, day) + future[day]
				g.outlooks[day][t*day+last] = outlook{int32(skipped[last]), int32(held - skipped[last])}
				if held-prices[day] > skipped[last] {
					skipped[last] = held - prices[day]
				}
			}
		}
		for day := 1; day <= p.days; day++ {
			past[day] = math.MinInt
			for last := 0; last < day; last++ {
				if earned := past[last] - p.neglect(t, last, day) + p.reward[day][t] - prices[day]; earned > past[day] {
					past[day] = earned
				}
			}
			regrets[day][t] = future[0] - past[day] - future[day]
		}
	}
	for day := 1; day <= p.days; day++ {
		g.likely[day] = favour(regrets[day])
	}
	return g
}

// favour deals out slots to the types, fewer the more a type would regret the day.
func favour(regrets [types]int) (slots [64]uint8) {
	const regretPerSlot = 600
	for slot := range slots {
		best := 0
		for t, regret := range regrets {
			if regret < regrets[best] {
				best = t
			}
		}
		slots[slot] = uint8(best)
		regrets[best] += regretPerSlot
	}
	return slots
}
