package safefile

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

// Read reads a file of at most limit bytes. A larger or an endless one is refused.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.Size() > limit:
		return nil, fmt.Errorf("%s has %d bytes; the limit is %d", path, info.Size(), limit)
	case info.Mode()&fs.ModeCharDevice != 0 && path != os.DevNull:
		return nil, fmt.Errorf("%s is a device, not a file", path)
	}
	content, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("%s has more than %d bytes", path, limit)
	}
	return content, err
}

// WrittenAt returns when a file last changed, or the zero time if it is missing.
func WrittenAt(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
