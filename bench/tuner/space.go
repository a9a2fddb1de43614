package tuner

import (
	"math"

	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/solver/trace"
)

// Param is a parameter with the scale that it is searched on.
type Param struct {
	trace.Param
	Log bool `json:"log"`
	// From, unless it is zero, makes the parameter one of those that are searched first, by steps from this value.
	From float64 `json:"-"`
	// Wide says that such a parameter's range is too wide to be sampled.
	Wide bool `json:"-"`
}

// usualDigits is how many significant digits a value gets, unless its range is narrow.
const usualDigits = 3

// wideIntegers is the range past which an integer's size matters more than its value.
const wideIntegers = 1000

// Scaled chooses a parameter's scale. log asks for a logarithmic one.
func Scaled(p trace.Param, log bool) Param {
	return Param{Param: p, Log: log || p.Kind == "log" || p.Kind == "int" && p.Min >= 0 && p.Max-p.Min > wideIntegers}
}

func (p Param) stretch(value float64) float64 {
	switch {
	case !p.Log:
		return value
	case p.Min == 0:
		return math.Log1p(value)
	}
	return math.Log(value)
}

// bounds gives the end values of an integer as much room as the others.
func (p Param) bounds() (low, high float64) {
	if p.Kind == "int" || p.Kind == "choice" {
		return p.stretch(p.Min - 0.499), p.stretch(p.Max + 0.499)
	}
	return p.stretch(p.Min), p.stretch(p.Max)
}

// Place maps a value into 0 to 1. The value that means "automatic" has no place.
func (p Param) Place(value float64) (at float64, ok bool) {
	low, high := p.bounds()
	if value < p.Min || low == high {
		return 0, false
	}
	return (p.stretch(value) - low) / (high - low), true
}

// At is the inverse of Place, rounded.
func (p Param) At(at float64) float64 {
	low, high := p.bounds()
	value := low + at*(high-low)
	if p.Log && p.Min == 0 {
		value = math.Expm1(value)
	} else if p.Log {
		value = math.Exp(value)
	}
	return p.rounded(value)
}

// rounded returns a value within the range, as a person would type it.
func (p Param) rounded(value float64) float64 {
	digits := usualDigits
	if p.Kind == "int" || p.Kind == "choice" {
		value = math.Round(value)
	} else if p.Max > p.Min {
		digits += max(0, int(math.Ceil(math.Log10(math.Abs(value)/(p.Max-p.Min)+1e-9))))
		value = rounding.Significant(value, digits)
	}
	return min(max(value, p.Min), p.Max) + 0
}

// Round gives a value the digits that a person would type.
func Round(value float64) float64 { return rounding.Significant(value, usualDigits) }
