package othello

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	// Boards are searched without cuts to this depth, and solved with up to this many empties.
	fittedDepth, fittedEmpties = 9, 20
	fittingTableKiB            = 4 << 10
)

// valuesByDepth holds a board's value at each depth that was searched.
type valuesByDepth struct {
	empties int
	at      map[int]int
}

// FitMargins measures how well shallow searches predict deep ones, on the run's threads. The boards
// should come from all stages of the game. Deeper searches than it makes get the margins of the
// deepest, and larger solves those of a line through the measured ones.
func FitMargins(run *solver.Run, weights *Weights, boards []Board) *Margins {
	return marginsFrom(searchAll(run, weights, fittingTableKiB, boards, (*Engine).searchEachDepth))
}

// searchAll gives each board to an engine that has forgotten all and makes no cuts, on the run's threads.
func searchAll[T any](run *solver.Run, weights *Weights, tableKiB int, boards []Board, search func(*Engine, *solver.Run, Board) T) []T {
	searched := make([]T, len(boards))
	threads := run.Threads()
	run.OnThreads(func(thread int, run *solver.Run) {
		engine := NewEngine(weights, tableKiB)
		engine.Margins = nil
		for i := thread; i < len(boards) && !run.Done(); i += threads {
			engine.Forget()
			searched[i] = search(engine, run, boards[i])
		}
	})
	return searched
}

func (e *Engine) searchEachDepth(run *solver.Run, b Board) valuesByDepth {
	e.hire(1)
	s := e.prepared(0, run, nil)
	s.confidence = certain
	s.setRoot(b, 0)
	values := valuesByDepth{b.Empties(), map[int]int{0: e.weights.Evaluate(b)}}
	for depth := 1; depth <= fittedDepth && depth < values.empties; depth++ {
		values.at[depth] = s.aspire(depth, values.at[depth-1])
	}
	if values.empties <= fittedEmpties {
		values.at[values.empties] = s.aspire(values.empties, values.at[fittedDepth])
	}
	if s.halted || s.root.moves == 0 {
		return valuesByDepth{}
	}
	return values
}

// moments sums up a sample of errors.
type moments struct{ count, sum, squares float64 }

func (m *moments) add(value int) {
	m.count++
	m.sum += float64(value)
	m.squares += float64(value * value)
}

func (m moments) mean() float64      { return m.sum / m.count }
func (m moments) deviation() float64 { return math.Sqrt(m.squares/m.count - m.mean()*m.mean()) }

// prediction is too vague for any cut if the sample is small.
func (m moments) prediction() prediction {
	const leastSample = 8
	if m.count < leastSample {
		return prediction{deviation: unreachable}
	}
	return prediction{int16(m.mean()), int16(m.deviation())}
}

// errorsAt returns the errors of the two predictions of a depth, on boards with a range of empties.
// A depth of zero stands for solving.
func errorsAt(searched []valuesByDepth, fewest, most, depth int) (static, probe moments) {
	for _, board := range searched {
		target := depth
		if depth == 0 {
			target = board.empties
		} else if depth >= board.empties {
			continue
		}
		deep, measured := board.at[target]
		if measured && fewest <= board.empties && board.empties <= most {
			static.add(deep - board.at[0])
			probe.add(deep - board.at[probeDepth(board.empties, target)])
		}
	}
	return static, probe
}

func marginsFrom(searched []valuesByDepth) *Margins {
	m := &Margins{}
	for stage := range m.midgame {
		row := &m.midgame[stage]
		for depth := 1; depth < marginDepths; depth++ {
			static, probe := errorsAt(searched, stage*marginStage, (stage+1)*marginStage-1, depth)
			row[depth] = predictions{static.prediction(), probe.prediction()}
			if depth > fittedDepth {
				row[depth] = row[depth-2]
			}
		}
	}
	var static, probe trend
	for empties := quickEmpties + 1; empties <= fittedEmpties; empties++ {
		ofStatic, ofProbe := errorsAt(searched, empties, empties, 0)
		static.add(empties, ofStatic)
		probe.add(empties, ofProbe)
	}
	for empties := range m.solving {
		m.solving[empties] = predictions{static.at(empties), probe.at(empties)}
	}
	return m
}

// trend fits a line to the deviation by the number of empties, and a bias to each parity.
type trend struct {
	points, x, y, xx, xy float64
	byParity             [2]moments
}

func (t *trend) add(empties int, sample moments) {
	if sample.count < 2 {
		return
	}
	x, y := float64(empties), sample.deviation()
	t.points++
	t.x += x
	t.y += y
	t.xx += x * x
	t.xy += x * y
	t.byParity[empties&1].add(int(sample.mean()))
}

func (t *trend) at(empties int) prediction {
	if t.byParity[0].count == 0 || t.byParity[1].count == 0 {
		return prediction{deviation: unreachable}
	}
	slope := max(0, (t.points*t.xy-t.x*t.y)/(t.points*t.xx-t.x*t.x))
	deviation := t.y/t.points + slope*(float64(empties)-t.x/t.points)
	return prediction{int16(t.byParity[empties&1].mean()), int16(max(deviation, Disc))}
}
