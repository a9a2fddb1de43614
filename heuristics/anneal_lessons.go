package heuristics

import (
	"runtime"
	"sort"
)

const (
	// An anneal of more moves than this can afford its own pilots.
	shortAnneal = 200_000
	// A shorter one does without if it has enoughLessons among its latest mostLessons, unless the count of its calls has just doubled.
	enoughLessons, mostLessons = 5, 16
	// A lesson holds where a usual loss is within this factor of what it was.
	sameScale = 3
)

// callPath tells one call of a search in the program from another.
type callPath struct {
	calls [16]uintptr
	name  string
}

// lesson is what pilots once chose, where moves lost about so much.
type lesson struct {
	calibration
	loss float64
}

// lessons is what an anneal that is called again and again, as in each turn, has learned.
type lessons struct {
	latest []lesson
	calls  int
	// areShort says that the last call was a short Anneal.
	areShort bool
}

// ownLessons returns those of the caller's anneal.
func (w *Walker[S]) ownLessons() *lessons {
	path := callPath{name: w.run.Name()}
	runtime.Callers(0, path.calls[:])
	known := w.run.Lessons()
	if known[path] == nil {
		known[path] = &lessons{}
	}
	return known[path].(*lessons)
}

// calibrateByLessons takes the middle one of the lessons that hold, which is both cheaper and less noisy than a new calibration.
func (w *Walker[S]) calibrateByLessons(l *lessons) calibration {
	l.calls++
	if !l.areShort {
		return w.calibrate(0)
	}
	var now lesson
	if sizes := w.sampleLosses().sizes; len(sizes) > 0 {
		now.loss = sizes[len(sizes)/2]
	}
	var holding []lesson
	for _, earlier := range l.latest {
		if earlier.loss < sameScale*now.loss && now.loss < sameScale*earlier.loss {
			holding = append(holding, earlier)
		}
	}
	if hasDoubled := l.calls&(l.calls-1) == 0; hasDoubled || len(holding) < enoughLessons {
		now.calibration = w.calibrate(0)
		if tellsScores && w.run.Reached() { // pilots that were cut short teach nothing
			return now.calibration
		}
		l.latest = append(l.latest[max(0, len(l.latest)+1-mostLessons):], now)
		return now.calibration
	}
	sort.Slice(holding, func(i, j int) bool { return holding[i].start < holding[j].start })
	return holding[len(holding)/2].calibration
}
