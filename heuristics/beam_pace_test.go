package heuristics

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

// costsOf returns a curve in which each depth from 0 has a cost.
func costsOf(costs ...float64) (curve costCurve) {
	for depth, cost := range costs {
		curve.add(depth, cost)
	}
	return curve
}

func TestACostIsSpreadOverTheDepthsThatWerePassedOver(t *testing.T) {
	var curve costCurve
	assert.Equal(t, []any{true, 0.0, -1}, []any{curve.isEmpty(), curve.total(), curve.last()})
	curve.add(0, 1)
	curve.add(4, 8)
	curve.add(5, 3)
	for depth, want := range map[int]float64{0: 11, 1: 9, 3: 5, 4: 3, 5: 0, 9: 0} {
		assert.InDelta(t, want, curve.after(depth), 1e-12, "depth %d", depth)
	}
	doubled := curve.weighted(5, func(depth int) float64 { return float64(1 + depth/4) })
	assert.Equal(t, costCurve{[]int{0, 4}, []float64{1, 17}}, doubled)
	even := evenCosts(10, 5)
	assert.InDelta(t, 4, even.after(2), 1e-12)
}

func TestAPacedWidthSpendsWhatIsLeftOnTheDepthsToCome(t *testing.T) {
	const each = 1e-4
	pilot := pace{width: 4, plan: &widthPlan{least: 2, most: 5000}, costs: costsOf(each, each, each, each, each), greedy: costsOf(0, 0, 0, 0, 0.01)}
	p := pilot.stretch(noLimit, 0.7)
	p.costs.add(0, each)
	assert.InDelta(t, (0.6/priorSlowdown-100*each)/(3*each), p.widthAt(1, 100, 0.1), 1)
	assert.Equal(t, 2, p.widthAt(1, 1, 0.8), "the least width")
	assert.Equal(t, 26, p.widthAt(1, 100, 0.8), "a beam narrows by degrees")
	assert.Equal(t, 5000, p.widthAt(3, 1, 0.1), "the greatest width")
	assert.InDelta(t, 0.006/priorSlowdown/(overrunShare*5*each), p.widthAt(9, 1, 0.694), 1, "beyond the pilot's depths")
	assert.False(t, p.forced)

	assert.Equal(t, []any{1, false}, []any{p.widthAt(4, 100, 0.999), p.forced}, "a pass that is nearly through has not fallen short")
	assert.Equal(t, []any{1, true}, []any{p.widthAt(1, 100, 0.986), p.forced}, "the time for Greedy is kept")
}

func TestAPaceLearnsItsSlowdownAndWhatAFurtherStateCosts(t *testing.T) {
	pilot := pace{plan: &widthPlan{least: 1, most: 1e6}, costs: costsOf(1e-3, 1e-3, 1e-3, 1e-3), greedy: costsOf(0.01, 0.01, 0.01, 0.01)}
	p := pilot.stretch(noLimit, 1)
	p.observe(0, 1, 0.5)
	assert.InDelta(t, priorSlowdown, p.spent/p.foreseen, 1e-9, "the root says nothing")
	p.observe(1, 101, 0.31)
	assert.InDelta(t, 3.06, p.spent/p.foreseen, 0.01)
	p.observe(2, 11, 0.008)
	assert.InDeltaSlice(t, []float64{0.003 + 0.0002, 0.0002}, []float64{p.costs.after(0), p.costs.after(1)}, 1e-9)
	assert.Equal(t, []int{101, 404}, []int{p.widest, p.widen().width})
}

func TestAPilotHasMeasuredOnceItsWidthShowsInItsCost(t *testing.T) {
	for costs, want := range map[[2]float64]bool{{0.001, 0.004}: true, {0.0005, 0.002}: false, {0.003, 0.004}: false, {0.06, 0.07}: true} {
		assert.Equal(t, want, (&pass{cost: costs[1]}).hasMeasured(&pass{cost: costs[0]}), costs)
	}
	assert.False(t, (&pass{cost: 0.5, ending: astray}).hasMeasured(&pass{}))
}

func TestASlowLevelIsJudgedByItsLatestSpeed(t *testing.T) {
	w := levelWatch{start: 0.1, review: 0.3, deadline: 0.9}
	assert.Equal(t, math.MaxInt32, w.affordable(0.29, 10))
	assert.InDelta(t, 300, w.affordable(0.3, 100), 1)
	assert.Equal(t, math.MaxInt32, w.affordable(0.59, 110))
	assert.InDelta(t, 10, w.affordable(0.7, 120), 1)
	assert.Zero(t, w.affordable(0.95, 130))
}

func TestTheRoomIsMeasuredWhenTheBeamHasGrownAndNowAndThen(t *testing.T) {
	room := beamRoom{memory: 100_000}
	var measured []bool
	for _, level := range [][2]int{{1, 4}, {2, 5}, {3, 10}, {4, 11}, {63, 1}, {64, 1}} {
		measured = append(measured, room.wantsMeasure(level[0], level[1]))
	}
	assert.Equal(t, []bool{false, true, false, true, true, false}, measured)
	room.measure(700, 36)
	room.measure(1, 1)
	assert.Equal(t, []int{100, 7}, []int{room.fit(500), room.fit(7)})
	room.observe(99)
	assert.False(t, room.binds)
	room.observe(100)
	assert.True(t, room.binds)
}

func TestTheClockIsReadRarelyWhileStepsAreQuickAndKeepsTimeForASlowOne(t *testing.T) {
	var now time.Duration
	run := solver.NewRun(solver.Config{Time: time.Second, Clock: func() time.Duration { return now }})
	c := &stepClock{}
	step := func(took time.Duration) int {
		now += took
		c.read(run)
		return c.untilRead
	}
	const quick, slow = time.Microsecond, 50 * time.Millisecond
	assert.Equal(t, []int{1, 3, 7, 15, 31, 32, 1}, []int{step(quick), step(quick), step(quick), step(quick), step(quick), step(quick), step(4 * slow)})
	assert.InDelta(t, 0, c.slow, 1e-3, "one slow step may be the machine's doing")
	step(slow)
	assert.InDelta(t, 0.05, c.slow, 1e-9)
	c.reserve = 0.69
	assert.Equal(t, []bool{false, false}, []bool{c.isUp(), c.mustStop(run, true)})
	c.reserve, c.untilRead = 0.71, 2
	assert.Equal(t, []bool{true, false, false, true}, []bool{c.isUp(), c.mustStop(run, true), c.mustStop(run, false), c.mustStop(run, true)})
}

func TestHeadwayTellsProgressFromAStallAndACircle(t *testing.T) {
	var h headway
	for _, eval := range []float64{5, 6, 4} {
		h.observe(eval, 0)
	}
	assert.Equal(t, 3*stallFactor+stallDepth, h.reach(), "a new low is progress too")
	for h.levels < h.reach() {
		h.observe(5, 0)
	}
	assert.False(t, h.stalled(1))
	h.observe(5, 0)
	assert.Equal(t, []bool{true, false, false}, []bool{h.stalled(0.02), h.stalled(0.005), h.circled})
	for i := range 300 {
		h.observe(5+float64(i)/1000, uint64(1+i%7))
	}
	assert.False(t, h.circled, "a state that comes again with another evaluation is no circle")
	for i := range 600 {
		h.observe(5, uint64(1+i%7))
	}
	assert.True(t, h.circled)
	h.observe(9, 1)
	assert.Equal(t, []bool{false, false}, []bool{h.circled, h.stalled(1)})
}

func TestSolutionsAreKeptInOrderAndOnce(t *testing.T) {
	kept := func(s *solutions[int]) (moves []int) {
		for _, c := range []struct {
			score       float64
			depth, move int
		}{{5, 9, 1}, {5, 9, 1}, {7, 12, 2}, {5, 9, 3}, {1, 4, 4}} {
			if s.wants(c.score, c.depth) {
				s.add(c.score, c.depth, []int{c.move})
			}
		}
		for _, found := range s.found {
			moves = append(moves, found.Moves[0])
		}
		return moves
	}
	byScore, byDepth, lone := &solutions[int]{most: 3}, &solutions[int]{most: 2, shallowFirst: true}, &solutions[int]{most: 1, tiesWin: true}
	assert.Equal(t, [][]int{{2, 1, 3}, {4, 1}, {2}}, [][]int{kept(byScore), kept(byDepth), kept(lone)})
	assert.Equal(t, []float64{5, 5, solver.Rejected}, []float64{byScore.record(1), byDepth.record(9), byDepth.record(8)})
	assert.Equal(t, []int{50, 9}, []int{byScore.deepestUseful(50), byDepth.deepestUseful(50)})
	assert.True(t, lone.wants(7, 1) && lone.record(1) < 7)
}

func TestTheBestOfAFieldAreThoseWithTheHighestTotals(t *testing.T) {
	field := rolloutField{{move: 0, total: 1}, {move: 1, total: 9}, {move: 2, total: 5}}.best(2)
	assert.Equal(t, []int{2, 1, 2}, []int{len(field), field[0].move, field[1].move})
}

func TestTheWeightsStepGrowsWhileItsDirectionHolds(t *testing.T) {
	s := &steering{first: 1, weight: 1, step: 0.4}
	var steps []float64
	for _, raise := range []bool{true, false, false, true, false, true, false} {
		s.revise(raise)
		steps = append(steps, s.step)
	}
	assert.InDeltaSlice(t, []float64{0.52, -0.26, -0.338, 0.169, -0.0845, 0.05, -0.05}, steps, 1e-9)
	for raise, want := range map[bool]float64{true: farthestSteer, false: 1 / farthestSteer} {
		for range 100 {
			s.revise(raise)
		}
		assert.Equal(t, []float64{want, mostSteer}, []float64{s.weight, math.Abs(s.step)})
	}
}
