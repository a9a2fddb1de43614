package heuristics

import (
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// tableSize is the number of temperatures in a cooling. With an automatic end, the last
	// quenchSize of them fall to zero, to settle what is still shaking.
	tableSize, quenchSize = 512, 20
)

// cooling gives the temperatures of one anneal.
type cooling struct {
	calibration
	// planned is the calibration before any recovery.
	planned             calibration
	schedule            Schedule
	quenched, automatic bool
	temps               []float64
	// lessons is nil unless the pilots chose both temperatures, now or in earlier calls.
	lessons *lessons
}

// planCooling tabulates the schedule of a search, calibrating first if it must.
func (w *Walker[S]) planCooling(search string, options AnnealOptions) *cooling {
	start, end := options.StartTemp, options.EndTemp
	c := &cooling{calibration: calibration{start: start, end: end}, schedule: options.Schedule, temps: make([]float64, tableSize)}
	c.quenched, c.automatic = end == 0, start == 0 && end == 0
	if c.schedule == nil {
		c.schedule = Geometric
	}
	var used tuningUsed
	if mayBeTuned { // on its own, so that the bundler settles it
		if c.automatic {
			start, end, used = w.tunedTemperatures(search)
			c.start, c.end, c.automatic = start, end, start == 0
		}
	}
	if c.automatic {
		c.lessons = w.ownLessons()
		c.calibration = w.calibrateByLessons(c.lessons)
	} else if start == 0 && end > 0 || start > 0 && end == 0 {
		c.calibration = w.calibrate(start)
	}
	if start == 0 && end > 0 {
		c.start, c.end = max(c.start, end), end
	}
	c.fill()
	for _, temp := range c.temps {
		if !(temp >= 0 && finite(temp) && c.start > 0 && c.end > 0) {
			w.run.Fail(fmt.Errorf("annealing from %v to %v meets the temperature %v; none may be negative or infinite", c.start, c.end, temp))
		}
	}
	c.planned = c.calibration
	if !solver.Submission {
		w.search.Uses(trace.Options{Temperatures: &trace.Temperatures{
			Start: shown(c.start), End: shown(c.end), Automatic: start == 0, Anneal: used.name, Stride: used.stride, Stale: used.stale,
		}})
	}
	return c
}

func (c *cooling) noteIn(result Result) Result {
	result.StartTemp, result.EndTemp = shown(c.planned.start), shown(c.planned.end)
	return result
}

// shown returns a temperature as users see it, which is zero for a search that only climbs.
func shown(temp float64) float64 {
	if temp <= frozen {
		return 0
	}
	return temp
}

func (c *cooling) fill() {
	scheduled := tableSize
	if c.quenched {
		scheduled -= quenchSize
	}
	tabulate(c.temps[:scheduled], c.schedule, c.start, c.end)
	quench(c.temps[scheduled:], c.end)
}

func tabulate(temps []float64, schedule Schedule, start, end float64) {
	for i := range temps {
		temps[i] = schedule(start, end, float64(i)/float64(len(temps)-1))
	}
}

// quench falls quickly from a temperature, and leaves the last quarter at zero.
func quench(temps []float64, temp float64) {
	const fall = 0.78
	for i := range temps[:len(temps)*3/4] {
		temp *= fall
		temps[i] = temp
	}
}

func (c *cooling) indexAt(progress float64) int {
	return min(int(progress*tableSize), tableSize-1)
}

func (c *cooling) tempAt(progress float64) float64 { return c.temps[c.indexAt(progress)] }
