//go:build !purego

package othello

import (
	"syscall"
	"unsafe"
)

// newBuckets asks for huge pages, since probes of a large table miss the TLB.
func newBuckets(count int) []bucket {
	buckets := make([]bucket, count)
	if size := count * int(unsafe.Sizeof(bucket{})); size >= 4<<20 {
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), size), syscall.MADV_HUGEPAGE) // only advice
	}
	return buckets
}
