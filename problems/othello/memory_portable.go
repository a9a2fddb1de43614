//go:build !linux || purego

package othello

func onHugePages[T bucket | stageTable](count int) []T { return make([]T, count) }
