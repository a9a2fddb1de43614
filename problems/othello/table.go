package othello

import "sync/atomic"

// known is what the table says of a board. Values are times Disc.
type known struct {
	lower, upper int16
	// rigour comes from rigourOf.
	move, rigour, age uint8
}

// rigourOf packs a search's depth and confidence, so that a costlier search has a higher number.
func rigourOf(depth, confidence int) int { return depth*confidences + confidence }

// bucket fills a cache line with four entries of two words. The first is the key
// xor the second, so that threads need no lock: a torn entry matches nothing.
type bucket [8]uint64

type table struct {
	buckets []bucket
	age     uint8
	// shared says that several threads use it.
	shared bool
}

func (t *table) bucket(key uint64) *bucket { return &t.buckets[key&uint64(len(t.buckets)-1)] }

func (t *table) find(key uint64) (k known, found bool) {
	b := t.bucket(key)
	for i := 0; i < len(b); i += 2 {
		if data := atomic.LoadUint64(&b[i+1]); atomic.LoadUint64(&b[i])^data == key {
			return known{int16(data), int16(data >> 16), uint8(data >> 32), uint8(data >> 40), uint8(data >> 48)}, true
		}
	}
	return known{move: Pass}, false
}

// store keeps a search's value, which is a bound unless it lies inside the window. It
// replaces the entry that cost least, old ones first.
func (t *table) store(key uint64, rigour, alpha, beta, value, move int) {
	b, victim, cheapest := t.bucket(key), 0, 1<<30
	lower, upper := int16(-unreachable), int16(unreachable)
	for i := 0; i < len(b); i += 2 {
		data := atomic.LoadUint64(&b[i+1])
		cost := int(uint8(data >> 40))
		if atomic.LoadUint64(&b[i])^data == key {
			victim = i
			if cost > rigour {
				return
			} else if cost == rigour && int(int16(data)) <= value && value <= int(int16(data>>16)) {
				lower, upper = int16(data), int16(data>>16)
			}
			if value <= alpha {
				move = int(uint8(data >> 32))
			}
			break
		}
		if uint8(data>>48) == t.age {
			cost += 256
		}
		if cost < cheapest {
			victim, cheapest = i, cost
		}
	}
	if value > alpha {
		lower = int16(value)
	}
	if value < beta {
		upper = int16(value)
	}
	data := uint64(uint16(lower)) | uint64(uint16(upper))<<16 | uint64(move)<<32 | uint64(rigour)<<40 | uint64(t.age)<<48
	if !t.shared { // an atomic store waits for all earlier ones
		b[victim&6], b[victim&6+1] = key^data, data
		return
	}
	atomic.StoreUint64(&b[victim&6], key^data)
	atomic.StoreUint64(&b[victim&6+1], data)
}

// settles returns the bound that makes a search of a window needless, if there is one.
func (k known) settles(rigour, alpha, beta int) (value int, ok bool) {
	if int(k.rigour) < rigour || int(k.rigour)&certain < rigour&certain {
		return 0, false
	} else if int(k.lower) >= beta {
		return int(k.lower), true
	}
	return int(k.upper), int(k.upper) <= alpha || k.lower == k.upper
}
