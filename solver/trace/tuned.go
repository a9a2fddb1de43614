package trace

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

// TunedPrefix begins the names of the settings that hold tuned temperatures, as in temperatures-Anneal-Tour-start.
// Every solver has them without declaring them.
const TunedPrefix = "temperatures-"

// Afresh is the setting that sets earlier tuned temperatures aside, and makes every anneal measure its stride.
const Afresh = TunedPrefix + "afresh=1"

// strideSlack is how far a stride may lie outside those of the tuning.
const strideSlack = 2.5

// bundledTuned is where the bundler writes those settings, joined by commas.
const bundledTuned = ""

// Tuned is the temperatures that a tuning found for one anneal. A Start of zero leaves them to the pilots.
type Tuned struct {
	Start, End float64
	// A stride is the size of a small move. The tuning met those from Least to Most. If Stride
	// is not zero, the temperatures are for that one, and go in proportion for others.
	Stride, Least, Most float64
}

// TunedName returns the name of one setting of an anneal.
func TunedName(anneal, field string) string { return TunedPrefix + anneal + "-" + field }

// At returns the temperatures for an input's stride, or zeros if the tuning met none like it.
func (t Tuned) At(stride float64) (start, end float64) {
	if stride > 0 && t.Most > 0 && (stride*strideSlack < t.Least || stride > t.Most*strideSlack) {
		return 0, 0
	}
	scale := 1.0
	if t.Stride > 0 && stride > 0 {
		scale = stride / t.Stride
	}
	return scale * t.Start, scale * min(t.End, t.Start)
}

var anneals struct {
	sync.Mutex
	// sites lists the places that have started an anneal, for each search and type of state.
	sites map[string][]string
}

// NameAnneal names the caller's anneal by its search and its type of state, which an edit or a bundle leaves alone.
// Further places in the program with the same two are numbered in order of first use.
func NameAnneal[S any](search string, state S) string {
	// From here the calls lead through tunedTemperatures, planCooling and the search's two functions.
	const callsToUser = 5
	_, file, line, _ := runtime.Caller(callsToUser)
	site := fmt.Sprint(file, line)
	typeName, _, _ := strings.Cut(fmt.Sprintf("%T", state), "[")
	name := search + "-" + typeName[strings.LastIndexByte(typeName, '.')+1:]

	anneals.Lock()
	defer anneals.Unlock()
	if anneals.sites == nil {
		anneals.sites = map[string][]string{}
	}
	index := 0
	for index < len(anneals.sites[name]) && anneals.sites[name][index] != site {
		index++
	}
	if index == len(anneals.sites[name]) {
		anneals.sites[name] = append(anneals.sites[name], site)
	}
	if index > 0 {
		name += fmt.Sprint("-", index+1)
	}
	return name
}

// TunedFor finds an anneal's settings among others, of which a later one wins.
func TunedFor(anneal string, set []string) (tuned Tuned, found bool) {
	fields := map[string]*float64{"start": &tuned.Start, "end": &tuned.End, "stride": &tuned.Stride, "least": &tuned.Least, "most": &tuned.Most}
	for _, assignment := range set {
		if assignment == Afresh {
			tuned, found = Tuned{}, true
		}
		name, text, _ := cutAssignment(assignment)
		if field := fields[strings.TrimPrefix(name, TunedName(anneal, ""))]; field != nil && strings.HasPrefix(name, TunedPrefix) {
			*field, _ = strconv.ParseFloat(text, 64)
			found = true
		}
	}
	return tuned, found
}

// BundledSet returns the tuned temperatures that a bundle carries.
func BundledSet() []string { return strings.Split(bundledTuned, ",") }

// RequestedSet returns the settings that this process was started with.
func RequestedSet() []string {
	request, _ := ReadRequest() // solver.Main reports what is wrong with it
	return request.Set
}
