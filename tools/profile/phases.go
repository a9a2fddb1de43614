package profile

import (
	"cmp"
	"slices"

	"github.com/yaki/yaki/internal/tracelog"
)

// Phase is one search of a program, or its calibration.
type Phase struct {
	Name        string `json:"name"`
	Turns       int    `json:"turns"`
	Calibration bool   `json:"calibration"`
	Course
}

// Searches returns the phases that are no calibration.
func (r *Report) Searches() []Phase {
	return slices.DeleteFunc(slices.Clone(r.Phases), func(p Phase) bool { return p.Calibration })
}

func (r *Report) describeSearches(log tracelog.Log) {
	r.Course, r.Phases = courseOf(tracelog.Totals{Moves: log.Totals().Moves}), []Phase{}
	for _, search := range log.Searches() {
		if pilots := courseOf(tracelog.Totals{Moves: search.Pilots}); len(pilots.Moves) > 0 {
			r.Phases = append(r.Phases, Phase{search.String() + ", calibration", search.Turns, true, pilots})
		}
		own := courseOf(log.Of(search.Search).Totals())
		if len(own.Moves) > 0 || own.Temperatures != nil || len(own.Broods) > 0 {
			r.Phases = append(r.Phases, Phase{search.String(), search.Turns, false, own})
		}
		r.Temperatures = cmp.Or(r.Temperatures, own.Temperatures)
		if len(r.Cooling) == 0 {
			r.Cooling = own.Cooling
		}
		r.Tabu = cmp.Or(r.Tabu, own.Tabu)
		if len(r.Broods) == 0 {
			r.Broods = own.Broods
		}
		if len(r.Depths) == 0 {
			r.Depths = own.Depths
		}
	}
}
