package solver

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Settings holds values for parameters. The zero value holds the defaults.
type Settings struct {
	// values is indexed by Param.id; NaN means the default.
	values []float64
}

func (s Settings) has(p *Param) bool { return p.id < len(s.values) && !math.IsNaN(s.values[p.id]) }

func (s Settings) value(p *Param) float64 {
	if s.has(p) {
		return s.values[p.id]
	}
	return p.Default
}

// publish makes these the settings that the Value methods read.
func (s Settings) publish() {
	declaredLock.Lock()
	defer declaredLock.Unlock()
	for _, p := range declared {
		p.publish(s.valueOrPreset(p))
	}
}

func (s Settings) valueOrPreset(p *Param) float64 {
	if s.has(p) {
		return s.values[p.id]
	}
	return p.preset
}

// ParseSettings reads assignments of the form name=value for the given
// parameters. A later assignment overrides an earlier one.
func ParseSettings(params []Param, assignments ...string) (Settings, error) {
	var s Settings
	for _, assignment := range assignments {
		name, text, ok := strings.Cut(assignment, "=")
		if !ok {
			return Settings{}, fmt.Errorf("setting %q is not of the form name=value", assignment)
		}
		name, text = strings.TrimSpace(name), strings.TrimSpace(text)
		var names []string
		found := false
		for i := range params {
			p := &params[i]
			names = append(names, p.Name)
			if p.Name != name {
				continue
			}
			value, err := p.parse(text)
			if err != nil {
				return Settings{}, err
			}
			for len(s.values) <= p.id {
				s.values = append(s.values, math.NaN())
			}
			s.values[p.id], found = value, true
		}
		if len(names) == 0 {
			return Settings{}, fmt.Errorf("unknown parameter %q; none is declared", name)
		}
		if !found {
			return Settings{}, fmt.Errorf("unknown parameter %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	return s, nil
}

func (p *Param) parse(text string) (float64, error) {
	if p.Kind == "choice" {
		for i, choice := range p.Choices {
			if choice == text {
				return float64(i), nil
			}
		}
		return 0, fmt.Errorf("unknown %s %q; choose from %s", p.Name, text, strings.Join(p.Choices, ", "))
	}
	value, err := strconv.ParseFloat(text, 64)
	if p.Kind == "int" && (err != nil || value != math.Trunc(value) || !p.allows(value)) {
		return 0, fmt.Errorf("%s must be an integer from %.0f to %.0f, not %q", p.Name, p.Min, p.Max, text)
	}
	if err != nil || !p.allows(value) {
		return 0, fmt.Errorf("%s must be a number from %v to %v, not %q", p.Name, p.Min, p.Max, text)
	}
	return value, nil
}
