//go:build !amd64 || purego

package training

var forward, backward = plainForward, plainBackward
