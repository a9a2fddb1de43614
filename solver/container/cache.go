package container

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// Cache remembers scores by hash, in a table of fixed size where a new entry may push out
// an old one. Every method takes O(1), unless it says otherwise. Copies of a state can share
// one, but threads cannot.
type Cache struct {
	slots []cacheSlot
	shift uint
}

type cacheSlot struct {
	key   uint64
	score float64
}

// NewCache returns an empty cache with at least size slots of 16 bytes, in O(size).
func NewCache(size int) Cache {
	width := bits.Len(uint(size-1) | 1)
	c := Cache{make([]cacheSlot, 1<<width), uint(64 - width)}
	c.Clear()
	return c
}

// CopyFrom makes c a copy of src, in O(size).
func (c *Cache) CopyFrom(src *Cache) { c.slots, c.shift = append(c.slots[:0], src.slots...), src.shift }

// Clear forgets all scores, in O(size).
func (c *Cache) Clear() {
	// An empty slot holds a key that belongs in another.
	for i := range c.slots {
		c.slots[i].key = ^(uint64(i) << c.shift)
	}
}

// Get returns the score last put under a hash, unless it has been pushed out.
func (c *Cache) Get(hash uint64) (score float64, ok bool) {
	key := solver.Scramble(hash)
	slot := &c.slots[key>>(c.shift&63)]
	return slot.score, slot.key == key
}

// Put remembers a score.
func (c *Cache) Put(hash uint64, score float64) {
	key := solver.Scramble(hash)
	c.slots[key>>(c.shift&63)] = cacheSlot{key, score}
}
