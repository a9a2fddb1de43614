package profile

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver/trace"
)

const (
	// An anneal is frozen at its start, or hot at its end, beyond these shares of moves kept at a loss.
	frozenBelow, hotAbove = 0.0002, 0.02
	// The score stands still while it keeps within this share of its whole range. That is worth
	// a remark from this share of the run on.
	stillWithin, stillFor = 0.001, 0.4
	// It is still rising if the last twentieth of the run brought this share of the whole rise.
	risingBy = 0.03
	// Fewer moments than this make no curve.
	leastMoments = 10
)

// coolingRemarks says which temperatures were used, and what the score's course suggests.
func coolingRemarks(used *trace.Temperatures, course []Moment) (remarks []string) {
	say := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
	if used != nil && used.Automatic && used.Start == 0 {
		say("The anneal chose only to climb, as it met no loss or was still gaining fast.")
	} else if used != nil && used.Automatic {
		say("The anneal chose to cool from %.3g to %.3g.", used.Start, used.End)
	} else if used != nil && used.Anneal != "" {
		say("The anneal cooled from %.3g to %.3g, as tuned.", used.Start, used.End)
	} else if used != nil {
		say("The anneal cooled from %.3g to %.3g, as set. Zero for both lets it choose.", used.Start, used.End)
	}
	n := len(course)
	if n < leastMoments {
		return remarks
	}
	if first := meanWorse(course[:n/10]); first < frozenBelow && used != nil && !used.Automatic {
		say("The anneal is frozen from the start: it takes a loss on %.2g%% of its first moves. Raise the start temperature.", 100*first)
	}
	if last := meanWorse(course[n-1-n/30:]); last > hotAbove && course[n-1].Temp > 0 && used != nil && !used.Automatic {
		say("The anneal is still hot at the end: it takes a loss on %.1f%% of its last moves. Lower the end temperature.", 100*last)
	}
	final, lowest := course[n-1].Score, math.Inf(1)
	for _, m := range course {
		lowest = min(lowest, m.Score)
	}
	still := n - 1
	for still > 0 && math.Abs(course[still-1].Score-final) <= stillWithin*(final-lowest) {
		still--
	}
	if share := 1 - course[still].Progress; share >= stillFor {
		say("The score stood still for the last %.0f%% of the run. Raise the end temperature, or spend that time on Race or on larger moves.", 100*share)
	} else if late := final - course[n-2-n/20].Score; late > risingBy*(final-lowest) {
		say("The score was still rising at the end: %.0f%% of its rise came in the last twentieth. Try lower temperatures, a better start, or quicker moves.", 100*late/(final-lowest))
	}
	return remarks
}

func meanWorse(moments []Moment) (mean float64) {
	for _, m := range moments {
		mean += m.Worse / float64(len(moments))
	}
	return mean
}
