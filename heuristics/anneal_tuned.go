package heuristics

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// mayBeTuned is true unless the bundler knows that no temperatures have been tuned. A bundle needs the names of searches only for those.
const mayBeTuned = !solver.Submission

// bundledTuned is where the bundler writes the settings of tuned temperatures, joined by commas.
const bundledTuned = ""

// strideSlack is how far a stride may lie outside those of the tuning.
const strideSlack = 2.5

// tuning is the temperatures that were found for one anneal. A start of zero leaves them to the pilots.
type tuning struct {
	start, end float64
	// A stride is the size of a small move. The tuning met those from least to most. If stride
	// is not zero, the temperatures are for that one, and go in proportion for others.
	stride, least, most float64
}

// at returns the temperatures for an input's stride, or zeros if the tuning met none like it.
func (t tuning) at(stride float64) (start, end float64) {
	if stride > 0 && t.most > 0 && (stride*strideSlack < t.least || stride > t.most*strideSlack) {
		return 0, 0
	}
	scale := 1.0
	if t.stride > 0 && stride > 0 {
		scale = stride / t.stride
	}
	return scale * t.start, scale * min(t.end, t.start)
}

// tuningFor finds an anneal's settings among others, of which a later one wins.
func tuningFor(anneal string, set []string) (t tuning, found bool) {
	fields := map[string]*float64{"start": &t.start, "end": &t.end, "stride": &t.stride, "least": &t.least, "most": &t.most}
	for _, assignment := range set {
		if assignment == trace.Afresh {
			t, found = tuning{}, true
		}
		name, text, _ := strings.Cut(assignment, "=")
		if field, isOwn := strings.CutPrefix(strings.TrimSpace(name), trace.TunedName(anneal, "")); isOwn && fields[field] != nil {
			*fields[field], _ = strconv.ParseFloat(strings.TrimSpace(text), 64)
			found = true
		}
	}
	return t, found
}

// annealName returns the name under which an anneal's temperatures are stored, and all settings that may hold them. With no name of
// the program's, that is its search and its type of state. The tools number those that share both, and the bundler names them outright.
func (w *Walker[S]) annealName(search string) (name string, set []string) {
	name, set = w.run.Name(), strings.Split(bundledTuned, ",")
	if !solver.Submission {
		request, _ := trace.ReadRequest() // solver.Main reports what is wrong with it
		set = request.Set
		for _, numbered := range request.Anneals {
			if site, itsName, _ := strings.Cut(numbered, "="); name == "" && site == recorder.Site() {
				name = itsName
			}
		}
	}
	if name == "" {
		name = search + "-" + recorder.StateName(w.state)
	}
	return name, set
}

// tuningUsed is what the tools are told of an anneal's tuned temperatures.
type tuningUsed struct {
	name   string
	stride float64
	stale  bool
}

// tunedTemperatures returns what `yaki tune --params temperatures` found for this anneal. The start is zero
// if there is nothing, or if the moves no longer look as they did then.
func (w *Walker[S]) tunedTemperatures(search string) (start, end float64, used tuningUsed) {
	name, set := w.annealName(search)
	used.name = name
	tuned, found := tuningFor(name, set)
	if !found {
		return 0, 0, used
	}
	used.stride = w.stride()
	start, end = tuned.at(used.stride)
	used.stale = tuned.start > 0 && start == 0
	if used.stale {
		w.shortfalls.warn(w.run, "the tuned temperatures of "+name+" are not used, as its moves are of another size than in the tuning; "+
			"repeat `yaki tune --params temperatures --apply`")
	}
	return start, end, used
}

// stride is a yardstick for the score: the lower quartile of the changes that random moves would make. It is zero if none does.
func (w *Walker[S]) stride() float64 {
	const enough, share, quartile = 400, 0.01, 4
	var sizes []float64
	for meter := w.share(share).Meter(); len(sizes) < enough && meter.NextUpTo(1) > 0; {
		if size := math.Abs(w.probe()); size > 0 && size < -noFloor {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	sort.Float64s(sizes)
	return sizes[len(sizes)/quartile]
}
