package trace

import (
	"encoding/json"
	"errors"
	"os"
)

// Log is the records of one process, as a tool reads them. It is empty if the program never reached solver.Main.
type Log []Record

// Read reads a request's File. It stops at a torn line, which a solver that is killed may leave.
func Read(path string) (log Log, err error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	for lines := json.NewDecoder(file); ; {
		var record Record
		if torn := lines.Decode(&record); torn != nil || record.Version != Version {
			log.markSharedPlaces()
			return log, nil //nolint:nilerr // what came before still holds
		}
		log = append(log, record)
	}
}

func (l Log) markSharedPlaces() {
	first, shared := map[string]Search{}, map[string]bool{}
	for _, record := range l {
		name := record.String()
		if first[name] == 0 {
			first[name] = record.Search
		}
		shared[name] = shared[name] || first[name] != record.Search
	}
	for i := range l {
		l[i].sharesPlace = shared[l[i].String()]
	}
}

// End returns the last record, and reports whether the solver lived to write it.
func (l Log) End() (end End, found bool) {
	if len(l) == 0 || l[len(l)-1].End == nil {
		return End{}, false
	}
	return *l[len(l)-1].End, true
}

// Fault returns the checker's first finding, or "".
func (l Log) Fault() string {
	for _, record := range l {
		if record.Fault != "" {
			return record.Fault
		}
	}
	return ""
}

// Frames lists the frames in order.
func (l Log) Frames() (frames []Frame) {
	for _, record := range l {
		if record.Frame != nil {
			frame := *record.Frame
			if record.Search > 0 {
				frame.Phase = record.String()
			}
			frames = append(frames, frame)
		}
	}
	return frames
}

// Totals is some records, taken together.
type Totals struct {
	// Options are those of the first search that has each.
	Options Options
	Moves   Moves
	Cooling Cooling
	Depths  []Depth
}

// Totals adds the records up.
func (l Log) Totals() (t Totals) {
	for _, record := range l {
		if record.Options != nil {
			t.Options.Fill(*record.Options)
		}
		if record.Moves != nil {
			t.Moves.Add(record.Moves)
		}
		if record.Cooling != nil {
			for i, moment := range record.Cooling {
				t.Cooling[i].Add(moment)
			}
		}
		t.Depths = Wider(t.Depths, record.Depths)
	}
	return t
}

// Of returns the records of one search.
func (l Log) Of(search Search) (own Log) {
	for _, record := range l {
		if record.Search == search {
			own = append(own, record)
		}
	}
	return own
}

// Activity is what one search of a program did.
type Activity struct {
	Origin
	// Turns counts those in which it ran, and Verified the moves of it that the checker found right.
	Turns    int
	Verified int64
	// Moves and Pilots are counted in the mode Count.
	Moves, Pilots Moves
	// Options are those of its first call.
	Options Options
}

// String returns what every tool calls a search.
func (o Origin) String() string {
	name := o.Name
	if o.Given != "" {
		name = o.Given
	}
	if o.sharesPlace {
		name += " on " + o.State
	}
	return name + " at " + o.Site
}

// Searches lists the program's searches, in order of first use.
func (l Log) Searches() (searches []Activity) {
	for _, record := range l {
		if record.Search == 0 {
			continue
		}
		for len(searches) < int(record.Search) {
			searches = append(searches, Activity{})
		}
		a := &searches[record.Search-1]
		if a.Turns == 0 || a.Turn != record.Turn {
			a.Origin = record.Origin
			a.Turns++
		}
		if record.Options != nil {
			a.Options.Fill(*record.Options)
		}
		if record.Moves != nil {
			a.Moves.Add(record.Moves)
		}
		if record.Pilots != nil {
			a.Pilots.Add(record.Pilots)
		}
		if record.Verified != nil {
			a.Verified += record.Verified.Moves
		}
	}
	return searches
}

// Temperatures lists the first temperatures of each search that has any.
func (l Log) Temperatures() (list []Temperatures) {
	for _, search := range l.Searches() {
		if used := search.Options.Temperatures; used != nil {
			list = append(list, *used)
			list[len(list)-1].Search = search.String()
		}
	}
	return list
}
