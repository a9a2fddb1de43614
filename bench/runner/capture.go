package runner

import (
	"fmt"
	"os"
)

const maxOutputBytes = 64 << 20

var errFlood = fmt.Errorf("the output is longer than %d MiB", maxOutputBytes>>20)

// cappedFile refuses output past the limit.
type cappedFile struct {
	file    *os.File
	written int
}

func (c *cappedFile) Write(p []byte) (int, error) {
	c.written += len(p)
	if c.written > maxOutputBytes {
		return 0, errFlood
	} else if len(p) == 0 {
		return 0, nil
	}
	return c.file.Write(p)
}
