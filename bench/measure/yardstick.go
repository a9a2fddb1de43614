package main

import (
	"log"
	"math/bits"
	"time"
)

// edaxYardsticks is Edax's time for FFO 40 to 44. It is not measured here.
const edaxYardsticks = 2.14

// yardstick returns the seconds of a fixed piece of scalar work, which lets times from different
// machines be compared. It counts the ways to place 15 queens. It must never be tuned.
func yardstick() float64 {
	const side, ways = 15, 2_279_184
	began := time.Now()
	if queens(1<<side-1, 0, 0) != ways {
		log.Fatal("the yardstick miscounts")
	}
	return time.Since(began).Seconds()
}

// queens counts the ways to fill the free columns, given the squares of this row that diagonals attack.
func queens(free, fromLeft, fromRight uint32) (ways int) {
	if free == 0 {
		return 1
	}
	for open := free &^ (fromLeft | fromRight); open != 0; open &= open - 1 {
		queen := uint32(1) << bits.TrailingZeros32(open)
		ways += queens(free^queen, (fromLeft|queen)<<1, (fromRight|queen)>>1)
	}
	return ways
}
