// Package recorder writes what a solver tells yaki's tools, in the records of package trace. Solvers need not call it.
package recorder

import (
	"encoding/json"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

// channel is the solver's end of the channel to the tools. What searches book is written when a turn ends.
var channel struct {
	sync.Mutex
	// file is nil while nothing is recorded. It and mode change only while no search runs.
	file *os.File
	mode trace.Mode

	searches []*ledger
	byStart  map[start]Search
	// answers counts the flushes of the output, and turns the calls of NextTurn.
	answers, turns int
	slips          map[string]bool
	reached        *float64
	// own has the solutions that the program has told of itself.
	own curve
}

// Open starts recording, if the request names a file. It returns the writer that the solver must use in
// place of out. progress is that of the whole run.
func Open(request trace.Request, progress func() float64, out io.Writer) (io.Writer, error) {
	if request.File == "" {
		return out, nil
	}
	file, err := os.OpenFile(request.File, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	channel.file, channel.mode = file, request.Mode
	channel.searches, channel.answers, channel.turns = nil, 0, 0
	channel.byStart, channel.slips, channel.own = map[start]Search{}, map[string]bool{}, curve{}
	tell(0, trace.Record{})
	if request.Mode == trace.Film {
		camera = &film{progress: progress, out: out}
		out = camera
	}
	return answerCounter{out}, nil
}

// Close writes what is still pending, and then the end.
func Close(end trace.End) error {
	file := channel.file
	if file == nil {
		return nil
	}
	flush()
	if end.Score != nil {
		*end.Score = trace.Bounded(*end.Score)
	}
	if camera != nil {
		camera.finish(end.Score)
	}
	end.Reached, end.Unread = channel.reached, settings.Unread()
	tell(0, trace.Record{End: &end})
	channel.file, channel.mode, camera = nil, trace.Plain, nil
	return file.Close()
}

// Counting reports whether searches must count their moves.
func Counting() bool { return channel.mode == trace.Count }

// answerCounter ends a turn before each answer, as the judge may kill the solver once it has the last.
type answerCounter struct{ out io.Writer }

func (w answerCounter) Write(p []byte) (int, error) {
	Beat()
	flush()
	n, err := w.out.Write(p)
	channel.Lock()
	defer channel.Unlock()
	channel.answers++
	return n, err
}

// NextTurn notes that the solver has begun a turn.
func NextTurn() {
	if channel.file == nil {
		return
	}
	flush()
	channel.Lock()
	defer channel.Unlock()
	channel.turns++
}

func flush() {
	channel.Lock()
	defer channel.Unlock()
	for i, l := range channel.searches {
		if l.pending != nil {
			l.endPass()
			l.pending.Curve = l.curve.take()
			write(Search(i+1), *l.pending)
			l.pending = nil
		}
	}
	if steps := channel.own.take(); len(steps) > 0 {
		write(0, trace.Record{Curve: steps})
	}
}

// tell writes a record at once.
func tell(from Search, record trace.Record) {
	channel.Lock()
	defer channel.Unlock()
	if channel.file != nil {
		write(from, record)
	}
}

// write needs the lock.
func write(from Search, record trace.Record) {
	if from > 0 {
		record.Origin = channel.searches[from-1].Origin
	}
	record.Version, record.Turn = trace.Version, channel.answers
	if record.Turn < channel.turns-1 {
		record.Turn = channel.turns - 1
	}
	_ = json.NewEncoder(channel.file).Encode(record) // the tool notices a log with no end
}

// pulse is what shows that a checked solver is getting on.
var pulse struct{ beats, move int64 }

// Beat says that the solver is getting on.
func Beat() { atomic.AddInt64(&pulse.beats, 1) }

// Verifying notes the number of the move that is about to be made.
func Verifying(move int64) {
	atomic.StoreInt64(&pulse.move, move)
	Beat()
}

// Pulse returns the beats so far, and the number of the move in hand.
func Pulse() (beats, move int64) {
	return atomic.LoadInt64(&pulse.beats), atomic.LoadInt64(&pulse.move)
}
