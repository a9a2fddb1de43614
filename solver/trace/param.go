package trace

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Description is what a solver says of itself.
type Description struct {
	// Version is that of its records. It is zero for a library from before they had one.
	Version int `json:"version"`
	// Seconds is its own time limit.
	Seconds float64 `json:"seconds"`
	Params  []Param `json:"params"`
	// Rules says that it is a bot that can lend its rules.
	Rules bool `json:"rules,omitempty"`
	// Aims says that it obeys a request's Clock and Aim, and records curves.
	Aims bool `json:"aims,omitempty"`
}

// Param describes a declared parameter.
type Param struct {
	Name string `json:"name"`
	// Kind is "float", "log", "int" or "choice".
	Kind string `json:"kind"`
	// Default, Min and Max are indices into Choices for a choice.
	Default float64  `json:"default"`
	Min     float64  `json:"min"`
	Max     float64  `json:"max"`
	Choices []string `json:"choices,omitempty"`
	// AllowsZero admits 0 beside the range, as for the weight of a kind of move.
	AllowsZero bool `json:"allows_zero,omitempty"`
	// DrawnWith is, for such a weight, the name of the first weight among those that one draw chooses from.
	DrawnWith string `json:"drawn_with,omitempty"`
}

// Weight returns the parameter that holds the weight of a kind of move.
func Weight(kind string, weight float64) Param {
	const reach = 30
	return Param{Name: WeightName(kind), Kind: "log", Default: weight, Min: weight / reach, Max: weight * reach, AllowsZero: true}
}

// WeightName returns the name of that parameter.
func WeightName(kind string) string {
	return strings.NewReplacer(" ", "-", "\t", "-", ",", "", "=", "-").Replace(kind) + "-weight"
}

// Allows reports whether the parameter can have a value.
func (p Param) Allows(value float64) bool {
	isAutomatic := p.Kind == "log" && p.Default == 0
	return p.Min <= value && value <= p.Max || value == 0 && (p.AllowsZero || isAutomatic)
}

// Format writes a value as an assignment has it.
func (p Param) Format(value float64) string {
	if p.Kind == "choice" {
		return p.Choices[int(value)]
	}
	return strconv.FormatFloat(value+0, 'f', -1, 64)
}

func (p Param) parse(text string) (float64, error) {
	if p.Kind == "choice" {
		for i, choice := range p.Choices {
			if choice == text {
				return float64(i), nil
			}
		}
		return 0, fmt.Errorf("unknown %s %q; choose from %s", p.Name, text, strings.Join(p.Choices, ", "))
	}
	value, err := strconv.ParseFloat(text, 64)
	if p.Kind == "int" && (err != nil || value != math.Trunc(value) || !p.Allows(value)) {
		return 0, fmt.Errorf("%s must be an integer from %.0f to %.0f, not %q", p.Name, p.Min, p.Max, text)
	}
	if err != nil || !p.Allows(value) {
		return 0, fmt.Errorf("%s must be a number from %v to %v, not %q", p.Name, p.Min, p.Max, text)
	}
	return value, nil
}

// ValueIn returns the last valid value that assignments of the form name=value give the parameter, or else its default.
func (p Param) ValueIn(assignments []string) (value float64, assigned bool) {
	value = p.Default
	for _, assignment := range assignments {
		name, text, _ := cutAssignment(assignment)
		if parsed, err := p.parse(text); name == p.Name && err == nil {
			value, assigned = parsed, true
		}
	}
	return value, assigned
}

func cutAssignment(assignment string) (name, text string, ok bool) {
	name, text, ok = strings.Cut(assignment, "=")
	return strings.TrimSpace(name), strings.TrimSpace(text), ok
}

// CheckSet refuses an assignment that the parameters do not allow.
func CheckSet(params []Param, assignments ...string) error {
	for _, assignment := range assignments {
		name, text, ok := cutAssignment(assignment)
		if !ok {
			return fmt.Errorf("setting %q is not of the form name=value", assignment)
		}
		if err := checkValue(params, name, text); err != nil {
			return err
		}
	}
	return nil
}

func checkValue(params []Param, name, text string) error {
	if strings.HasPrefix(name, TunedPrefix) {
		_, err := Param{Name: name, Max: math.MaxFloat64}.parse(text)
		return err
	}
	var others []string
	for _, p := range params {
		if p.Name != name {
			others = append(others, p.Name)
		} else if _, err := p.parse(text); err != nil {
			return err
		}
	}
	switch {
	case len(params) == 0:
		return fmt.Errorf("unknown parameter %q; none is declared", name)
	case len(others) == len(params):
		return fmt.Errorf("unknown parameter %q; choose from %s", name, strings.Join(others, ", "))
	}
	return nil
}
