package training

import "time"

// budget is a limit of time, or else a number of positions. In that case nothing depends on the clock.
type budget struct {
	limit     time.Duration
	positions int
	elapsed   func() time.Duration
	// reserve is the part of the limit that is kept for the last matches.
	reserve time.Duration
}

func (b *budget) isTimed() bool { return b.positions == 0 }

// progress is the share of the learning that is done after so many positions.
func (b *budget) progress(played int) float64 {
	if b.isTimed() {
		return min(1, float64(b.elapsed())/float64(b.limit-b.reserve))
	}
	return min(1, float64(played)/float64(b.positions))
}

// forecast is the number of positions that the whole budget will have.
func (b *budget) forecast(played int) float64 {
	if !b.isTimed() {
		return float64(b.positions)
	} else if played == 0 {
		return 0
	}
	return float64(played) / b.progress(played)
}

// isPast reports whether a moment of a timed budget has gone by.
func (b *budget) isPast(moment time.Duration) bool { return b.isTimed() && b.elapsed() > moment }

func (b *budget) share(share float64) time.Duration { return time.Duration(share * float64(b.limit)) }
