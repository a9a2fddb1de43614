package tuning

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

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
	// The pilots are heard on this many inputs, and the search goes this factor beyond their median.
	pilotedInputs, temperatureReach = 8, 15
	// Inputs whose strides lie within this factor are of one scale.
	oneScale = 2.5
	// Pilots that choose less than this have chosen to climb.
	frozenBelow = 1e-200
)

// takeTemperaturesParam reports whether Params asks for temperatures, and leaves only the declared parameters in it.
func (t *Tuner) takeTemperaturesParam() bool {
	at := slices.Index(t.Options.Params, allTemperatures)
	if at < 0 || slices.ContainsFunc(t.Facts.Params, func(p trace.Param) bool { return p.Name == allTemperatures }) {
		return false
	}
	t.Options.Params = slices.Delete(slices.Clone(t.Options.Params), at, at+1)
	return true
}

// addTemperatures lets the pilots choose on some inputs, and adds two parameters for each anneal around their choices.
func (t *Tuner) addTemperatures(ctx context.Context, inputs []runner.Input) error {
	if t.Folder != nil {
		if err := t.Folder.RequireTrace(ctx); err != nil {
			return err
		}
	}
	var attempts []subject.Attempt
	for i := range pilotedInputs {
		attempts = append(attempts, subject.Attempt{Settings: t.base.With(trace.Afresh), Input: inputs[i%len(inputs)], Random: new(uint64(i))})
	}
	cases, err := t.answer(ctx, attempts, "piloting")
	if err != nil {
		return err
	}
	t.measured = []string{trace.Afresh}
	for _, a := range byName(history.Anneals(cases)) {
		if a.Name != "" {
			t.addAnneal(a)
			t.notePeers(ctx, a.Name)
		}
	}
	if len(t.anneals) == 0 && t.failed > 0 {
		return fmt.Errorf("no anneal was seen, and runs failed, the last with %s", t.lastFailure)
	} else if len(t.anneals) == 0 {
		return usage.Mistake(errors.New("the solver runs no anneal that leaves both its temperatures at zero, so there are none to find"))
	}
	return nil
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

func (t *Tuner) addAnneal(a history.Anneal) {
	stride := commonStride(a.Used)
	var starts, ends []float64
	for _, used := range a.Used {
		scale := 1.0
		if stride > 0 && used.Stride > 0 {
			scale = stride / used.Stride
		}
		if used.Start < frozenBelow { // the coldest that is worth a try
			used.Start = max(used.Stride, frozenBelow) / temperatureReach
			used.End = used.Start / temperatureReach
		}
		starts, ends = append(starts, scale*used.Start), append(ends, scale*used.End)
	}
	t.addTemperature(trace.TunedName(a.Name, "start"), starts)
	t.addTemperature(trace.TunedName(a.Name, "end"), ends)
	t.anneals = append(t.anneals, a.Name)
	t.measured = append(t.measured, fmt.Sprintf("%s=%.4g", trace.TunedName(a.Name, "stride"), stride))
	t.Notice("the pilots of %s chose starts from %.3g to %.3g", a.Name, a.Starts[0], a.Starts[len(a.Starts)-1])
}

// notePeers stores with an anneal's temperatures how many places its name is counted among.
func (t *Tuner) notePeers(ctx context.Context, anneal string) {
	if t.Folder != nil {
		t.measured = append(t.measured, t.Folder.Anneals(ctx).PeersSetting(anneal))
	}
}

func (t *Tuner) addTemperature(name string, chosen []float64) {
	median, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", stats.Median(chosen)), 64)
	searched := trace.Param{
		Name: name, Kind: "log", Default: median,
		Min: min(median/temperatureReach, slices.Min(chosen)), Max: max(median*temperatureReach, slices.Max(chosen)),
	}
	t.params = append(t.params, tuner.Scaled(searched, true))
	t.Facts.Params = append(slices.Clone(t.Facts.Params), trace.Param{Name: name, Kind: "float", Max: math.MaxFloat64})
}

// commonStride returns the median stride if the pilots' choices go with the strides, and else zero.
func commonStride(used []trace.Temperatures) float64 {
	var strides, starts, ratios []float64
	for _, u := range used {
		if u.Stride > 0 && u.Start > frozenBelow {
			strides, starts, ratios = append(strides, u.Stride), append(starts, math.Log(u.Start)), append(ratios, math.Log(u.Start/u.Stride))
		}
	}
	if len(strides) == 0 || slices.Max(strides) < oneScale*slices.Min(strides) || stat.Variance(ratios, nil) > stat.Variance(starts, nil) {
		return 0
	}
	return stats.Median(strides)
}

// strideSettings returns what is stored beside the temperatures: their stride, and the range of those that the tuning has met.
func (t *Tuner) strideSettings() []string {
	settings := slices.DeleteFunc(slices.Clone(t.measured), func(assignment string) bool { return assignment == trace.Afresh })
	for _, a := range byName(history.Anneals(slices.Collect(maps.Values(t.record.cases)))) {
		least, most := math.Inf(1), 0.0
		for _, used := range a.Used {
			if used.Stride > 0 {
				least, most = min(least, used.Stride), max(most, used.Stride)
			}
		}
		if slices.Contains(t.anneals, a.Name) {
			settings = append(settings,
				fmt.Sprintf("%s=%.4g", trace.TunedName(a.Name, "least"), min(least, most)), fmt.Sprintf("%s=%.4g", trace.TunedName(a.Name, "most"), most))
		}
	}
	return settings
}

// capEnds lowers each end that lies above its start, as the solver does.
func (t *Tuner) capEnds(setting tuner.Setting) tuner.Setting {
	setting = slices.Clone(setting)
	for start := len(t.params) - 2*len(t.anneals); start < len(t.params); start += 2 {
		setting[start+1] = min(setting[start+1], setting[start])
	}
	return setting
}
