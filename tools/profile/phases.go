package profile

import "github.com/yaki/yaki/solver/trace"

// Phase is one search of a program, or its calibration.
type Phase struct {
	Name  string `json:"name"`
	Turns int    `json:"turns"`
	Moves []Move `json:"moves"`
}

func phasesOf(log trace.Log) []Phase {
	phases := []Phase{}
	add := func(name string, turns int, moves trace.Moves) {
		var part Report
		if part.describeSearch(trace.Totals{Moves: moves}); len(part.Moves) > 0 {
			phases = append(phases, Phase{name, turns, part.Moves})
		}
	}
	for _, search := range log.Searches() {
		add(search.String()+", calibration", search.Turns, search.Pilots)
		add(search.String(), search.Turns, search.Moves)
	}
	return phases
}
