// Package rounding tells how exact a number is that somebody has written down.
package rounding

import (
	"math"
	"strconv"
	"strings"
)

// Slack is how far a value may lie from a number that it was rounded to: half a unit of that number's last decimal.
func Slack(written float64) float64 {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(written, 'f', -1, 64), ".")
	return math.Pow10(-len(decimals)) / 2
}

// Leeway is how far a score may lie from a best known one and still be the same. A whole number is exact.
func Leeway(best float64) float64 {
	if best == math.Trunc(best) {
		return 0
	}
	return Slack(best)
}

// Reaching returns the worst score that is the same as a best known one.
func Reaching(best float64, minimize bool) float64 {
	if minimize {
		return best + Leeway(best)
	}
	return best - Leeway(best)
}
