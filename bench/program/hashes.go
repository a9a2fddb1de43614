package program

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"io"
	"maps"
	"os"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/internal/safefile"
)

// Stamp changes whenever a file does. Its times are in nanoseconds.
type Stamp struct {
	Size, Modified, Changed int64
	Inode                   uint64
}

// settles returns the time after which any write would give another stamp. A file system's clock moves in ticks.
func (s Stamp) settles() time.Time {
	const fineTick, coarseTick = 20 * time.Millisecond, 2 * time.Second
	if s.Changed%int64(time.Second) == 0 {
		return time.Unix(0, s.Changed).Add(coarseTick)
	}
	return time.Unix(0, s.Changed).Add(fineTick)
}

// largeBytes is the size from which it pays to wait, or to keep a copy, so as not to read a file again.
const largeBytes = 16 << 20

// sighting is what was learned by reading a file.
type sighting struct {
	Stamp Stamp
	Kind  output.Kind
	// Hash is empty if only the start was read.
	Hash string
}

// hashCache spares the reading of files that have not changed.
type hashCache struct {
	file string

	lock sync.Mutex
	// known is by path. used has those that this process has asked for.
	known map[string]sighting
	used  map[string]bool
	dirty bool
}

func loadHashCache(file string) *hashCache {
	c := &hashCache{file: file, used: map[string]bool{}}
	encoded, _ := os.ReadFile(file) // without it, files are read again
	if gob.NewDecoder(bytes.NewReader(encoded)).Decode(&c.known) != nil {
		c.known = map[string]sighting{}
	}
	return c
}

// look returns what is known of a file as it is now.
func (c *hashCache) look(file string) (sighting, error) {
	stamp, err := StampOf(file)
	if err != nil {
		return sighting{}, err
	}
	c.lock.Lock()
	seen := c.known[file]
	c.used[file] = true
	c.lock.Unlock()
	if seen.Stamp == stamp {
		return seen, nil
	}
	began := time.Now()
	seen = sighting{Stamp: stamp, Kind: output.KindOf(file)}
	c.remember(file, seen, began)
	return seen, nil
}

// read streams a file into a writer, and adds its hash to a sighting.
func (c *hashCache) read(file string, seen sighting, into io.Writer) (sighting, error) {
	const longestWait = 2 * time.Second
	if seen.Stamp.Size >= largeBytes {
		time.Sleep(min(time.Until(seen.Stamp.settles()), longestWait))
	}
	began := time.Now()
	hash, size, err := hashInto(into, file)
	if err != nil {
		return seen, err
	}
	seen.Hash, seen.Stamp.Size = hash, size
	c.remember(file, seen, began)
	return seen, nil
}

func (c *hashCache) remember(file string, seen sighting, readAt time.Time) {
	if readAt.Before(seen.Stamp.settles()) {
		return
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	c.known[file] = seen
	c.dirty = true
}

// save writes the cache, as far as it can.
func (c *hashCache) save() {
	const mostUnused = 20_000
	c.lock.Lock()
	defer c.lock.Unlock()
	if !c.dirty {
		return
	}
	if len(c.known) > len(c.used)+mostUnused {
		maps.DeleteFunc(c.known, func(file string, _ sighting) bool { return !c.used[file] })
	}
	var encoded bytes.Buffer
	if gob.NewEncoder(&encoded).Encode(c.known) == nil {
		c.dirty = safefile.Write(c.file, encoded.Bytes()) != nil
	}
}

// HashFile returns a file's SHA-256, with no cache.
func HashFile(file string) (string, error) {
	hash, _, err := hashInto(io.Discard, file)
	return hash, err
}

var buffers = sync.Pool{New: func() any { return new([128 << 10]byte) }}

func hashInto(into io.Writer, file string) (hash string, size int64, err error) {
	from, err := os.Open(file)
	if err != nil {
		return "", 0, err
	}
	defer from.Close()
	buffer := buffers.Get().(*[128 << 10]byte)
	defer buffers.Put(buffer)
	sum := sha256.New()
	// Hiding the file's own WriteTo makes the copy use the buffer.
	size, err = io.CopyBuffer(io.MultiWriter(sum, into), struct{ io.Reader }{from}, buffer[:])
	return hex.EncodeToString(sum.Sum(nil)), size, err
}
