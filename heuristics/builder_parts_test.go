package heuristics

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

// digits builds a list of the numbers 1 to 3, and is scored by their sum. A step takes as many turns as its number, where turns count.
type digits struct {
	list []int
	*digitRules
}

type digitRules struct {
	// length is that of a solution. Zero means that there is none.
	length int
	// factor multiplies the score of a solution.
	factor         float64
	clones, undone int
	now, applyCost time.Duration
}

func newDigits(length int) *digits {
	return &digits{digitRules: &digitRules{length: length, factor: 1}}
}

func (d *digits) CopyFrom(src *digits) {
	if d.digitRules == nil {
		src.clones++
	}
	d.list, d.digitRules = append(d.list[:0], src.list...), src.digitRules
}

func (d *digits) Expand(out *solver.Candidates[int]) {
	total := 0
	for _, digit := range d.list {
		total += digit
	}
	for _, digit := range []int{2, 3, 1} {
		if len(d.list)+1 == d.length {
			out.Finish(digit, d.factor*float64(total+digit))
		} else {
			out.Add(digit, float64(total+digit), 0)
		}
	}
}

func (d *digits) Apply(digit int) {
	d.list = append(d.list, digit)
	d.now += d.applyCost
}

func (d *digits) Undo(int) {
	d.list = d.list[:len(d.list)-1]
	d.undone++
}

func (d *digits) timed() *solver.Run {
	return solver.NewRun(solver.Config{Time: time.Second, Clock: func() time.Duration { return d.now }})
}

type lengthyDigits struct {
	digits
	shorter int
}

func (d *lengthyDigits) Turns(digit int) int { return digit - d.shorter }

func (d *lengthyDigits) CopyFrom(src *lengthyDigits) {
	d.digits.CopyFrom(&src.digits)
	d.shorter = src.shorter
}

func TestATreeGivesEachNodesStateAndReusesWhatIsDropped(t *testing.T) {
	for _, copying := range []bool{false, true} {
		d, r := newDigits(0), solver.NewRand(1)
		tree := newTree[int](d, copying)
		tree.start()
		held := []int32{root}
		for range 3000 {
			parent := held[r.Intn(len(held))]
			if tree.nodes[parent].depth > 8 {
				parent = root
			}
			tree.hold(parent)
			id, state := tree.open(parent, r.Intn(100))
			require.Equal(t, tree.pathTo(id), state.list)
			tree.record(id, &solver.Candidate[int]{})
			tree.reach(id, 1, tree.furthestEval+1)
			held = append(held, id)
			if len(held) > 4 {
				tree.drop(held[1])
				held = slices.Delete(held, 1, 2)
			}
		}
		assert.Less(t, len(tree.nodes), 40)
		assert.Less(t, d.clones, 8)
		assert.Equal(t, copying, d.undone == 0)
	}
}

func TestTheFurthestStateIsTheDeepestAndThenTheBest(t *testing.T) {
	tree, b := newTree[int](newDigits(0), false), &beam[int, *digits]{}
	tree.start()
	for move, place := range []struct {
		depth int
		eval  float64
	}{{1, 9}, {2, 3}, {2, 5}, {2, 4}, {1, 20}} {
		tree.hold(root)
		id, _ := tree.open(root, move)
		tree.reach(id, place.depth, place.eval)
		b.keepFurthest(place.depth, place.eval, []int{move})
	}
	assert.Equal(t, []int{2}, tree.pathTo(tree.furthest))
	assert.Equal(t, []int{2}, b.furthest.Moves)
}

func TestABeamWalksUnlessToldToCopyAndThenReusesItsCopies(t *testing.T) {
	for _, copies := range []bool{false, true} {
		flat, long := newDigits(200), &lengthyDigits{digits: *newDigits(60)}
		_, err := Beam[int](budgetOf(1e5), flat, BeamOptions{Width: 5, Copy: copies})
		require.NoError(t, err)
		_, err = Beam[int](budgetOf(1e5), long, BeamOptions{Width: 5, Copy: copies})
		require.NoError(t, err)
		assert.Equal(t, []bool{copies, copies}, []bool{flat.undone == 0, long.undone == 0})
		assert.Less(t, flat.clones, 15)
		assert.Less(t, long.clones, 30)
	}
}

func TestALineageReusesItsCopiesInLaterPassesAndKnowsEachPath(t *testing.T) {
	d := newDigits(0)
	l := newLineage[int](d, true)
	for range 20 {
		l.start()
		l.descend()
		for move := range 3 {
			l.child(0, move, move == 2)
		}
		l.descend()
		l.child(0, 7, false)
		l.child(0, 8, true)
		l.child(1, 9, true)
		require.Equal(t, [][]int{{0, 7}, {0, 8}, {1, 9}}, [][]int{l.pathOf(0), l.pathOf(1), l.pathOf(2)})
	}
	assert.Equal(t, 5, d.clones)
}

func TestASearchWithNoSolutionReturnsTheFurthestPath(t *testing.T) {
	greedy, err := Greedy[int](budgetOf(1000), newDigits(0), GreedyOptions{MaxDepth: 4})
	require.ErrorIs(t, err, ErrNoSolution)
	assert.Equal(t, []int{3, 3, 3, 3}, greedy.Moves)

	chokudai, err := Chokudai[int](budgetOf(1000), newDigits(0), ChokudaiOptions{MaxDepth: 4})
	require.ErrorIs(t, err, ErrNoSolution)
	assert.Equal(t, []int{3, 3, 3}, chokudai.Moves)

	b := newBeam[int](budgetOf(1000), &lengthyDigits{digits: *newDigits(0)}, BeamOptions{Width: 2}, 1)
	b.reach = 7
	assert.Equal(t, cutShort, b.makePass(pace{width: 2}).ending)
	assert.Equal(t, 6, b.furthest.depth)
	_, turns := b.follow(b.furthest.Moves)
	assert.Equal(t, 6, turns)
}

func TestASearchCountsOnlyItsOwnExpansions(t *testing.T) {
	for name, search := range map[string]func(*solver.Run, *digits) (Path[int], error){
		"beam":     func(run *solver.Run, d *digits) (Path[int], error) { return Beam[int](run, d, BeamOptions{Width: 1}) },
		"chokudai": func(run *solver.Run, d *digits) (Path[int], error) { return Chokudai[int](run, d, ChokudaiOptions{}) },
		"greedy":   func(run *solver.Run, d *digits) (Path[int], error) { return Greedy[int](run, d, GreedyOptions{}) },
	} {
		run := budgetOf(1000)
		run.Spend(100)
		path, err := search(run, newDigits(3))
		require.NoError(t, err)
		assert.Equal(t, run.Iters()-100, path.Iters, name)

		broken := newDigits(3)
		broken.factor = math.Inf(1)
		_, err = search(budgetOf(1000), broken)
		assert.ErrorContains(t, err, "a finished solution's score is +Inf", name)
	}
}

func TestAStepMustTakeATurn(t *testing.T) {
	_, err := Beam[int](budgetOf(1000), &lengthyDigits{*newDigits(5), 1}, BeamOptions{Width: 2})
	assert.ErrorContains(t, err, "the step 1 takes 0 turns")
}

func TestTimeIsKeptToReplayTheTrunkOrTheBestSolution(t *testing.T) {
	d := newDigits(0)
	d.applyCost = time.Millisecond
	b := newBeam[int](d.timed(), d, BeamOptions{}, 1)
	timings := 0
	b.expectReplay(func() []int {
		timings++
		return []int{1, 1}
	})
	d.now += 40 * time.Millisecond
	b.expansions, b.trunk.Moves = 10, make([]int, 5)
	b.clock.read(b.run)
	b.keepTimeForAnswer(3)
	assert.InDelta(t, replayMargin*0.008, b.clock.reserve, 1e-9)

	b.solutions.add(1, 12, make([]int, 12))
	b.keepTimeForAnswer(3)
	assert.InDelta(t, replayMargin*0.012, b.clock.reserve, 0.001)
	assert.Equal(t, 1, timings)
	b.keepTimeForAnswer(13)
	assert.Equal(t, 2, timings, "a path twice as long is timed again")
	b.keepTimeForAnswer(50)
	assert.Equal(t, 2, timings, "unless that would take long")
}

func TestInsuranceBringsASolutionAndTheCostOfAGreedyFinish(t *testing.T) {
	d := &lengthyDigits{digits: *newDigits(11)}
	d.applyCost = time.Millisecond
	b := newBeam[int](d.timed(), d, BeamOptions{}, 1)
	b.pass = &pass{}
	d.now += 100 * time.Millisecond
	b.insure()
	require.True(t, b.solutions.solved())
	assert.Equal(t, 33, b.solutions.found[0].depth)
	assert.Equal(t, b.run.Progress(), b.clock.lastRead)
	assert.InDelta(t, b.run.Progress()-0.1, b.pass.greedy.total(), 1e-9)
}

func TestAPilotThatGoesFarBeyondASolutionLimitsTheLaterPasses(t *testing.T) {
	far := stallFactor*11 + 1
	for _, c := range []struct {
		depth   int
		cost    float64
		circled bool
		want    ending
	}{{far, 0.3, false, astray}, {far - 1, 0.3, true, goingOn}, {far, 0.1, false, goingOn}, {far, 0.1, true, astray}, {far, 0.01, true, goingOn}} {
		b := newBeam[int](budgetOf(100), newDigits(0), BeamOptions{}, 1)
		b.solutions.add(1, 10, nil)
		b.pass, b.clock.lastRead = &pass{way: headway{began: 0.4, circled: c.circled}}, 0.4+c.cost
		assert.Equal(t, c.want, b.reviewBeyondSolution(c.depth), "%+v", c)
		assert.Equal(t, c.want == astray, b.reach == 20+depthSlack)
	}
}

func TestOnlyAPuzzlesLongFirstPilotMayBeLost(t *testing.T) {
	type situation struct {
		isPuzzle      bool
		width, levels int
		began, now    float64
	}
	const long = stallDepth + 1
	for s, want := range map[situation]bool{
		{true, 1, long, 0, 0.3}: true, {false, 1, long, 0, 0.3}: false, {true, 2, long, 0, 0.3}: false,
		{true, 1, 3, 0, 0.3}: false, {true, 1, long, 0.2, 0.3}: false, {true, 1, long, 0, 0.9}: false,
	} {
		b := newBeam[int](budgetOf(100), newDigits(0), BeamOptions{StopAtFirst: s.isPuzzle}, 1)
		b.pass, b.clock.lastRead = &pass{pace: pace{width: s.width}, levels: s.levels, way: headway{began: s.began}}, s.now
		assert.Equal(t, want, b.mayBeLost(), "%+v", s)
	}
}

func TestHeadwayIsANewHighOrLow(t *testing.T) {
	h := headway{began: 0.5}
	for _, eval := range []float64{0, 5, -5, 4, -4} {
		h.observe(eval, 0)
	}
	assert.Equal(t, 3, h.progressAt)
	h.levels = h.reach() + 1
	assert.False(t, h.stalled(0.5+stallShare/2))
	assert.True(t, h.stalled(0.5+2*stallShare))
}

func TestShakingLowersEvaluationsByAboutTheirGaps(t *testing.T) {
	r, mostLoss := solver.NewRand(1), 0.0
	for range 300 {
		steps := []solver.Candidate[int]{{Eval: 100, Hash: 7}, {Eval: 90, Hash: 7}, {Eval: 100}, {Eval: 110}}
		newShaker[int](r)(steps)
		require.InDelta(t, 100-steps[0].Eval, 90-steps[1].Eval, 1e-9, "one hash gets one noise")
		require.Greater(t, math.Abs(steps[3].Eval-steps[2].Eval-10), 1e-9)
		require.Less(t, steps[0].Eval, 100.0)
		mostLoss = max(mostLoss, 100-steps[0].Eval)
	}
	assert.InDelta(t, 9*mostShake, mostLoss, mostShake)
}

func TestALevelLosesItsWorstStepsWhenTheMemoryIsShort(t *testing.T) {
	b := newBeam[int](budgetOf(100), newDigits(0), BeamOptions{}, 1)
	b.room.memory, b.room.perWidth = 300, 100
	for range 2 {
		b.pass = &pass{}
		level := b.fitLevel([]step[int]{{eval: 0}, {eval: 5}, {eval: 1}, {eval: 7}, {eval: 2}}, 1, &levelWatch{review: 1})
		assert.Equal(t, []step[int]{{eval: 0}, {eval: 5}, {eval: 7}}, level)
		assert.True(t, b.pass.narrowed)
	}
}

func TestAFrameCompletesASolutionByTheBestSteps(t *testing.T) {
	moves, score := completeGreedily[int](newDigits(3))
	assert.Equal(t, []int{3, 3, 3}, moves)
	assert.Equal(t, 9.0, score)
}

func TestACostIsReadBetweenMeasuredDepths(t *testing.T) {
	var c costCurve
	for _, depth := range []int{0, 10, 20} {
		c.add(depth, 1)
	}
	assert.InDelta(t, 0.5, c.after(15), 1e-9)
}
