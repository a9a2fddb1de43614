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
