// Package tracelog reads the records that a solver has written for the tools, and sums them up by search.
package tracelog

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/yaki/yaki/solver/trace"
)

// Log is the records of one process. It is empty if the program never reached solver.Main.
type Log []trace.Record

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
		var record trace.Record
		torn := lines.Decode(&record)
		if torn != nil || record.Version != trace.Version {
			return log, nil //nolint:nilerr // what came before still holds
		}
		log = append(log, record)
	}
}

// End returns the last record, and reports whether the solver lived to write it.
func (l Log) End() (end trace.End, found bool) {
	if len(l) == 0 || l[len(l)-1].End == nil {
		return trace.End{}, false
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

// Frames lists the frames in order, each with the name of its search.
func (l Log) Frames() (frames []trace.Frame) {
	searches := l.Searches()
	for _, record := range l {
		if record.Frame == nil {
			continue
		}
		frame := *record.Frame
		frame.Turn = record.Turn
		if record.Search > 0 {
			frame.Phase = searches[record.Search-1].String()
		}
		frames = append(frames, frame)
	}
	return frames
}

// Of returns the records of one search.
func (l Log) Of(search trace.Search) (own Log) {
	for _, record := range l {
		if record.Search == search {
			own = append(own, record)
		}
	}
	return own
}
