package heuristics

import "github.com/yaki/yaki/solver"

// This file has the two watches by which every search that builds answers on time and gets somewhere.

const (
	// The clock is read ever more rarely, up to longestStride steps, while they take less than this share of the budget.
	negligibleShare, longestStride = 5e-5, 32
	// At most this share is kept free for one more slow step.
	longestPause = 0.25
)

// stepClock reads the clock between steps.
type stepClock struct {
	stride, untilRead int
	lastRead          float64
	// slow is the second longest time between two readings. The longest may be the machine's doing.
	slowest, slow float64
	// reserve is kept free for the replay of the answer.
	reserve float64
}

// spent is the progress at the last reading, with the replay counted as made.
func (c *stepClock) spent() float64 { return c.lastRead + c.reserve }

// isUp reports whether the budget, at the last reading, had no room for one more slow step.
func (c *stepClock) isUp() bool { return c.spent()+c.slow >= 1 }

// due reports whether it is time to read the clock.
func (c *stepClock) due() bool {
	c.untilRead--
	return c.untilRead <= 0
}

// read returns the progress that one more slow step would bring the run to.
func (c *stepClock) read(run *solver.Run) float64 {
	now := run.Progress()
	took := now - c.lastRead
	if took < negligibleShare {
		c.stride = min(2*c.stride+1, longestStride)
	} else {
		c.stride = 1
	}
	if run.Timed() {
		c.slow = min(max(c.slow, min(took, c.slowest)), longestPause)
		c.slowest = max(c.slowest, took)
	}
	c.untilRead, c.lastRead = c.stride, now
	return c.spent() + c.slow
}

// mustStop reports whether the budget is over. A search with no answer goes on until the run is overdue.
func (c *stepClock) mustStop(run *solver.Run, hasAnswer bool) bool {
	if !c.due() || c.read(run) < 1 {
		return false
	}
	c.untilRead = 1
	return hasAnswer || run.Overdue()
}

const (
	// A pass has stalled once it has gone this many times as deep as its last progress and stallDepth more, at a cost of stallShare.
	stallFactor, stallDepth, stallShare = 8, 64, 0.01
	// With no solution by this share of the budget, a search stops giving passes up.
	lastResortShare = 0.5
)

// ending says why a pass has ended.
type ending int

const (
	goingOn ending = iota
	// ranOut: no step was left to take.
	ranOut
	// atMaxDepth: a deeper solution is not allowed, or not wanted.
	atMaxDepth
	// cutShort: the pass reached a depth limit that the search has set itself.
	cutShort
	outOfTime
	// inCircle: the pass had stalled, and came to the same state again.
	inCircle
	// astray: the pass led nowhere, and was given up.
	astray
)

// headway follows the best step at each depth of one pass.
type headway struct {
	began float64
	// levels counts the depths so far. At progressAt an evaluation last left the range from low to high.
	levels, progressAt int
	low, high          float64
	// The landmark is a step that is looked out for, by Brent's method. circled says that it has come again since the last progress.
	landmark     uint64
	landmarkEval float64
	landmarkAt   int
	circled      bool
}

// observe takes a new low for progress too, since the evaluation of a cost falls as a solution grows.
func (h *headway) observe(eval float64, hash uint64) {
	if h.levels == 0 {
		h.low, h.high = eval, eval
	}
	h.levels++
	if eval < h.low || eval > h.high {
		h.low, h.high = min(h.low, eval), max(h.high, eval)
		h.advance()
	}
	h.circled = h.circled || hash != 0 && hash == h.landmark && eval == h.landmarkEval
	if h.levels > 2*h.landmarkAt {
		h.landmark, h.landmarkEval, h.landmarkAt = hash, eval, h.levels
	}
}

func (h *headway) advance() { h.progressAt, h.circled = h.levels, false }

// reach is how many depths a pass may take without further progress.
func (h *headway) reach() int { return stallFactor*h.progressAt + stallDepth }

func (h *headway) stalled(progress float64) bool {
	return h.levels > h.reach() && progress-h.began > stallShare
}
