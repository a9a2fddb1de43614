// Package probe records what the searches of one process do, for `yaki profile`.
// A search asks On once, and takes its plain loop if the answer is no.
package probe

import (
	"io"
	"math"
	"runtime"
	"sync"
	"time"
)

// Record is what one solve did.
type Record struct {
	Iters   int64
	Seconds float64
	Score   float64
	// Allocs counts the objects put on the heap.
	Allocs uint64
	Kinds  []Kind
	// Illegal counts the draws that gave no move.
	Illegal int64
	Cooling [100]Moment
	// Depths describes the widest pass of a beam search.
	Depths []Depth
	// Used holds the options of the first search that has each, whether given or chosen.
	Used map[string]float64
	// Frames are those of the mode Film. The last has the solver's whole output.
	Frames []Frame
}

// The names in Record.Used. Automatic is 1 if the start temperature was chosen.
const (
	StartTemp  = "start temperature"
	EndTemp    = "end temperature"
	Automatic  = "automatic"
	Population = "population"
	Children   = "children"
	Width      = "width"
)

// Use books the value of an option, unless an earlier search has.
func Use(name string, value float64) {
	lock.Lock()
	defer lock.Unlock()
	if record.Used == nil {
		record.Used = map[string]float64{}
	}
	if _, known := record.Used[name]; !known && !math.IsNaN(value) {
		record.Used[name] = bounded(value)
	}
}

// Kind sums up one kind of move.
type Kind struct {
	Name               string
	Proposed, Accepted int64
	// Better and Worse count the accepted moves that raised and lowered the score, and
	// Gained and Lost add them up.
	Better, Worse int64
	Gained, Lost  float64
	// Nanos is the time of the moves that were Timed.
	Timed int64
	Nanos float64
}

// Moment sums up one percent of annealing. Scores and temperatures are sums over
// its batches.
type Moment struct {
	Batches, Moves, Accepted, Worse int64
	Score, Temp                     float64
}

// Depth describes the states that a beam kept at one depth.
type Depth struct {
	Width int `json:"width"`
	// Offered counts the steps above the floor, and Duplicates those dropped by hash.
	Offered    int `json:"offered"`
	Duplicates int `json:"duplicates"`
	// Parents counts the states that have a surviving child.
	Parents int `json:"parents"`
}

var (
	counting bool
	lock     sync.Mutex
	record   Record
	started  time.Time
	pass     []Depth
	level    Depth
)

// On reports whether searches must count.
func On() bool { return counting }

// Begin starts a record in a mode, and returns the writer that the solver must use in place of
// out. progress is that of the whole run. No search may be running.
func Begin(mode string, progress func() float64, out io.Writer) io.Writer {
	lock.Lock()
	defer lock.Unlock()
	counting, record, pass, level, started = mode == Count, Record{Allocs: mallocs()}, nil, Depth{}, time.Now()
	if mode != Film {
		return out
	}
	camera = &film{progress: progress, out: out}
	return camera
}

// End returns the record. No search may be running.
func End(iters int64, score float64) Record {
	record.Seconds, record.Allocs = time.Since(started).Seconds(), mallocs()-record.Allocs
	counting, record.Iters, record.Score = false, iters, score
	endPass()
	if camera != nil {
		record.Frames, camera = camera.finish(score), nil
	}
	return record
}

func mallocs() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

// Add moves a search's own counts into the record, and zeroes them.
func Add(kinds []Kind, illegal int64) {
	lock.Lock()
	defer lock.Unlock()
	record.Illegal += illegal
	for i, k := range kinds {
		at := 0
		for at < len(record.Kinds) && record.Kinds[at].Name != k.Name {
			at++
		}
		if at == len(record.Kinds) {
			record.Kinds = append(record.Kinds, Kind{Name: k.Name})
		}
		sum := &record.Kinds[at]
		sum.Proposed, sum.Accepted = sum.Proposed+k.Proposed, sum.Accepted+k.Accepted
		sum.Better, sum.Worse = sum.Better+k.Better, sum.Worse+k.Worse
		sum.Gained, sum.Lost = bounded(sum.Gained+k.Gained), bounded(sum.Lost+k.Lost)
		sum.Timed, sum.Nanos = sum.Timed+k.Timed, sum.Nanos+k.Nanos
		kinds[i] = Kind{Name: k.Name}
	}
}

// bounded keeps a sum within what JSON can hold.
func bounded(x float64) float64 { return math.Max(-1e300, math.Min(x, 1e300)) }

// Cooled books a batch of an anneal, at a share of its length.
func Cooled(progress float64, batch Moment) {
	lock.Lock()
	defer lock.Unlock()
	m := &record.Cooling[int(math.Min(progress, 0.999)*float64(len(record.Cooling)))]
	m.Batches, m.Moves, m.Accepted, m.Worse = m.Batches+1, m.Moves+batch.Moves, m.Accepted+batch.Accepted, m.Worse+batch.Worse
	m.Score, m.Temp = bounded(m.Score+batch.Score), bounded(m.Temp+batch.Temp)
}

// Thinned books the steps that a beam dropped.
func Thinned(duplicates, cut int) {
	lock.Lock()
	defer lock.Unlock()
	level.Duplicates, level.Offered = level.Duplicates+duplicates, level.Offered+duplicates+cut
}

// Descended books the steps that a beam kept at a depth.
func Descended(depth, width, parents int) {
	lock.Lock()
	defer lock.Unlock()
	if depth == 0 {
		endPass()
	}
	if width > 0 {
		pass = append(pass, Depth{width, level.Offered + width, level.Duplicates, parents})
	}
	level = Depth{}
}

func endPass() {
	size := func(depths []Depth) (states int) {
		for _, d := range depths {
			states += d.Width
		}
		return states
	}
	if size(pass) > size(record.Depths) {
		record.Depths, pass = pass, record.Depths
	}
	pass = pass[:0]
}
