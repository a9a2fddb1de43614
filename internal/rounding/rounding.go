// Package rounding tells how exact a number is that somebody has written down.
package rounding

import (
	"math"
	"strconv"
	"strings"
)

// Slack is how far a value may lie from a number that it was rounded to: half a unit of that number's last decimal.
func Slack(rounded float64) float64 {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(rounded, 'f', -1, 64), ".")
	return math.Pow10(-len(decimals)) / 2
}

// Significant rounds a value to so many significant digits.
func Significant(value float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64) // it was just printed
	return rounded
}

// Number is one that has been read, with how far a value may lie from it and still be the same.
type Number struct {
	Value  float64 `json:"value"`
	Leeway float64 `json:"leeway,omitempty"`
}

// Parse reads a finite number. One with no point is exact, and so is one with an exponent.
func Parse(written string) (number Number, ok bool) {
	value, err := strconv.ParseFloat(written, 64)
	if err != nil || math.IsNaN(value-value) {
		return number, false
	}
	number.Value = value
	if _, decimals, _ := strings.Cut(written, "."); decimals != "" && !strings.ContainsAny(decimals, "eE") {
		number.Leeway = math.Pow10(-len(decimals)) / 2
	}
	return number, true
}

// Reaching returns the worst score that is the same as the number.
func (n Number) Reaching(minimize bool) float64 {
	if minimize {
		return n.Value + n.Leeway
	}
	return n.Value - n.Leeway
}
