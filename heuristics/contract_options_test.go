package heuristics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// retracer is a hiker who can take a step back.
type retracer struct {
	hiker
	track *footprint
}

type footprint struct {
	place  int
	before *footprint
}

func (r *retracer) CopyFrom(src *retracer) {
	r.hiker.CopyFrom(&src.hiker)
	r.track = src.track
}

func (r *retracer) Apply(step int) {
	r.track = &footprint{r.place, r.track}
	r.hiker.Apply(step)
}

func (r *retracer) Undo(int) { r.place, r.track = r.track.place, r.track.before }

func oneOf[T any](r *solver.Rand, values ...T) T { return values[r.Intn(len(values))] }

// randomHike draws a search with its options, and says what it is.
func randomHike(r *solver.Rand) (search hike, about string) {
	switch r.Intn(6) {
	case 0:
		options := heuristics.GreedyOptions{Sample: r.Intn(3), Playouts: oneOf(r, 0, 0, 3), Restart: r.Bool(), Slips: oneOf(r, 0.0, 20)}
		return hikeWith(heuristics.Greedy[int, *hiker], options), fmt.Sprintf("Greedy %+v", options)
	case 1:
		options := heuristics.ChokudaiOptions{Width: oneOf(r, 0, 3, 100), Capacity: oneOf(r, 0, 1, 50), MaxDepth: oneOf(r, 0, 5000)}
		return hikeWith(heuristics.Chokudai[int, *hiker], options), fmt.Sprintf("Chokudai %+v", options)
	}
	options := heuristics.BeamOptions{
		Width: oneOf(r, 0, 0, 0, 1, 3, 100, 100_000), MinWidth: oneOf(r, 0, 0, 5, 5000), MaxWidth: oneOf(r, 0, 0, 2, 300),
		PerGroup: oneOf(r, 0, 0, 1, 30), PerParent: oneOf(r, 0, 0, 1), Copy: r.Intn(4) == 0,
		StopAtFirst: r.Bool(), SkipVisited: r.Bool(), Refine: r.Bool(), MaxDepth: oneOf(r, 0, 0, 1<<30),
		Weights: oneOf(r, nil, heuristics.WeighDepths(func(depth int) float64 { return float64(1 + depth%7) })),
	}
	form := oneOf(r, "copied", "walked", "long")
	search = func(run *solver.Run, h *hiker) (heuristics.Path[int], error) {
		switch form {
		case "walked":
			return heuristics.Beam(run, &retracer{hiker: *h}, options)
		case "long":
			return heuristics.Beam(run, &strider{*h}, options)
		}
		return heuristics.Beam(run, h, options)
	}
	return search, fmt.Sprintf("Beam, %s, %+v", form, options)
}

func TestAnyOptionsKeepTheContract(t *testing.T) {
	t.Parallel()
	const combinations = 120
	for seed := range uint64(combinations) {
		r := solver.NewRand(seed)
		land := oneOf(r, terrains...)
		search, about := randomHike(r)
		about = fmt.Sprintf("seed %d on %s: %s", seed, land.name, about)
		run, h := setOut(&land, seed)
		replayed := *h
		path, err := search(run, h)
		require.LessOrEqual(t, *h.now, contractLimit, about)
		require.True(t, replayed.follow(path.Moves), about)
		require.Equal(t, err != nil, path.Unfinished, about)
		require.Equal(t, err == nil, replayed.isHome(), about)
		// A search that looks at few steps may never take the circle's exit.
		if land.solvable && land.name != "circle with an exit" {
			require.NoError(t, err, about)
		}
	}
}
