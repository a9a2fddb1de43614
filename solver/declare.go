//go:build !submission

package solver

// FloatParam is a real-valued parameter.
type FloatParam struct{ param *Param }

// IntParam is an integer parameter.
type IntParam struct{ param *Param }

// ChoiceParam is a parameter that takes one of a few names.
type ChoiceParam struct{ param *Param }

// Float declares a parameter with its default and range. Declare parameters as
// package variables.
func Float(name string, value, lo, hi float64) FloatParam {
	return FloatParam{declare(Param{Name: name, Kind: "float", Default: value, Min: lo, Max: hi})}
}

// LogFloat declares a positive parameter whose scale is logarithmic, such as a
// temperature. A default of zero is allowed too, and stands for "automatic".
func LogFloat(name string, value, lo, hi float64) FloatParam {
	return FloatParam{declare(Param{Name: name, Kind: "log", Default: value, Min: lo, Max: hi})}
}

// Int declares an integer parameter with its default and range.
func Int(name string, value, lo, hi int) IntParam {
	return IntParam{declare(Param{Name: name, Kind: "int", Default: float64(value), Min: float64(lo), Max: float64(hi)})}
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
	return ChoiceParam{declare(Param{Name: name, Kind: "choice", Max: float64(len(choices) - 1), Choices: choices})}
}

// Get returns the parameter's value in a run.
func (p FloatParam) Get(run *Run) float64 { return run.config.Settings.value(p.param) }

// Get returns the parameter's value in a run.
func (p IntParam) Get(run *Run) int { return int(run.config.Settings.value(p.param)) }

// Get returns the parameter's value in a run.
func (p ChoiceParam) Get(run *Run) string {
	return p.param.Choices[int(run.config.Settings.value(p.param))]
}

// Value returns the parameter's value where there is no run at hand, as in a move. It
// is one for the whole process: that of the latest run. In a bundle it is a constant.
// Runs that go on side by side with different settings must use Get.
func (p FloatParam) Value() float64 { return p.param.current() }

// Value is like FloatParam.Value.
func (p IntParam) Value() int { return int(p.param.current()) }

// Value is like FloatParam.Value.
func (p ChoiceParam) Value() string { return p.param.Choices[int(p.param.current())] }
