package tuner

import (
	"encoding/json"

	"github.com/yaki/yaki/bench/stats"
)

// Format is the version of a stored Outcome.
const Format = 1

// Values maps parameters to JSON numbers, or to strings for choices.
type Values map[string]json.RawMessage

// Outcome is a finished tuning.
type Outcome struct {
	Format   int  `json:"format"`
	Minimize bool `json:"minimize"`
	// Best is the Winner, unless that did no better than the defaults on unseen cases.
	Best   Values `json:"best"`
	Winner Values `json:"winner"`
	// Set is Best as name=value, after the values that were held fixed.
	Set []string `json:"set"`
	// Unread names the parameters that the winner's runs never looked at. They keep their values.
	Unread []string `json:"unread,omitempty"`
	// Confirmation is the winner against what the folder uses now.
	Confirmation stats.Comparison `json:"confirmation"`
	// ReplacesPilots says that the Winner showed neither a gain nor a loss, and that Best has only those of its temperatures which pilots chose so far.
	ReplacesPilots bool    `json:"replaces_pilots,omitempty"`
	Summary        string  `json:"summary"`
	Runs           int     `json:"runs"`
	Params         []Param `json:"params"`
	Trials         []Point `json:"trials"`
	// Path has the settings that a tuning by games went through. Such a tuning has no Trials.
	Path []Values `json:"path,omitempty"`
	// Relative says that gains are in percent.
	Relative bool `json:"relative"`
}

// IsAdopted reports whether Best is to take the place of the present values.
func (o Outcome) IsAdopted() bool { return o.Confirmation.IsGain() || o.ReplacesPilots }

// Present returns the values that the solver had when it was tuned.
func (o Outcome) Present() Values {
	var present Setting
	for _, p := range o.Params {
		present = append(present, p.Default)
	}
	return Named(o.Params, present)
}

// ToUse returns Best if that is adopted, and else the present values.
func (o Outcome) ToUse() Values {
	if o.IsAdopted() {
		return o.Best
	}
	return o.Present()
}

// Point is a trial as reports show it.
type Point struct {
	Values Values  `json:"values"`
	Gain   float64 `json:"gain"`
	Runs   int     `json:"runs"`
	Failed bool    `json:"failed"`
}

// Named gives a setting's values their names.
func Named(params []Param, setting Setting) Values {
	values := Values{}
	for i, p := range params {
		if p.Kind == "choice" {
			values[p.Name], _ = json.Marshal(p.Choices[int(setting[i])])
		} else {
			values[p.Name], _ = json.Marshal(setting[i]) // always finite
		}
	}
	return values
}

// Assignments writes a setting as name=value.
func Assignments(params []Param, setting Setting) (set []string) {
	for i, p := range params {
		set = append(set, p.Name+"="+p.Format(setting[i]))
	}
	return set
}
