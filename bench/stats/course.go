package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/yaki/yaki/bench/history"
)

// Course is how several runs' gaps fell with time, and when their tries reached the target.
type Course struct {
	// Seconds are the times at which the gaps are taken.
	Seconds []float64 `json:"seconds"`
	// Set is over the inputs that all runs have: those with a best known score, or all if none has one.
	Set Stretch `json:"set"`
	// Instances is empty if there are too many for a page.
	Instances []Stretch `json:"instances"`
}

// Stretch is the course on one input, or on several.
type Stretch struct {
	Name   string `json:"name"`
	Inputs int    `json:"inputs"`
	// IsKnown says that the gaps are to best known scores, and not to the best of these runs.
	IsKnown bool `json:"isKnown"`
	// HasTarget says that one was given. Otherwise the best score is the target.
	HasTarget bool `json:"hasTarget"`
	// Lines are by run.
	Lines []Line `json:"lines"`
}

// Line is one run's course.
type Line struct {
	// Gaps has the mean of the tries at each time. It is nil while any of them has no solution.
	Gaps []*float32 `json:"gaps"`
	// Hits has the times at which tries reached the target, in order.
	Hits  []float32 `json:"hits"`
	Tries int       `json:"tries"`
}

// mostLines is for all inputs and runs together.
const mostLines = 3000

// Course returns nil if the runs share no input with a score.
func (f *Field) Course(runs []history.Run) *Course {
	shared := sharedCases(runs)
	if len(runs) == 0 || slices.ContainsFunc(shared, func(cases []history.Case) bool { return len(cases) == 0 }) {
		return nil
	}
	course, goals := &Course{Seconds: timesFor(shared), Instances: []Stretch{}}, f.goalsOf(runs[len(runs)-1].Header)
	if len(course.Seconds) == 0 {
		return nil
	}
	var all, known []Stretch
	for i := range shared[0] {
		var cases []history.Case
		for _, own := range shared {
			cases = append(cases, own[i])
		}
		all = append(all, goals.stretch(cases, course.Seconds))
		if all[i].IsKnown {
			known = append(known, all[i])
		}
	}
	if len(all)*len(runs) <= mostLines {
		course.Instances = all
	}
	if len(known) > 0 {
		all = known
	}
	course.Set = joined(all)
	return course
}

// curveOf gives a try with no curve its one point.
func curveOf(try history.Case) history.Curve {
	if len(try.Curve) == 0 && try.Score != nil {
		return history.Curve{{try.Seconds, *try.Score}}
	}
	return try.Curve
}

// timesFor spaces some times evenly and some by ratio, from the first solution to the last end.
func timesFor(shared [][]history.Case) (times []float64) {
	const steps, soonest = 40, 1e-4
	first, last := math.Inf(1), soonest
	for _, cases := range shared {
		for _, c := range cases {
			for _, try := range c.Tries() {
				if curve := curveOf(try); len(curve) > 0 {
					first, last = min(first, curve[0].Seconds()), max(last, try.Seconds, curve[len(curve)-1].Seconds())
				}
			}
		}
	}
	if math.IsInf(first, 0) {
		return nil
	}
	first = min(max(first, soonest), last/2)
	for step := range steps {
		share := float64(step) / steps
		times = append(times, first*math.Pow(last/first, share), first+(last-first)*share)
	}
	return slices.Compact(slices.Sorted(slices.Values(append(times, last))))
}

// stretch takes each run's case on one input.
func (g goals) stretch(cases []history.Case, times []float64) Stretch {
	latest := cases[len(cases)-1]
	var scores []float64
	for _, c := range cases {
		scores = append(scores, scoresOfTries(c)...)
	}
	_, bestFound := g.extremes(scores)
	best := *cmp.Or(g.bestKnown(latest), new(g.sign()*bestFound))
	target := *cmp.Or(g.targetOf(latest), &best)
	s := Stretch{Name: latest.Name(), Inputs: 1, IsKnown: g.bestKnown(latest) != nil, HasTarget: g.target != nil}
	for _, c := range cases {
		line := Line{Gaps: g.gapsAt(times, c.Tries(), best), Hits: []float32{}, Tries: len(c.Tries())}
		for _, try := range c.Tries() {
			if seconds, reached := g.secondsTo(target, try); reached {
				line.Hits = append(line.Hits, float32(seconds))
			}
		}
		slices.Sort(line.Hits)
		s.Lines = append(s.Lines, line)
	}
	return s
}

func (f *Field) gapsAt(times []float64, tries []history.Case, best float64) []*float32 {
	sums := make([]float64, len(times))
	for _, try := range tries {
		curve, gap := curveOf(try), math.NaN()
		for i, time := range times {
			for ; len(curve) > 0 && curve[0].Seconds() <= time; curve = curve[1:] {
				gap = f.gap(curve[0].Score(), best)
			}
			sums[i] += gap
		}
	}
	return meansOf(sums, len(tries))
}

// meansOf has nil for a sum that is no number.
func meansOf(sums []float64, count int) []*float32 {
	means := make([]*float32, len(sums))
	for i, sum := range sums {
		if mean := sum / float64(count); math.Abs(mean) < math.MaxFloat32 {
			means[i] = new(float32(mean))
		}
	}
	return means
}

func joined(stretches []Stretch) Stretch {
	set := Stretch{Inputs: len(stretches), IsKnown: stretches[0].IsKnown, HasTarget: stretches[0].HasTarget}
	for run, first := range stretches[0].Lines {
		line, sums := Line{Hits: []float32{}}, make([]float64, len(first.Gaps))
		for _, s := range stretches {
			own := s.Lines[run]
			line.Hits, line.Tries = append(line.Hits, own.Hits...), line.Tries+own.Tries
			for i, gap := range own.Gaps {
				sums[i] += float64(*cmp.Or(gap, new(float32(math.NaN()))))
			}
		}
		line.Gaps = meansOf(sums, len(stretches))
		slices.Sort(line.Hits)
		set.Lines = append(set.Lines, line)
	}
	return set
}
