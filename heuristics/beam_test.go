package heuristics_test

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// trail is a maze whose edges last as many turns as the layers that they cross.
type trail struct{ maze }

const trailBreadth = 4

func drawTrail(t *rapid.T, maxDepth int) *trail {
	r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
	m := newMaze(r.Uint64(), rapid.IntRange(1, maxDepth).Draw(t, "depth"), trailBreadth)
	m.hashed = rapid.Bool().Draw(t, "hashed")
	for _, edges := range m.edges {
		for i, e := range edges {
			if further := e.to + r.Intn(3)*trailBreadth; e.to >= 0 && further < len(m.edges) {
				edges[i].to = further
			}
		}
	}
	return &trail{*m}
}

func (m *trail) CopyFrom(src *trail) { *m = *src }
func (m *trail) Group(e edge) uint64 { return uint64(e.to % 2) }
func (m *trail) Turns(e edge) int    { return max(1, e.to/trailBreadth-e.from/trailBreadth) }

// groupedMaze has groups, and steps of one turn.
type groupedMaze struct{ maze }

func (m *groupedMaze) CopyFrom(src *groupedMaze) { *m = *src }
func (m *groupedMaze) Group(e edge) uint64       { return uint64(e.to % 2) }

// plainBeam is the slow twin, for a fixed width and no hashes. It returns the best score and the expansions.
func plainBeam(m *trail, options heuristics.BeamOptions) (best float64, expansions int64) {
	type node struct {
		at    int
		total float64
	}
	byTotal := func(a, b node) int { return cmp.Compare(b.total, a.total) }
	arrivals := make([][]node, len(m.edges)/trailBreadth)
	arrivals[0], best = []node{{}}, math.Inf(-1)
	for turn := range arrivals {
		slices.SortStableFunc(arrivals[turn], byTotal)
		var inGroup [2]int
		for _, n := range arrivals[turn] {
			if inGroup[0]+inGroup[1] == options.Width || options.PerGroup > 0 && inGroup[n.at%2] == options.PerGroup {
				continue
			}
			inGroup[n.at%2]++
			expansions++
			var children []node
			for _, e := range m.edges[n.at] {
				if e.to < 0 {
					best = max(best, n.total+e.reward)
				} else {
					children = append(children, node{e.to, n.total + e.reward})
				}
			}
			slices.SortStableFunc(children, byTotal)
			siblings := map[int]int{}
			for _, child := range children {
				depth := child.at / trailBreadth
				siblings[depth]++
				if options.PerParent == 0 || siblings[depth] <= options.PerParent {
					arrivals[depth] = append(arrivals[depth], child)
				}
			}
		}
	}
	return best, expansions
}

func drawQuotas(t *rapid.T, leastWidth int) heuristics.BeamOptions {
	return heuristics.BeamOptions{
		Width:     rapid.IntRange(leastWidth, 12).Draw(t, "width"),
		PerGroup:  rapid.IntRange(0, 5).Draw(t, "per group"),
		PerParent: rapid.IntRange(0, 2).Draw(t, "per parent"),
	}
}

// breakTies makes all totals differ, as the twin orders equals in another way.
func breakTies(m *maze) {
	r := solver.NewRand(1)
	for _, edges := range m.edges {
		for i := range edges {
			edges[i].reward += float64(r.Intn(1<<30)) / (1 << 30)
		}
	}
}

func TestLongStepsAndQuotasMatchThePlainBeam(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		long, options := drawTrail(t, 25), drawQuotas(t, 1)
		short := &groupedMaze{*newMaze(rapid.Uint64().Draw(t, "short"), 20, trailBreadth)}
		long.hashed, short.hashed = false, false
		breakTies(&long.maze)
		breakTies(&short.maze)
		options.Copy = rapid.Bool().Draw(t, "copy")

		path, err := heuristics.Beam(iters(1, 1e6), solver.Clone(long), options)
		require.NoError(t, err)
		score, expansions := plainBeam(long, options)
		require.Equal(t, []any{score, expansions}, []any{path.Score, path.Iters})

		path, err = heuristics.Beam(iters(1, 1e6), solver.Clone(short), options)
		require.NoError(t, err)
		score, expansions = plainBeam(&trail{short.maze}, options)
		require.Equal(t, []any{score, expansions}, []any{path.Score, path.Iters})
	})
}

func TestLongStepsMatchBruteForceUnderTheChecker(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, options := drawTrail(t, 7), heuristics.BeamOptions{Copy: rapid.Bool().Draw(t, "copy")}
		want := m.optimum(0)
		path, err := heuristics.Beam(solver.NewRun(solver.Config{Iters: 1e6, Check: true}), m, options)
		require.NoError(t, err)
		require.Equal(t, []any{want, want, ""}, []any{path.Score, m.total, path.Warning})
	})
}

func TestEveryOptionWalksAsItCopies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, options, budget := drawTrail(t, 30), drawQuotas(t, 0), rapid.Int64Range(1, 2000).Draw(t, "budget")
		options.StopAtFirst, options.SkipVisited = rapid.Bool().Draw(t, "stop"), rapid.Bool().Draw(t, "skip")
		options.MinWidth, options.MaxWidth = rapid.IntRange(0, 3).Draw(t, "least"), rapid.IntRange(0, 9).Draw(t, "most")
		walked, err := heuristics.BeamSolutions(iters(1, budget), m, 3, options)
		require.NoError(t, err)
		options.Copy = true
		copied, err := heuristics.BeamSolutions(iters(1, budget), m, 3, options)
		require.NoError(t, err)
		require.Equal(t, copied, walked)
	})
}

// totals lists the rewards of all paths that finish, or that are cut off after some steps.
func totals(m *maze, at, steps int) (all []float64) {
	if at < 0 || steps == 0 {
		return []float64{0}
	}
	for _, e := range m.edges[at] {
		for _, rest := range totals(m, e.to, steps-1) {
			all = append(all, e.reward+rest)
		}
	}
	return all
}

func TestBestFewAndLookAheadMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, options := drawMaze(t, 5), heuristics.BeamOptions{Copy: rapid.Bool().Draw(t, "copy")}
		m.hashed = false
		breakTies(m)
		const count = 4
		paths, err := heuristics.BeamSolutions(iters(1, 1e6), m, count, options)
		require.NoError(t, err)
		want := slices.Sorted(slices.Values(totals(m, 0, math.MaxInt)))
		require.Len(t, paths, min(count, len(want)))
		for i, path := range paths {
			require.Equal(t, want[len(want)-1-i], path.Score)
		}

		depth := rapid.IntRange(1, 6).Draw(t, "horizon")
		leaf, err := heuristics.LookAhead(iters(1, 1e6), m, depth, options)
		require.NoError(t, err)
		require.Equal(t, slices.Max(totals(m, 0, depth)), leaf.Score)
		require.Zero(t, m.at, "the state must be left as it was")
	})
}

// corridor has two steps at each depth, and counts the states expanded there.
type corridor struct {
	depth, total int
	expanded     *[corridorLength]int
	cargo        []byte
}

const corridorLength = 100

func (c *corridor) CopyFrom(src *corridor) {
	c.depth, c.total, c.expanded = src.depth, src.total, src.expanded
	c.cargo = append(c.cargo[:0], src.cargo...)
}

func (c *corridor) Apply(gain int) { c.depth, c.total = c.depth+1, c.total+gain }

func (c *corridor) Expand(out *solver.Candidates[int]) {
	c.expanded[c.depth]++
	for gain := range 2 {
		if c.depth == corridorLength-1 {
			out.Finish(gain, float64(c.total+gain))
		} else {
			out.Add(gain, float64(c.total+gain), 0)
		}
	}
}

func TestWidthFollowsWeightsAndGivesWayWithAWarning(t *testing.T) {
	search := func(budget time.Duration, options heuristics.BeamOptions) (heuristics.Path[int], *[corridorLength]int) {
		c := &corridor{expanded: new([corridorLength]int)}
		clock := func() (now time.Duration) { // an expansion takes a microsecond
			for _, count := range c.expanded {
				now += time.Duration(count) * time.Microsecond
			}
			return now
		}
		path, err := heuristics.Beam(solver.NewRun(solver.Config{Time: budget * time.Microsecond, Clock: clock}), c, options)
		require.NoError(t, err)
		return path, c.expanded
	}
	lateIsHeavy := heuristics.WeighDepths(func(depth int) float64 { return float64(1 + 3*(depth/50)) })
	path, expanded := search(100_000, heuristics.BeamOptions{Weights: lateIsHeavy})
	require.Empty(t, path.Warning)
	require.InEpsilon(t, 4, float64(expanded[70])/float64(expanded[30]), 0.2)

	path, expanded = search(100_000, heuristics.BeamOptions{MaxWidth: 50})
	require.Contains(t, path.Warning, "time was left unused, as the beam's width was limited")
	require.Less(t, expanded[70], 150)

	path, _ = search(10_000, heuristics.BeamOptions{Width: 1000})
	require.Contains(t, path.Warning, "fell to 1")
}

func TestBuildersStayInsideTheMemoryLimit(t *testing.T) {
	const limit, stateBytes = 16 << 20, 100_000
	for name, search := range map[string]func(*solver.Run, *corridor) (heuristics.Path[int], error){
		"beam": func(run *solver.Run, c *corridor) (heuristics.Path[int], error) {
			return heuristics.Beam(run, c, heuristics.BeamOptions{})
		},
		"chokudai": func(run *solver.Run, c *corridor) (heuristics.Path[int], error) {
			return heuristics.Chokudai(run, c, heuristics.ChokudaiOptions{})
		},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		c := &corridor{expanded: new([corridorLength]int), cargo: make([]byte, stateBytes)}
		path, err := search(solver.NewRun(solver.Config{Iters: 30_000, Memory: limit}), c)
		runtime.ReadMemStats(&after)
		require.NoError(t, err, name)
		require.Equal(t, float64(corridorLength), path.Score, name)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(2*limit), name)
	}
}

func TestChokudaiUsesItsBudgetOnAShallowProblem(t *testing.T) {
	m := newMaze(1, 25, 10)
	m.hashed = false
	const budget = 100_000
	require.InEpsilon(t, budget, solveMaze(t, chokudaiWith(heuristics.ChokudaiOptions{}), iters(1, budget), m).Iters, 0.01)
}
