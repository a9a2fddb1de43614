//go:build !purego

package othello

import (
	"syscall"
	"unsafe"
)

// onHugePages makes a large table, whose probes would otherwise miss the TLB.
func onHugePages[T bucket | stageTable](count int) []T {
	items := make([]T, count)
	if size := count * int(unsafe.Sizeof(items[0])); size >= 4<<20 {
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size), syscall.MADV_HUGEPAGE) // only advice
	}
	return items
}
