package tuner

import (
	"slices"

	"github.com/yaki/yaki/bench/stats"
)

// stepFactors are taken in turn, each until no step by it gains. The far one crosses the plateau between two scales of a score.
var stepFactors = []float64{4, 50, 2, 1.4}

// After the steps, a wide parameter is sampled within this factor of where they have led.
const wideReach = 2

// stepper is a pattern search over the parameters that have a From. It multiplies or divides one of them at a time,
// and goes as far as that gains, so a poor From does not bound it.
type stepper struct {
	params []Param
	// stepped has the places of those parameters.
	stepped []int
	centre  Setting
	factors []float64
	// taken counts the steps drawn, and idle those since the centre last moved.
	taken, idle int
}

func newStepper(params []Param) *stepper {
	s := &stepper{params: params, factors: stepFactors}
	for i, p := range params {
		s.centre = append(s.centre, p.Default)
		if p.From > 0 {
			s.stepped, s.centre[i] = append(s.stepped, i), p.From
		}
	}
	return s
}

// draw returns the centre and up to count steps from it, or nothing once the steps are too small.
func (s *stepper) draw(count int, _ Setting) []Setting {
	if len(s.stepped) == 0 || len(s.factors) == 0 {
		return nil
	}
	settings := []Setting{slices.Clone(s.centre)}
	for range min(count, s.directions()) {
		at, factor := s.stepped[s.taken%s.directions()/2], s.factors[0]
		if s.taken%2 == 0 {
			factor = 1 / factor
		}
		step := slices.Clone(s.centre)
		step[at] = s.params[at].rounded(factor * step[at])
		settings = append(settings, step)
		s.taken++
		s.idle++
	}
	return settings
}

func (s *stepper) directions() int { return 2 * len(s.stepped) }

// incumbent is the centre. It begins at a good guess, which a step that wins by luck would spoil.
func (s *stepper) incumbent() Setting { return s.centre }

// favour moves the incumbent ahead of all in a ranked field that do not clearly beat it.
func (s *search) favour(incumbent *Trial, field []*Trial, tasks []Task) {
	at := slices.Index(field, incumbent)
	if at < 0 {
		return
	}
	var ahead, level []*Trial
	for _, rival := range field[:at] {
		if s.clearlyBeats(rival, incumbent, tasks) {
			ahead = append(ahead, rival)
		} else {
			level = append(level, rival)
		}
	}
	copy(field, slices.Concat(ahead, []*Trial{incumbent}, level))
}

// clearlyBeats judges a rival that has been ranked ahead of the incumbent.
func (s *search) clearlyBeats(rival, incumbent *Trial, tasks []Task) bool {
	var leads []float64
	for _, task := range tasks {
		own, other := rival.scores[task], incumbent.scores[task]
		if own == nil || other == nil {
			return true // failures have decided
		}
		leads = append(leads, s.merit(*own)-s.merit(*other))
	}
	return stats.Fixed(leads).Low > 0
}

// learn takes at once all the steps that have beaten the centre. Where two differ, the better one counts.
func (s *stepper) learn(winners []Setting) {
	if at := slices.IndexFunc(winners, func(w Setting) bool { return slices.Equal(w, s.centre) }); at >= 0 {
		winners = winners[:at]
	}
	next := slices.Clone(s.centre)
	for _, winner := range slices.Backward(winners) {
		for _, at := range s.stepped {
			if isAutomatic := winner[at] == 0; !isAutomatic && winner[at] != s.centre[at] {
				next[at] = winner[at]
			}
		}
	}
	if !slices.Equal(next, s.centre) {
		s.centre, s.idle = next, 0
	} else if s.idle >= s.directions() {
		s.factors, s.idle = s.factors[1:], 0
	}
}

// narrowed returns the parameters, with each wide one's range around the centre.
func (s *stepper) narrowed() []Param {
	params := slices.Clone(s.params)
	for i, p := range params {
		if p.Wide {
			params[i].Min, params[i].Max = max(p.Min, s.centre[i]/wideReach), min(p.Max, s.centre[i]*wideReach)
		}
	}
	return params
}

// shownParams returns the parameters, with each wide one's range cut down to what was tried.
func (s *search) shownParams() []Param {
	params := slices.Clone(s.Params)
	for i, p := range params {
		if !p.Wide {
			continue
		}
		params[i].Min, params[i].Max = p.From/wideReach, p.From*wideReach
		for _, t := range s.trials {
			if value := t.Setting[i]; value > 0 {
				params[i].Min, params[i].Max = min(params[i].Min, value), max(params[i].Max, value)
			}
		}
	}
	return params
}
