//go:build !linux || purego

package othello

func newBuckets(count int) []bucket { return make([]bucket, count) }
