//go:build !linux

package process

func (r *relay) run() { r.copyBothWays() }
