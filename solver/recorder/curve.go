package recorder

import "github.com/yaki/yaki/solver/trace"

// Of the steps within this factor of time, only the last is kept. That makes a few hundred in all.
const stepSpacing = 1.02

// curve is the best score of one search against time.
type curve struct {
	// steps are those that have not been written, and best the highest merit of all.
	steps    []trace.Step
	best     float64
	hasBest  bool
	slotEnds float64
}

func (c *curve) add(step trace.Step) {
	if step.Seconds < c.slotEnds && len(c.steps) > 0 {
		c.steps[len(c.steps)-1] = step
	} else {
		c.steps = append(c.steps, step)
		if c.hasBest { // the first step stays, as it shows what the search began with
			c.slotEnds = step.Seconds * stepSpacing
		}
	}
	c.best, c.hasBest = step.Merit, true
}

func (c *curve) take() (steps []trace.Step) {
	steps, c.steps = c.steps, nil
	return steps
}

// Improved books a solution, if it is the best that the search has had. The zero Search is the program itself.
func (s Search) Improved(merit float64, seconds func() float64) {
	if channel.file == nil || merit != trace.Bounded(merit) {
		return
	}
	channel.Lock()
	defer channel.Unlock()
	c := &channel.own
	if s != 0 {
		channel.searches[s-1].open()
		c = &channel.searches[s-1].curve
	}
	if !c.hasBest || merit > c.best {
		c.add(trace.Step{Seconds: seconds(), Merit: merit})
	}
}
