package heuristics

const (
	// Fewer accepted losses than this say nothing of whether a state can recover.
	enoughLosses = 30
	// A pilot has not recovered if it ends below climbing by this share of its losses.
	staysLost = 0.6
	// A descent is steep if climbing gains this share of what a pilot loses.
	steep = 0.1
)

// pilot is the outcome of a short anneal. All its figures are differences of scores.
type pilot struct {
	// length is 1, or trialLength for a trial.
	temp, length float64
	// dip is how far the score sank at first, and gain how far it ended above its origin.
	// climb is what climbing would have gained meanwhile.
	dip, gain, climb float64
	// lost adds up the losses that were accepted, and losses counts them.
	lost   float64
	losses int64
}

// keptItsLosses reports whether the pilot took many losses, and most did not come back.
func (p pilot) keptItsLosses() bool {
	return p.losses >= enoughLosses && p.climb-p.gain > staysLost*p.lost
}

// beatsClimbing reports whether the pilot's gain is clearly more than noise in what any temperature would have brought.
func (p pilot) beatsClimbing() bool { return p.gain > p.climb/2 }

// damages reports whether its losses left it well below its origin.
func (p pilot) damages() bool {
	const belowOrigin = 0.25
	return p.keptItsLosses() && -p.gain > belowOrigin*p.lost
}

// isPremature reports whether the first descent is far from over. Any anneal then beats the origin, but not climbing.
func (p pilot) isPremature() bool {
	const visible = 0.5
	return p.keptItsLosses() && p.climb > steep*p.lost && (p.lost > visible*p.climb || p.gain < 0)
}

// melted reports whether a hot pilot had the time to shake the state loose and settle it again.
func (p pilot) melted() bool {
	const mostLoss = 0.3
	return p.losses >= 2*enoughLosses && !p.damages() || -p.gain < mostLoss*p.dip
}

// ladder holds pilots in order of temperature.
type ladder []pilot

// breaks reports whether the hottest pilots only do damage. One alone may have been unlucky.
func (l ladder) breaks() bool {
	n := len(l)
	return n > 1 && l[n-1].damages() && l[n-2].damages()
}

// hottestGain returns the temperature of the hottest pilot that gained, or zero.
func (l ladder) hottestGain() (temp float64) {
	for _, p := range l {
		if p.gain > 0 {
			temp = p.temp
		}
	}
	return temp
}

// meltedBy returns the temperature at which the dip reaches a share of the deepest.
func (l ladder) meltedBy(share float64) float64 {
	depth := 0.0
	for _, p := range l {
		depth = max(depth, share*p.dip)
	}
	for i := 1; i < len(l) && l[0].dip < depth; i++ {
		if cold, hot := l[i-1], l[i]; hot.dip >= depth {
			return Geometric(cold.temp, hot.temp, (depth-cold.dip)/(hot.dip-cold.dip))
		}
	}
	return l[0].temp
}

// gainAt interpolates the pilots' gains.
func (l ladder) gainAt(temp float64) float64 {
	for i := 1; i < len(l); i++ {
		if cold, hot := l[i-1], l[i]; temp <= hot.temp {
			return Linear(cold.gain, hot.gain, max(0, (temp-cold.temp)/(hot.temp-cold.temp)))
		}
	}
	return l[len(l)-1].gain
}
