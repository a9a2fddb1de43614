package process

import "os"

// attach returns a function that takes what a program writes to a pipe, until that ends. Windows cannot empty
// such a pipe without blocking, so nextLine may miss a line that was written a moment before.
func (l *Log) attach(pipe *os.File) (follow func() error) {
	return func() error { return drain(l, pipe) }
}
