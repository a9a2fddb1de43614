package tracelog

import (
	"cmp"

	"github.com/yaki/yaki/solver/trace"
)

// Activity is what one search of a program did.
type Activity struct {
	trace.Origin
	// Turns counts those in which it ran, and Verified the moves of it that the checker found right.
	Turns    int
	Verified int64
	// Moves and Pilots are counted in the mode Count.
	Moves, Pilots trace.Moves
	// Options are those of its first call.
	Options trace.Options
	// sharesPlace says that a search on another type of state starts at the same place.
	sharesPlace bool
}

// String returns what every tool calls the search.
func (a Activity) String() string {
	if a.sharesPlace {
		a.Given = cmp.Or(a.Given, a.Name) + " on " + a.State
	}
	return a.Origin.String()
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
		searches[record.Search-1].add(record)
	}
	namesakes := map[string]int{}
	for _, search := range searches {
		namesakes[search.String()]++
	}
	for i, search := range searches {
		searches[i].sharesPlace = namesakes[search.String()] > 1
	}
	return searches
}

func (a *Activity) add(record trace.Record) {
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

// Temperatures lists the first temperatures of each search that has any.
func (l Log) Temperatures() (list []trace.Temperatures) {
	for _, search := range l.Searches() {
		if used := search.Options.Temperatures; used != nil {
			list = append(list, *used)
			list[len(list)-1].Search = search.String()
		}
	}
	return list
}
