//go:build !purego

package training

import "golang.org/x/sys/cpu"

var forward, backward = plainForward, plainBackward

func init() {
	if cpu.X86.HasAVX {
		forward, backward = wideForward, wideBackward
	}
}

// wideForward and wideBackward check no bounds, and take the hidden units in blocks of 32.

//go:noescape
func wideForward(hidden, first, second []float32, features []uint16) float32

//go:noescape
func wideBackward(hidden, first, second []float32, features []uint16, step float32)
