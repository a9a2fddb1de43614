package tuning

import (
	"context"
	"math"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/solver/trace"
)

// declaredTemperature is a parameter that the solver passes to an anneal.
type declaredTemperature struct {
	name  string
	isEnd bool
}

// declaredTemperatures returns, for each search, those of its temperatures that are searched under their own names.
// Each begins at its value. Those that are zero are taken out of a plain tuning, which stores temperatures under the anneal's name.
func (t *Tuner) declaredTemperatures(ctx context.Context, input runner.Input) map[string][]declaredTemperature {
	declared := t.traceParams(ctx, input)
	hasValue := func(d declaredTemperature) bool { return t.param(d.name).Default > 0 }
	var leftAtZero []string
	for search, own := range declared {
		goesByAnneal := t.askedFor == anyAnneal && !slices.ContainsFunc(own, hasValue)
		for _, d := range own {
			p := t.param(d.name)
			p.From = p.Default
			if goesByAnneal {
				leftAtZero = append(leftAtZero, d.name)
			}
		}
		if goesByAnneal {
			delete(declared, search)
		}
	}
	// One that two anneals share stays if either of them keeps it.
	for _, own := range declared {
		for _, d := range own {
			leftAtZero = slices.DeleteFunc(leftAtZero, func(name string) bool { return name == d.name })
		}
	}
	t.params = slices.DeleteFunc(t.params, func(p tuner.Param) bool { return slices.Contains(leftAtZero, p.Name) })
	return declared
}

// traceParams makes one short run in which each number has a value that marks it, and sees which reach an anneal.
func (t *Tuner) traceParams(ctx context.Context, input runner.Input) map[string][]declaredTemperature {
	marked := t.newMarking()
	for i, p := range t.params {
		if (p.Kind == "log" || p.Kind == "float") && !t.isInFile(p.Name) {
			marked.mark(p, markerFor(p, i))
		}
	}
	declared := map[string][]declaredTemperature{}
	if len(marked.names) == 0 {
		return declared
	}
	// A run that fails for want of time has still told its temperatures. The tuning's own runs report real failures.
	log, _ := t.logOf(ctx, input, marked.settings)
	for _, used := range log.Temperatures() {
		if name, isMarked := marked.names[used.Start]; isMarked {
			declared[used.Search] = append(declared[used.Search], declaredTemperature{name: name})
		}
		if name, isMarked := marked.names[used.End]; isMarked {
			declared[used.Search] = append(declared[used.Search], declaredTemperature{name: name, isEnd: true})
		}
	}
	return declared
}

// markerFor returns a value next to a parameter's own, or in the middle of its range if it is automatic, that no other parameter has.
func markerFor(p tuner.Param, index int) float64 {
	const nudge = 1e-9
	value := p.Default
	if value < p.Min {
		value = math.Sqrt(p.Min) * math.Sqrt(p.Max)
	}
	shift := nudge * float64(index+1) * max(math.Abs(value), nudge*(p.Max-p.Min))
	if value+shift > p.Max {
		return value - shift
	}
	return value + shift
}

func (t *Tuner) isInFile(name string) bool {
	if t.Folder == nil {
		return false
	}
	_, found := t.Folder.Config.Params[name]
	return found
}

// param returns a parameter that is being searched.
func (t *Tuner) param(name string) *tuner.Param {
	return &t.params[slices.IndexFunc(t.params, func(p tuner.Param) bool { return p.Name == name })]
}

// mayBeZero reports whether a parameter is declared with the default that leaves a temperature to the pilots.
func (t *Tuner) mayBeZero(name string) bool {
	return slices.ContainsFunc(t.Facts.Params, func(p trace.Param) bool { return p.Name == name && p.Default == 0 })
}

// zerosFor returns the settings that leave declared temperatures to the pilots, as far as they allow that.
func (t *Tuner) zerosFor(declared map[string][]declaredTemperature) (zeros []string) {
	for _, own := range declared {
		for _, d := range own {
			if t.mayBeZero(d.name) {
				zeros = append(zeros, d.name+"=0")
			}
		}
	}
	slices.Sort(zeros)
	return slices.Compact(zeros)
}

// beginDeclared makes the search of an anneal's own parameters begin at what its pilots chose.
func (t *Tuner) beginDeclared(own []declaredTemperature, a history.Anneal) {
	own = slices.DeleteFunc(slices.Clone(own), func(d declaredTemperature) bool { return !t.mayBeZero(d.name) })
	if len(own) == 0 {
		return
	}
	start, end := t.usualChoice(a, 0)
	for _, d := range own {
		p, from := t.param(d.name), start
		if d.isEnd {
			from = end
		}
		p.From, p.Wide = min(max(from, p.Min), p.Max), true
		t.temperaturesOf[a.Search] = append(t.temperaturesOf[a.Search], d.name)
	}
}
