package yakidir

import (
	"fmt"
	"os"
)

// LastNumber returns the highest number that follows a prefix in the names of a folder, or zero if none does.
func LastNumber(dir, prefix string) (last int, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		var number int
		_, mismatch := fmt.Sscanf(entry.Name(), prefix+"%d", &number)
		if mismatch == nil {
			last = max(last, number)
		}
	}
	return last, err
}
