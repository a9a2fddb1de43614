// Package tape records the readings of a clock or another gauge, and plays them back. A search
// depends on nothing else that varies, so it then makes the same moves again.
package tape

import (
	"encoding/binary"
	"fmt"
	"io"
	"sync"
)

// Deck holds the reels of one process.
type Deck struct {
	mu sync.Mutex
	// out is nil in a deck that plays.
	out      io.Writer
	written  int
	reels    []*Reel
	recorded map[string][]byte
}

// mostBytes bounds a recording, which a program that reads the clock at every move would pass.
const mostBytes = 8 << 20

// Record returns a deck that writes to out.
func Record(out io.Writer) *Deck { return &Deck{out: out} }

// Play returns a deck that plays a recording, as far as that is whole.
func Play(recording []byte) *Deck {
	d := &Deck{recorded: map[string][]byte{}}
	for len(recording) > 0 {
		name, rest := cutField(recording)
		steps, rest := cutField(rest)
		d.recorded[string(name)], recording = append(d.recorded[string(name)], steps...), rest
	}
	return d
}

// A recording has pairs of fields: a reel's name and a stretch of its steps. Each begins with its length.
func appendField(to, field []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(field))), field...)
}

// cutField returns nothing of a field that is torn.
func cutField(text []byte) (field, rest []byte) {
	length, size := binary.Uvarint(text)
	if size <= 0 || length > uint64(len(text)-size) {
		return nil, nil
	}
	return text[size:][:length], text[size:][length:]
}

// Reel returns the reel with a name, for a gauge. Each name may be asked for once.
func (d *Deck) Reel(name string, gauge func() int64) *Reel {
	d.mu.Lock()
	defer d.mu.Unlock()
	r := &Reel{deck: d, name: name, gauge: gauge, steps: d.recorded[name]}
	d.reels = append(d.reels, r)
	return r
}

// Flush writes what the reels still hold.
func (d *Deck) Flush() {
	d.mu.Lock()
	reels := d.reels
	d.mu.Unlock()
	for _, r := range reels {
		r.mu.Lock()
		r.flush()
		r.mu.Unlock()
	}
}

// write reports whether there is room for more.
func (d *Deck) write(name string, steps []byte) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.written += len(steps)
	_, err := d.out.Write(appendField(appendField(nil, []byte(name)), steps))
	return err == nil && d.written < mostBytes
}

// Fork returns a reel for another thread, which goes on from this one's last reading.
func (r *Reel) Fork() *Reel {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forks++
	fork := r.deck.Reel(fmt.Sprint(r.name, "/", r.forks), r.gauge)
	fork.last = r.last
	return fork
}
