package heuristics_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

const (
	contractLimit = 200 * time.Millisecond
	stepCost      = 5 * time.Microsecond
	slowStepCost  = 10 * time.Millisecond
)

// terrain is a hostile shape. A walker on it is at a place, and each of two steps leads on.
type terrain struct {
	name string
	// next returns where a step leads with its evaluation, or a negative place if there is no such step.
	next func(seed uint64, place, step int) (to int, eval float64)
	goal int
	// solvable says that a search that can take back a step must solve it.
	solvable bool
	// endsAnywhere says that every step may be the last, and that a longer way is better.
	endsAnywhere bool
	// forks says that steps have no hash, so that ways never meet.
	forks                       bool
	slowEvery                   int
	copyDuration, applyDuration time.Duration
}

func luck(seed uint64, place, step int) int {
	return int(solver.Scramble(seed<<32+uint64(2*place+step)) % 1000)
}

func road(seed uint64, place, step int) (int, float64) {
	return place + 1, float64(1000*place + luck(seed, place, step))
}

var terrains = []terrain{
	{name: "endless plateau", goal: -1, next: func(_ uint64, place, step int) (int, float64) { return 2*place%1_000_003 + step + 1, 0 }},
	{name: "endless road", goal: -1, next: road},
	{name: "long flat road", goal: 3000, solvable: true, next: func(_ uint64, place, _ int) (int, float64) { return place + 1, 0 }},
	{name: "circle with an exit", goal: 30, solvable: true, next: func(_ uint64, place, step int) (int, float64) {
		return []int{max(place-1, 0), place + 1}[step], float64(-[]int{max(place-1, 0), place + 1}[step])
	}},
	{name: "dead ends", goal: -1, next: func(seed uint64, place, step int) (int, float64) {
		if place > 40 {
			return -1, 0
		}
		return road(seed, place, step)
	}},
	{name: "rare slow steps", goal: 50, solvable: true, next: road, slowEvery: 1500},
	{name: "huge states", goal: 20, solvable: true, next: road, copyDuration: time.Millisecond},
	{name: "slow replay", goal: 300, solvable: true, next: road, forks: true, applyDuration: 50 * time.Microsecond},
	{name: "many ways", goal: 100, solvable: true, next: road, forks: true},
	{name: "endless gains", goal: -1, solvable: true, endsAnywhere: true, next: road, applyDuration: 20 * time.Microsecond},
}

type hiker struct {
	*terrain
	now        *time.Duration
	expansions *int
	seed       uint64
	place      int
}

func (h *hiker) CopyFrom(src *hiker) {
	*h = *src
	*h.now += h.copyDuration
}

func (h *hiker) Apply(step int) {
	*h.now += h.applyDuration
	h.place, _ = h.next(h.seed, h.place, step)
}

func (h *hiker) Group(step int) uint64 {
	to, _ := h.next(h.seed, h.place, step)
	return uint64(to % 3)
}

// follow reports whether every step exists.
func (h *hiker) follow(steps []int) bool {
	for i := 0; i < len(steps) && h.place >= 0; i++ {
		h.Apply(steps[i])
	}
	return h.place >= 0
}

func (h *hiker) isHome() bool { return h.place == h.goal || h.endsAnywhere && h.place > 0 }

func (h *hiker) Expand(out *solver.Candidates[int]) {
	*h.now += stepCost
	if *h.expansions++; h.slowEvery > 0 && *h.expansions%h.slowEvery == 0 {
		*h.now += slowStepCost
	}
	for step := range 2 {
		to, eval := h.next(h.seed, h.place, step)
		switch {
		case to < 0:
		case to == h.goal:
			out.Finish(step, 1)
		case h.forks:
			out.Add(step, eval, 0)
		default:
			out.Add(step, eval, solver.Scramble(uint64(to+1)))
		}
		if h.endsAnywhere {
			out.Finish(step, eval)
		}
	}
}

// strider is a hiker whose steps take very many turns.
type strider struct{ hiker }

func (s *strider) CopyFrom(src *strider) { s.hiker.CopyFrom(&src.hiker) }
func (s *strider) Turns(step int) int    { return 1 + 1000*luck(s.seed, s.place, step) }

type hike func(*solver.Run, *hiker) (heuristics.Path[int], error)

func hikeWith[O any](search func(*solver.Run, *hiker, O) (heuristics.Path[int], error), options O) hike {
	return func(run *solver.Run, h *hiker) (heuristics.Path[int], error) { return search(run, h, options) }
}

var hikes = map[string]hike{
	"greedy":   hikeWith(heuristics.Greedy[int, *hiker], heuristics.GreedyOptions{}),
	"restarts": hikeWith(heuristics.Greedy[int, *hiker], heuristics.GreedyOptions{Restart: true}),
	"beam":     hikeWith(heuristics.Beam[int, *hiker], heuristics.BeamOptions{}),
	"fixed":    hikeWith(heuristics.Beam[int, *hiker], heuristics.BeamOptions{Width: 1000}),
	"shortest": hikeWith(heuristics.Beam[int, *hiker], heuristics.BeamOptions{Shortest: true}),
	"refined":  hikeWith(heuristics.Beam[int, *hiker], heuristics.BeamOptions{Shortest: true, Refine: true}),
	"chokudai": hikeWith(heuristics.Chokudai[int, *hiker], heuristics.ChokudaiOptions{}),
	"long steps": func(run *solver.Run, h *hiker) (heuristics.Path[int], error) {
		return heuristics.Beam(run, &strider{*h}, heuristics.BeamOptions{})
	},
}

func setOut(land *terrain, seed uint64) (*solver.Run, *hiker) {
	h := &hiker{terrain: land, now: new(time.Duration), expansions: new(int), seed: seed}
	return solver.NewRun(solver.Config{Seed: seed, Time: contractLimit, WholeProcess: true, Clock: func() time.Duration { return *h.now }}), h
}

func TestEverySearchThatBuildsKeepsTheContract(t *testing.T) {
	t.Parallel()
	for name, search := range hikes {
		for _, land := range terrains {
			for seed := range uint64(3) {
				about := fmt.Sprintf("%s on %s, seed %d", name, land.name, seed)
				run, h := setOut(&land, seed)
				replayed := *h
				path, err := search(run, h)
				require.LessOrEqual(t, *h.now, contractLimit, about)
				require.NotEmpty(t, path.Moves, about)
				require.True(t, replayed.follow(path.Moves), about)
				require.Equal(t, []bool{land.solvable, land.solvable, land.solvable}, []bool{err == nil, !path.Unfinished, replayed.isHome()}, about)
			}
		}
	}
}

func TestALookAheadAlwaysHasAMove(t *testing.T) {
	for _, land := range terrains {
		run, h := setOut(&land, 1)
		path, err := heuristics.LookAhead(run, h, 1_000_000, heuristics.BeamOptions{})
		require.NoError(t, err, land.name)
		require.NotEmpty(t, path.Moves, land.name)
		require.LessOrEqual(t, *h.now, contractLimit, land.name)
	}
}
