package tuning

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// allTemperatures is the name in Options.Params for the temperatures of every anneal that is given none.
	allTemperatures = "temperatures"
	// The pilots are heard on this many inputs. The search begins at their median, and may go this factor beyond it.
	pilotedInputs, temperatureReach = 8, 1e6
	// Pilots that choose less than frozenBelow have chosen to climb. The search then begins so many times below the stride.
	frozenBelow, belowStride = 1e-200, 15
)

// wanted says for which anneals a tuning finds temperatures.
type wanted int

const (
	// onlyDeclared is for those that get theirs from a parameter that is searched.
	onlyDeclared wanted = iota
	// anyAnneal is also for those that leave both at zero, if there are any. With everyAnneal there must be one.
	anyAnneal
	everyAnneal
)

// takeTemperaturesParam leaves only the declared parameters in Params.
func (t *Tuner) takeTemperaturesParam() wanted {
	isDeclared := slices.ContainsFunc(t.Facts.Params, func(p trace.Param) bool { return p.Name == allTemperatures })
	if at := slices.Index(t.Options.Params, allTemperatures); at >= 0 && !isDeclared {
		t.Options.Params = slices.Delete(slices.Clone(t.Options.Params), at, at+1)
		return everyAnneal
	}
	areFixed := slices.ContainsFunc(t.Set, func(assignment string) bool { return annealOf(assignment) != "" })
	if len(t.Options.Params) > 0 || t.By != "" || areFixed {
		return onlyDeclared
	}
	return anyAnneal
}

// annealOf returns the anneal that a setting of tuned temperatures belongs to, or "".
func annealOf(assignment string) string {
	anneal, _, _ := trace.CutTunedName(contest.NameOf(assignment))
	return anneal
}

// hasMetAnAnneal reports whether a run so far has made one that was given no temperatures.
func (t *Tuner) hasMetAnAnneal() bool {
	anneals := history.Anneals(slices.Collect(maps.Values(t.record.cases)))
	return slices.ContainsFunc(anneals, func(a history.Anneal) bool { return a.Name != "" })
}

// addTemperatures makes the search begin with the temperatures, from what the pilots choose on some inputs.
// Those that are not declared parameters become parameters under their anneal's name.
func (t *Tuner) addTemperatures(ctx context.Context, inputs []runner.Input) error {
	isAlone := len(t.params) == 0
	declared := t.declaredTemperatures(ctx, inputs[0])
	findsNamed := t.askedFor == everyAnneal || t.askedFor == anyAnneal && (isAlone || t.hasMetAnAnneal())
	zeros := t.zerosFor(declared)
	if !findsNamed && len(zeros) == 0 {
		return nil
	}
	anneals, err := t.hearPilots(ctx, inputs, zeros)
	if err != nil {
		return err
	}
	var named []history.Anneal
	t.temperaturesOf = map[string][]string{}
	for _, a := range anneals {
		if own := declared[a.Search]; len(own) > 0 {
			t.beginDeclared(own, a)
		} else if findsNamed && a.Name != "" {
			named = append(named, a)
			t.temperaturesOf[a.Search] = []string{trace.TunedName(a.Name, "start"), trace.TunedName(a.Name, "end")}
		}
	}
	for _, a := range byName(named) {
		t.addAnneal(a)
		t.notePeers(ctx, a.Name)
	}
	switch {
	case len(named) > 0 || len(declared) > 0 || len(t.params) > 0 && t.askedFor != everyAnneal:
		return nil
	case t.failed > 0:
		return fmt.Errorf("no anneal was seen, and runs failed, the last with %s", t.lastFailure)
	case t.askedFor == everyAnneal:
		return usage.Mistake(errors.New("the solver runs no anneal that leaves both its temperatures at zero, so there are none to find"))
	}
	return usage.Mistake(errNoFreeParam)
}

// hearPilots runs the solver with no stored temperatures, and with some further settings.
func (t *Tuner) hearPilots(ctx context.Context, inputs []runner.Input, set []string) ([]history.Anneal, error) {
	if t.Folder != nil {
		if err := t.Folder.RequireTrace(ctx); err != nil {
			return nil, err
		}
	}
	settings := t.base.With(trace.Afresh).With(set...)
	var attempts []subject.Attempt
	for i := range pilotedInputs {
		attempts = append(attempts, subject.Attempt{Settings: settings, Input: inputs[i%len(inputs)], Random: new(uint64(i))})
	}
	cases, err := t.answer(ctx, attempts, "piloting")
	return history.Anneals(cases), err
}

// byName joins the anneals that share their temperatures, as when a program gives several one name.
func byName(anneals []history.Anneal) (joined []history.Anneal) {
	for _, a := range anneals {
		at := slices.IndexFunc(joined, func(b history.Anneal) bool { return b.Name == a.Name })
		if at < 0 {
			joined = append(joined, a)
			continue
		}
		joined[at].Used = slices.Concat(joined[at].Used, a.Used)
		joined[at].Starts = slices.Sorted(slices.Values(slices.Concat(joined[at].Starts, a.Starts)))
	}
	return joined
}

// usualChoice returns the median of what an anneal's pilots chose, for a stride if that is not zero.
func (t *Tuner) usualChoice(a history.Anneal, stride float64) (start, end float64) {
	var starts, ends []float64
	for _, used := range a.Used {
		scale := 1.0
		if stride > 0 && used.Stride > 0 {
			scale = stride / used.Stride
		}
		if used.Start < frozenBelow {
			used.Start = cmp.Or(used.Stride, 1) / belowStride
			used.End = used.Start / belowStride
		}
		starts, ends = append(starts, scale*used.Start), append(ends, scale*used.End)
	}
	t.Notice("the pilots of %s chose starts from %.3g to %.3g", a, a.Starts[0], a.Starts[len(a.Starts)-1])
	return tuner.Round(stats.Median(starts)), tuner.Round(stats.Median(ends))
}

func (t *Tuner) addAnneal(a history.Anneal) {
	stride := commonStride(a.Used)
	start, end := t.usualChoice(a, stride)
	t.addTemperature(trace.TunedName(a.Name, "start"), start)
	t.addTemperature(trace.TunedName(a.Name, "end"), end)
	if len(t.anneals) == 0 {
		t.measured = []string{trace.Afresh}
	}
	t.anneals = append(t.anneals, a.Name)
	t.measured = append(t.measured, strideSetting(a.Name, "stride", stride))
}

// notePeers stores with an anneal's temperatures how many places its name is counted among.
func (t *Tuner) notePeers(ctx context.Context, anneal string) {
	if t.Folder != nil {
		t.measured = append(t.measured, t.Folder.Anneals(ctx).PeersSetting(anneal))
	}
}

// addTemperature adds a parameter whose default is the stored value, or else zero, which leaves the choice to the pilots.
func (t *Tuner) addTemperature(name string, from float64) {
	anyValue := temperatureParam(name)
	t.Facts.Params = append(slices.Clone(t.Facts.Params), anyValue)
	stored, _ := anyValue.ValueIn(t.stored())
	searched := trace.Param{Name: name, Kind: "log", Default: stored, Min: from / temperatureReach, Max: from * temperatureReach}
	t.params = append(t.params, tuner.Param{Param: searched, Log: true, From: from, Wide: true})
}

// settleTemperatures adds the strides to a result. An anneal that stays as it is needs no settings, and its stored
// temperatures must not get strides that they were not tuned on.
func (t *Tuner) settleTemperatures(result *Result) {
	for _, anneal := range t.anneals {
		before := temperaturesIn(t.stored(), anneal)
		after := temperaturesIn(slices.Concat(t.stored(), result.Set), anneal)
		wasConfirmed := result.Confirmation.IsGain() && after.start > 0
		if after == before && !wasConfirmed {
			result.Set = slices.DeleteFunc(result.Set, func(assignment string) bool { return annealOf(assignment) == anneal })
		} else if after.start > 0 {
			result.Strides = append(result.Strides, t.strideSettings(anneal)...)
		}
	}
	result.Set = append(result.Set, result.Strides...)
}

// temperatureParam admits any temperature. Its default of zero leaves the choice to the pilots.
func temperatureParam(name string) trace.Param {
	return trace.Param{Name: name, Kind: "float", Max: math.MaxFloat64}
}

type temperatures struct{ start, end float64 }

// temperaturesIn returns those that some assignments give an anneal.
func temperaturesIn(assignments []string, anneal string) (given temperatures) {
	given.start, _ = temperatureParam(trace.TunedName(anneal, "start")).ValueIn(assignments)
	given.end, _ = temperatureParam(trace.TunedName(anneal, "end")).ValueIn(assignments)
	return given
}

func hasStaleTemperatures(c history.Case) bool {
	return slices.ContainsFunc(c.Temperatures, func(used trace.Temperatures) bool { return used.Stale })
}

// capEnds lowers each end that lies above its start, as the solver does.
func (t *Tuner) capEnds(setting tuner.Setting) tuner.Setting {
	setting = slices.Clone(setting)
	for start := len(t.params) - 2*len(t.anneals); start < len(t.params); start += 2 {
		setting[start+1] = min(setting[start+1], setting[start])
	}
	return setting
}
