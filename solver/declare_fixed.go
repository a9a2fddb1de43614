//go:build submission

package solver

// In a submission a parameter is just its value.

// FloatParam is a real-valued parameter.
type FloatParam float64

// IntParam is an integer parameter.
type IntParam int

// ChoiceParam is a parameter that takes one of a few names.
type ChoiceParam string

// Float declares a parameter.
func Float(_ string, value, _, _ float64) FloatParam { return FloatParam(value) }

// LogFloat declares a parameter.
func LogFloat(_ string, value, _, _ float64) FloatParam { return FloatParam(value) }

// Int declares a parameter.
func Int(_ string, value, _, _ int) IntParam { return IntParam(value) }

// Choice declares a parameter.
func Choice(_, value string, _ ...string) ChoiceParam { return ChoiceParam(value) }

// Get is Value, as earlier releases spelled it.
func (p FloatParam) Get(*Run) float64 { return float64(p) }

// Get is Value, as earlier releases spelled it.
func (p IntParam) Get(*Run) int { return int(p) }

// Get is Value, as earlier releases spelled it.
func (p ChoiceParam) Get(*Run) string { return string(p) }

// Value returns the parameter's value.
func (p FloatParam) Value() float64 { return float64(p) }

// Value returns the parameter's value.
func (p IntParam) Value() int { return int(p) }

// Value returns the parameter's value.
func (p ChoiceParam) Value() string { return string(p) }
