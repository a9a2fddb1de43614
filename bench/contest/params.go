package contest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver/trace"
)

// Value is a TOML number, string or boolean, as it was written.
type Value struct{ Text string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Value) UnmarshalText(text []byte) error {
	v.Text = string(text)
	return nil
}

func (v Value) number() (value float64, whole bool, err error) {
	text := strings.ReplaceAll(cmp.Or(v.Text, "0"), "_", "")
	value, err = strconv.ParseFloat(text, 64)
	return value, !strings.ContainsAny(text, ".eE"), err
}

// Param is a parameter of a solver in another language.
type Param struct {
	Default Value `toml:"default"`
	Min     Value `toml:"min"`
	Max     Value `toml:"max"`
	Log     bool  `toml:"log"`
	// Integer defaults to whether all three numbers are written without a point.
	Integer *bool   `toml:"integer"`
	Choices []Value `toml:"choices"`
}

func (p Param) declare(name string) (trace.Param, error) {
	if name == "" || strings.ContainsAny(name, "=, \t") {
		return trace.Param{}, errors.New("needs a name with no space, comma or =")
	} else if len(p.Choices) > 0 {
		d := trace.Param{Name: name, Kind: "choice", Max: float64(len(p.Choices) - 1)}
		for _, choice := range p.Choices {
			d.Choices = append(d.Choices, choice.Text)
		}
		d.Default = float64(slices.Index(p.Choices, cmp.Or(p.Default, p.Choices[0])))
		if d.Default < 0 {
			return d, errors.New("needs a default that is one of its choices")
		}
		return d, nil
	}
	d, integer := trace.Param{Name: name, Kind: "float"}, true
	for target, written := range map[*float64]Value{&d.Default: p.Default, &d.Min: p.Min, &d.Max: p.Max} {
		value, whole, err := written.number()
		if err != nil {
			return d, errors.New("needs numbers for default, min and max, or a list of choices")
		}
		*target, integer = value, integer && whole
	}
	if !(d.Min <= d.Default && d.Default <= d.Max) || math.IsInf(d.Max-d.Min, 0) || p.Log && d.Min <= 0 {
		return d, errors.New("needs min ≤ default ≤ max, and with log a positive min")
	}
	if *cmp.Or(p.Integer, &integer) {
		d.Kind = "int"
		if d.Default != math.Trunc(d.Default) || d.Min != math.Trunc(d.Min) || d.Max != math.Trunc(d.Max) {
			return d, errors.New("is an integer, so needs whole numbers for default, min and max")
		}
	} else if p.Log {
		d.Kind = "log"
	}
	return d, nil
}

// Declared returns the parameters of yaki.toml, in order of name.
func (c *Config) Declared() (params []trace.Param) {
	for _, name := range slices.Sorted(maps.Keys(c.Params)) {
		param, _ := c.Params[name].declare(name) // Load has checked it
		params = append(params, param)
	}
	return params
}

// CheckSettings refuses an assignment that the parameters do not allow.
func CheckSettings(params []trace.Param, assignments ...string) error {
	err := trace.CheckSet(params, assignments...)
	if err != nil && len(params) == 0 {
		return fmt.Errorf("%w in the solver's code or under [params] in %s", err, FileName)
	}
	return err
}
