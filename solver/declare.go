//go:build !submission

package solver

import (
	"runtime"
	"strings"

	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

// FloatParam is a real-valued parameter.
type FloatParam struct{ setting *settings.Setting }

// IntParam is an integer parameter.
type IntParam struct{ setting *settings.Setting }

// ChoiceParam is a parameter that takes one of a few names.
type ChoiceParam struct{ setting *settings.Setting }

// Float declares a parameter with its default and range. Declare parameters as
// package variables.
func Float(name string, value, lo, hi float64) FloatParam {
	return FloatParam{declare(trace.Param{Name: name, Kind: "float", Default: value, Min: lo, Max: hi})}
}

// LogFloat declares a positive parameter whose scale is logarithmic, such as a
// temperature. A default of zero is allowed too, and stands for "automatic".
func LogFloat(name string, value, lo, hi float64) FloatParam {
	return FloatParam{declare(trace.Param{Name: name, Kind: "log", Default: value, Min: lo, Max: hi})}
}

// Int declares an integer parameter with its default and range.
func Int(name string, value, lo, hi int) IntParam {
	return IntParam{declare(trace.Param{Name: name, Kind: "int", Default: float64(value), Min: float64(lo), Max: float64(hi)})}
}

// Choice declares a parameter that is value unless set to one of the others.
// The choice named "algo" is what --algo and YAKI_ALGO set.
func Choice(name, value string, others ...string) ChoiceParam {
	choices := []string{value}
	for _, other := range others {
		if other != value {
			choices = append(choices, other)
		}
	}
	return ChoiceParam{declare(trace.Param{Name: name, Kind: "choice", Max: float64(len(choices) - 1), Choices: choices})}
}

// declare must be called by the function that the user's package has called.
func declare(p trace.Param) *settings.Setting {
	const callsToUser = 3
	var callers [1]uintptr
	runtime.Callers(callsToUser, callers[:])
	frame, _ := runtime.CallersFrames(callers[:]).Next()
	slash := strings.LastIndexByte(frame.Function, '/') + 1
	base, _, _ := strings.Cut(frame.Function[slash:], ".")
	return settings.Declare(frame.Function[:slash]+base, p)
}

// Value returns the parameter's value, which is one for the whole process. In a bundle it is a constant.
func (p FloatParam) Value() float64 { return p.setting.Value() }

// Value is like FloatParam.Value.
func (p IntParam) Value() int { return int(p.setting.Value()) }

// Value is like FloatParam.Value.
func (p ChoiceParam) Value() string { return p.setting.Choices[int(p.setting.Value())] }

// Get is Value, as earlier releases spelled it.
func (p FloatParam) Get(*Run) float64 { return p.Value() }

// Get is Value, as earlier releases spelled it.
func (p IntParam) Get(*Run) int { return p.Value() }

// Get is Value, as earlier releases spelled it.
func (p ChoiceParam) Get(*Run) string { return p.Value() }
